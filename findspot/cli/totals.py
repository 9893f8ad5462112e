"""The command that counts events and adds up their prices."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.centrality import Predicates, Types
from findspot.cli.commands import Task, command
from findspot.cli.reports import picked_in_words
from findspot.cli.scopes import Scope
from findspot.cli.terminal import answer, say, table
from findspot.util.notices import cut, notify

if TYPE_CHECKING:
    from findspot.api.totals import Totals

LISTED, BAR = 20, 20


@command(Task.LOOK)
def totals(
    case: o.Case,
    scope: Scope,
    by: Annotated[
        list[str] | None,
        Option(metavar="WHAT", help="party, predicate (the default), year or decade. Repeatable."),
    ] = None,
    predicate: Predicates = None,
    party: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only its links. Twice: those between two.")
    ] = None,
    role: Annotated[
        Literal["subject", "object"] | None, Option(help="Only where the party is this end.")
    ] = None,
    linked_to: Annotated[
        str | None, Option(metavar="NAME", help="Only what is linked to it, as works to an artist.")
    ] = None,
    type: Types = None,
    price: Annotated[
        str | None, Option(metavar="NAME", help="Add up this value, such as estimate.")
    ] = None,
    currency: Annotated[str | None, Option(metavar="NAME", help="Only prices in it.")] = None,
    period: Annotated[
        str | None, Option(metavar="WHEN", help="Only this year or decade, such as 1910s.")
    ] = None,
    marked: Annotated[
        str | None, Option(metavar="MARK", help="Only events marked so, such as unpriced.")
    ] = None,
    events: Annotated[
        int, Option(min=0, metavar="N", help="List the N dearest events, with their sources.")
    ] = 0,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="How many groups to print: 20, or all periods.")
    ] = None,
    add_to_report: o.AddToReport = False,
) -> None:
    """Count events and add up their prices, by party, predicate and period."""
    asked: dict[str, Any] = {
        "by": by or "predicate",
        "predicate": predicate or (),
        "party": party or (),
        "role": role,
        "linked_to": linked_to,
        "type": type or (),
        "price": price,
        "currency": currency,
        "period": period,
        "marked": marked,
        "scope": scope,
    }
    result = findspot.totals(case, events=events, **asked)
    if add_to_report:
        notify(picked_in_words(findspot.add_to_report(case, totals=asked, top=top)))
    answer(result, lambda own: _show(own, top), "events" if events else "totals")


def _show(result: "Totals", top: int | None) -> None:
    from findspot.presentation import totals as words
    from findspot.presentation.wording import citation

    say(words.headline(result))
    for mark, number, meaning in words.cautions(result):
        say(f"  {number:,} {meaning}" + f" (--marked {mark})" * bool(number), "dim")
    overlaps = not {"party", "predicate"}.isdisjoint(result["by"])
    groups = cut(words.groups(result["totals"]), top or (LISTED if overlaps else None), "groups")
    kinds = words.kinds(row for group in groups for row in group.sums.values())
    most = max((group.events for group in groups), default=1)
    rows = (
        [group.label, f"{group.events:,}", "█" * -(-BAR * group.events // most)]
        + [words.figure(group.sums[kind]["sum"]) if kind in group.sums else "–" for kind in kinds]
        for group in groups
    )
    by = ", ".join(result["by"])
    table([by, "events", "", *map(words.heading, kinds)], rows, f"By {by}")
    if groups[1:] and overlaps:
        say(words.OVERLAP, "dim")
    for event in result["events"]:
        say(f"\n{event['event']}", "bold")
        say(" · ".join(words.details(event)))
        for line in dict.fromkeys(map(citation, event["claims"])):
            say(f"  {line}", "dim")
    if groups and not result["events"]:
        say("--events N lists the events behind these figures, with their sources.", "dim")
