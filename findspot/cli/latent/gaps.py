"""The command that finds gaps in the latent spaces."""

from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.latent.spaces import show_entry, show_links
from findspot.cli.terminal import answer, say
from findspot.presentation import latent as words


@command(Task.LATENT)
def gaps(
    case: o.Case,
    model: Annotated[str | None, Option(metavar="NAME", help="Search only this model.")] = None,
    seeds: Annotated[int, Option(min=0, max=20, help="Retrainings, to see if a gap recurs.")] = 2,
) -> None:
    """Find empty regions of the latent spaces that pass a null test."""
    answer(findspot.gaps(case, model=model, seeds=seeds), _show)


def _show(found: list["findspot.GapRow"]) -> None:
    for number, gap in enumerate(found, 1):
        show_entry(words.gap_heading(number, gap), words.gap_notes(gap))
        show_links(gap["links"], "Hypothesis: an entity there would have links such as")
    say(words.GAPS if found else words.NO_GAPS, "dim" if found else "")
    say("`findspot holes` lists entities that lack a link which their peers have.", "dim")
