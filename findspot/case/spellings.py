"""Decisions follow a name whose spelling a corrected file has put right."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from findspot.case.changes import Change
from findspot.identity.names import parse_name
from findspot.record.claim import BY_AUTHORITY, BY_VERDICT, Claim
from findspot.record.keys import BY_NAME, Mention, fold
from findspot.util.notices import notify

LETTERS_A_SLIP = 7

Statements = Counter[tuple[object, ...]]


def follow_corrected_names(change: Change) -> None:
    """Move the decisions about a name that has gone to a similar one that took over its claims."""
    decided = {key for each in change.batch.in_force for key in each.keys}
    if not (change.dropped and (names := {k for k in decided if k.startswith(f"{BY_NAME}:")})):
        return
    change.fetch(change.dropped)
    before = _statements(claim for source in change.dropped for claim in change.claims(source))
    after = _statements(claim for claims in change.added.values() for claim in claims)
    gone = names & {name.key for name in before} - {name.key for name in after}
    gone -= {key for claim, _ in change.stated(gone) if _is_stated(claim) for key in claim.keys}
    judged = {frozenset(each.keys) for each in change.batch.in_force}
    gained = {name: own - before.get(name, Counter()) for name, own in after.items() if gone}
    for old in (name for name in before if name.key in gone):
        heirs = [
            new
            for new, own in gained.items()
            if 2 * (own & before[old]).total() > before[old].total() and _is_alike(old, new)
        ]
        if len(heirs) == 1 and {old.key, heirs[0].key} not in judged:
            change.rekey({old.key: heirs[0].key}, but=())
            notify(f"“{old.name}” is now spelt “{heirs[0].name}”, and its decisions followed.")


def _is_stated(claim: Claim) -> bool:
    return claim.method not in (BY_VERDICT, BY_AUTHORITY)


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
