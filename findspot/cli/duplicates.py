"""Commands that find duplicates."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, prompt

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.judgements import Predicates, show_judgements
from findspot.cli.terminal import answer, fail, say, table
from findspot.errors import BadArgument
from findspot.presentation.duplicates import question, waiting, why
from findspot.presentation.wording import PROPOSALS, judged
from findspot.util.words import count

Table = Annotated[Path, Argument(help="A table with a column of names.")]
MAX_MATCHES = 20
OF_GROUP = "(s)ame for all, the numbers of some with the name to keep first, (o)ne pair at a time"
OF_PREDICATES = "(s)ame, (i)nverse, (d)ifferent, (u)nsure"
OF_PAIR = (
    "(s)ame, (d)ifferent, (u)nsure, the first is a (b)ranch or (p)art of the second, "
    "the reverse (rb, rp)"
)
RELATIONS = {"b": "branch of", "rb": "branch of", "p": "part of", "rp": "part of"}


@command(Task.IDENTITY)
def resolve(
    case: o.Case,
    top: o.Top = 50,
    predicates: Predicates = False,
    pairs: Annotated[bool, Option("--pairs", help="List every pair, in place of groups.")] = False,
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
        found = findspot.resolve(case, top=top, predicates=predicates, pairs=pairs)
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
    from findspot.api.duplicates import pairs_in, still_open

    given = []
    while found := still_open(case, found, predicates=predicates):
        proposal = found.pop(0)
        members, is_group = proposal["members"], len(proposal["members"]) > 2
        say(f"\n{question(proposal)}", "bold", aside=True)
        for number, member in enumerate(members if is_group else (), start=1):
            say(f"{number:>3}  {member['name']}  {why(member)}".rstrip(), aside=True)
        if not is_group:
            say(why(members[1]), aside=True)
        choices = OF_GROUP if is_group else OF_PREDICATES if predicates else OF_PAIR
        asking = f"{choices}, (q)uit, or Enter to skip"
        word = prompt(asking, default="", show_default=False, err=True).strip().lower()
        if word in ("q", "quit"):
            break
        try:
            if is_group and word in ("o", "one"):
                found[:0] = pairs_in(proposal)
            elif is_group and word:
                given += _merged(case, proposal, word, by)
                found.insert(0, proposal)
            elif word:
                keys = proposal["left_key"], proposal["right_key"]
                left, right = keys[::-1] if word in ("rb", "rp") else keys
                word = RELATIONS.get(word, word)
                given.append(findspot.judge(case, left, right, word, predicates=predicates, by=by))
        except findspot.FindspotError as error:
            fail(str(error))
            found.insert(0, proposal)
    return given


def _merged(
    case: "findspot.Case", proposal: "findspot.Proposal", word: str, by: str | None
) -> list["findspot.JudgementRow"]:
    """Merge all of a group, or the members whose numbers were typed, under the first one's name."""
    members = proposal["members"]
    numbered = {str(number): member for number, member in enumerate(members, start=1)}
    typed = [*numbered] if word in ("s", "same") else word.replace(",", " ").split()
    if not typed or not numbered.keys() >= {*typed}:
        raise BadArgument(f"Type s, o, or some of the numbers from 1 to {len(members)}.")
    keys = [numbered[number]["key"] for number in typed]
    return findspot.merge(case, keys, name=numbered[typed[0]]["name"], by=by)["judgements"]


def _show_proposals(found: list["findspot.Proposal"]) -> None:
    rows = (
        [left, f"{proposal['proposed']}?", own["name"], f"{own['probability']:.2f}", own["reasons"]]
        for proposal in found
        for number, own in enumerate(proposal["members"][1:])
        for left in ["" if number else proposal["left"]]
    )
    say(waiting(found))
    table(["one", "", "the others", "probability", "why"], rows, PROPOSALS)
    if found:
        say("`findspot resolve --ask` takes your judgements.")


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
