"""The columns and conventions of an export, which its writers and its readers share."""

import re

CLAIM_COLUMNS = (
    *("subject", "predicate", "object", "value", "stance", "attributed_to", "certainty"),
    *("date", "earliest", "latest", "quote", "citation", "source", "locator", "event", "method"),
    *("subject_key", "object_key", "value_type"),
    *("weight", "undirected", "chain", "document", "start_offset", "end_offset", "source_sha256"),
    "unread",
)
PREDICTION_COLUMNS = ("score", "hit_rate", "model")
PREDICTED = "predicted"
# The attributes in which GraphML and GEXF keep what an edge cannot show.
CLAIMS, SOURCE = "findspot claims", "findspot source"

RDF, RDFS = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://www.w3.org/2000/01/rdf-schema#"
XSD, OWN, TERM = "http://www.w3.org/2001/XMLSchema#", "urn:findspot:", "urn:findspot:term:"

# XML cannot hold control characters, so each is written as its picture, such as ␋.
TO_PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"}
TO_PICTURES |= {0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD}
FROM_PICTURES = {0x2400 + code: code for code in range(1, 32)}

FORMULA = re.compile(r"\s*[=+\-@]")


def inert(cell: object) -> object:
    """Return the cell, behind an apostrophe if a spreadsheet would run it as a formula."""
    if isinstance(cell, list | tuple):
        cell = "; ".join(map(str, cell))
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
