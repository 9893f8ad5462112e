"""The command that maps a latent space."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.latent.spaces import Space
from findspot.cli.terminal import Overwrite, answer, say, table
from findspot.presentation import latent as words
from findspot.util.notices import notify
from findspot.util.words import count

Layout = Annotated[
    Literal["pca", "pca-3d", "triangle", "neighbours"], Option(help="How to draw the space.")
]
Out = Annotated[Path | None, Option(metavar="FILE", help="Save the map as .svg or .png.")]


@command(Task.LATENT)
def map(
    case: o.Case,
    model: Space = None,
    layout: Layout = "pca",
    colour: Annotated[
        Literal["cluster", "type", "source"], Option(help="What the colours stand for.")
    ] = "cluster",
    out: Out = None,
    overwrite: Overwrite = False,
) -> None:
    """Map a model's entities, and list those at the poles of its principal components."""
    drawn = findspot.map(case, model=model, layout=layout, colour=colour)
    save(drawn, out, overwrite)
    answer(drawn, _show, "components", "points")


def save(drawn: "findspot.Map | None", out: Path | None, overwrite: bool) -> None:
    if drawn and out:
        findspot.save_map(drawn, out, overwrite=overwrite)
        notify(f"Saved the map as {out}.")


def _show(drawn: "findspot.Map") -> None:
    say(f"{count(len(drawn['points']), 'entity')}, as {drawn['model']} places them.")
    for number, axis in enumerate(drawn["components"], 1):
        title = f"Component {number}: {axis['variance']:.1%} of the variance"
        table(["one pole", "the other"], zip(axis["low"], axis["high"], strict=True), title)
        if note := words.degree_note(axis):
            say(note)
    say(f"\n{words.CAPTION}", "dim")
