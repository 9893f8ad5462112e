"""Decisions follow a name whose spelling a corrected file has put right."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import chain

from rapidfuzz.distance import OSA

from findspot.case.changes import Change
from findspot.identity.names import parse_name
from findspot.record.claim import BY_AUTHORITY, BY_DECISION, Claim
from findspot.record.documents import is_of_a_document
from findspot.record.keys import BY_NAME, Mention, fold
from findspot.util.notices import notify

LETTERS_A_SLIP = 7

Statements = Counter[tuple[object, ...]]


def follow_corrected_names(change: Change) -> None:
    """Move the decisions about each name that has been respelt, and that no file still has."""
    decided = {key for each in change.batch.in_force for key in each.keys}
    if not (change.dropped and any(key.startswith(f"{BY_NAME}:") for key in decided)):
        return
    change.fetch(change.dropped)
    earlier = (claim for source in change.dropped for claim in change.claims(source))
    names = respelt(earlier, chain.from_iterable(change.added.values()), decided)
    stated = (claim for claim, _ in change.stated({old.key for old in names}) if _is_stated(claim))
    held = {key for claim in stated for key in claim.keys}
    judged = {frozenset(each.keys) for each in change.batch.in_force}
    for old, new in names.items():
        if old.key not in held and {old.key, new.key} not in judged:
            change.rekey({old.key: new.key}, but=(s for s in change.sources.values() if s.origin))
            notify(f"“{old.name}” is now spelt “{new.name}”, and its decisions followed.")


def respelt(
    earlier: Iterable[Claim], later: Iterable[Claim], among: Container[str] | None = None
) -> dict[Mention, Mention]:
    """Pair each name that has gone with the one similar name that took over most of its claims."""
    before, after = _statements(earlier), _statements(later)
    staying = {name.key for name in after}
    gone = [x for x in before if x.key not in staying and (among is None or x.key in among)]
    takers = defaultdict(list)
    for name, own in after.items() if gone else ():
        for statement in own - before.get(name, Counter()):
            takers[statement].append(name)
    found = {}
    for old in gone:
        shared = Counter(name for statement in before[old] for name in takers[statement])
        heirs = [x for x, n in shared.items() if 2 * n > len(before[old]) and _is_alike(old, x)]
        if len(heirs) == 1:
            found[old] = heirs[0]
    return found


def _is_stated(claim: Claim) -> bool:
    return claim.method not in (*BY_DECISION, BY_AUTHORITY) and not is_of_a_document(claim)


def _is_alike(one: Mention, other: Mention) -> bool:
    """Return whether two names differ only in order, accents or slips of the pen."""
    names = [name for each in (one, other) for name in parse_name(each.name)[:1]]
    marks = {(name.numerals, name.generation, name.is_wife, name.bodies) for name in names}
    if len(names) < 2 or len(marks) > 1:
        return False
    slips = min(
        OSA.distance(*(" ".join(order(x.words)) for x in names)) for order in (list, sorted)
    )
    return slips <= min(2, len(one.name) // LETTERS_A_SLIP)


def _statements(claims: Iterable[Claim]) -> dict[Mention, Statements]:
    """Return what is said of each entity that is known only by its name, without that name."""
    found: dict[Mention, Statements] = defaultdict(Counter)
    first: dict[str, Mention] = {}
    for claim in filter(_is_stated, claims):
        for own, other in (claim.subject, claim.object), (claim.object, claim.subject):
            if own and own.key.startswith(f"{BY_NAME}:"):
                said = fold(other.name) if other else claim.value
                statement = own is claim.subject, claim.predicate, said, claim.when
                found[first.setdefault(own.key, own)][statement] += 1
    return found
