"""Commands for a person's word on what a language model read."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option, Typer

from findspot.case.citations import citation
from findspot.cli import options as o
from findspot.cli.terminal import answer, say
from findspot.presentation.wording import WAITING, undone
from findspot.record.claim import Stance
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.reviews import Reviewed, Waiting
    from findspot.case.citations import ClaimRow

app = Typer()

Corrected = Annotated[str | None, Option(help="What it should be.")]


@app.command()
def review(
    verdict: Annotated[
        str | None, Argument(help="accept, reject or undo. With none, it lists.")
    ] = None,
    ids: Annotated[list[str] | None, Argument(help="Claims' ids, or the starts of them.")] = None,
    every: Annotated[bool, Option("--all", help="All that wait; for undo, all reviewed.")] = False,
    top: o.Top = 50,
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """List, accept or reject the claims that a language model made."""
    from findspot.api.reviews import review, unreviewed

    if not verdict:
        answer(unreviewed(o.opened(case), top=top), _show_waiting, as_json)
    elif bool(ids) == every:
        raise BadParameter("Give the claims' ids, or else --all.")
    else:
        answer(review(o.opened(case), verdict, ids or None, by=by), _show_reviewed, as_json)


@app.command()
def correct(
    id: Annotated[str, Argument(help="The claim's id, as `review` lists it.")],
    subject: Corrected = None,
    predicate: Corrected = None,
    object: Corrected = None,
    stance: Annotated[Stance | None, Option(help="What it should be.")] = None,
    date: Corrected = None,
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Put your reading of a passage in place of a model's."""
    from findspot.api.reviews import correct

    claim = correct(
        o.opened(case),
        id,
        subject=subject,
        predicate=predicate,
        object=object,
        stance=stance,
        date=date,
        by=by,
    )
    answer(claim, _show_claim, as_json)


def _show_waiting(waiting: list["Waiting"]) -> None:
    say(WAITING if waiting else "No claim waits for a review.")
    for claim in waiting:
        say(f"{claim['id'][:8]}  {claim['subject']} –{claim['predicate']}?→ {claim['object']}")
        say(f"  {citation(claim)}", "dim")


def _show_reviewed(result: "Reviewed") -> None:
    if "undone" in result:
        say(undone({"undone": result["undone"], "restored": result["restored"]}))
    else:
        say(f"Now {result['review']}: {count(len(result['ids']), 'claim')}.")


def _show_claim(claim: "ClaimRow") -> None:
    say(f"Recorded: {claim['subject']} –{claim['predicate']}→ {claim['object']}")
