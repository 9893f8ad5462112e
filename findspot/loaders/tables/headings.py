"""The usual names of columns, as heading keys. Where a table has several, the first wins."""

import re
from collections.abc import Sequence

from findspot.loaders.text import heading_key


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# These head the ends of ties, which need no predicate.
TIE_ENDS = _words(
    "source/destination src/dst fromnode/tonode fromnodeid/tonodeid vertex1/vertex2 ego/alter "
    "actor1/actor2 person1/person2 name1/name2"
)
TIE_STARTS = {"source", "from", "startid", "node1", *(x.partition("/")[0] for x in TIE_ENDS)}
ENDS = [
    tuple(pair.split("/"))
    for pair in _words(
        "subject/object subjectname/objectname subjectlabel/objectlabel head/tail "
        "headentity/tailentity entity1/entity2 entitya/entityb node1/node2 subject/target "
        "source/target sourceentity/targetentity sourcenode/targetnode startid/endid from/to "
        "source/object subj/obj s/o h/t sujet/objet subjekt/objekt soggetto/oggetto sujeto/objeto"
    )
    + TIE_ENDS
]
PREDICATE = _words(
    "predicate relation relationship relationtype relationshiptype predicatelabel verb property "
    "pred rel edge edgetype p r prédicat predicat prädikat beziehung predicato relazione "
    "predicado relación"
)
# In a list of ties these name the tie, unless they only say whether it is directed.
TIE_NAMES = _words("label edgelabel kind interaction type")
TIE_WEIGHTS = _words("value strength count")
DIRECTIONS = _words("type edgetype direction directed undirected")
# Neo4j's import tool writes a column's part after a colon: personId:ID(Person), since:int.
NEO4J_PARTS = {
    "ID": "nodeid",
    "START_ID": "startid",
    "END_ID": "endid",
    "TYPE": "relation",
    "LABEL": "nodelabels",
}
NEO4J_HEADING = re.compile(
    rf"([^:]*):({'|'.join(NEO4J_PARTS)}|(?i:int|long|short|float|double|boolean|string|date|"
    r"(?:local)?datetime))(?:\[\]|\((.*)\))?(?:\{.*\})?"
)

EXTRAS = {
    "date": _words(
        "date when year time timestamp datum data fecha start startdate begin earliest "
        "from validfrom datefrom since"
    ),
    "until": _words("end enddate until latest to validto dateto"),
    "stance": _words("stance prov provenanceclass provclass"),
    "attributed_to": _words("attributedto citedagent accordingto claimedby"),
    "certainty": _words("certainty confidence probability score"),
    "quote": _words("quote quotation excerpt sentence passage evidence text note notes"),
    "citation": _words(
        "citation source sources reference ref document doc article articleid url provenance"
    ),
    "weight": _words("weight edgeweight"),
    "event": _words("event eventid"),
    "currency": _words("currency pricecurrency"),
    "subject_type": _words("subjecttype headtype sourcetype entity1type type1 fromtype"),
    "object_type": _words("objecttype tailtype targettype entity2type type2 totype"),
    "subject_id": _words("subjectid headid entity1id"),
    "object_id": _words("objectid tailid entity2id"),
}

DATED = re.compile(r"date|year|born|died|birth|death|begin|start|\bend\b|when|time", re.IGNORECASE)
PRICED = re.compile(r"price|cost|amount|paid|proceeds|preis|prix|prezzo|precio", re.IGNORECASE)
IDENTIFYING = re.compile(
    r"(?:\b|_)(?:q?id|no|nr|number|key|code|ulan|viaf|wikidata|zip|phone)(?:\b|_)", re.IGNORECASE
)

# Two of these in a first row show that it is headings, not a triple.
COMMON_HEADINGS = frozenset(
    _words(
        "id name firstname lastname surname title label type kind category role gender sex "
        "nationality occupation born died birth death date year place city country location "
        "address person people artist maker owner seller buyer dealer collector donor museum "
        "institution organisation organization company item work artwork object subject "
        "predicate relation source target from to medium material culture period site price "
        "value amount description notes note status email entity action"
    )
)


def column_key(heading: str) -> str:
    """Return a heading in the form in which it is compared, without Neo4j's suffixes."""
    found = ":" in heading and NEO4J_HEADING.fullmatch(heading.strip())
    # dc:date is a name with a prefix, not a column of dates called dc.
    if not found or found[1] in ("dc", "dct", "dcterms"):
        return heading_key(heading)
    return NEO4J_PARTS.get(found[2]) or heading_key(found[1])


def first_column(keys: Sequence[str], names: Sequence[str]) -> int | None:
    """Return the place of the first of these names that heads a column."""
    return next((keys.index(name) for name in names if name in keys), None)


def id_space(heading: str) -> str | None:
    """Return the group within which a column's ids are unique, if its heading names one."""
    found = NEO4J_HEADING.fullmatch(heading)
    return found[3] if found else None


def attribute_name(heading: str) -> str:
    """Return a heading as a predicate, without the type that Neo4j's import tool asks for."""
    found = NEO4J_HEADING.fullmatch(heading)
    return found[1] if found and column_key(heading) == heading_key(found[1]) else heading


def own_name(attribute: str) -> str:
    """Return an attribute's name, changed if it would pass for an element's id or ends."""
    renamed = {"id": "stated id", "source": "citation", "target": "stated target"}
    return renamed.get(attribute, attribute)
