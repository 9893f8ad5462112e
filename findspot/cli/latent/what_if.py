"""The command that describes a hypothetical entity."""

from typing import Annotated

from typer import Argument

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.latent.spaces import Space, show_links
from findspot.cli.terminal import answer, say, table
from findspot.presentation import latent as words


@command(Task.LATENT)
def what_if(
    case: o.Case,
    expression: Annotated[str, Argument(help="Such as 'A - B + C' or 'A + predicate'.")],
    model: Space = None,
    top: o.Top = 10,
) -> None:
    """Describe a hypothetical entity: its neighbours and its likely links."""
    found = findspot.what_if(case, expression, model=model, top=top)
    answer(found, _show, "hypothetical", "neighbours", "links")


def _show(found: "findspot.Hypothesis") -> None:
    say(f"What if: {found['expression']}", "bold")
    say(words.HYPOTHETICAL)
    rows = ([near["entity"], f"{near['distance']:.2f}"] for near in found["neighbours"])
    table(["entity", "distance"], rows, f"Nearest to it in {found['model']}")
    show_links(found["links"], "Its likely links")
    say(words.DISTANCE, "dim")
