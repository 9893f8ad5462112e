"""Linked Art, read by its own patterns, so that its @context need not be fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from findspot.errors import BadFile
from findspot.loaders.formats.html import visible_text
from findspot.loaders.formats.json_records import Item, Located, in_words, note_unread, texts
from findspot.loaders.formats.museums.linked_art.dates import when_of
from findspot.loaders.formats.museums.linked_art.nodes import OBJECTS, Graph, Node, in_english
from findspot.loaders.formats.museums.linked_art.parties import TYPES, described, links
from findspot.loaders.formats.museums.linked_art.production import production
from findspot.loaders.formats.museums.linked_art.transfers import (
    TRANSFERS,
    Transfers,
    encounter,
    is_provenance,
)
from findspot.loaders.tables.table import rejecting
from findspot.loaders.text import quoted
from findspot.record.claim import ALIAS, DESCRIPTION, NAME, SAME_AS, TYPE, Claim
from findspot.record.documents import PROVENANCE
from findspot.record.keys import Mention
from findspot.record.kinds import OBJECT
from findspot.record.source import Reading

METHOD = "Linked Art"
SIGN = re.compile(
    r'"@context"\s*:\s*(?:\[[^\]{]{0,999}?)?"[^"]{0,200}linked[.-]art|'
    r'"type"\s*:\s*"(?:Human|Man)MadeObject"|"transferred_(?:title|custody)_of"\s*:'
)
OTHERS = {
    **{"VisualItem": "Image", "LinguisticObject": "Text", "DigitalObject": "Digital file"},
    **{"Set": "Set", "Type": "Concept", "PropositionalObject": "Concept", "Period": "Period"},
    **dict.fromkeys(("Material", "Language", "Currency", "MeasurementUnit"), "Concept"),
    **dict.fromkeys(("Activity", "Event"), "Event"),
}
CLASSES = {*OBJECTS, *TYPES, "Actor", *OTHERS, *TRANSFERS, "Payment", "Encounter"}
# These match the AAT's numbers and any labels. The first counts. 22015218 is the Rijksmuseum's.
IDENTIFIERS = {
    "300312355|22015218|(?:accession|inventory|museum|object) n(?:umber|o)": "accession number",
    "300412177|stock n": "stock number",
    "catalog(?:ue)? number": "catalogue number",
}
STATEMENTS = {
    "300435438|300055863|300444174|provenance|ownership history|herkomst": PROVENANCE,
    "caption|citation|bibliograph|rights|copyright": None,
    "300026687|300435418|credit": "credit line",
    "300055768|culture": "culture",
    "300435429|300010358|300163343|material|medium": "medium",
    "300435430|300266036|dimension": "dimensions",
    "300435414|300028702|inscription": "inscription",
    "300435420|300028744|\\bmark(?:ing)?s\\b|watermark": "marks",
    "300028705|signature": "signature",
    "300435443|object.{1,6}type": "object type",
    "300435448|place created": "place of making",
    "find ?spot|place found": "findspot",
    "300435422|biograph": "biography",
    "300435416|300080091|300411780|description": DESCRIPTION,
    "300027200|\\bnotes?\\b": "note",
}


def is_in(text: str) -> bool:
    """Return whether a JSON text is Linked Art, by its context or by its own terms."""
    return bool(re.match(r"\s*[\[{]", text) and SIGN.search(text))


def is_record(item: Item) -> bool:
    """Return whether it has a known class, or a name and so is no page of a list of records."""
    kinds = texts(item.get("type"))
    is_named = "_label" in item or "identified_by" in item
    is_other = is_named and any("Collection" not in kind for kind in kinds)
    return is_other or not CLASSES.isdisjoint(kinds)


def read(records: Sequence[Located], reading: Reading) -> None:
    """Add the claims of a file's records."""
    graph, transfers = Graph(records), Transfers()
    nodes = [(locator, Node(item, graph)) for locator, item in records]
    said: set[Claim] = set()
    # An activity's own record says more of a transfer than its object's does.
    for locator, node in sorted(nodes, key=lambda pair: not is_provenance(pair[1])):
        with rejecting(reading, locator):
            for claim in [*_claims(node, locator, transfers)]:
                # A museum's type need not be said again for each of its objects.
                if (plain := claim._replace(locator="")) not in said:
                    said.add(plain)
                    reading.claims.append(claim)
    reading.notes.append("It was read as Linked Art.")
    ends = {end for claim in reading.claims for end in claim.ends}
    if unnamed := {end.key for end in ends if re.match(r"https?://\S+$", end.name)}:
        reading.notes.append(
            f"Named only by an address, until you load their own records: {len(unnamed):,}."
        )
    note_unread(reading, graph.unread())


