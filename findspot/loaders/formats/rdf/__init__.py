"""RDF. A triple is a claim, its URIs are keys, and its own text is the claim's quote."""

import math
import re
from collections import defaultdict
from contextlib import suppress

import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from findspot.errors import BadFile, FindspotError
from findspot.loaders.formats import json_claims
from findspot.loaders.formats.graph_xml import export_grid
from findspot.loaders.formats.museums import linked_art
from findspot.loaders.formats.rdf.names import LABELS, RdfNames
from findspot.loaders.formats.rdf.syntax import Located, read_quads
from findspot.loaders.tables.table import Grid, Record, rejecting
from findspot.loaders.text import clean, decode, storable
from findspot.record.claim import ALIAS, DESCRIPTION, NAME, TYPE, Claim, Value
from findspot.record.dates import DateOrder, parse_when
from findspot.record.exchange import OWN, RDF, RDFS, TERM, XSD
from findspot.record.source import Reading
from findspot.record.when import When

NUMBERS = re.compile(r"integer|int$|long|short|byte|decimal|double|float", re.IGNORECASE)
DATES = ("date", "dateTime", "gYear", "gYearMonth")
DESCRIPTIONS = {"comment", "description", "definition", "abstract", "scopeNote", "P3_has_note"}


def parse(data: bytes, reading: Reading) -> list[Grid]:
    """Add a claim for each triple. Return the table of a Findspot export, if this is one."""
    if linked_art.is_in(text := decode(data, reading).lstrip("\ufeff")):
        return json_claims.parse_text(text, reading)
    records, quads = _own_claims(read_quads(data, text, reading))
    names = RdfNames([quad for _, quad in quads], reading.sha256)
    for locator, quad in quads:
        with rejecting(reading, locator):
            reading.claims += _claims(quad, names, locator)
    return [export_grid(records)] if records else []


def _claims(quad: Quad, names: RdfNames, locator: str) -> list[Claim]:
    subject, predicate, target, graph = quad.subject, quad.predicate, quad.object, quad.graph_name
    if not isinstance(subject, NamedNode | BlankNode) or isinstance(target, pyoxigraph.Triple):
        raise BadFile("It is about another triple, and a claim has only two ends.")
    claim = Claim(
        names.mention(subject),
        names.predicate(predicate),
        quote=storable(f"{names.written(subject)} {predicate} {names.written(target)}"),
        citation=graph.value if isinstance(graph, NamedNode) else None,
        locator=locator,
        method="rdf",
    )
    if isinstance(target, Literal):
        return [_with_value(claim, predicate, target)]
    if predicate.value == f"{RDF}type":
        return [claim._replace(predicate=TYPE, value=names.kind(target))]
    link = claim._replace(object=names.mention(target))
    if names.is_named_through(subject, target):
        return [link, claim._replace(predicate=NAME, value=claim.subject.name)]
    return [link]


def _with_value(claim: Claim, predicate: NamedNode, literal: Literal) -> Claim:
    text, term = clean(literal.value), re.split("[#/]", predicate.value)[-1]
    if not text:
        raise BadFile("Its value is empty.")
    if term in LABELS or term == "altLabel":
        return claim._replace(predicate=NAME if text == claim.subject.name else ALIAS, value=text)
    if term in DESCRIPTIONS:
        return claim._replace(predicate=DESCRIPTION, value=text)
    datatype = literal.datatype.value.removeprefix(XSD)
    if datatype in DATES:
        return claim._replace(value=text, when=_when(text))
    return claim._replace(value=_number(text) if NUMBERS.search(datatype) else text)


def _when(text: str) -> When:
    with suppress(FindspotError):
        day = re.sub(r"(?:Z|[+-]\d\d:\d\d)$", "", text.partition("T")[0])
        return parse_when(day, DateOrder.YMD)._replace(text=text)
    return When(text)


def _number(text: str) -> Value:
    with suppress(ValueError):
        if re.fullmatch(r"[+-]?\d+", text):
            return int(text) if abs(int(text)) < 2**63 else text
        return float(text) if math.isfinite(float(text)) else text
    return text


def _own_claims(quads: Located) -> tuple[list[Record], Located]:
    """Return the claims of a Findspot export, and the triples that do more than restate them."""
    if not any(quad.predicate.value.startswith(TERM) for _, quad in quads):
        return [], quads
    described: dict[object, dict[str, str]] = defaultdict(dict)
    statements: dict[object, dict[str, object]] = defaultdict(dict)
    locators: dict[object, str] = {}
    for locator, quad in quads:
        term = quad.predicate.value
        if term.startswith(TERM) and isinstance(quad.object, Literal):
            described[quad.subject][term.removeprefix(TERM)] = quad.object.value
            locators.setdefault(quad.subject, locator)
        elif term.startswith(RDF):
            statements[quad.subject][term.removeprefix(RDF)] = quad.object
    claims = [node for node, row in described.items() if "predicate" in row]
    stated = {
        tuple(map(statements[node].get, ("subject", "predicate", "object"))) for node in claims
    }
    ends = {end for statement in stated for end in statement}
    return [(locators[node], described[node]) for node in claims], [
        (locator, quad)
        for locator, quad in quads
        if (quad.subject, quad.predicate, quad.object) not in stated
        and not (quad.subject in ends and quad.predicate.value == f"{RDFS}label")
        and not re.match(rf"<{OWN}(?!entity:)", str(quad.subject))
    ]
