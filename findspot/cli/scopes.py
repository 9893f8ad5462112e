"""The options that limit a command to a period, sources, stances or a view of mail."""

from typing import Annotated, Literal

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Shared


def limits(
    after: Annotated[str | None, Option(metavar="DATE", help="Only claims after it.")] = None,
    before: Annotated[str | None, Option(metavar="DATE", help="Only claims before it.")] = None,
    source: Annotated[
        list[str] | None, Option(help="Only this source: a title, id or cited work. Repeatable.")
    ] = None,
    stance: Annotated[
        list[o.Stance] | None, Option(case_sensitive=False, help="Only this stance. Repeatable.")
    ] = None,
    view: Annotated[
        Literal["people", "messages", "record"],
        Option(case_sensitive=False, help="How mail becomes a graph."),
    ] = "people",
    domain: Annotated[list[str] | None, Option(help="Only mail within it. Repeatable.")] = None,
    max_recipients: Annotated[
        int | None, Option(min=1, metavar="N", help="Mail to more people than this makes no ties.")
    ] = None,
) -> "findspot.Scope":
    """Return the scope that the options describe."""
    return findspot.limit_to(
        after=after,
        before=before,
        sources=source or (),
        stances=stance or (),
        view=view,
        domains=domain or (),
        most_recipients=max_recipients,
    )


Scope = Annotated["findspot.Scope", Shared(limits)]
ClaimScope = Annotated["findspot.Scope", Shared(limits, ("view", "domain", "max_recipients"))]
