"""Decisions follow the rows that they are about into a corrected file."""

from collections import defaultdict
from collections.abc import Iterable

from findspot.case.changes import Change
from findspot.case.replacing import Successors
from findspot.identity.rows import content_of, corrected_rows, is_of_a_row, reread_rows
from findspot.record.claim import Claim
from findspot.record.decision import Decision
from findspot.record.documents import PROVENANCE
from findspot.record.keys import ROW_KEY, fold
from findspot.util.notices import notify


def follow_corrected_rows(change: Change, successors: Successors) -> None:
    """Give the decisions about each changed row its new key, and say so."""
    decisions = change.batch.in_force
    decided = {
        key: name
        for decision in decisions
        for key, name in zip(decision.about, decision.names, strict=True)
        if key in decision.keys and is_of_a_row(key)
    }
    # A name or a relation that was read in a document may refer to a row too.
    has_read = any(s.origin and s.origin.extraction != PROVENANCE for s in change.sources.values())
    if not (decided or has_read):
        return
    arriving = [claim for source, own in change.added.items() if source.paths for claim in own]
    keys = _corrected(change, successors)
    replaced = (claim for old, new in successors.items() if new for claim in change.claims(old))
    keys |= _returned(decisions, _keys_in(arriving), _keys_in(replaced))
    judged = {frozenset(decision.keys) for decision in decisions}
    keys = {old: new for old, new in keys.items() if new in keys or {old, new} not in judged}
    keys = {old: new for old, new in keys.items() if old != new}
    if keys:
        change.rekey(keys)
    _say({keys.get(key, key): name for key, name in decided.items()}, {*keys.values()}, arriving)


def _corrected(change: Change, successors: Successors) -> dict[str, str]:
    pairs = {old: new for old, new in successors.items() if new and new.paths}
    change.fetch([*pairs, *pairs.values()])
    keys: dict[str, str] = {}
    heirs: dict[str, str] = {}
    for old, new in pairs.items():
        own = corrected_rows(change.claims(old), change.claims(new))
        if old.sha256 == new.sha256:
            own |= reread_rows(change.claims(old), change.claims(new))
        keys |= own
        heirs |= dict.fromkeys(own, new.id)
    # Another file may still hold the row as it was, and the decision was about that.
    later = {source.id for source in pairs.values()}
    for claim, source in change.stated({*keys}) if keys else ():
        for key in claim.keys:
            is_elsewhere = ROW_KEY.fullmatch(key) and source.id != heirs.get(key)
            if source.paths and (source.id not in later or is_elsewhere):
                keys.pop(key, None)
    return keys


def _keys_in(claims: Iterable[Claim]) -> set[str]:
    return {key for claim in claims for key in claim.keys}


def _returned(
    decisions: Iterable[Decision], arriving: set[str], replaced: set[str]
) -> dict[str, str]:
    """Where the very row that was decided on is back, what passed for its correction was none."""
    firsts: dict[str, set[str]] = defaultdict(set)
    for decision in decisions:
        for key, first in zip(decision.about, decision.made_about or decision.about, strict=True):
            firsts[key].add(first)
    left = {
        first: key
        for key, (first, *others) in firsts.items()
        if first != key and not others and ROW_KEY.fullmatch(first)
    }
    # A twin that has only taken over its number is not that row.
    back = {*map(content_of, arriving - replaced)} if left else ()
    return {
        key: first for first, key in left.items() if first in arriving and content_of(first) in back
    }


def _say(decided: dict[str, str], moved: set[str], arriving: Iterable[Claim]) -> None:
    """`decided` has the name that each key was decided under."""
    rows = {
        end.key: (end.name, claim.locator)
        for claim in arriving
        for end in (claim.subject, claim.object)
        if end and end.key in decided
    }
    if followed := [f"“{name}” ({place})" for key, (name, place) in rows.items() if key in moved]:
        notify(f"Decisions followed these changed rows: {', '.join(followed)}.")
    for key, (name, place) in rows.items():
        if key not in moved and fold(name) != fold(decided[key]) and not ROW_KEY.fullmatch(key):
            notify(
                f"The id of “{decided[key]}” now names “{name}” ({place}), and the decisions about "
                "it go with the id. If that is another thing, `findspot.decisions` lists them."
            )
