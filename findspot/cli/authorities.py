"""Commands that link entities to authorities."""

from typing import Annotated

from typer import Argument, BadParameter, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, table
from findspot.presentation.authorities import linked, totals

Authority = Annotated[
    str | None,
    Option(help="wikidata, ulan, tgn, aat, a service's address, a Wikidata dump, or a table."),
]
Contact = Annotated[
    str | None, Option(metavar="EMAIL", help="Tell the service who asks. Wikidata is then quicker.")
]


@command(Task.IDENTITY)
def reconcile(
    case: o.Case,
    names: Annotated[list[str] | None, Argument(help="Entities to look up, or else all.")] = None,
    authority: Authority = None,
    link_above: Annotated[
        float | None, Option(metavar="P", help="Also link candidates that are this likely.")
    ] = None,
    online: o.Online = False,
    contact: Contact = None,
    by: o.By = None,
) -> None:
    """Look entities up in an authority. Ids that check out are linked, and the rest proposed."""
    found = findspot.reconcile(
        case,
        authority,
        names=names or (),
        link_above=link_above,
        online=online,
        contact=contact,
        by=by,
    )
    answer(found, _show_reconciled)


@command(Task.IDENTITY, csv=False)
def link(
    case: o.Case,
    name: o.Name,
    id: Annotated[str | None, Argument(help="The entry's id, as `reconcile` lists it.")] = None,
    authority: Authority = None,
    undo: Annotated[bool, Option("--undo", help="Take back the entity's links.")] = False,
    online: o.Online = False,
    contact: Contact = None,
    by: o.By = None,
) -> None:
    """Say that an entity is an authority's entry. It gains the entry's aliases and dates."""
    if undo and not id:
        result = findspot.unlink(case, name, by=by)
    elif id and authority and not undo:
        result = findspot.link(case, name, id, authority, online=online, contact=contact, by=by)
    else:
        raise BadParameter("Give an id and its --authority, or else --undo.")
    answer(result, linked(result))


def _show_reconciled(found: list["findspot.Reconciled"]) -> None:
    rows = []
    for row in found:
        for x in row["candidates"]:
            entry = x["id"], x["label"], x["born"], x["died"]
            rows.append([row["entity"], row["status"], *entry, f"{x['probability']:.2f}"])
    table(["entity", "status", "id", "entry", "born", "died", "probability"], rows)
    for row in found:
        for words in row["ids"] if row["status"] == "unchecked" else row["doubts"]:
            say(f"{row['entity']}: {words}")
    say(f"{totals(found)}.")
    if any(row["status"] == "proposed" for row in found):
        say("`findspot link NAME ID` accepts a proposal.", "dim")
