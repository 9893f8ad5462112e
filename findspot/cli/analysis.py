"""Commands that train models and use them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import BadParameter, Option, Typer

from findspot.cli import options as o
from findspot.cli import views
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import DOUBTS, NO_DOUBTS

if TYPE_CHECKING:
    from findspot.api.leads import DoubtRow, RuleRow

app = Typer()


@app.command()
def train(
    model: o.OnlyModel = None,
    seed: o.Seed = 0,
    device: o.Device = "cpu",
    after: o.After = None,
    before: o.Before = None,
    source: o.Sources = None,
    stance: o.Stances = None,
    view: o.ViewName = o.PEOPLE,
    domain: o.Domains = None,
    max_recipients: o.MaxRecipients = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Back-test every model on hidden facts, then fit it on all asserted facts."""
    from findspot.api.training import train

    scope = o.scope(after, before, source, stance, view, domain, max_recipients)
    answer(
        train(o.opened(case), scope=scope, model=model, seed=seed, device=device),
        views.scores,
        as_json,
    )


@app.command()
def evaluate(
    split: Annotated[
        Path | None, Option(metavar="DIR", help="A folder with train.tsv, valid.tsv and test.tsv.")
    ] = None,
    before: Annotated[
        str | None, Option(metavar="DATE", help="Train on the case before this, test on the rest.")
    ] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="With --split, one model.")] = None,
    after: o.After = None,
    domain: o.Domains = None,
    max_recipients: o.MaxRecipients = None,
    seed: o.Seed = 0,
    device: o.Device = "cpu",
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Score the models on a fixed split, or on what came after a date."""
    if split and not (before or after or domain or max_recipients):
        from findspot.api.training import evaluate_split
        from findspot.case.files import user_cache

        cache = user_cache() / "text"
        report = evaluate_split(split, model=model, seed=seed, device=device, cache=cache)
    elif before and not split and not model:
        from findspot.api.training import evaluate_before

        scope = o.scope(after, None, domains=domain, most_recipients=max_recipients)
        report = evaluate_before(o.opened(case), before, scope=scope, seed=seed, device=device)
    else:
        raise BadParameter("Give either --split, with or without --model, or --before.")
    answer(report, views.scores, as_json)


@app.command()
def leads(
    top: o.Top = 20,
    model: o.Model = None,
    subject: Annotated[str | None, Option(metavar="NAME", help="Only from this entity.")] = None,
    predicate: Annotated[str | None, Option(metavar="NAME", help="Only this predicate.")] = None,
    object: Annotated[str | None, Option(metavar="NAME", help="Only to this entity.")] = None,
    at: Annotated[str | None, Option(metavar="DATE", help="Ask about this time.")] = None,
    include_linked: Annotated[
        bool, Option("--include-linked", help="Also pairs that another fact already joins.")
    ] = False,
    evidence: Annotated[bool, Option("--evidence", help="Print each lead's evidence.")] = False,
    engine: Annotated[
        Literal["python", "gds"], Option(help="gds scores transe or distmult inside Neo4j.")
    ] = "python",
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Rank links that are probably missing. They are guesses, not facts."""
    from findspot.api.leads import find_leads

    found = find_leads(
        o.opened(case),
        top=top,
        model=model,
        subject=subject,
        predicate=predicate,
        object=object,
        include_linked=include_linked,
        at=at,
        engine=engine,
    )
    answer(found, views.leads_with_evidence if evidence else views.leads, as_json)


@app.command()
def doubts(top: o.Top = 20, case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """List recorded facts that the models find least plausible when hidden."""
    from findspot.api.leads import doubts

    answer(doubts(o.opened(case), top=top), _show_doubts, as_json)


@app.command()
def rules(top: o.Top = 50, case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """List the mined rules, with their support and confidence."""
    from findspot.api.leads import rules

    answer(rules(o.opened(case), top=top), _show_rules, as_json)


def _show_doubts(doubts: list["DoubtRow"]) -> None:
    say(DOUBTS if doubts else NO_DOUBTS)
    for doubt in doubts:
        views.cited(doubt, "  ")


def _show_rules(rules: list["RuleRow"]) -> None:
    rows = ([rule["rule"], rule["support"], f"{rule['confidence']:.0%}"] for rule in rules)
    table(["rule", "support", "confidence"], rows)
