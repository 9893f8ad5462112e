"""What people have decided, in the order in which they decided it."""

import getpass
import json
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from findspot.record.claim import ACCEPTED, DISMISSED, UNREVIEWED, Claim

CONFIRMED, REJECTED, REOPENED, NOTED = "confirmed", "rejected", "reopened", "noted"
ON_LEADS = (CONFIRMED, REJECTED, REOPENED, NOTED)
RECORDED = "recorded"
ON_TRIPLES = (*ON_LEADS, RECORDED)
# Each of these has a source of its own, with one claim, which is titled after the work it cites.
ON_A_WORK = (CONFIRMED, RECORDED)
CORRECTED = "corrected"
ON_CLAIMS = (ACCEPTED, DISMISSED, CORRECTED, UNREVIEWED)
SAMPLED = "sampled"
LINKED, UNLINKED = "linked", "unlinked"
SAME, DIFFERENT, UNSURE, INVERSE, UNDONE = "same", "different", "unsure", "inverse", "undone"
ON_PAIRS = (SAME, DIFFERENT, UNSURE, INVERSE, UNDONE)
# A judgement on two predicates has its word and this for its kind.
OF_PREDICATES = " predicate"
RESEARCHED, AMENDED = ON_OBJECTS = "researched", "amended"
NAMED, TYPED = ON_ENTITIES = "named", "typed"
# A judgement by one of these words is that the two are different, and also a claim that links them.
BRANCH_OF, PART_OF = RELATIONS = "branch of", "part of"
COMBINED, WITHDRAWN = "combined", "withdrawn"
UNDOINGS = (UNDONE, UNDONE + OF_PREDICATES, REOPENED, UNREVIEWED, WITHDRAWN)
CLAIM_ID = re.compile("[0-9a-f]{20}")


class Decision(NamedTuple):
    """A person's word. It refers to keys from before any merge, so it outlives merges and reloads.

    A verdict on a lead is about (subject key, predicate, object key), a judgement is about two
    keys or two predicates, a link is about a key and a URI, and a review or a random sample is
    about claim ids. Research is about an object's key, and an amendment about that, a clause and a
    holding in it. A name or a type is about a key and those words, and a combination is about the
    hash of a backup. Of those about one thing that are not undone, the last in the sequence stands.
    """

    kind: str
    about: tuple[str, ...]
    by: str
    at: str
    """ISO 8601, in UTC. Clocks can be wrong, so it orders nothing."""
    note: str | None = None
    sequence: int = 0
    batch: int = 0
    """The sequence of the first decision that the same command made."""
    names: tuple[str, ...] = ()
    """What the person saw for each of `about`."""
    undoes: tuple[int, ...] = ()
    """The sequences of those that it takes back: of a review, only the claims in `about`."""
    source: str | None = None
    """The hash of the source that holds the claims of a confirmation, a recording or a link."""
    correction: Claim | None = None
    """What a correction puts in the place of the model's claim."""
    proof: Claim | None = None
    """The claim of the confirmation that it sets aside, for as long as a rejection stands."""
    threshold: float | None = None
    """For a merge or a review that no person looked at. It is 0 for a review of all that wait."""
    made_about: tuple[str, ...] = ()
    """What `about` was at first, if it has since followed a corrected row."""
    last_seen: str | None = None
    """As JSON by key, the rows with ids that it is about and that have left the case."""
    details: str | None = None
    """As JSON, the numbers of the objects, and any amendment or reasons that were researched.
    For a sample, the ids of all that could have been drawn, by predicate. For a review, the title
    of each claim's file, by its id. For a combination, all that it brought."""

    @property
    def detail(self) -> dict[str, Any]:
        """What `details` holds."""
        found: dict[str, Any] = json.loads(self.details or "{}")
        return found

    @property
    def relation(self) -> str | None:
        """For two that are different, whether the first is a branch or a part of the second."""
        return self.detail.get("relation") if self.kind == DIFFERENT else None

    @property
    def keys(self) -> tuple[str, ...]:
        """The entities that it is about."""
        if self.kind in ON_TRIPLES:
            return self.about[::2]
        if self.kind in (LINKED, UNLINKED, *ON_OBJECTS, *ON_ENTITIES):
            return self.about[:1]
        return self.about if self.kind in ON_PAIRS else ()

    def rekeyed(self, keys: Mapping[str, str]) -> "Decision":
        """Return the same decision, with new keys and claim ids in place of old ones."""
        about = tuple(keys.get(key, key) for key in self.about)
        made_about = self.made_about or (self.about if self.keys and about != self.about else ())
        correction = self.correction and self.correction.rekeyed(keys)
        proof = self.proof and self.proof.rekeyed(keys)
        details = self.details
        if self.kind in (SAMPLED, *ON_CLAIMS) and details:
            details = CLAIM_ID.sub(lambda id: keys.get(id[0], id[0]), details)
        return self._replace(
            about=about, made_about=made_about, correction=correction, proof=proof, details=details
        )

    def only(self, ids: Container[object]) -> "Decision":
        """Return this review, of just these claims."""
        kept = [pair for pair in zip(self.about, self.names, strict=True) if pair[0] in ids]
        return self._replace(about=tuple(p[0] for p in kept), names=tuple(p[1] for p in kept))


