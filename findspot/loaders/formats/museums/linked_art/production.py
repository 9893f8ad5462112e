"""Who made an object, when and where, and to whom it is or was only attributed."""

import re
from collections.abc import Iterator, Sequence

from findspot.loaders.formats.museums.linked_art.dates import when_of
from findspot.loaders.formats.museums.linked_art.nodes import OBJECTS, PARTS, Node, in_english
from findspot.loaders.formats.museums.linked_art.parties import described, links
from findspot.loaders.formats.museums.makers import Attribution, qualifiers_in
from findspot.record.claim import Claim
from findspot.record.keys import Mention

# The AAT's qualifiers, for files that give a term's number and no label.
TERMS = {
    "300404908|300404270": "formerly attributed to",
    "300404269": "attributed to",
    "300435722|300404272": "possibly",
    "300435721": "probably",
    "30040427[457]": "workshop of",
    "300404279|300404282": "follower of",
    "30040428[34]": "circle of",
    "30040428[58]": "manner of",
    "30040428[67]": "after",
}
MAKERS, SOURCES = "carried_out_by", "influenced_by"
ASSIGNMENTS = ("assigned_by", "attributed_by")
AFFIX, ROLE = "prefix|suffix|qualifier", r"\brole\b"


def production(record: Node, base: Claim) -> Iterator[Claim]:
    """Yield the claims of an object's making."""
    makings = record.all("produced_by", "created_by")
    parts = [part for own in makings for part in own.all(*PARTS)]
    if when := when_of(*makings, *parts):
        yield base._replace(predicate="date", value=when.text, when=when)
    for own in (*makings, *parts):
        yield from links(base, "made in", own.all("took_place_at"))
        for name, predicate in ("technique", "technique"), ("occurred_during", "period"):
            named = own.all(name) if own in makings else ()
            yield from (base._replace(predicate=predicate, value=x.name) for x in named if x.name)
    for making in makings:
        yield from _makers(making, base, [], [], [])
    for assignment in record.peek(*ASSIGNMENTS):
        if assignment.text("assigned_property") in ("produced_by", "created_by"):
            yield from _assigned(assignment, base, [])


def _makers(
    making: Node, base: Claim, doubts: list[str], captions: list[str], above: Sequence[Node]
) -> Iterator[Claim]:
    """Yield the makers of a production and of its parts. `doubts` hold for all of them."""
    if any(making.item is own.item for own in above):
        return
    statements = in_english(making.statements())
    doubts = doubts + _qualifiers(making) + _hedges(making)
    doubts += [x.content for x in statements if x.is_a(AFFIX)]
    own = [x.content for x in statements if not x.is_a(f"{AFFIX}|{ROLE}|nationality|dates")]
    roles = [x.content for x in statements if x.is_a(ROLE)] + making.classes
    roles += [technique.label for technique in making.all("technique")]
    parts, assignments = making.all(*PARTS), making.all(*ASSIGNMENTS)
    # An early version names each maker again on the whole, where there is no role or qualifier.
    in_parts = {maker.id for part in parts for maker in part.peek(MAKERS)} - {""}
    makers = [maker for maker in making.all(MAKERS) if maker.id not in in_parts]
    quoted = base._replace(quote=own[0] if own else base.quote)
    for maker in makers:
        is_only = (
            len(makers) == 1 and not parts and not any(maker.name in x for x in own if maker.name)
        )
        said = [words for caption in own[:1] for words in qualifiers_in(caption) if is_only]
        yield from _maker(maker, quoted, doubts + said, own + captions, roles)
    for source in making.all(SOURCES):
        if source.type in OBJECTS:
            yield base._replace(predicate="influenced by", object=source.thing())
        else:
            yield from _maker(source, quoted, [*doubts, "influenced by"], own + captions, [])
    if own and not (makers or parts or assignments):
        yield base._replace(predicate="production", value=own[0])
    for part in parts:
        yield from _makers(part, base, doubts, own + captions, [*above, making])
    for assignment in assignments:
        yield from _assigned(assignment, quoted, own, [*above, making])


def _assigned(
    assignment: Node, base: Claim, captions: list[str], above: Sequence[Node] = ()
) -> Iterator[Claim]:
    """Yield the makers whom someone has proposed, who are never plainly the makers."""
    is_source = assignment.text("assigned_property") == SOURCES
    doubts = [*_qualifiers(assignment), *qualifiers_in(assignment.label)]
    doubts += ["influenced by"] * is_source
    notes = [own.content for own in in_english(assignment.statements())]
    by = [own.name for own in assignment.all(MAKERS) if own.name]
    base = base._replace(
        quote=next(iter(notes), assignment.label) or base.quote,
        attributed_to=", ".join(by) or None,
    )
    for own in assignment.all("assigned"):
        hedged = doubts if Attribution.of("", doubts, [], []).qualifier else ["attributed to"]
        if own.type in ("Production", "Creation"):
            yield from _makers(own, base, hedged, notes, above)
        elif own.type in ("Person", "Group", "Actor"):
            yield from _maker(own, base, hedged, captions + notes, [])


def _maker(
    node: Node, base: Claim, doubts: list[str], captions: list[str], roles: list[str]
) -> Iterator[Claim]:
    if "/culture/" in node.id and node.name:
        yield base._replace(predicate="culture", value=node.name)
        return
    statements = node.statements()
    doubts = doubts + _hedges(node) + [own.content for own in statements if own.is_a(AFFIX)]
    if node.type != "Group":
        doubts += _numbered(node) + [x for own in node.classes for x in qualifiers_in(own)]
    roles = roles + [own.content for own in statements if own.is_a(ROLE)]
    # A class such as "Collectors" or "Authors" may be all that someone ever was, and no role here.
    roles += [own for own in node.classes if re.match("(?i)ruler|issu|authorit", own)]
    masters = [own for formed in node.all("formed_by") for own in formed.peek(SOURCES)]
    if masters and masters[0].party():
        doubts = [*doubts, *_qualifiers(node), *qualifiers_in(node.name)] or ["circle of"]
        base, node = base._replace(quote=base.quote or node.name or None), masters[0]
    found = Attribution.of(node.name, doubts, captions, roles)
    if node.name and not found.names_someone:
        return
    # The id of "Workshop of Lenz" is that of the workshop, and not that of Lenz.
    is_renamed = bool(Attribution.of(node.name, [], [], []).qualifier)
    is_other = is_renamed and node.type != "Person"
    if maker := Mention.named(found.name) if is_other else node.party(found.name):
        quote = base.quote or (node.name if is_renamed else None)
        yield from found.claims(base._replace(quote=quote), maker)
        yield from () if is_other else described(node, maker, base)


def _hedges(node: Node) -> list[str]:
    """Return the qualifiers of assignments that assign nothing, and so concern the node."""
    bare = (own for own in node.peek(*ASSIGNMENTS) if not own.peek("assigned"))
    return [words for own in bare for words in _qualifiers(own)]


def _qualifiers(node: Node) -> list[str]:
    labels = [re.sub(r"\([^()]*\)", "", own) for own in node.terms.split("; ")]
    return _numbered(node) or labels


def _numbered(node: Node) -> list[str]:
    return [words for numbers, words in TERMS.items() if re.search(numbers, node.terms)]
