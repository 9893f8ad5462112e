"""Which of a colleague's decisions are new to a case, and which contradict its own."""

from collections.abc import Iterable, Iterator, Sequence

from findspot.case.combining.outcome import Disagreement, disagreement
from findspot.case.decisions import about, decision_row
from findspot.case.judgements import JudgementBatch
from findspot.record.decision import (
    AMENDED,
    COMBINED,
    CONFIRMED,
    DIFFERENT,
    LINKED,
    ON_CLAIMS,
    ON_ENTITIES,
    ON_PAIRS,
    RESEARCHED,
    SAME,
    UNLINKED,
    UNSURE,
    Decision,
    in_force,
)
from findspot.record.judgement import Judgement, judgements
from findspot.record.rules import Rules

Mark = tuple[object, ...]
"""What a decision is known by in any case: its time, its maker and its words."""


class TheirDecisions:
    """Sorts a backup's standing decisions. A review is sorted claim by claim."""

    def __init__(self, judging: JudgementBatch, history: Sequence[Decision]) -> None:
        self.judging, self.reader = judging, judging.reader
        self.conflicts: list[Disagreement] = []
        self.shared: list[int] = []
        """The numbers of the case's own decisions that the backup also holds, or agrees with."""
        self._history, self._new = history, list[Decision]()

    def new(self) -> list[Decision]:
        """Return those that the case lacks and can take, in their order."""
        reader, given = self.reader, in_force(self._history)
        ours = _by_mark(reader.rules.standing(reader.decisions))
        held, undone = _by_mark(reader.decisions), _taken_back(reader.history)
        for mark, undoing in _taken_back(self._history).items():
            if mark in ours:
                self._differ(ours[mark], f"taken back by {undoing.by}")
        unknown = []
        now = {thing: own for own in ours.values() for thing in reader.rules.things(own)}
        # A later mark of research replaces none, as an object shows all its notes.
        theirs = {*reader.edited.following(given).standing(given)}
        theirs.update(own for own in given if own.kind == RESEARCHED)
        for mark, own in _by_mark(sorted(theirs, key=lambda own: own.sequence)).items():
            if mark in held:
                self.shared.append(held[mark].sequence)
            elif mark in undone:
                since = next(filter(None, map(now.get, reader.rules.things(own))), None)
                self._taken_back(own, undone[mark], since)
            elif own.kind != COMBINED and (own.source or own.kind != CONFIRMED):
                unknown.append(own)
        # Merges come first, as they settle what the other decisions are about.
        for each in judgements(unknown):
            self._judgement(each)
        rules = reader.rules.following([*reader.decisions, *self._new])
        standing = _by_mark(rules.standing(reader.decisions)).values()
        unlinked = (each for each in reader.decisions if each.kind == UNLINKED)
        said = {thing: own for own in (*unlinked, *standing) for thing in _things(rules, own)}
        for own in (each for each in unknown if not judgements([each])):
            self._weigh(own, next(filter(None, map(said.get, _things(rules, own))), None))
        return self._whole(self._new)

    def _taken_back(self, theirs: Decision, undoing: Decision, since: Decision | None) -> None:
        """List a decision that the case has undone, unless it has since said the same again."""
        if not since or _word(since) != _word(theirs):
            ours = f"taken back by {undoing.by}" + (f", and now {_told(since)}" if since else "")
            self.conflicts.append(disagreement(about(theirs), ours, _told(theirs)))

    def _judgement(self, new: Judgement) -> None:
        guard, own = self.judging.guard, new.decision
        on_predicates = {each.pair: each for each in self.reader.rules.on_predicates}
        old = (on_predicates if new.of_predicates else guard.standing).get(new.pair)
        if old and new.word == UNSURE:
            self._note(own, old.decision)
        elif old and old.word != UNSURE:
            self._weigh(own, old.decision)
        elif objection := self._objection(new):
            apart = (each for each in guard.standing.values() if each.word == DIFFERENT)
            ends = {*map(guard.merges.head, new.pair)}
            cause = next((j for j in apart if {*map(guard.merges.head, j.pair)} == ends), None)
            is_ours = cause and new.word == SAME and cause.decision not in self._new
            number = cause.decision.sequence if cause and is_ours else None
            self.conflicts.append(disagreement(about(own), objection, _told(own), number))
        else:
            self._new.append(own)
            if own.kind in ON_PAIRS:
                guard.admit(new)

    def _objection(self, new: Judgement) -> str | None:
        if not new.of_predicates:
            return self.judging.objection(new.decision)
        after = [*self.reader.decisions, *self._new, new.decision]
        clashes = self.reader.rules.following(after).contradicted(after)
        found = (f"“{j.left}” and “{j.right}” are different." for j in clashes if j.of_predicates)
        return next(found, None)

    def _weigh(self, theirs: Decision, ours: Decision | None) -> None:
        if ours and _word(ours) != _word(theirs):
            self._differ(ours, _told(theirs))
        # A second confirmation brings a second proof.
        elif (
            not ours
            or (theirs.kind == CONFIRMED and theirs.source != ours.source)
            or (
                theirs.kind == RESEARCHED
                and (theirs.note, theirs.details) != (ours.note, ours.details)
            )
        ):
            self._new.append(theirs)
        else:
            self.shared.append(ours.sequence)
            self._note(theirs, ours)

    def _note(self, theirs: Decision, ours: Decision) -> None:
        """List a decision that is not taken if it has a note, which would else be lost unseen."""
        if theirs.note not in (None, ours.note) and theirs.threshold is None:
            self._differ(ours, _told(theirs))

    def _differ(self, ours: Decision, theirs: str) -> None:
        claim = ours.about[0] if ours.kind in ON_CLAIMS else None
        number = None if ours.kind == UNLINKED else ours.sequence
        self.conflicts.append(disagreement(about(ours), _told(ours), theirs, number, claim))

    def _whole(self, taken: Iterable[Decision]) -> list[Decision]:
        """Return the decisions in their order, with each review of several claims as one again."""
        ids: dict[int, set[str]] = {}
        for each in taken:
            ids.setdefault(each.sequence, set()).update(each.about)
        whole = (each for each in self._history if each.sequence in ids)
        return [d.only(ids[d.sequence]) if d.kind in ON_CLAIMS else d for d in whole]


