"""Decisions and predictions follow the rows that they are about into a corrected file."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from findspot.case.changes import Change
from findspot.case.replacing import Successors
from findspot.identity.rows import (
    Row,
    RowMatcher,
    among_twins,
    content_of,
    reread_rows,
    retired,
    rows_of,
)
from findspot.record.claim import NAME, Claim
from findspot.record.decision import Decision
from findspot.record.documents import PROVENANCE
from findspot.record.keys import ROW_KEY, fold
from findspot.record.row_keys import is_id, is_of_a_row
from findspot.record.source import Reading
from findspot.util.notices import notify
from findspot.util.words import count, first_of


def follow_corrected_rows(change: Change, successors: Successors, has_models: bool) -> None:
    """Give the decisions about each changed row its new key, and say so."""
    decisions = change.batch.in_force
    decided = {
        key: name
        for decision in decisions
        for key, name in zip(decision.about, decision.names, strict=True)
        if key in decision.keys and is_of_a_row(key)
    }
    # What was read in a document, or came in an export, may refer to a row too.
    has_others = any(
        source.is_export or (source.origin and source.origin.extraction != PROVENANCE)
        for source in change.sources.values()
    )
    if not (decided or has_others or (successors and (has_models or change.reader.runs()))):
        return
    # An export speaks for its rows where the case lacks the files that it was made from.
    files = [source for source in change.added if source.has_rows]
    files = files or [new for old, new in successors.items() if new and old.is_export]
    arriving = [claim for source in files for claim in change.claims(source)]
    keys = _corrected(change, successors, arriving, is_export=not all(s.has_rows for s in files))
    replaced = (claim for old, new in successors.items() if new for claim in change.claims(old))
    arrived = _keys_in(arriving)
    keys |= _returned(decisions, arrived, _keys_in(replaced))
    judged = {frozenset(decision.keys) for decision in decisions}
    keys = {old: new for old, new in keys.items() if new in keys or {old, new} not in judged}
    if keys := {old: new for old, new in keys.items() if old != new}:
        change.rekey(keys, but=files)
        change.is_renumbering = any(map(is_id, keys.keys() & arrived))
    moved = {keys[key] for key in decided if key in keys}
    _say({keys.get(key, key): name for key, name in decided.items()}, moved, arriving)


def with_current_ids(export: Reading, change: Change, places: Collection[str]) -> Reading:
    """Give an export's rows the ids that they have in the case, if those were numbered anew.

    An earlier export at one of these `places` is being replaced, and has no say.
    """
    before = {key: row for key, row in rows_of(export.claims).items() if is_id(key)}
    if not before:
        return export
    held = [cited for cited in change.stated() if cited.source.paths]
    after = rows_of(c for c, s in held if s.is_export and {*s.paths}.isdisjoint(places))
    after |= rows_of(claim for claim, source in held if source.has_rows)
    rows = RowMatcher(before, after, {}, is_one_file=False)
    keys = {
        key: new
        for key, row in before.items()
        if key.partition(":")[0] in rows.renumbered
        and (new := rows.found.get(key) or (retired(key, row) if key in after else key)) != key
    }
    if keys:
        notify(f"{export.title} has other ids for {count(len(keys), 'row')}. Yours now stand.")
    return replace(export, claims=[claim.rekeyed(keys) for claim in export.claims])


def _corrected(
    change: Change, successors: Successors, arriving: Sequence[Claim], *, is_export: bool
) -> dict[str, str]:
    """Return the later key of each row that this load replaces, or brings back."""
    files = {
        old: new for old, new in successors.items() if old.paths and old.is_export == is_export
    }
    change.fetch([*files, *filter(None, files.values())])
    before = change.rows_gone | rows_of(claim for old in files for claim in change.claims(old))
    after = rows_of(arriving) if before else {}
    unchanged = {key: key for key in before.keys() & after.keys() if not is_id(key)}
    found = {**unchanged}
    for old, new in files.items():
        claims = change.claims(old), change.claims(new) if new else ()
        ours, theirs = map(rows_of, claims)
        own = RowMatcher(ours, theirs, unchanged, is_one_file=True).found
        own |= among_twins(ours, theirs, own)
        if new and old.sha256 == new.sha256:
            own |= reread_rows(*claims)
        # A file that only refers to an id does not show that its row has stayed.
        found |= {key: later for key, later in own.items() if key != later or key not in found}
    taken = {later for key, later in found.items() if key != later}
    found = {key: later for key, later in found.items() if key != later or key not in taken}
    found = RowMatcher(before, after, found, is_one_file=False).found
    lost = {key: retired(key, before[key]) for key in before.keys() & after.keys() - found.keys()}
    keys = {key: later for key, later in found.items() if key != later} | lost
    return _unless_held(change, keys, before, after)


def _unless_held(
    change: Change, keys: dict[str, str], before: dict[str, Row], after: dict[str, Row]
) -> dict[str, str]:
    """Leave out the keys that a file which stays still speaks for."""
    earlier = {source.id for source in change.before if source.has_rows}
    staying = [c for c in change.stated({*keys, *keys.values()}) if c.source.id in earlier]
    held = rows_of(claim for claim, _ in staying)

    def name(rows: dict[str, Row], key: str) -> str | None:
        return rows[key].cells.get(NAME) if key in rows else None

    def is_catching_up(key: str) -> bool:
        """Return whether the other files have the new numbers already."""
        agrees = name(held, key) == name(after, key) or name(held, keys[key]) == name(before, key)
        return agrees and name(held, key) not in (None, name(before, key))

    renumbered = {
        key
        for key in keys
        if is_id(key) and (key in after or keys[key] in before) and not is_catching_up(key)
        # A table that only refers to an id cannot take it from the one that names it.
        if name(before, key) or not name(held, key)
    }
    if stale := sorted({s.title for c, s in staying if not renumbered.isdisjoint(c.keys)}):
        notify(
            f"Rows were numbered anew, and their ids are also in {first_of(stale, 3)}. If those "
            "are still the earlier ids, correct them, or their claims are about other rows."
        )
    # The file that is being corrected is the one in use, and the other is an older copy.
    corrected = {key for key in keys.keys() & held.keys() if ROW_KEY.fullmatch(key)}
    if copies := sorted({s.title for c, s in staying if not corrected.isdisjoint(c.keys)}):
        notify(
            f"Rows that you corrected stand unchanged in {first_of(copies, 3)}, and count as other "
            "things there. Correct or withdraw that too."
        )
    moving = renumbered | corrected
    return {key: later for key, later in keys.items() if key in moving or key not in held}


def _keys_in(claims: Iterable[Claim]) -> set[str]:
    return {key for claim in claims for key in claim.keys}


def _returned(
    decisions: Iterable[Decision], arriving: set[str], replaced: set[str]
) -> dict[str, str]:
    """Return the first key of each row that is back as it was when it was decided on.

    What passed for its correction was then another row.
    """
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
    """Say which decisions moved, and which ids have new names.

    `decided` has the name that each key was decided under.
    """
    rows = {
        end.key: (end.name, claim.locator)
        for claim in arriving
        for end in claim.ends
        if end.key in decided and not end.is_known_by_name
    }
    if followed := [
        f"“{name}” ({place}{f', now {key}' * is_id(key)})"
        for key, (name, place) in rows.items()
        if key in moved
    ]:
        notify(f"Decisions followed these changed rows: {', '.join(followed)}.")
    for key, (name, place) in rows.items():
        if key not in moved and fold(name) != fold(decided[key]) and is_id(key):
            notify(
                f"The id of “{decided[key]}” now names “{name}” ({place}), and the decisions about "
                "it go with the id. If that is another thing, `findspot.decisions` lists them."
            )
