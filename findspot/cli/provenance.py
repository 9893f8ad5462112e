"""Commands that audit provenance, and show one object's."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.redaction import Hide, Redact
from findspot.cli.terminal import Overwrite, answer, say
from findspot.util.notices import cut
from findspot.util.words import numbered


@command(Task.TEXT)
def audit(
    case: o.Case,
    period: o.Periods = None,
    watch: o.Watch = None,
    watch_name: o.WatchNames = None,
    researched: Annotated[
        bool, Option("--researched", help="Also list researched objects, with their notes.")
    ] = False,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the whole worklist, as .xlsx or .csv.")
    ] = None,
    redact: Redact = False,
    hide: Hide = None,
    overwrite: Overwrite = False,
    top: Annotated[int, Option(min=1, metavar="N", help="How many objects to print.")] = 15,
) -> None:
    """List the objects whose provenance needs research, the most urgent first."""
    found = findspot.audit(
        case,
        periods=period or (),
        watch=watch,
        watch_names=watch_name or (),
        researched=researched,
        out=out,
        redact=redact,
        hide=hide or (),
        overwrite=overwrite,
    )
    answer(found, lambda questions: _show_audit(questions, top, out))


@command(Task.TEXT)
def provenance(
    case: o.Case,
    name: o.Object,
    period: o.Periods = None,
    watch: o.Watch = None,
    watch_name: o.WatchNames = None,
    statement: Annotated[
        bool, Option("--statement", help="Print only the chain, in the standard form.")
    ] = False,
) -> None:
    """Show one object's chain of holders, with its citations and its questions."""
    asked = {"periods": period or (), "watch_names": watch_name or ()}
    found = findspot.provenance(case, name, watch=watch, **asked)
    answer(found, found["statement"] if statement else _show_provenance, "chain", "questions")


def _show_audit(questions: list["findspot.ProvenanceQuestion"], top: int, out: Path | None) -> None:
    from findspot.presentation.provenance_words import ORDER_OF_WORK, summary

    say(summary(questions), "bold")
    objects = [[*rows] for _, rows in groupby(questions, key=lambda row: row["key"])]
    for rows in cut(objects, top, "objects"):
        first = rows[0]
        say(f"\nPriority {first['priority']}: {numbered(first['object'], first['number'])}", "bold")
        _show_questions(rows)
        if first["researched"]:
            say(f"  Researched{f': {note}' if (note := first['note']) else '.'}")
        say(f"  {'; '.join(dict.fromkeys(_cited(row) for row in rows))}", "dim")
    if questions:
        say(f"\n{ORDER_OF_WORK}")
    if out:
        say(f"Wrote the whole worklist to {out}.")
    elif objects[top:]:
        say("--out worklist.xlsx writes them all, and `findspot provenance` shows one in full.")


def _cited(row: "findspot.ProvenanceQuestion") -> str:
    return f"{row['source']}, {row['locator']}"


def _show_questions(rows: Sequence["findspot.ProvenanceQuestion"]) -> None:
    from findspot.presentation.provenance_words import asked

    for row in rows:
        say(f"  {asked(row)}")


def _show_provenance(found: "findspot.Provenance") -> None:
    from findspot.presentation.chains import account_title, line
    from findspot.presentation.provenance_words import ORDER_OF_WORK

    made = f", {found['made']}" if found["made"] else ""
    say(numbered(found["object"], found["number"]) + made, "bold")
    for link in found["chain"]:
        say(f"  {line(link)}")
        for words in link["evidence"]:
            say(f"    {words}", "dim")
    for account in found["accounts"]:
        say(f"\nAccording to {account_title(account)}", "bold")
        for link in account["chain"]:
            say(f"  {line(link)}")
    if rows := found["questions"]:
        say(f"\nPriority {rows[0]['priority']}: {rows[0]['urgency']}", "bold")
        _show_questions(rows)
        say(ORDER_OF_WORK, "dim")
    else:
        say("\nIt raises no question.")
    if mark := found["researched"]:
        say(f"\nResearched ({_signed(mark)}){f': {note}' if (note := mark['note']) else '.'}")
    if found["corrections"]:
        say("\nCorrections", "bold")
    for row in found["corrections"]:
        say(f"  {row['about']} ({_signed(row)}{'' if row['applies'] else '; orphaned'})")


def _signed(row: "findspot.DecisionRow") -> str:
    return f"decision {row['number']}, by {row['by']} on {row['at'][:10]}"
