"""The command that turns prose into claims."""

from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.loading import show_rejected
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import extracted
from findspot.util.words import count


@command(Task.TEXT)
def extract(
    case: o.Case,
    only: Annotated[
        list[str] | None, Option(metavar="STEP", help="names, provenance or relations. Repeatable.")
    ] = None,
    ner_model: Annotated[
        str | None, Option(metavar="NAME", help="A model of names, on Hugging Face or in a folder.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="A language model, for relations.")
    ] = None,
    endpoint: Annotated[
        str | None, Option(metavar="URL", help="Its OpenAI-compatible address, ending in /v1.")
    ] = None,
    online: o.Online = False,
    cluster: o.Cluster = None,
    timeout: Annotated[float, Option(min=0.001, help="The most seconds of silence.")] = 300,
    score: Annotated[
        Path | None, Option(metavar="GOLD", help="Only compare the model with these triples.")
    ] = None,
) -> None:
    """Find names, provenance and relations in documents."""
    asking: dict[str, Any] = {
        "model": model,
        "endpoint": endpoint,
        "online": online,
        "timeout": timeout,
    }
    if not score:
        found = findspot.extract(
            case, only=only or (), ner_model=ner_model, cluster=cluster, **asking
        )
        answer(found, show_extracted, "rejected")
    elif cluster:
        raise BadParameter("--score runs on this machine, so leave --cluster out.")
    else:
        scored = findspot.score_extraction(case, score, **asking)
        answer(scored, _show_scores, "pairs", "triples", "with_stance")


def show_extracted(result: "findspot.Extracted") -> None:
    show_rejected(result)
    new = f"Read {count(result['new'], 'new claim')}." if result["new"] else "Nothing new to add."
    if result["gone"]:
        new += (
            f" Took away {count(result['gone'], 'earlier claim')} that this reading did not find."
            " Reviewed claims stay."
        )
    elif result["replaced"]:
        new += " All that was read before stays."
    say(new)
    say(
        f"The case has {count(result['total'], 'claim')} in all, counting each text, each mention "
        "and each relation."
    )
    say(extracted(result))


def _show_scores(scored: "findspot.Scored") -> None:
    levels = {
        "the two ends": scored["pairs"],
        "triples": scored["triples"],
        "with stance": scored["with_stance"],
    }
    rows = ([name, *(f"{x:.2f}" for x in figures.values())] for name, figures in levels.items())
    title = f"{scored['model']}: {count(scored['found'], 'claim')}, against your {scored['gold']:,}"
    table(["right in", "precision", "recall", "F1"], rows, title)
    say(f"Dropped before scoring, as the text did not bear them out: {scored['dropped']:,}.")
