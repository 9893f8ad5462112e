"""The command that previews redaction, and the options that ask for it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, table

if TYPE_CHECKING:
    from findspot.api.redaction import Redactions

Redact = Annotated[bool, Option("--redact", help="Give pseudonyms to all who may be living.")]
Hide = Annotated[
    list[str] | None, Option(metavar="NAME", help="Redact, and hide this name too. Repeatable.")
]


@command(Task.SHARE)
def redactions(
    case: o.Case,
    text: Annotated[str, Argument(help="List only names or pseudonyms with these words.")] = "",
    hide: Annotated[list[str] | None, Option(metavar="NAME", help="Always hide it.")] = None,
    show: Annotated[
        list[str] | None, Option(metavar="NAME", help="Show this name or title.")
    ] = None,
    show_file: Annotated[
        Path | None, Option(metavar="FILE", help="Names that may be named: text, CSV or Excel.")
    ] = None,
    show_type: Annotated[
        list[str] | None, Option(metavar="TYPE", help="Entities of this type are no persons.")
    ] = None,
    keep_values: Annotated[
        list[str] | None, Option(metavar="PREDICATE", help="Its text values name no strangers.")
    ] = None,
    dead_before: Annotated[
        int | None, Option(metavar="YEAR", help="Those whose links all end before it are dead.")
    ] = None,
    hide_rows: Annotated[
        bool | None,
        Option(
            "--hide-rows/--show-rows", help="Whether codes stand for rows and pages of sources."
        ),
    ] = None,
    forget: Annotated[
        list[str] | None, Option(metavar="WORDS", help="Take back what you declared of this.")
    ] = None,
    hidden: Annotated[
        bool | None, Option("--hidden/--shown", help="List only those, or only these.")
    ] = None,
    looks_like: Annotated[
        str | None, Option(metavar="KIND", help="List only what looks like a place, say.")
    ] = None,
    picked: Annotated[bool, Option("--picked", help="List only what the report has.")] = False,
    top: o.Top = 50,
) -> None:
    """Preview whom --redact hides, and declare who else is hidden or may be named."""
    found = findspot.redactions(
        case,
        text,
        hide=hide or (),
        show=show or (),
        show_file=show_file,
        show_types=show_type or (),
        keep_values=keep_values or (),
        dead_before=dead_before,
        hide_rows=hide_rows,
        forget=forget or (),
        hidden=hidden,
        looks_like=looks_like,
        picked=picked,
        top=top,
    )
    answer(found, _show, "names")


def _show(found: "Redactions") -> None:
    from findspot.presentation import redaction

    say(found["summary"], "bold")
    for line in *redaction.declared(found), *redaction.to_declare(found):
        say(line)
    rows = [*map(redaction.name_row, found["names"])]
    table([*rows[0]] if rows else [], [[*row.values()] for row in rows], empty="No name fits.")
    if titles := [*map(redaction.title_row, redaction.changed_titles(found))]:
        table([*titles[0]], [[*row.values()] for row in titles], "Titles")
    say(f"\n{redaction.CAUTION}")
