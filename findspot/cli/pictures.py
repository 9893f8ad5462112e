"""Commands that compare pictures."""

from typing import Annotated

from typer import Argument

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, table
from findspot.presentation import pictures as words


@command(Task.LOOK)
def similar(
    case: o.Case,
    image: Annotated[str, Argument(metavar="IMAGE-OR-NAME", help="A file, or an entity.")],
    top: o.Top = 10,
) -> None:
    """Find the same object, or like ones, among the case's pictures."""
    answer(findspot.similar(case, image, top=top), _show_similar)


@command(Task.IDENTITY)
def match_pictures(
    case: o.Case,
    archive: Annotated[str, Argument(help="A loaded source, or a folder that was loaded.")],
    catalogue: Annotated[str | None, Argument(help="Another. By default, all pictures.")] = None,
) -> None:
    """Look for each picture of an archive in a catalogue, and queue the pairs as duplicates."""
    answer(findspot.match_pictures(case, archive, catalogue), _show_pairs)


def _show_similar(found: list["findspot.Similar"]) -> None:
    say(words.conclusion(found), "bold")
    rows = (
        [n, words.entity(x), words.verdict(x), f"{x['similarity']:.2f}", x["image"], words.cited(x)]
        for n, x in enumerate(found, 1)
    )
    table(["", "entity", "match", "similarity", "picture", "source"], rows)


def _show_pairs(found: list["findspot.PicturePair"]) -> None:
    say(words.pairs(found), "bold")
    rows = (
        [left, x["left_image"], "same?", right, x["right_image"]]
        for x, (left, right) in zip(found, map(words.sides, found), strict=True)
    )
    table(["one", "picture", "", "the other", "picture"], rows)
    if found:
        say("`findspot resolve --ask` takes your judgements, and the dashboard shows each pair.")
