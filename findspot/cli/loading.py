"""The command that adds files to a case."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Shared, Task, command
from findspot.cli.terminal import answer, say, table
from findspot.presentation.hints import for_terminal
from findspot.util.words import count

MAX_REJECTED = 50


def _how_to_read(
    mapping: Annotated[
        Path | None, Option(metavar="FILE", help="A TOML file that says what the columns mean.")
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd", "ydm"] | None,
        Option(case_sensitive=False, help="The order in dates, if the file hides it."),
    ] = None,
    century: Annotated[
        int | None, Option(metavar="YEAR", help="Two-digit years fall in the hundred from this.")
    ] = None,
    text_column: Annotated[str | None, Option(help="Read this column as prose.")] = None,
    format: Annotated[str | None, Option(help="Read files as csv, txt, json, mbox…")] = None,
    delimiter: Annotated[str | None, Option(help="What parts cells: a character, or tab.")] = None,
    encoding: Annotated[str | None, Option(help="The text's, such as windows-1250.")] = None,
    skip_bad: Annotated[
        bool, Option("--skip-bad", help="List the files that cannot be read, and load the rest.")
    ] = False,
    online: Annotated[
        bool, Option("--online", help="Fetch pictures by their web addresses. Allow other hosts.")
    ] = False,
    cluster: o.Cluster = None,
) -> dict[str, Any]:
    """Return the options by name, which is how `load` and `run` take them."""
    return locals()


Files = Annotated[list[Path], Argument(metavar="FILE…", help="Files or folders to load.")]
LoadOptions = Annotated[dict[str, Any], Shared(_how_to_read)]


@command(Task.START)
def load(
    case: o.Case,
    files: Files,
    options: LoadOptions,
    replaces: Annotated[
        str | None, Option(metavar="SOURCE", help="The source or folder that this corrects.")
    ] = None,
) -> None:
    """Add files as sources. A corrected file replaces its claims, and keeps its options."""
    answer(findspot.load(case, *files, replaces=replaces, **options), show_loaded, "rejected")


def show_loaded(result: "findspot.Loaded") -> None:
    claims, entities = count(result["claims"], "claim"), count(result["entities"], "entity")
    say(f"Added {claims} and {entities}." if result["claims"] else "Nothing new to add.")
    if result["replaced"]:
        say(f"Removed the earlier version's {count(result['replaced'], 'claim')}.")
    show_rejected(result)


def show_rejected(result: "findspot.Loaded") -> None:
    rejected = result["rejected"]
    rows = ([x["source"], x["locator"], for_terminal(x["reason"])] for x in rejected[:MAX_REJECTED])
    table(["source", "place", "reason"], rows, f"Not loaded, or only in part: {len(rejected):,}")
    if len(rejected) > MAX_REJECTED:
        say(f"Only the first {MAX_REJECTED} are listed. With --csv, the same command lists all.")
