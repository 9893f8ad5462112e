"""Commands on the sources of a case, and on copies of it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from findspot.cli import options as o
from findspot.cli.terminal import answer, say, table
from findspot.workflows.wording import count

if TYPE_CHECKING:
    from findspot.workflows.backups import Backup
    from findspot.workflows.exporting import Exported
    from findspot.workflows.placeholders import PlaceholderList
    from findspot.workflows.sources import SourceRow

app = Typer()


@app.command()
def sources(case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """List the sources."""
    from findspot.workflows.sources import sources

    answer(sources(o.opened(case)), _show_sources, as_json)


@app.command()
def withdraw(
    source: Annotated[str, Argument(help="Its id, title or path.")],
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Take back one source. Facts that others support remain."""
    from findspot.workflows.sources import withdraw

    answer(withdraw(o.opened(case), source), _show_withdrawn, as_json)


@app.command()
def placeholders(
    add: Annotated[list[str] | None, Option(metavar="NAME", help="Make it a placeholder.")] = None,
    keep: Annotated[list[str] | None, Option(metavar="NAME", help="Treat it as real.")] = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """List and edit the names that stand for no one in particular."""
    from findspot.workflows.placeholders import placeholders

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
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Write the case as CSV, xlsx, JSON, GEXF, GraphML, RDF or PyKEEN's TSV."""
    from findspot.workflows.exporting import export

    scope = o.scope(after, before, source, stance)
    written = export(o.opened(case), file, format=format, scope=scope, predictions=predictions)
    answer(written, _show_file, as_json)


@app.command()
def backup(
    file: Annotated[Path, Argument(help="The file to write, such as case.findspot.")],
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Write the whole record, decisions included, to one file."""
    from findspot.workflows.backups import backup

    answer(backup(o.opened(case), file), _show_file, as_json)


@app.command()
def restore(
    file: Annotated[Path, Argument(help="A file that `backup` wrote.")],
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Fill a new case from a backup."""
    from findspot.workflows.backups import restore

    answer(restore(o.opened(case), file), _show_file, as_json)


def _show_sources(sources: list["SourceRow"]) -> None:
    rows = ([s["id"], s["title"], f"{s['claims']:,}", ", ".join(s["paths"])] for s in sources)
    table(["id", "title", "claims", "loaded from"], rows)


def _show_withdrawn(source: "SourceRow") -> None:
    say(f"Withdrew {source['title']} and its {count(source['claims'], 'claim')}.")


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
