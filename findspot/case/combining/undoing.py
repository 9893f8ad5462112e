"""Taking out of a case what a backup brought, unless another backup brought it too."""

from collections.abc import Sequence
from operator import lt
from pathlib import Path

from findspot.case.backup_file import SAVED
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.combining.outcome import Brought, brought_by
from findspot.case.decisions import about, decision_row
from findspot.case.files import text_of
from findspot.case.replacing import carry_extractions
from findspot.record.decision import Decision
from findspot.record.source import hash_of
from findspot.util.notices import notify
from findspot.util.words import first_of


class Uncombining:
    """The undoing of some decisions, as far as they are combinations."""

    def __init__(self, change: Change, undone: Sequence[Decision]) -> None:
        self.change, held = change, change.batch.in_force
        self.going = brought_by([*undone])
        self._staying = brought_by([each for each in held if each not in undone])
        numbers = {n for own in self.going for n in own.decisions}
        numbers -= {n for own in self._staying for n in own.decisions}
        self.decisions = [each for each in held if each.sequence in numbers]
        """Those that came with them, and go with them."""

    def restore_displaced(self) -> list[Decision]:
        """Make again, as their makers signed them, the decisions that gave way to the backup's."""
        batch, rules, restored = self.change.batch, self.change.reader.rules, list[Decision]()
        made = {each.sequence: each for each in batch.earlier}
        for number, claim in (pair for own in self.going for pair in own.displaced):
            own, held = made[number].only([claim]) if claim else made[number], batch.in_force
            said = {
                thing for each in held for thing in rules.things(each) if each.sequence > number
            }
            after = [*held, own]
            clashes = (len(rules.following(x).contradicted(x)) for x in (held, after))
            # The claim of a confirmation or a link went with it.
            if own.source or not said.isdisjoint(rules.things(own)) or lt(*clashes):
                word = decision_row(own)["decision"]
                notify(f"Your “{word}” on {about(own)} had given way, and does not come back.")
            else:
                restored.append(batch.adopt(own, with_last=bool(restored)))
        return restored

    def remove_sources(self) -> None:
        change, before = self.change, self.change.dropped
        for brought in self.going:
            self._remove(brought)
        gone = [own for own in change.dropped if own not in before]
        carry_extractions(change, {own: None for own in gone if own.sha256 not in change.sources})

    def remove_files(self, case: Case) -> None:
        """Delete the saved queries and views that came, unless they have been changed."""
        kept = {name for own in self._staying for name in own.saved}
        for brought in self.going:
            for name, sha256 in brought.saved.items():
                if name not in kept and SAVED.fullmatch(name) and _holds(case, name, sha256):
                    (case.folder / name).unlink()
            if brought.hidden:
                notify(f"Redacted files go on hiding {first_of(brought.hidden, 3)}, to be safe.")
            if brought.exports:
                notify(
                    f"Load {first_of(brought.exports, 3)} again, to have the claims for which "
                    "the backup's sources had stood in."
                )

    def _remove(self, brought: Brought) -> None:
        change, backups = (
            self.change,
            [own.file for own in brought_by([*self.change.batch.earlier])],
        )
        kept = {sha256 for own in self._staying for sha256 in own.sources}
        for sha256, id in brought.sources.items():
            if sha256 in kept or not (source := change.sources.get(sha256)):
                continue
            # The user may since have loaded the same file, or read its text again.
            if own := [p for p in source.paths if not any(map(Path(p).is_relative_to, backups))]:
                change.sources[sha256] = source._replace(paths=(*own,))
            elif not source.origin or source.id == id or source.is_from_statements:
                change.remove(source)
        reviewed = {id for each in change.batch.in_force for id in each.about}
        for sha256, ids in brought.claims.items():
            if source := change.sources.get(sha256):
                gone = {*ids} - reviewed
                change.rewrite(
                    source, [c for c in change.claims(source) if c.id_in("") not in gone]
                )


def _holds(case: Case, name: str, sha256: str) -> bool:
    return hash_of(text_of(case.folder / name)) == sha256
