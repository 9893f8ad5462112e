"""Commands that link entities to authorities."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option, Typer

from findspot.cli import options as o
from findspot.cli.terminal import answer, say, table

if TYPE_CHECKING:
    from findspot.api.authorities import Link, Reconciled

app = Typer()

Authority = Annotated[
    str | None,
    Option(help="wikidata, a reconciliation service's address, a Wikidata dump, or a table."),
]
Contact = Annotated[
    str | None, Option(metavar="EMAIL", help="Tell the service who asks. Wikidata is then quicker.")
]


@app.command()
def reconcile(
    names: Annotated[
        list[str] | None, Argument(help="Entities to look up: by default all.")
    ] = None,
    authority: Authority = None,
    link_above: Annotated[
        float | None, Option(metavar="P", help="Also link candidates that are this likely.")
    ] = None,
    online: o.Online = False,
    contact: Contact = None,
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Link entities whose own ids check out, and propose an authority's entries for the rest."""
    from findspot.api.authorities import reconcile

    found = reconcile(
        o.opened(case),
        authority,
        names=names or (),
        link_above=link_above,
        online=online,
        contact=contact,
        by=by,
    )
    answer(found, _show_reconciled, as_json)


@app.command()
def link(
    name: o.Name,
    id: Annotated[str | None, Argument(help="The entry's id, as `reconcile` lists it.")] = None,
    authority: Authority = None,
    undo: Annotated[bool, Option("--undo", help="Take back the entity's links.")] = False,
    online: o.Online = False,
    contact: Contact = None,
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Say that an entity is an authority's entry. It gains the entry's aliases and dates."""
    from findspot.api.authorities import link, unlink

    if undo and not id:
        result = unlink(o.opened(case), name, by=by)
    elif id and authority and not undo:
        result = link(o.opened(case), name, id, authority, online=online, contact=contact, by=by)
    else:
        raise BadParameter("Give an id and its --authority, or else --undo.")
    answer(result, _show_link, as_json)


def _show_reconciled(found: list["Reconciled"]) -> None:
    rows = [
        [
            x["entity"],
            x["status"],
            c["id"],
            c["label"],
            f"{c['born']}–{c['died']}",
            f"{c['probability']:.2f}",
        ]
        for x in found
        for c in x["candidates"]
    ]
    if rows:
        table(["entity", "status", "id", "entry", "life", "probability"], rows)
    for row in found:
        for words in row["ids"] if row["status"] == "unchecked" else row["doubts"]:
            say(f"{row['entity']}: {words}")
    totals = Counter(row["status"] for row in found)
    say(", ".join(f"{n:,} {status}" for status, n in totals.items()) or "Nothing to look up.")
    if totals["proposed"]:
        say("`findspot link NAME ID` accepts a proposal.", "dim")


def _show_link(result: "Link") -> None:
    state = "is linked" if result["linked"] else "is no longer linked"
    say(f"{result['entity']} {state} to {', '.join(result['uris'])}.")
