"""The command that ranks entities by betweenness."""

import shlex
from typing import Annotated, Any, Literal

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.reports import picked_in_words
from findspot.cli.scopes import Scope
from findspot.cli.terminal import answer, say, table
from findspot.util.notices import cut, notify
from findspot.util.words import numbered

LISTED, LISTED_PER_PERIOD = 20, 3
Predicates = Annotated[
    list[str] | None, Option(metavar="NAME", help="Only links with this predicate. Repeatable.")
]
Types = Annotated[
    list[str] | None, Option(metavar="NAME", help="List only entities of this type. Repeatable.")
]


@command(Task.LOOK)
def centrality(
    case: o.Case,
    scope: Scope,
    predicate: Predicates = None,
    type: Types = None,
    without: Annotated[
        list[str] | None, Option(metavar="NAME", help="Take this entity out first. Repeatable.")
    ] = None,
    weight: Annotated[
        bool, Option("--weight", help="Make a tie shorter the more events or weight it has.")
    ] = False,
    by: Annotated[Literal["year", "decade"] | None, Option(help="Rank each period apart.")] = None,
    top: Annotated[
        int | None,
        Option(
            min=1, metavar="N", help="How many to list: 20, 3 a period, or all in JSON and CSV."
        ),
    ] = None,
    add_to_report: o.AddToReport = False,
) -> None:
    """Rank entities by betweenness on the facts."""
    from findspot.presentation import brokers

    asked: dict[str, Any] = {"predicate": predicate or (), "type": type or (), "by": by}
    asked |= {"without": without or (), "weight": weight, "scope": scope}
    ranked = findspot.centrality(case, **asked)
    if add_to_report:
        notify(picked_in_words(findspot.add_to_report(case, centrality=asked, top=top)))

    def show(kept: list["findspot.Central"]) -> None:
        say(brokers.headline(ranked))
        between = [row for row in kept if row["betweenness"] or not by]
        _show(_first(between, top or (LISTED_PER_PERIOD if by else LISTED)))
        if without_brokers := brokers.vacant(ranked):
            say(without_brokers)
        if hub := brokers.dominant(ranked):
            say(f"{brokers.hides(hub)} Try --without {shlex.quote(hub['entity'])}.", "dim")

    answer(_first(ranked, top), show)


def _first(ranked: list["findspot.Central"], most: int | None) -> list["findspot.Central"]:
    """Return the first few of each period."""
    periods: dict[str | None, list[findspot.Central]] = {}
    for row in ranked:
        periods.setdefault(row["period"], []).append(row)
    longest = max(periods.values(), key=len, default=[])
    cut(longest, most, "entities" if None in periods else "entities in the fullest period")
    return [row for own in periods.values() for row in own[:most]]


def _show(ranked: list["findspot.Central"]) -> None:
    headings = ["period", "rank", "entity", "betweenness", "neighbours"]
    rows = [
        [x["period"], x["rank"], name, f"{x['betweenness']:.4f}", x["neighbours"]]
        for x in ranked
        for name in [numbered(x["entity"], x["number"])]
    ]
    start = 0 if ranked and ranked[0]["period"] else 1
    table(headings[start:], (row[start:] for row in rows))
