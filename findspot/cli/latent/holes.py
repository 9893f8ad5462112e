"""The command that lists holes in the record."""

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, table
from findspot.presentation import latent as words


@command(Task.LATENT)
def holes(case: o.Case, predicate: o.Predicate = None, top: o.Top = 50) -> None:
    """List entities that lack a kind of link which nearly all their peers have."""
    answer(findspot.holes(case, predicate=predicate, top=top), _show)


def _show(found: list["findspot.HoleRow"]) -> None:
    rows = ([hole["entity"], hole["lacks"], words.peers(hole)] for hole in found)
    table(["entity X", "has no record of", "unlike"], rows)
    say(words.HOLES if found else words.NO_HOLES)
