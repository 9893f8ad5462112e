"""Decisions as they are listed, and taking them back."""

from collections.abc import Sequence
from typing import TypedDict

from findspot.errors import Conflict
from findspot.record.claim import DISMISSED
from findspot.record.decision import (
    AMENDED,
    COMBINED,
    CONFIRMED,
    LINKED,
    NAMED,
    OF_PREDICATES,
    ON_CLAIMS,
    ON_ENTITIES,
    ON_LEADS,
    ON_OBJECTS,
    ON_TRIPLES,
    RECORDED,
    REJECTED,
    RESEARCHED,
    SAMPLED,
    TYPED,
    Batch,
    Decision,
)
from findspot.record.rules import Rules
from findspot.util.words import first_of, numbered, sentence

NAMES_SHOWN = 3


KINDS = dict.fromkeys(ON_CLAIMS, "review") | dict.fromkeys(ON_LEADS, "verdict")
KINDS |= {RECORDED: "claim", NAMED: "name", TYPED: "type", COMBINED: "combination"}
KINDS |= {LINKED: "link", RESEARCHED: "research", AMENDED: "holding", SAMPLED: "sample"}


class DecisionRow(TypedDict):
    """A decision, in the names that its maker saw."""

    number: int
    batch: int
    """The number of the first decision that was made in the same step."""
    kind: str
    """`verdict`, `judgement`, `review`, `claim`, `sample`, `link`, `research`, `holding`, `name`,
    `type` or `combination`."""
    decision: str
    about: str
    keys: list[str]
    """The entities that it is about, which tell namesakes apart."""
    by: str
    at: str
    note: str | None


class Undone(TypedDict):
    """What an undo did."""

    undone: list[DecisionRow]
    restored: list[DecisionRow]
    """The earlier words that stand again."""


def latest(held: Sequence[Decision]) -> list[Decision]:
    """Return the last of these decisions, with all that were given at once with it."""
    return [decision for decision in held if decision.batch == held[-1].batch]


def take_back(
    batch: Batch, rules: Rules, groups: Sequence[Sequence[Decision]], note: str | None = None
) -> Undone:
    """Undo each group of decisions on one thing, unless the words that come back would clash."""
    before, size = batch.in_force, len(batch.added)
    for group in groups:
        batch.undo(group, note)
    after = batch.in_force
    known = rules.following(before).contradicted(before)
    for clash in rules.following(after).contradicted(after):
        if clash not in known:
            del batch.added[size:]
            raise Conflict(
                f"That would restore an earlier word, and leave {about(clash.decision)} both "
                f"merged and, as {clash.decision.by} judged, different. Undo one of those first."
            )
    things = {thing for group in groups for thing in rules.things(group[-1])}
    restored = [
        decision.only(things) if decision.kind in ON_CLAIMS else decision
        for decision in rules.standing(after)
        if not things.isdisjoint(rules.things(decision))
        and (decision.kind != CONFIRMED or decision not in before)
    ]
    return Undone(
        undone=[decision_row(group[-1]) for group in groups],
        restored=[*map(decision_row, restored)],
    )


def decision_row(decision: Decision) -> DecisionRow:
    """Return a decision as the public calls give it."""
    word = decision.kind.removesuffix(OF_PREDICATES)
    return DecisionRow(
        number=decision.sequence,
        batch=decision.batch,
        kind=KINDS.get(word, "judgement"),
        decision=REJECTED if word == DISMISSED else decision.relation or word,
        about=about(decision),
        keys=[*decision.keys],
        by=decision.by,
        at=decision.at,
        note=decision.note,
    )


def about(decision: Decision) -> str:
    """Return what a decision is about, in the names that its maker saw."""
    names, details = decision.names, decision.detail
    if decision.kind in ON_TRIPLES:
        return sentence(names[0], names[1], names[2]) if names[2:] else ", ".join(names)
    if decision.kind in ON_ENTITIES:
        return f"“{names[0]}” as " + ("before" if names[0] == names[1] else f"“{names[1]}”")
    if decision.kind == COMBINED:
        return names[0]
    if decision.kind in ON_OBJECTS:
        own = numbered(f"“{names[0]}”", details.get("number"))
        return "{} at “{}”: {}".format(own, *names[1:]) if names[1:] else own
    if decision.kind not in (*ON_CLAIMS, SAMPLED):
        numbers = details.get("numbers", [None, None])
        between = f" as a {decision.relation} " if decision.relation else " and "
        return between.join(numbered(f"“{a}”", b) for a, b in zip(names, numbers, strict=True))
    return first_of(names, NAMES_SHOWN, "; ")
