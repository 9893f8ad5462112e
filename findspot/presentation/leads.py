"""Leads in words: what each list is, why a lead is on it, and how many to expect to be right."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import findspot
from findspot.presentation.wording import mark_of, share, statement
from findspot.util.words import first_of, in_words


class Listing(NamedTuple):
    """The words for one of the three lists."""

    title: str
    caution: str
    one: str
    """What stands before each of its leads."""


LISTS = {
    "hypotheses": Listing(
        "Hypotheses", "Leads are hypotheses: no source was found to say any of this.", "Hypothesis"
    ),
    "stated": Listing(
        "In your documents",
        "Your sources may say this, and your graph lacks it. Read the passage before you confirm.",
        "Perhaps stated",
    ),
    "tidying": Listing(
        "Tidying",
        "These are guesses, and probably no news: a like name or a collection gives each away.",
        "Probably no news",
    ),
}
HYPOTHESES = LISTS["hypotheses"].caution
MIXED = "None of these leads is a fact. Read any passage that is given before you confirm."
HIT_RATE = (
    "The hit rate estimates how often leads this strong are facts left out of the record. "
    "It comes from hiding known facts, and measures their recovery, not guilt."
)
LOOKALIKES = "These look like it, and have that link."
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def caution(found: Sequence["findspot.LeadRow"]) -> str:
    """Return what a reader must know of these leads."""
    group, *others = {lead["group"] for lead in found} or {"hypotheses"}
    return MIXED if others else LISTS[group].caution


def question(lead: "findspot.LeadRow", number: int | None = None) -> str:
    return f"{LISTS[lead['group']].one}{f' {number}' * bool(number)}: {statement(lead)}?"


def rate(lead: "findspot.LeadRow") -> str:
    """Return a lead's hit rate. One that a document may state has none, so say how it was found."""
    if lead["group"] == "stated":
        return "none: read in text" if lead["was_read"] else "none: named together"
    return share(lead["hit_rate"])


def why(lead: "findspot.LeadRow") -> str:
    """Return the best reason for a lead, as a sentence."""
    if lead["was_read"]:
        return "A machine read this in the first passage, and no person has checked that."
    if lead["group"] == "stated":
        return "One sentence names both, though it may say something else of them."
    shares, alike = lead["evidence"]["shares"], lead["evidence"]["pictures"]
    if alike and (shares.get("visual", 0) > 0.3 or not lead["evidence"]["paths"]):
        names = first_of([own["entity"] for own in alike], 3)
        return f"What looks like it has that link: {names}."
    if paths := lead["evidence"]["paths"]:
        through = " and ".join(stops(lead)[1:-1])
        facts = "; ".join(map(_in_words, paths[0]))
        return f"They are connected through {through}: {facts}." if through else f"{facts}."
    near = ", though a passage names both" * bool(lead["passages"])
    return f"No recorded facts connect them within a few steps{near}."


def stops(lead: "findspot.LeadRow") -> list[str]:
    """Return the names along a lead's best path, from its subject to its object."""
    key, names = lead["subject_key"], [lead["subject"]]
    for fact in _best_path(lead):
        is_forward = fact["subject_key"] == key
        key = fact["object_key"] if is_forward else fact["subject_key"]
        names.append(fact["object"] if is_forward else fact["subject"])
    return names


def steps(lead: "findspot.LeadRow") -> list[tuple[str, str]]:
    """Return each step of a lead's best path, drawn downwards, with the name that it leads to."""
    names = stops(lead)
    return [
        (f"{_arrow(fact, start)} {_predicate(fact)}", end)
        for fact, start, end in zip(_best_path(lead), names, names[1:], strict=False)
    ]


def remarks(lead: "findspot.LeadRow") -> list[str]:
    """Return why a lead may be no news, and people's notes on it."""
    return [*filter(None, (lead["giveaway"], *lead["notes"]))]


def expert_shares(lead: "findspot.LeadRow") -> str:
    """Return the experts that a lead's score rests on, the weightiest first."""
    shares = sorted(lead["evidence"]["shares"].items(), key=lambda item: -item[1])
    return ", ".join(f"{name} {part:.0%}" for name, part in shares if part >= 0.01)


def pattern(words: str) -> str:
    """Return a rule or a trait with its predicates as words. Its names are in quotation marks."""
    return re.sub(r"“[^”]*”|\w+_\w+", lambda x: x[0] if x[0][0] == "“" else in_words(x[0]), words)


def rule(row: "findspot.RuleRow") -> str:
    return f"{pattern(row['rule'])} (held {row['support']} times, {row['confidence']:.0%})"


def conclusion(figures: Mapping[str, Any]) -> str:
    """Return how many of a model's first twenty hypotheses should prove right."""
    if (expected := figures["expected@20"]) is None:
        return "The test could not show how many of the leads will be right."
    if not (whole := round(expected)):
        return "Expect none of the top twenty hypotheses to be right, or at best one."
    number = NUMBERS[whole - 1] if whole <= len(NUMBERS) else whole
    return f"Expect about {number} of the top twenty hypotheses to be right."


def by_class(figures: Mapping[str, Any]) -> str | None:
    """Return how a model did on the hidden facts that a document may state, and on the others."""
    stated, unstated = figures["stated"], figures["unstated"]
    if not (stated["queries"] and unstated["queries"]):
        return None
    share = stated["queries"] / (stated["queries"] + unstated["queries"])
    return (
        f"A sentence of the documents may state {share:.0%} of the hidden facts. The MRR is "
        f"{stated['mrr']:.3f} on those, and {unstated['mrr']:.3f} on the rest."
    )


def _best_path(lead: "findspot.LeadRow") -> list["findspot.CitedFact"]:
    return next(iter(lead["evidence"]["paths"]), [])


def _arrow(fact: "findspot.CitedFact", start: str) -> str:
    return "↕" if fact["undirected"] else "↓" if fact["subject"] == start else "↑"


def _predicate(fact: "findspot.CitedFact") -> str:
    return in_words(fact["predicate"]) + (f" [{mark}]" if (mark := mark_of(fact)) else "")


def _in_words(fact: "findspot.CitedFact") -> str:
    return f"{fact['subject']} {_predicate(fact)} {fact['object']}"
