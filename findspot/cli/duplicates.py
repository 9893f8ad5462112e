"""Commands that find duplicates."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, prompt

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.judgements import Predicates, show_judgements
from findspot.cli.terminal import answer, fail, say, table
from findspot.presentation.wording import PROPOSALS, judged
from findspot.util.words import count

Table = Annotated[Path, Argument(help="A table with a column of names.")]
MAX_MATCHES = 20


@command(Task.IDENTITY)
def resolve(
    case: o.Case,
    top: o.Top = 50,
    predicates: Predicates = False,
    ask: Annotated[bool, Option("--ask", help="Judge each proposal at a prompt.")] = False,
    out: Annotated[Path | None, Option(metavar="FILE", help="Save them as CSV, to judge.")] = None,
    merge_above: Annotated[
        float | None, Option(metavar="P", help="Merge all that are at least this likely.")
    ] = None,
    undo: Annotated[bool, Option("--undo", help="Take back the latest judgements.")] = False,
    by: o.By = None,
) -> None:
    """Propose duplicates. Nothing merges without your word or your threshold."""
    if ask + undo + (merge_above is not None) + bool(out) > 1 or (predicates and merge_above):
        raise BadParameter("Give one of --ask, --out, --undo and, for entities, --merge-above.")
    if undo:
        given = findspot.undo_judgements(case, by=by)
        answer(given, "\n".join(map(judged, given)) or "There is no judgement to undo.")
    elif merge_above is not None:
        answer(findspot.merge_above(case, merge_above, by=by), show_judgements)
    else:
        found = findspot.resolve(case, top=top, predicates=predicates)
        if out:
            findspot.save_proposals(found, out)
        if ask:
            answer(_asked(case, found, predicates, by), show_judgements)
        else:
            answer(found, _show_proposals)


@command(Task.IDENTITY)
def match(case: o.Case, left: Table, right: Table) -> None:
    """Find the same people or bodies in two tables. It needs no case and no mapping."""
    answer(findspot.match(left, right), _show_matches)


def _asked(
    case: "findspot.Case", found: list["findspot.Proposal"], predicates: bool, by: str | None
) -> list["findspot.JudgementRow"]:
    from findspot.api.duplicates import still_open

    choices = f"(s)ame, {'(i)nverse, ' * predicates}(d)ifferent, (u)nsure, (q)uit, or Enter to skip"
    given = []
    while found := still_open(case, found, predicates=predicates):
        proposal = found.pop(0)
        say(f"\n{proposal['left']}  |  {proposal['right']}", "bold", aside=True)
        say(f"{proposal['probability']:.0%}: {'; '.join(proposal['reasons'])}", aside=True)
        word = prompt(choices, default="", show_default=False, err=True).strip()
        if word.lower() in ("q", "quit"):
            break
        try:
            if word:
                keys = proposal["left_key"], proposal["right_key"]
                given.append(findspot.judge(case, *keys, word, predicates=predicates, by=by))
        except findspot.FindspotError as error:
            fail(str(error))
    return given


def _show_proposals(found: list["findspot.Proposal"]) -> None:
    rows = (
        [x["left"], f"{x['proposed']}?", x["right"], f"{x['probability']:.2f}", x["reasons"]]
        for x in found
    )
    table(["one", "", "the other", "probability", "why"], rows, PROPOSALS)
    say("`findspot resolve --ask` takes your judgements." if found else "No duplicates to propose.")


def _show_matches(found: list["findspot.MatchRow"]) -> None:
    for decision in ("same", "unsure"):
        own = [row for row in found if row["decision"] == decision]
        rows = (
            [x["left"], x["left_name"], x["right"], x["right_name"], f"{x['probability']:.2f}"]
            for x in own[:MAX_MATCHES]
        )
        title = f"{decision.capitalize()}: {count(len(own), 'pair')}"
        title += f", of which the first {MAX_MATCHES}" * (len(own) > MAX_MATCHES)
        table(["id", "left", "id", "right", "probability"], rows, title, empty=title)
    say("The same command with --csv lists them all, with reasons.", "dim")
