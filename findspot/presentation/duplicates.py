"""Proposals of duplicates, in words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from anyascii import anyascii

import findspot
from findspot.presentation.wording import decided
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.duplicates import Member

RELATIONS = "branch of", "part of"


def question(proposal: "findspot.Proposal") -> str:
    left, right, word = f"“{proposal['left']}”", f"“{proposal['right']}”", proposal["proposed"]
    if len(members := proposal["members"]) > 2:
        return f"Are these {len(members)} names all {left}?"
    if word in RELATIONS:
        return f"Is {left} a {word} {right}?"
    relation = "each other's inverse" if word == "inverse" else "the same"
    return f"Are {left} and {right} {relation}?"


def why(member: "Member") -> str:
    """Return how likely a member is to be the first, and why. The first itself has no reasons."""
    reasons = "; ".join(member["reasons"])
    return reasons and f"{member['probability']:.0%}: {reasons}"


def gist(proposal: "findspot.Proposal") -> str:
    """Return the question in short, to follow the first name in a list."""
    if (size := len(proposal["members"])) > 2:
        return f"and {size - 1} other spellings?"
    word = proposal["proposed"]
    relation = f"a {word}" if word in RELATIONS else "same as" if word == "same" else "inverse of"
    return f"{relation} {proposal['right']}?"


def waiting(proposals: Sequence["findspot.Proposal"]) -> str:
    """Return a sentence that counts the proposals, by kind."""
    groups = sum(len(own["members"]) > 2 for own in proposals)
    parts = sum(own["proposed"] in RELATIONS for own in proposals)
    kinds = [
        groups and f"{count(groups, 'group')} of spellings",
        (pairs := len(proposals) - groups - parts) and f"{count(pairs, 'pair')} that may be one",
        parts and f"{parts:,} that may be a branch or a part",
    ]
    listed = ", ".join(words for words in kinds if words)
    return f"To judge: {listed}." if proposals else "No duplicates to propose."


def has(proposal: "findspot.Proposal", typed: str) -> bool:
    """Return whether one of its names has these letters, whatever their case and accents."""
    wanted = anyascii(typed).casefold().strip()
    return any(wanted in anyascii(own["name"]).casefold() for own in proposal["members"])


def standing(row: "findspot.JudgementRow") -> str:
    """Return who keeps two entities apart, and why."""
    left, right, word = f"“{row['left']}”", f"“{row['right']}”", row["judgement"]
    said = f"{left} a {word} {right}" if word in RELATIONS else f"{left} and {right} different"
    return f"{row['by']} judged {said}, on {row['at'][:10]}. {row['note'] or ''}".strip()


def last(step: Sequence["findspot.DecisionRow"]) -> str:
    """Return what the judgements of one step were."""
    first, *others = (row for row in step if row["kind"] == "judgement")
    return f"The last judgement was {decided(first)}" + (
        f", one of {len(others) + 1:,} that were given at once." if others else "."
    )