def _by_mark(decisions: Iterable[Decision]) -> dict[Mark, Decision]:
    return {mark: part for each in decisions for mark, part in _parts(each)}


def _parts(decision: Decision) -> Iterator[tuple[Mark, Decision]]:
    signed = decision.at, decision.by, decision.kind
    if decision.kind not in ON_CLAIMS:
        # Namesakes may be judged in one step, and a key may since have followed its row.
        yield (*signed, decision.names, decision.made_about or decision.about), decision
        return
    for id, name in zip(decision.about, decision.names, strict=True):
        yield (*signed, id), decision._replace(about=(id,), names=(name,), details=None)


def _taken_back(history: Sequence[Decision]) -> dict[Mark, Decision]:
    """Return the undoing of each decision, unless it only went with an undone combination."""
    made = {each.sequence: each for each in history}
    lapses = {own.batch for own in history if any(made[n].kind == COMBINED for n in own.undoes)}
    undoings = {n: own for own in history if own.batch not in lapses for n in own.undoes}
    held = _by_mark(in_force(history))
    return {
        mark: undoing
        for number, undoing in undoings.items()
        for mark, _ in _parts(made[number])
        if mark not in held
    }


def _things(rules: Rules, decision: Decision) -> Sequence[object]:
    """Return what a decision has a say on. An entity has one entry in each authority."""
    if decision.kind in (LINKED, UNLINKED):
        key, uri = rules.merges.head(decision.about[0]), decision.about[1]
        return [(key, uri), *([(key, decision.source)] if decision.source else [])]
    return [decision.about] if decision.kind == AMENDED else rules.things(decision)


def _word(decision: Decision) -> object:
    """Return what two decisions on one thing must share to agree."""
    if decision.kind == AMENDED:
        return decision.detail | {"number": None}
    if decision.kind in (*ON_ENTITIES, LINKED):
        return decision.kind, decision.about[1]
    part = decision.relation and (decision.relation, decision.about)
    return decision.kind, part, decision.correction and decision.correction.wording


def _told(decision: Decision) -> str:
    word = decision_row(decision)["decision"]
    if decision.kind in (*ON_ENTITIES, LINKED, AMENDED):
        word += f" “{decision.names[-1]}”"
    note = f" ({decision.note})" if decision.note else ""
    return f"{word}, by {decision.by} on {decision.at[:10]}{note}"
