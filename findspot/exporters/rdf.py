"""RDF with PROV-O. Every claim is a described statement, and only a plain assertion is a triple."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from findspot.exporters.export import Export, Row, export_row
from findspot.record.claim import ALIAS, DESCRIPTION, NAME, SAME_AS, TYPE, Claim, Stance
from findspot.record.exchange import OWN, RDF, RDFS, TERM, TO_PICTURES, XSD
from findspot.record.keys import entity_id, predicate_key
from findspot.record.prediction import Prediction
from findspot.record.source import Cited

KINDS = ("entity", "predicate", "class", "claim", "source", "agent", "prediction")
PREFIXES = {"rdf": RDF, "rdfs": RDFS, "xsd": XSD, "fs": TERM} | {
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    **{kind: f"{OWN}{kind}:" for kind in KINDS},
}
USUAL = {NAME: "rdfs:label", ALIAS: "skos:altLabel", DESCRIPTION: "rdfs:comment", TYPE: "rdf:type"}
# A claim that was read from RDF quotes its triple, and so still knows its URIs.
QUOTED_TRIPLE = re.compile(r"\S+ <(\S+)> (?:<(\S+)>$)?")
QUOTED_DATE_TYPE = re.compile(r'"\^\^<\S+XMLSchema#(date|dateTime|gYear|gYearMonth)>$')
BOUNDS = ("earliest", "latest")


def write_rdf(export: Export, path: Path, extension: str) -> None:
    label = _term("rdfs:label")
    triples = [Triple(_entity(key), label, _text(name)) for key, name in export.names.items()]
    for number, cited in enumerate(export.claims, start=1):
        triples += _claim(_term(f"claim:{cited.claim.id_in(cited.source.sha256)}-{number}"), cited)
    for prediction in export.predictions:
        triples += _prediction(prediction, export.prediction_row(prediction))
    by_subject = sorted(dict.fromkeys(triples), key=lambda triple: str(triple.subject))
    with path.open("wb") as file:
        serialize(by_subject, file, RdfFormat.from_extension(extension), prefixes=PREFIXES)


def _claim(node: NamedNode, cited: Cited) -> Iterator[Triple]:
    claim, source = cited
    subject, predicate, target = _statement(claim)
    if claim.stance is Stance.ASSERTED and not claim.certainty:
        yield Triple(subject, predicate, target)
    for kind in ("fs:Claim", "rdf:Statement", "prov:Entity"):
        yield Triple(node, _term("rdf:type"), _term(kind))
    yield Triple(node, _term("rdf:subject"), subject)
    yield Triple(node, _term("rdf:predicate"), predicate)
    yield Triple(node, _term("rdf:object"), target)
    yield from _columns(node, export_row(cited))
    origin = _term(f"source:{source.id}")
    yield Triple(node, _term("prov:wasDerivedFrom"), origin)
    yield from _named(origin, "prov:Entity", source.title)
    yield Triple(origin, _term("fs:sha256"), Literal(source.sha256))
    if claim.attributed_to:
        agent = _term(f"agent:{_slug(claim.attributed_to)}")
        yield Triple(node, _term("prov:wasAttributedTo"), agent)
        yield from _named(agent, "prov:Agent", claim.attributed_to)


def _statement(claim: Claim) -> tuple[NamedNode, NamedNode, NamedNode | Literal]:
    key = predicate_key(claim.predicate)
    predicate = _term(f"predicate:{_slug(key)}")
    target: NamedNode | Literal
    if claim.object:
        target = _entity(claim.object.key)
    else:
        predicate = _term(USUAL[key]) if key in USUAL else predicate
        target = _term(f"class:{_slug(str(claim.value))}") if key == TYPE else _value(claim)
        if key == SAME_AS:
            with suppress(ValueError):
                target, predicate = NamedNode(str(claim.value)), _term("owl:sameAs")
    if claim.method == "rdf" and (original := QUOTED_TRIPLE.match(claim.quote or "")):
        with suppress(ValueError):
            predicate = NamedNode(original[1])
            target = NamedNode(original[2]) if original[2] else target
    return _entity(claim.subject.key), predicate, target


def _prediction(prediction: Prediction, row: Row) -> Iterator[Triple]:
    node = _term(f"prediction:{prediction.triple.id}")
    run = _term(f"prediction:run-{_slug(prediction.run)}")
    yield Triple(node, _term("rdf:type"), _term("fs:Prediction"))
    yield Triple(node, _term("fs:predictedSubject"), _entity(prediction.triple.subject))
    yield Triple(node, _term("fs:predictedObject"), _entity(prediction.triple.object))
    yield from _columns(node, row)
    yield Triple(node, _term("prov:wasGeneratedBy"), run)
    yield from _named(run, "prov:Activity", prediction.model)


def _columns(node: NamedNode, row: Row) -> Iterator[Triple]:
    for column, cell in row.items():
        yield Triple(node, _term(f"fs:{column}"), _date(cell) if column in BOUNDS else _text(cell))


def _value(claim: Claim) -> Literal:
    """Return a claim's value as a literal.

    A date has the type that its RDF gave it, or is an xsd:date if it is written as one.
    """
    if claim.method == "rdf" and (original := QUOTED_DATE_TYPE.search(claim.quote or "")):
        return _date(claim.value, original[1])
    with suppress(ValueError):
        if date.fromisoformat(str(claim.value)).isoformat() == claim.value:
            return _date(claim.value)
    return _text(claim.value)


def _date(value: object, kind: str = "date") -> Literal:
    """Return a typed date, as SPARQL compares no other."""
    return Literal(_text(value).value.removeprefix("+"), datatype=_term(f"xsd:{kind}"))


def _named(node: NamedNode, kind: str, label: str) -> Iterator[Triple]:
    yield Triple(node, _term("rdf:type"), _term(kind))
    yield Triple(node, _term("rdfs:label"), _text(label))


def _entity(key: str) -> NamedNode:
    if key.startswith("uri:"):
        with suppress(ValueError):
            return NamedNode(key.removeprefix("uri:"))
    return _term(f"entity:{entity_id(key)}")


def _term(name: str) -> NamedNode:
    prefix, _, local = name.partition(":")
    return NamedNode(PREFIXES[prefix] + local)


def _text(value: object) -> Literal:
    if isinstance(value, int | float):
        return Literal(value)
    return Literal(str(value).translate(TO_PICTURES))


def _slug(words: str) -> str:
    """Return the words as the end of a URI.

    RDF/XML needs a predicate's URI to end in an XML name, which has no `%`.
    """
    slug = quote(words.replace(" ", "_"), safe="").replace("%", ".").replace("~", ".7E")
    return slug if slug[0].isalpha() else f"_{slug}"
