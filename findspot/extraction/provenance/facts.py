"""An object's holders as its facts give them, where it has no provenance statement."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise

from findspot.extraction.provenance.holding import Holding
from findspot.record.claim import Stance
from findspot.record.keys import predicate_key
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary
from findspot.record.when import UNDATED

# Predicates from a holder to an object. One that ends in "to" or "from" leads to another party.
HOLDS = re.compile(
    r"^(?:.*\b)?(?:own(?:s|ed|er of)|possess\w*(?: of)?|acquire[sd]|bought|buys|"
    r"purchase[sd]|sold|sells|handle[sd]|held|holds|donate[sd]|consign(?:s|ed))$"
)
PARTS_WITH = re.compile(r"sold|sells|donat|consign")


def holdings_from_facts(
    key: str,
    claims: Iterable[Cited],
    vocabulary: Vocabulary,
    names: Mapping[str, str],
    cite: Callable[[Cited], str],
) -> list[Holding]:
    """Return the holdings of the object with this key, by date and with the undated last.

    One follows another directly only if both belong to one event, of one date.
    """
    held: dict[str, Holding] = {}
    events: dict[str, set[str | None]] = defaultdict(set)
    denials: dict[tuple[str, str], Cited] = {}
    stated: set[tuple[str, str]] = set()
    for cited in claims:
        claim, holder = cited.claim, cited.claim.subject.key
        verb = predicate_key(vocabulary.sense(claim.predicate).predicate)
        if claim.stance is Stance.DENIED:
            denials[holder, verb] = cited
        elif holder != key and HOLDS.match(verb):
            stated.add((holder, verb))
            own = held.setdefault(holder, Holding(names[holder], ""))
            own.notes.append(f"{claim.predicate}: {cite(cited)}")
            doubt = claim.certainty or (claim.attributed_to and "attributed")
            own.certainty = own.certainty or doubt
            if PARTS_WITH.search(verb):
                own.until, own.parted_by = own.until or claim.when, verb
            else:
                own.acquired = own.acquired or claim.when
            events[holder].add(claim.event)
    for holder, verb in sorted(stated & denials.keys()):
        held[holder].certainty = "contested"
        held[holder].notes.append(f"{verb}: {cite(denials[holder, verb])}")

    def order(holder: str) -> tuple[object, ...]:
        own = held[holder]
        year = (own.acquired or own.until or UNDATED).year
        return year is None, year or 0, bool(own.acquired) + (not own.parted_by), own.name

    holders = sorted(held, key=order)
    for first, second in pairwise(holders):
        dates = {held[first].until, held[second].acquired} - {None}
        is_one_event = bool(events[first] & events[second] - {None})
        held[second].follows_directly = is_one_event and len(dates) < 2
    return [held[holder] for holder in holders]
