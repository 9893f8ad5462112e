"""Commands that turn prose into claims, and audit provenance."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option, Typer

from findspot.cli import options as o
from findspot.cli import views
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import QUESTIONS, extracted
from findspot.util.notices import cut
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.extraction import Extracted, Scored
    from findspot.api.provenance import Question

app = Typer()


@app.command()
def extract(
    only: Annotated[
        list[str] | None, Option(metavar="STEP", help="names, provenance or relations. Repeatable.")
    ] = None,
    ner_model: Annotated[
        str, Option(metavar="NAME", help="A model of names, on Hugging Face or in a folder.")
    ] = "dslim/bert-base-NER",
    model: Annotated[str | None, Option(metavar="NAME", help="Your language model.")] = None,
    endpoint: Annotated[
        str | None, Option(metavar="URL", help="Its OpenAI-compatible address, ending in /v1.")
    ] = None,
    online: o.Online = False,
    timeout: Annotated[float, Option(min=0.001, help="The most seconds for one reply.")] = 300,
    score: Annotated[
        Path | None, Option(metavar="GOLD", help="Only compare the model with these triples.")
    ] = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Find names in documents, parse provenance statements and, with a model, read relations."""
    from findspot.api.extraction import extract, score_extraction

    if not score:
        found = extract(
            o.opened(case),
            only=only or (),
            ner_model=ner_model,
            model=model,
            endpoint=endpoint,
            online=online,
            timeout=timeout,
        )
        answer(found, _show_extracted, as_json)
    elif model and endpoint:
        scored = score_extraction(
            o.opened(case), score, model=model, endpoint=endpoint, online=online, timeout=timeout
        )
        answer(scored, _show_scores, as_json)
    else:
        raise BadParameter("It needs a --model and an --endpoint.", param_hint="--score")


@app.command()
def audit(
    period: Annotated[
        list[str] | None, Option(help="Years such as 1933-45, or before-1970. By default both.")
    ] = None,
    watch: Annotated[Path | None, Option(metavar="FILE", help="Names, one a line.")] = None,
    top: Annotated[int, Option(min=1, help="How many of each kind to print. JSON has all.")] = 15,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """List objects whose provenance has a gap, an impossible order or a watched name."""
    from findspot.api.provenance import audit

    found = audit(o.opened(case), periods=period or (), watch=watch)
    answer(found, lambda questions: _show_questions(questions, top), as_json)


def _show_extracted(result: "Extracted") -> None:
    views.loaded(result)
    say(extracted(result))


def _show_scores(scored: "Scored") -> None:
    levels = {
        "the two ends": scored["pairs"],
        "triples": scored["triples"],
        "with stance": scored["with_stance"],
    }
    rows = ([name, *(f"{x:.2f}" for x in figures.values())] for name, figures in levels.items())
    title = f"{scored['model']}: {count(scored['found'], 'claim')}, against your {scored['gold']:,}"
    table(["right in", "precision", "recall", "F1"], rows, title)
    say(f"Dropped before scoring, as the text did not bear them out: {scored['dropped']:,}.")


def _show_questions(questions: list["Question"], top: int) -> None:
    for kind, number in Counter(row["kind"] for row in questions).items():
        own = cut(
            [x for x in questions if x["kind"] == kind], top, f"questions of the kind “{kind}”"
        )
        rows = ([x["object"], x["question"], f"{x['source']}, {x['locator']}"] for x in own)
        table(["object", "question", "statement"], rows, f"{kind.capitalize()}: {number:,}")
    say(QUESTIONS if questions else "Nothing here raises a question.")
