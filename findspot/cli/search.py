"""The command that finds passages."""

import re
from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, say_marked
from findspot.presentation import passages


@command(Task.LOOK)
def search(
    case: o.Case,
    text: Annotated[str, Argument(help='Words, and "exact phrases" in quotation marks.')] = "",
    naming: Annotated[
        list[str] | None, Option("--with", metavar="NAME", help="It must name this. Repeatable.")
    ] = None,
    meaning: Annotated[
        bool | None,
        Option(help="Add passages that come near. By default, only if none has all the words."),
    ] = None,
    top: o.Top = 10,
) -> None:
    """Find passages by their words, their meaning and the names in them."""
    answer(findspot.search(case, text, naming=naming or (), meaning=meaning, top=top), _show_found)


def show_hits(hits: Sequence["findspot.Hit"]) -> None:
    for hit in hits:
        cautions = "".join(f"[{caution}] " for caution in passages.cautions(hit))
        say(f"\n{cautions}{passages.cited(hit)}", "yellow" if cautions else "bold")
        parts = passages.marked(hit["quote"], hit["marks"])
        say_marked((re.sub(r"\s+", " ", words), is_marked) for words, is_marked in parts)
        say(f"Place: {hit['place']}", "dim")


def _show_found(hits: list["findspot.Hit"]) -> None:
    if not hits:
        say(passages.NONE_FOUND)
    elif passages.are_only_near(hits):
        say(passages.NONE_EXACT)
    show_hits(hits)
