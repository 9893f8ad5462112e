"""Shifts in words, for the terminal and the page alike."""

from collections.abc import Sequence

import findspot
from findspot.presentation.wording import share, statement
from findspot.util.words import count

CHANCE = (
    "“Beyond chance” means that as many random edges, between entities as well connected, move "
    "anyone so unusually far at most one time in twenty. That does not show the edges to be true."
)
LIKELY = (
    "“How likely” is how often at least half of the shift came about, when each predicted edge "
    "was drawn as true at its hit rate."
)


def risers(shifts: Sequence["findspot.Shift"]) -> list["findspot.Shift"]:
    """Return the shifts that are gains, the largest first."""
    return [shift for shift in movers(shifts) if shift["after"] > shift["before"]]


def movers(shifts: Sequence["findspot.Shift"]) -> list["findspot.Shift"]:
    """Return the gains and the losses, the largest first."""
    moved = (shift for shift in shifts if abs(shift["after"] - shift["before"]) > 1e-12)
    return sorted(moved, key=lambda shift: -abs(shift["after"] - shift["before"]))


def beyond_chance(shifts: Sequence["findspot.Shift"]) -> list["findspot.Shift"]:
    return [shift for shift in movers(shifts) if shift["beyond_chance"]]


def verdict(shifts: Sequence["findspot.Shift"]) -> str:
    """Return the sentence that says whether any shift is beyond chance."""
    tested = f"allowing for the {count(len(shifts), 'entity')} tested"
    if not (found := len(beyond_chance(shifts))):
        return f"No shift is beyond chance, {tested}: random edges would move as much."
    verb = "is" if found == 1 else "are"
    return (
        f"{count(found, 'shift')} {verb} beyond chance, {tested}, if the predicted edges were true."
    )


def expected(result: "findspot.Shifts") -> str:
    """Return a sentence on how many of a run's edges should be true."""
    if (true := result["expected_true"]) is None:
        return "These edges have no hit rates, so nothing can be said of how likely a shift is."
    many = "fewer than one" if true < 1 else f"about {true:,.0f}"
    return f"By their hit rates, {many} of the {result['added']:,} should be true."


def against_chance(shift: "findspot.Shift") -> str:
    return f"{'beyond' if shift['beyond_chance'] else 'within'} chance (p = {shift['p_value']:.2f})"


def likelihood(shift: "findspot.Shift") -> str:
    if (probability := shift["probability"]) is None:
        return share(None)
    return "over 99%" if probability > 0.99 else share(probability)


def likely_ranks(shift: "findspot.Shift") -> str | None:
    ranks = shift["likely_ranks"]
    return " to ".join(f"{rank:,}" for rank in dict.fromkeys(ranks)) if ranks else None


def guess(cause: "findspot.Cause") -> str:
    return f"{statement(cause)}? (hit rate {share(cause['hit_rate'])})"


def method(run: "findspot.RunRow") -> str:
    """Return how a rewiring chose its edges."""
    if run["cosine"] is None:
        return run["model"]
    in_place = ", in place of the facts" if run["replaces"] else ""
    return f"{run['model']}, cosine over {run['cosine']}{in_place}"
