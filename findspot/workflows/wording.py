"""Phrases that the terminal and the dashboard share, so that both say the same."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from findspot.workflows.citations import ClaimRow, NamedTriple
    from findspot.workflows.rewiring import Shift

HYPOTHESES = "Leads are hypotheses: no source says any of this."
HIT_RATE = (
    "The hit rate is the share of leads this strong that proved to be hidden, recorded facts in "
    "the back-test. It measures the recovery of records, not guilt."
)
MRR = (
    "MRR is the mean of 1 / the rank that a model gave each hidden answer: 1 if always first, "
    "0.1 if always tenth. Hits@10 is the share in its top ten. Popularity is the baseline to beat."
)


def count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def share(hit_rate: float | None) -> str:
    if hit_rate is None:
        return "untested"
    return "under 1%" if hit_rate < 0.01 else f"{hit_rate:.0%}"


def statement(triple: "NamedTriple") -> str:
    return f"{triple['subject']} –{triple['predicate']}→ {triple['object']}"


def citation(claim: "ClaimRow") -> str:
    parts = [
        claim["stance"] if claim["stance"] != "asserted" else None,
        claim["attributed_to"] and f"according to {claim['attributed_to']}",
        claim["certainty"],
        claim["when"],
        claim["quote"] and f"“{claim['quote']}”",
        claim["citation"] != claim["source"] and claim["citation"],
        f"{claim['source']}, {claim['locator']}",
    ]
    return " · ".join(part for part in parts if part)


def risers(shifts: Sequence["Shift"]) -> list["Shift"]:
    gained = (shift for shift in shifts if shift["after"] > shift["before"] + 1e-12)
    return sorted(gained, key=lambda shift: shift["before"] - shift["after"])
