"""Commands on the sources of a case, and on copies of it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer, confirm

from findspot.cli import options as o
from findspot.cli.terminal import answer, say, table
from findspot.errors import FindspotError
from findspot.presentation.wording import withdrawal
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.backups import Backup
    from findspot.api.exports import Exported
    from findspot.api.placeholders import PlaceholderList
    from findspot.api.sources import SourceRow, Withdrawal

app = Typer()

Overwrite = Annotated[bool, Option("--overwrite", help="Replace the file, whatever it holds.")]


@app.command()
def sources(case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """List the sources."""
    from findspot.api.sources import sources

    answer(sources(o.opened(case)), _show_sources, as_json)


@app.command()
def withdraw(
    source: Annotated[
        str, Argument(help="A source's id, title or path, a folder, or a work that claims cite.")
    ],
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what would go.")] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask first at a terminal.")] = False,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Take back a source, with all that rests on it. Facts that others support remain."""
    from findspot.api.sources import withdraw

    opened = o.opened(case)
    planned = withdraw(opened, source, dry_run=True)
    if not dry_run:
        say(withdrawal(planned), aside=True)
        if sys.stdin.isatty() and not yes and not confirm("Go on?", err=True):
            raise FindspotError("Nothing was withdrawn.")
    answer(planned if dry_run else withdraw(opened, source), _show_withdrawn, as_json)


@app.command()
def placeholders(
    add: Annotated[list[str] | None, Option(metavar="NAME", help="Make it a placeholder.")] = None,
    keep: Annotated[list[str] | None, Option(metavar="NAME", help="Treat it as real.")] = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """List and edit the names that stand for no one in particular."""
    from findspot.api.placeholders import placeholders

    answer(placeholders(o.opened(case), add=add or (), keep=keep or ()), _show_names, as_json)


@app.command()
def export(
    file: Annotated[Path, Argument(help="The file to write. Its suffix chooses the format.")],
    format: Annotated[str | None, Option(help="A format, such as pykeen.")] = None,
    predictions: Annotated[
        bool, Option("--predictions", help="Add the PREDICTED edges, marked as such.")
    ] = False,
    after: o.After = None,
    before: o.Before = None,
    source: o.Sources = None,
    stance: o.Stances = None,
    overwrite: Overwrite = False,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Write the case as CSV, xlsx, JSON, GEXF, GraphML, RDF or PyKEEN's TSV."""
    from findspot.api.exports import export

    scope = o.scope(after, before, source, stance)
    written = export(
        o.opened(case),
        file,
        format=format,
        scope=scope,
        predictions=predictions,
        overwrite=overwrite,
    )
    answer(written, _show_file, as_json)


@app.command()
def backup(
    file: Annotated[Path, Argument(help="The file to write, such as case.findspot.")],
    overwrite: Overwrite = False,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Write the whole record, decisions included, to one file."""
    from findspot.api.backups import backup

    answer(backup(o.opened(case), file, overwrite=overwrite), _show_file, as_json)


@app.command()
def restore(
    file: Annotated[Path, Argument(help="A file that `backup` wrote.")],
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Fill a new case from a backup."""
    from findspot.api.backups import restore

    answer(restore(o.opened(case), file), _show_file, as_json)


def _show_sources(sources: list["SourceRow"]) -> None:
    rows = ([s["id"], s["title"], f"{s['claims']:,}", ", ".join(s["paths"])] for s in sources)
    table(["id", "title", "claims", "loaded from"], rows)


def _show_withdrawn(result: "Withdrawal") -> None:
    done = f"Withdrew {result['title']}, and {count(result['claims'], 'claim')} with it."
    say(done if result["withdrawn"] else withdrawal(result))


def _show_names(found: "PlaceholderList") -> None:
    for title, rows in (
        (
            "Left out of paths, centrality and leads (--keep NAME lets one in)",
            found["placeholders"],
        ),
        ("These may be placeholders too (--add NAME leaves one out)", found["proposed"]),
    ):
        table(["name", "facts"], ([row["name"], row["facts"]] for row in rows), title)


def _show_file(summary: "Backup | Exported") -> None:
    counts = (f"{name} {count:,}" for name, count in summary.items() if isinstance(count, int))
    say(f"{summary['file']}: {', '.join(counts)}.")
