"""The commands that pick findings, and write a report."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.paths import Avoid, InTimeOrder
from findspot.cli.redaction import Hide, Redact
from findspot.cli.scopes import ClaimScope
from findspot.cli.terminal import Overwrite, answer, say, table
from findspot.util.words import count, shortened


@command(Task.SHARE, csv=False)
def report(
    case: o.Case,
    file: Annotated[Path, Argument(help="The file to write, ending in .html or .docx.")],
    scope: ClaimScope,
    names: Annotated[
        list[str] | None, Argument(help="One for a dossier, two for paths, none for the leads.")
    ] = None,
    picked: Annotated[bool, Option("--picked", help="Write what `outline` lists.")] = False,
    top: Annotated[int | None, Option(min=1, help="How many paths or leads.")] = None,
    avoid: Avoid = None,
    in_time_order: InTimeOrder = False,
    redact: Redact = False,
    hide: Hide = None,
    overwrite: Overwrite = False,
) -> None:
    """Write a web page or a Word file, with figures, footnotes and methods."""
    paths: dict[str, Any] = {"scope": scope, "avoid": avoid or (), "in_time_order": in_time_order}
    copy: dict[str, Any] = {"redact": redact, "hide": hide or (), "overwrite": overwrite}
    written = findspot.report(case, file, *(names or ()), picked=picked, top=top, **paths, **copy)
    answer(written, f"{written['file']}: {written['title']}")


@command(Task.SHARE, csv=False)
def add_to_report(
    case: o.Case,
    scope: ClaimScope,
    names: Annotated[list[str] | None, Argument(help="One for a dossier, two for paths.")] = None,
    lead: Annotated[
        str | None, Option(metavar="PREDICATE", help="The lead between the two names.")
    ] = None,
    audit: Annotated[bool, Option("--audit", help="The audit's questions on the object.")] = False,
    view: Annotated[str | None, Option(metavar="NAME", help="A saved view.")] = None,
    text: Annotated[str, Option(help="Your own words, alone or before the finding.")] = "",
    heading: Annotated[str, Option(help="A heading for words that stand alone.")] = "",
    top: Annotated[int | None, Option(min=1, help="How many paths.")] = None,
    avoid: Avoid = None,
    in_time_order: InTimeOrder = False,
    period: o.Periods = None,
) -> None:
    """Pick a finding, a saved view or your own text for the report."""
    paths: dict[str, Any] = {"scope": scope, "avoid": avoid or (), "in_time_order": in_time_order}
    own: dict[str, Any] = {"lead": lead, "audit": audit, "view": view, "periods": period or ()}
    added = findspot.add_to_report(
        case, *(names or ()), text=text, heading=heading, top=top, **own, **paths
    )
    answer(added, picked_in_words(added))


def picked_in_words(added: "findspot.FindingRow") -> str:
    return f"“{added['title']}” is part {added['place']} of the report, as {added['id']}."


@command(Task.SHARE)
def outline(
    case: o.Case,
    title: Annotated[str | None, Option(help="The report's title.")] = None,
    question: Annotated[str | None, Option(help="What it sets out to answer.")] = None,
    limits: Annotated[str | None, Option(help="What you did not look at.")] = None,
    finding: Annotated[str | None, Option(metavar="ID", help="For --to and --text.")] = None,
    to: Annotated[int | None, Option(min=1, metavar="N", help="Move it to this place.")] = None,
    text: Annotated[str | None, Option(help="Your own words on it.")] = None,
    remove: Annotated[list[str] | None, Option(metavar="ID", help="Take it out.")] = None,
) -> None:
    """List what is picked for the report, order it, and give its question and limits."""
    words: dict[str, Any] = {"title": title, "question": question, "limits": limits, "text": text}
    answer(
        findspot.outline(case, finding=finding, to=to, remove=remove or (), **words),
        _show,
        "findings",
    )


def _show(found: "findspot.Outlined") -> None:
    say(f"The report has {count(len(found['findings']), 'part')}.", "bold")
    words = {"Title": found["title"], "Question": found["question"], "Limits": found["limits"]}
    for label in filter(words.get, words):
        say(f"{label}: {words[label]}")
    rows = (
        (x["place"], x["id"], x["kind"], x["title"], shortened(x["text"], 60))
        for x in found["findings"]
    )
    table(["place", "id", "kind", "title", "your words"], rows, empty="`add-to-report` picks one.")
