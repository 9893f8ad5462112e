"""Commands that list leads, doubts and rules."""

from typing import Annotated, Literal

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.entities import show_fact
from findspot.cli.terminal import answer, say, table
from findspot.presentation import leads as words
from findspot.presentation import wording


@command(Task.LEADS)
def leads(
    case: o.Case,
    top: o.Top = 20,
    model: o.Model = None,
    subject: Annotated[str | None, Option(metavar="NAME", help="Only from this entity.")] = None,
    predicate: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this predicate. Repeat it for more.")
    ] = None,
    object: Annotated[str | None, Option(metavar="NAME", help="Only to this entity.")] = None,
    kind: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only with an end of this kind, or these.")
    ] = None,
    group: Annotated[
        Literal["hypotheses", "stated", "tidying"] | None,
        Option(help="stated: your documents may say it. tidying: it is probably no news."),
    ] = None,
    at: Annotated[str | None, Option(metavar="DATE", help="Ask about this time.")] = None,
    include_linked: Annotated[
        bool, Option("--include-linked", help="Also pairs that another fact already joins.")
    ] = False,
    evidence: Annotated[bool, Option("--evidence", help="Print each lead's evidence.")] = False,
    engine: Annotated[
        Literal["python", "gds"], Option(help="gds scores transe or distmult inside Neo4j.")
    ] = "python",
) -> None:
    """Rank links that are probably missing. They are guesses, not facts."""
    found = findspot.leads(
        case,
        top=top,
        model=model,
        subject=subject,
        predicate=predicate,
        object=object,
        kind=kind or (),
        group=group,
        include_linked=include_linked,
        at=at,
        engine=engine,
    )
    answer(found, _show_evidence if evidence else show_leads)


@command(Task.MODELS)
def doubts(case: o.Case, top: o.Top = 20) -> None:
    """List recorded facts that the models find least plausible when hidden."""
    answer(findspot.doubts(case, top=top), _show_doubts)


@command(Task.MODELS)
def rules(case: o.Case, top: o.Top = 50) -> None:
    """List the mined rules, with their support and confidence."""
    answer(findspot.rules(case, top=top), _show_rules)


def show_leads(found: list["findspot.LeadRow"]) -> None:
    rows = []
    for number, lead in enumerate(found, 1):
        link = wording.end(lead, "subject"), f"{lead['predicate']}?", wording.end(lead, "object")
        figures = wording.decimal(lead["score"]), words.rate(lead)
        rows.append([number, *link, *figures])
    headings = ["", "subject", "predicted link", "object", "score", "hit rate"]
    table(headings, rows, words.caution(found))
    for number, lead in enumerate(found, 1):
        for remark in words.remarks(lead):
            say(f"{number}. {remark}")
        for passage in lead["passages"][: lead["group"] == "stated"]:
            say(f"{number}. {_quoted(passage)}")
    say(words.HIT_RATE if found else "No leads.", "dim" if found else "")


def _show_evidence(found: list["findspot.LeadRow"]) -> None:
    show_leads(found)
    for number, lead in enumerate(found, 1):
        evidence = lead["evidence"]
        say(f"\n{number}. {words.question(lead)}", "bold")
        say(f"  {words.why(lead)}")
        for passage in lead["passages"]:
            say(f"  Passage: {_quoted(passage)}")
        for own in evidence["pictures"]:
            say(f"  Looks like: {own['entity']} ({own['image']})")
        for path in evidence["paths"]:
            say("  Path of facts:")
            for fact in path:
                show_fact(fact, "    ")
        for rule in evidence["rules"]:
            say(f"  Rule: {words.rule(rule)}", "dim")
        say(f"  Experts: {words.expert_shares(lead)}", "dim")


def _quoted(passage: "findspot.LeadPassage") -> str:
    return "“{quote}” ({source}, {locator}; place {place})".format_map(passage)


def _show_doubts(doubts: list["findspot.DoubtRow"]) -> None:
    say(wording.DOUBTS if doubts else wording.NO_DOUBTS)
    for doubt in doubts:
        show_fact(doubt)


def _show_rules(rules: list["findspot.RuleRow"]) -> None:
    rows = ([rule["rule"], rule["support"], f"{rule['confidence']:.0%}"] for rule in rules)
    table(["rule", "support", "confidence"], rows)
