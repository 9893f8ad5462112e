"""Commands for a person's word on what a language model read."""

from typing import Annotated

from typer import Argument, BadParameter, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say
from findspot.presentation.wording import WAITING, citation, undone
from findspot.util.words import count

Corrected = Annotated[str | None, Option(help="What it should be.")]


@command(Task.TEXT)
def review(
    case: o.Case,
    verdict: Annotated[
        str | None, Argument(help="accept, reject or undo. With none, it lists.")
    ] = None,
    ids: Annotated[list[str] | None, Argument(help="Claims' ids, or the starts of them.")] = None,
    every: Annotated[bool, Option("--all", help="All that wait; for undo, all reviewed.")] = False,
    top: o.Top = 50,
    by: o.By = None,
) -> None:
    """List, accept or reject the claims that a language model made."""
    if not verdict:
        answer(findspot.unreviewed(case, top=top), _show_waiting)
    elif bool(ids) == every:
        raise BadParameter("Give the claims' ids, or else --all.")
    else:
        answer(findspot.review(case, verdict, ids or None, by=by), _show_reviewed)


@command(Task.TEXT, csv=False)
def correct(
    case: o.Case,
    id: Annotated[str, Argument(help="The claim's id, as `review` lists it.")],
    subject: Corrected = None,
    predicate: Corrected = None,
    object: Corrected = None,
    stance: Annotated[o.Stance | None, Option(help="What it should be.")] = None,
    date: Corrected = None,
    by: o.By = None,
) -> None:
    """Put your reading of a passage in place of a model's."""
    claim = findspot.correct(
        case,
        id,
        subject=subject,
        predicate=predicate,
        object=object,
        stance=stance,
        date=date,
        by=by,
    )
    answer(claim, f"Recorded: {claim['subject']} –{claim['predicate']}→ {claim['object']}")


def _show_waiting(waiting: list["findspot.UnreviewedClaim"]) -> None:
    say(WAITING if waiting else "No claim waits for a review.")
    for claim in waiting:
        say(f"{claim['id'][:8]}  {claim['subject']} –{claim['predicate']}?→ {claim['object']}")
        say(f"  {citation(claim)}", "dim")


def _show_reviewed(result: "findspot.Reviewed") -> None:
    if "undone" in result:
        say(undone({"undone": result["undone"], "restored": result["restored"]}))
    else:
        say(f"Now {result['review']}: {count(len(result['ids']), 'claim')}.")