def _claims(node: Node, locator: str, transfers: Transfers) -> Iterator[Claim]:
    base = Claim(Mention("", ""), "", locator=locator, method=METHOD)
    if node.item.keys() <= {"@context", "id", "type"}:
        raise BadFile("It only gives the address of a record, and nothing is fetched.")
    if node.type not in CLASSES:
        raise BadFile(f"Records of the type {quoted(node.type)} are not read.")
    if is_provenance(node):
        if not (claims := [*transfers.of_activity(node, base)]):
            raise BadFile("It is an activity that names no object, and no one who paid.")
        yield from claims
        return
    if not (own := node.thing() if node.type in OBJECTS else node.party()):
        raise BadFile("It has neither a name nor an id.")
    base = base._replace(subject=own)
    yield from (values := [*_values(node, base)])
    yield from production(node, base)
    if node.type in OBJECTS:
        yield from _object(node, base)
        has_statement = any(claim.predicate == PROVENANCE for claim in values)
        yield from transfers.of_object(node, base, has_statement=has_statement)
    elif node.type in OTHERS:
        yield from _other(node, base)
    else:
        yield from _party(node, base)


def _values(node: Node, base: Claim) -> Iterator[Claim]:
    """Yield a record's names, numbers and statements."""
    values = [(NAME, base.subject.name), *((ALIAS, name) for name in node.names[1:])]
    for own in node.all("identified_by"):
        if own.type == "Identifier" and own.content:
            found = (name for pattern, name in IDENTIFIERS.items() if own.is_a(pattern))
            values.append((next(found, "identifier"), own.content))
    kinds: dict[str, list[Node]] = defaultdict(list)
    for own in (*node.statements(), *(own for own in node.all("carries") if own.content)):
        if kind := next((name for form, name in STATEMENTS.items() if own.is_a(form)), None):
            kinds[kind].append(own)
        else:
            own.skip("the statement")
    for kind, statements in kinds.items():
        # The same description may come in HTML and again in Markdown.
        is_html = [own.text("format") == "text/html" for own in statements]
        kept = [
            own for own, html in zip(statements, is_html, strict=True) if all(is_html) or not html
        ]
        words = [own.content for own in in_english(kept if kind == DESCRIPTION else statements)]
        if kind == PROVENANCE:
            values.append((kind, "\n".join(dict.fromkeys(words))))
        else:
            values += [(kind, visible_text(x).strip() if "</" in x else x) for x in words]
    values += [("classification", name) for name in node.classes]
    yield from (base._replace(predicate=name, value=value) for name, value in values if value)


def _object(node: Node, base: Claim) -> Iterator[Claim]:
    yield base._replace(predicate=TYPE, value=OBJECT)
    for uri in filter(None, (own.uri for own in (node, *node.all("equivalent")))):
        yield base._replace(predicate=SAME_AS, value=uri)
    details = {"made_of": "material", "current_location": "location"}
    details |= dict.fromkeys(("current_keeper", "current_custodian"), "keeper")
    for name, predicate in details.items():
        words = (own.content or own.name for own in node.all(name))
        yield from (base._replace(predicate=predicate, value=own) for own in words if own)
    for own in node.all("encountered_by"):
        yield from encounter(own, base)
    removed = [whole for own in node.peek("removed_by") for whole in own.peek("diminished")]
    for whole in (*node.all("part_of"), *removed):
        if whole.type in OBJECTS:
            yield base._replace(predicate="part of", object=whole.thing())
        else:
            whole.skip("part_of")
    for own in node.all("destroyed_by"):
        when = when_of(own)
        yield base._replace(predicate="destroyed", value=when.text if when else "yes", when=when)


def _party(node: Node, base: Claim) -> Iterator[Claim]:
    yield from described(node, base.subject, base)
    for name in "member_of", "part_of", "residence":
        predicate = "lived in" if name == "residence" else in_words(name)
        yield from links(base, predicate, node.all(name))
    for name, predicate in ("born", "born in"), ("died", "died in"):
        for event in node.peek(name):
            yield from links(base, predicate, event.all("took_place_at"))


def _other(node: Node, base: Claim) -> Iterator[Claim]:
    yield base._replace(predicate=TYPE, value=OTHERS[node.type])
    if when := when_of(node):
        yield base._replace(predicate="date", value=when.text, when=when)
    dated = base._replace(when=when)
    yield from links(dated, "took place at", node.all("took_place_at"))
    yield from links(dated, "carried out by", node.all("carried_out_by"))
    for own in node.all("used_specific_object"):
        if own.type in OBJECTS:
            yield dated._replace(predicate="used", object=own.thing())
        else:
            own.skip("used_specific_object")
