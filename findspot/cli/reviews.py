"""Commands for a person's word on what a model read."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Annotated

from typer import Argument, BadParameter, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, table
from findspot.presentation import reviews as words
from findspot.presentation.wording import citation, undone
from findspot.util.words import count

Corrected = Annotated[str | None, Option(help="What it should be.")]


@command(Task.TEXT)
def review(
    case: o.Case,
    verdict: Annotated[
        str | None, Argument(help="accept, reject or undo. With none, it lists.")
    ] = None,
    ids: Annotated[list[str] | None, Argument(help="Claims' ids, or the starts of them.")] = None,
    every: Annotated[
        bool, Option("--all", help="All that wait, unread; for undo, all reviewed.")
    ] = False,
    predicate: o.Predicate = None,
    support: Annotated[
        bool | None,
        Option("--support/--new", help="Only those that repeat a recorded fact, or the others."),
    ] = None,
    sampled: Annotated[bool, Option("--sampled", help="List those drawn at random.")] = False,
    top: o.Top = 50,
    by: o.By = None,
) -> None:
    """List, accept or reject the claims that a model read, the likeliest new ones first."""
    if not verdict:
        found = findspot.unreviewed(
            case, top=top, predicate=predicate, support=support, sampled=sampled
        )
        answer(found, show_sampled if sampled else show_waiting)
    elif bool(ids) == every:
        raise BadParameter("Give the claims' ids, or else --all.")
    elif sampled:
        raise BadParameter("Drawn claims are reviewed by their ids.", param_hint="--sampled")
    else:
        done = findspot.review(
            case, verdict, ids or None, predicate=predicate, support=support, by=by
        )
        answer(done, lambda _: _show_reviewed(done, is_unread=every))


@command(Task.TEXT)
def reviews(case: o.Case, top: o.Top = 100) -> None:
    """List the reviews that stand, claim by claim, the latest first."""
    answer(findspot.reviews(case, top=top), _show_reviews)


@command(Task.TEXT, csv=False)
def correct(
    case: o.Case,
    id: Annotated[str, Argument(help="The claim's id, as `review` lists it.")],
    subject: Corrected = None,
    predicate: Corrected = None,
    object: Corrected = None,
    stance: Annotated[o.Stance | None, Option(help="What it should be.")] = None,
    attributed_to: Annotated[str | None, Option(metavar="NAME", help="Who says so.")] = None,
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
        attributed_to=attributed_to,
        date=date,
        by=by,
    )
    answer(claim, words.recorded(claim))


def show_waiting(waiting: list["findspot.UnreviewedClaim"]) -> None:
    say(words.WAITING if waiting else words.NONE_WAITS)
    for novelty, claims in groupby(waiting, itemgetter("novelty")):
        say(f"\n{words.GROUPS[novelty]}", "bold")
        _show_claims(claims)


def show_sampled(waiting: list["findspot.UnreviewedClaim"]) -> None:
    _show_claims(waiting)
    say(words.AT_RANDOM if waiting else "No claim that was drawn at random waits.", "bold")
    say("`findspot screen` reviews them by keyboard, and `findspot precision` has the result.")


def _show_claims(claims: Iterable["findspot.UnreviewedClaim"]) -> None:
    for claim in claims:
        sure = words.confidence(claim)
        say(f"{claim['id'][:8]}  {words.question(claim)}" + f"  ({sure})" * bool(sure))
        say(f"  {citation(claim)}", "dim")
        for caution in words.cautions(claim):
            say(f"  {caution}", "bold")


def _show_reviewed(result: "findspot.Reviewed", *, is_unread: bool) -> None:
    if "undone" in result:
        say(undone({"undone": result["undone"], "restored": result["restored"]}))
    else:
        say(
            f"Now {result['review']}{', unread' * is_unread}: {count(len(result['ids']), 'claim')}."
        )


def _show_reviews(held: list["findspot.ReviewRow"]) -> None:
    rows = (
        [
            x["id"][:8],
            x["number"],
            x["at"][:10],
            x["by"],
            words.review_word(x),
            x["claim"],
            x["note"],
        ]
        for x in held
    )
    table(["id", "number", "on", "by", "review", "claim", "note"], rows, empty="No review stands.")
    if any(row["orphaned"] for row in held):
        say(words.ORPHANED)
    if held:
        say("`findspot review undo ID` takes one back, and `findspot undo NUMBER` all of a number.")