class Batch:
    """The decisions that one person makes in one command."""

    def __init__(self, earlier: Sequence[Decision], by: str | None = None) -> None:
        self.earlier, self._by = earlier, by
        self.added: list[Decision] = []
        self._first = earlier[-1].sequence + 1 if earlier else 1
        self._at = datetime.now(UTC).isoformat(timespec="microseconds")

    @property
    def by(self) -> str:
        return self._by or getpass.getuser()

    @property
    def in_force(self) -> list[Decision]:
        return in_force([*self.earlier, *self.added])

    def draft(
        self, kind: str, about: Iterable[str], names: Iterable[str], note: str | None = None
    ) -> Decision:
        """Return the next decision, signed but not yet added."""
        sequence = self._first + len(self.added)
        return Decision(kind, (*about,), self.by, self._at, note, sequence, self._first, (*names,))

    def add(self, decision: Decision) -> Decision:
        self.added.append(decision)
        return decision

    def adopt(self, decision: Decision, with_last: bool) -> Decision:
        """Add a decision from another case, as its maker signed it."""
        sequence = self._first + len(self.added)
        batch = self.added[-1].batch if with_last else sequence
        return self.add(decision._replace(sequence=sequence, batch=batch, undoes=(), proof=None))

    @property
    def set_aside(self) -> dict[Decision, Claim]:
        """The confirmations that a rejection has ever replaced, each with its claim."""
        proofs = {n: each.proof for each in self.earlier if each.proof for n in each.undoes}
        return {each: proofs[each.sequence] for each in self.earlier if each.sequence in proofs}

    def undo(
        self, decisions: Sequence[Decision], note: str | None = None, proof: Claim | None = None
    ) -> Decision:
        """Take back decisions that are about one thing."""
        last, undone = decisions[-1], tuple(decision.sequence for decision in decisions)
        undoing = self.draft(_undoing(last.kind), last.about, last.names, note)
        return self.add(undoing._replace(undoes=undone, proof=proof))


def _undoing(kind: str) -> str:
    if kind in (*ON_TRIPLES, LINKED, *ON_OBJECTS, *ON_ENTITIES, SAMPLED, COMBINED):
        return REOPENED if kind == REJECTED else WITHDRAWN
    if kind in ON_CLAIMS:
        return UNREVIEWED
    return UNDONE + OF_PREDICATES if kind.endswith(OF_PREDICATES) else UNDONE


def in_force(decisions: Sequence[Decision]) -> list[Decision]:
    """Return the decisions that no one has undone, in sequence."""
    taken_back = {sequence for decision in decisions for sequence in decision.undoes}
    lifted = {d.batch for d in decisions if d.kind == REJECTED and d.sequence in taken_back}
    undone: dict[int, set[str]] = defaultdict(set)
    for decision in decisions:
        for sequence in () if decision.proof and decision.batch in lifted else decision.undoes:
            undone[sequence].update(decision.about)
    left = []
    for decision in decisions:
        if decision.kind in UNDOINGS:
            continue
        if decision.sequence not in undone:
            left.append(decision)
        elif decision.kind in ON_CLAIMS and (rest := {*decision.about} - undone[decision.sequence]):
            left.append(decision.only(rest))
    return left


def last_word(decisions: Sequence[Decision]) -> list[Decision]:
    """Return the last decision on one thing, with those before it that it only repeats."""
    start = len(decisions) - 1
    said = [(each.kind, each.by, each.correction, each.threshold) for each in decisions]
    while start > 0 and said[start - 1] == said[-1]:
        start -= 1
    return [*decisions[max(start, 0) :]]


def reviews(decisions: Iterable[Decision]) -> dict[str, str]:
    """Return how each reviewed claim stands, by its id, under decisions that are in force."""
    return {
        id: ACCEPTED if decision.kind == ACCEPTED else DISMISSED
        for decision in decisions
        if decision.kind in ON_CLAIMS
        for id in decision.about
    }


def unread(decisions: Iterable[Decision]) -> frozenset[str]:
    """Return the ids of the claims whose last review was one in bulk."""
    found: set[str] = set()
    for decision in decisions:
        if decision.kind in ON_CLAIMS and decision.threshold is None:
            found.difference_update(decision.about)
        elif decision.kind in ON_CLAIMS:
            found.update(decision.about)
    return frozenset(found)
