"""Commands that find duplicates and judge them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option, Typer, prompt

from findspot.cli import options as o
from findspot.cli.terminal import answer, fail, say, table
from findspot.errors import FindspotError
from findspot.presentation.hints import for_terminal
from findspot.presentation.wording import ORPHANED, PROPOSALS, judged
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.duplicates import MatchRow, Proposal
    from findspot.api.judgements import JudgedFile
    from findspot.case.case import Case
    from findspot.case.judgements import JudgementRow

app = Typer()

Predicates = Annotated[bool, Option("--predicates", help="Of predicates, not of entities.")]
Table = Annotated[Path, Argument(help="A table with a column of names.")]
ROWS_SHOWN = 20


@app.command()
def resolve(
    top: o.Top = 50,
    predicates: Predicates = False,
    ask: Annotated[bool, Option("--ask", help="Judge each proposal at a prompt.")] = False,
    out: Annotated[Path | None, Option(metavar="FILE", help="Save them as CSV, to judge.")] = None,
    merge_above: Annotated[
        float | None, Option(metavar="P", help="Merge all that are at least this likely.")
    ] = None,
    undo: Annotated[bool, Option("--undo", help="Take back the latest judgements.")] = False,
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Propose duplicates. Nothing merges without your word or your threshold."""
    from findspot.api import duplicates
    from findspot.api import judgements as judging

    if ask + undo + (merge_above is not None) + bool(out) > 1 or (predicates and merge_above):
        raise BadParameter("Give one of --ask, --out, --undo and, for entities, --merge-above.")
    opened = o.opened(case)
    if undo:
        answer(judging.undo_judgements(opened, by=by), _show_undone, as_json)
    elif merge_above is not None:
        answer(judging.merge_above(opened, merge_above, by=by), _show_judgements, as_json)
    else:
        found = duplicates.resolve(opened, top=top, predicates=predicates)
        if out:
            duplicates.save_proposals(found, out)
        if ask:
            answer(_asked(opened, found, predicates, by), _show_judgements, as_json)
        else:
            answer(found, _show_proposals, as_json)


@app.command()
def judge(
    left: Annotated[str | None, Argument(help="An entity's name or key, or a predicate.")] = None,
    right: Annotated[str | None, Argument(help="The other.")] = None,
    judgement: Annotated[
        str | None, Argument(help="same, different, unsure or undo; for predicates also inverse.")
    ] = None,
    file: Annotated[Path | None, Option(help="A table of left, right and judgement.")] = None,
    predicates: Predicates = False,
    note: Annotated[str | None, Option(help="Why.")] = None,
    overrule: Annotated[
        bool, Option("--overrule", help="Replace a standing judgement that the two are different.")
    ] = False,
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Say whether two are one. `same` merges them, and `undo` parts them again."""
    from findspot.api.judgements import judge, judge_file

    if file and not left:
        answer(
            judge_file(o.opened(case), file, predicates=predicates, by=by, overrule=overrule),
            _show_file,
            as_json,
        )
    elif left and right and judgement and not file:
        row = judge(
            o.opened(case),
            left,
            right,
            judgement,
            predicates=predicates,
            note=note,
            by=by,
            overrule=overrule,
        )
        answer(row, lambda given: say(judged(given)), as_json)
    else:
        raise BadParameter("Give two names and a judgement, or else --file.")


@app.command()
def judgements(case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """List who judged which pair, and when."""
    from findspot.api.judgements import judgements

    answer(judgements(o.opened(case)), _show_judgements, as_json)


@app.command()
def match(
    left: Table, right: Table, case: o.CaseFolder = o.CASE, as_json: o.AsJson = False
) -> None:
    """Find the same people or bodies in two tables. It needs no case and no mapping."""
    from findspot.api.duplicates import match

    answer(match(left, right), _show_matches, as_json)


def _asked(
    case: "Case", found: list["Proposal"], predicates: bool, by: str | None
) -> list["JudgementRow"]:
    from findspot.api.judgements import judge

    choices = f"(s)ame, {'(i)nverse, ' * predicates}(d)ifferent, (u)nsure, (q)uit, or Enter to skip"
    given = []
    for proposal in found:
        say(f"\n{proposal['left']}  |  {proposal['right']}", "bold", aside=True)
        say(f"{proposal['probability']:.0%}: {'; '.join(proposal['reasons'])}", aside=True)
        word = prompt(choices, default="", show_default=False, err=True).strip()
        if word.lower() in ("q", "quit"):
            break
        try:
            if word:
                keys = proposal["left_key"], proposal["right_key"]
                given.append(judge(case, *keys, word, predicates=predicates, by=by))
        except FindspotError as error:
            fail(str(error))
    return given


def _show_proposals(found: list["Proposal"]) -> None:
    rows = (
        [
            x["left"],
            f"{x['proposed']}?",
            x["right"],
            f"{x['probability']:.2f}",
            "; ".join(x["reasons"]),
        ]
        for x in found
    )
    if found:
        table(["one", "", "the other", "probability", "why"], rows, PROPOSALS)
    say("`findspot resolve --ask` takes your judgements." if found else "No duplicates to propose.")


def _show_judgements(given: list["JudgementRow"]) -> None:
    rows = (
        [
            x["at"][:10],
            x["by"],
            x["left"],
            x["judgement"] + " (orphaned)" * x.get("orphaned", False),
            x["right"],
            x["note"],
        ]
        for x in given
    )
    if given:
        table(["on", "by", "one", "judgement", "the other", "note"], rows)
    say(f"{count(len(given), 'judgement')}.")
    if any(x.get("orphaned") for x in given):
        say(ORPHANED, "dim")


def _show_undone(given: list["JudgementRow"]) -> None:
    say("\n".join(map(judged, given)) or "There is no judgement to undo.")


def _show_file(result: "JudgedFile") -> None:
    _show_judgements(result["judged"])
    if refused := result["refused"]:
        table(
            ["place", "reason"],
            ([x["locator"], for_terminal(x["reason"])] for x in refused),
            "Refused",
        )


def _show_matches(found: list["MatchRow"]) -> None:
    for decision in ("same", "unsure"):
        own = [row for row in found if row["decision"] == decision]
        rows = (
            [x["left"], x["left_name"], x["right"], x["right_name"], f"{x['probability']:.2f}"]
            for x in own[:ROWS_SHOWN]
        )
        title = f"{decision.capitalize()}: {count(len(own), 'pair')}"
        title += f", of which the first {ROWS_SHOWN}" * (len(own) > ROWS_SHOWN)
        table(["id", "left", "id", "right", "probability"], rows, title)
    say("The same command with --json lists them all, with reasons.", "dim")
