"""The people, groups and places that a record names."""

import re
from collections.abc import Iterator

from findspot.loaders.formats.museums.linked_art.dates import when_of
from findspot.loaders.formats.museums.linked_art.nodes import Node
from findspot.record.claim import SAME_AS, TYPE, Claim
from findspot.record.keys import Mention
from findspot.record.kinds import ORGANISATION, PERSON, PLACE
from findspot.record.lives import BORN, DIED

# A group may be a family or a married couple, whom redaction must not take for an institution.
TYPES = {"Person": PERSON, "Group": "Group", "Place": PLACE}
INSTITUTION = r"300312281|300025948|300160084|300417515|museum|corporate|organi[sz]ation|compan"
NAMED_AS_ONE = re.compile(r"(?i)museum|\b(?:mus[ée][eo]|universit|librar|institut|society)")
LIVES = {"born": BORN, "died": DIED, "formed_by": "formed", "dissolved_by": "dissolved"}


def described(node: Node, own: Mention, base: Claim) -> Iterator[Claim]:
    """Yield a party's type, its dates and its ids elsewhere."""
    about = Claim(own, TYPE, locator=base.locator, method=base.method)
    is_institution = node.is_a(INSTITUTION) or NAMED_AS_ONE.search(node.name)
    is_organisation = node.type in ("Group", "Actor") and is_institution
    if kind := ORGANISATION if is_organisation else TYPES.get(node.type):
        yield about._replace(value=kind)
    for name, predicate in LIVES.items():
        if when := when_of(*node.all(name)):
            yield about._replace(predicate=predicate, value=when.text, when=when)
    for other in node.all("equivalent", "exact_match"):
        if other.uri:
            yield about._replace(predicate=SAME_AS, value=other.uri)


def links(base: Claim, predicate: str, nodes: list[Node]) -> Iterator[Claim]:
    """Yield a link to each of these parties, and what is said of them."""
    for node in nodes:
        if own := node.party():
            yield base._replace(predicate=predicate, object=own)
            yield from described(node, own, base)
