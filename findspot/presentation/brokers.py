"""Rankings of brokers in words, for the terminal and the page alike."""

from collections.abc import Sequence
from itertools import groupby

from findspot.api.centrality import Central
from findspot.util.words import count, first_of

BETWEENNESS = (
    "Betweenness is the share of shortest paths between others that pass through an entity."
)
LIMITS = "It describes these sources: whoever they say most about will seem to broker most."
# One entity with this many times the betweenness of the next hides the rest.
DOMINANCE = 3


def by_period(rows: Sequence[Central]) -> dict[str, list[Central]]:
    """Return each period's brokers. One who stands between no one has no rank worth showing."""
    periods = groupby(rows, lambda row: row["period"] or "")
    return {period: [row for row in own if row["betweenness"]] for period, own in periods}


def headline(rows: Sequence[Central]) -> str:
    """Return a sentence on who stands between others most."""
    if not rows:
        return "There is no one to rank: no link fits."
    periods = by_period(rows)
    firsts = [row for own in periods.values() for row in own if row["rank"] == 1]
    if not firsts:
        return "None of these entities stands between two others."
    keys = [row["key"] for row in firsts]
    first = max(firsts, key=lambda row: keys.count(row["key"]))
    if first["period"]:
        most = keys.count(first["key"])
        tied = {row["key"]: row["entity"] for row in firsts if keys.count(row["key"]) == most}
        times = f"the first broker in {most:,} of {count(len(periods), 'period')}"
        if len(tied) > 1:
            return f"Each of these is {times}: {first_of([*tied.values()], 5, '; ')}."
        return f"{first['entity']} is {times}, more than anyone else."
    shared = f" It shares that place with {len(firsts) - 1:,} more." if firsts[1:] else ""
    paths = f"{100 * first['betweenness']:.3g}%"
    return f"{first['entity']} is the first broker, on {paths} of the shortest paths.{shared}"


def vacant(rows: Sequence[Central]) -> str | None:
    """Return a sentence on the periods that have links and no broker, if others have one."""
    periods = by_period(rows)
    empty = [period for period, own in periods.items() if not own]
    is_some = 0 < len(empty) < len(periods)
    return f"No one stands between two others in: {', '.join(empty)}." if is_some else None


def dominant(rows: Sequence[Central]) -> Central | None:
    """Return the entity that hides the other brokers in most periods, if one does."""
    periods = [own for own in by_period(rows).values() if own]
    hiding = [
        own[0]
        for own in periods
        if own[0]["betweenness"] > max(0.25, *(DOMINANCE * x["betweenness"] for x in own[1:2]), 0)
    ]
    keys = [row["key"] for row in hiding]
    return next((row for row in hiding if 2 * keys.count(row["key"]) > len(periods)), None)


def hides(row: Central) -> str:
    return f"{row['entity']} may hide the other brokers, as a firm does in its own books."
