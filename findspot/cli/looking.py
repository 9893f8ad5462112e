"""Commands that read the record."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from findspot.case.citations import citation
from findspot.cli import options as o
from findspot.cli import views
from findspot.cli.record import Overwrite
from findspot.cli.terminal import answer, say, table
from findspot.presentation.hints import for_terminal
from findspot.presentation.wording import TOGETHER, chain_link, claimed, valued
from findspot.util.notices import cut
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.centrality import Central
    from findspot.api.entities import Dossier, Found
    from findspot.case.citations import CitedFact

app = Typer()

Avoid = Annotated[list[str] | None, Option(metavar="NAME", help="Not through this entity.")]
InTimeOrder = Annotated[
    bool, Option("--in-time-order", help="Only paths of dated steps, none before the last.")
]


@app.command()
def find(
    text: Annotated[str, Argument(help="Part of a name or an alias, with or without accents.")],
    top: o.Top = 20,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Find entities by name."""
    from findspot.api.entities import find

    answer(find(o.opened(case), text, top=top), _show_found, as_json)


@app.command()
def report(
    file: Annotated[Path, Argument(help="The file to write, ending in .html.")],
    names: Annotated[
        list[str] | None, Argument(help="One for a dossier, two for paths, none for the leads.")
    ] = None,
    top: Annotated[int | None, Option(min=1, help="How many paths or leads.")] = None,
    avoid: Avoid = None,
    in_time_order: InTimeOrder = False,
    after: o.After = None,
    before: o.Before = None,
    source: o.Sources = None,
    stance: o.Stances = None,
    overwrite: Overwrite = False,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Write one self-contained page, with figures, footnotes and methods."""
    from findspot.presentation.reports import report

    written = report(
        o.opened(case),
        file,
        *(names or ()),
        top=top,
        scope=o.scope(after, before, source, stance),
        avoid=avoid or (),
        in_time_order=in_time_order,
        overwrite=overwrite,
    )
    answer(written, lambda done: say(f"{done['file']}: {done['title']}"), as_json)


@app.command()
def paths(
    start: o.Name,
    end: o.Name,
    top: o.Top = 3,
    avoid: Avoid = None,
    in_time_order: InTimeOrder = False,
    after: o.After = None,
    before: o.Before = None,
    source: o.Sources = None,
    stance: o.Stances = None,
    view: o.ViewName = o.PEOPLE,
    domain: o.Domains = None,
    max_recipients: o.MaxRecipients = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Show how two entities are connected, with the source of each step."""
    from findspot.api.paths import connection

    scope = o.scope(after, before, source, stance, view, domain, max_recipients)
    found = connection(o.opened(case), start, end, top, scope, avoid or (), in_time_order)
    if found.reason:
        say(for_terminal(found.reason), aside=as_json)
    answer(found.paths, _show_paths, as_json)


@app.command()
def show(
    name: o.Name,
    after: o.After = None,
    before: o.Before = None,
    source: o.Sources = None,
    stance: o.Stances = None,
    view: o.ViewName = o.PEOPLE,
    domain: o.Domains = None,
    max_recipients: o.MaxRecipients = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Show all that the sources say about an entity."""
    from findspot.api.entities import show

    scope = o.scope(after, before, source, stance, view, domain, max_recipients)
    answer(show(o.opened(case), name, scope=scope), _show_dossier, as_json)


@app.command()
def centrality(
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="How many to list: 20, or all in JSON.")
    ] = None,
    after: o.After = None,
    before: o.Before = None,
    source: o.Sources = None,
    stance: o.Stances = None,
    view: o.ViewName = o.PEOPLE,
    domain: o.Domains = None,
    max_recipients: o.MaxRecipients = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Rank entities by betweenness on the facts."""
    from findspot.api.centrality import centrality

    ranked = centrality(
        o.opened(case), scope=o.scope(after, before, source, stance, view, domain, max_recipients)
    )
    answer(cut(ranked, top or (None if as_json else 20), "entities"), _show_central, as_json)


def _show_found(found: list["Found"]) -> None:
    rows = (
        [x["name"], "; ".join(x["aliases"]), ", ".join(x["types"]), x["claims"], x["key"]]
        for x in found
    )
    table(["name", "also", "type", "claims", "key"], rows)


def _show_paths(paths: list[list[list["CitedFact"]]]) -> None:
    for number, path in enumerate(paths, 1):
        say(f"Path {number}, in {count(len(path), 'step')}", "bold")
        for step in path:
            for fact in step:
                views.cited(fact, "  ")


def _show_dossier(dossier: "Dossier") -> None:
    say(
        dossier["name"] + (" (names no one in particular)" if dossier["placeholder"] else ""),
        "bold",
    )
    for claim in dossier["values"]:
        say(f"  {valued(claim)}")
        say(f"    {citation(claim)}", "dim")
    for fact in dossier["facts"] + dossier["denied"]:
        views.cited(fact, "  ")
    company = "; ".join(other["name"] for other in dossier["mentioned_with"])
    sections = {
        "Chain of holders": [(chain_link(link), "") for link in dossier["chain"]],
        "Contradictions": [
            (claimed(c), citation(c)) for own in dossier["contradictions"] for c in own
        ],
        "Mentions": [(citation(mention), "") for mention in dossier["mentions"]],
        "Named in the same sentence": [(company, TOGETHER)] * bool(company),
    }
    for heading, lines in sections.items():
        if lines:
            say(heading, "bold")
        for words, note in lines:
            say(f"  {words}")
            if note:
                say(f"    {note}", "dim")


def _show_central(ranked: list["Central"]) -> None:
    rows = ([row["rank"], row["entity"], f"{row['betweenness']:.4f}"] for row in ranked)
    table(["rank", "entity", "betweenness"], rows)
