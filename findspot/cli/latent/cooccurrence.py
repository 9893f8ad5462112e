"""The command that places entities by the groups that they share."""

from typing import Annotated, Literal

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.latent.clusters import show_neighbours
from findspot.cli.latent.maps import Layout, Out, save
from findspot.cli.terminal import Overwrite, answer, say, table
from findspot.presentation import latent as words
from findspot.presentation.wording import decimal


@command(Task.LATENT)
def cooccur(
    case: o.Case,
    name: Annotated[str | None, Argument(help="List this member's neighbours.")] = None,
    predicate: Annotated[
        list[str] | None, Option(metavar="NAME", help="What joins members to groups. Repeatable.")
    ] = None,
    groups_are: Annotated[
        Literal["subject", "object"] | None, Option(help="Which end of it is the group.")
    ] = None,
    method: Annotated[Literal["skip-gram", "cbow"], Option(help="Word2vec's form.")] = "skip-gram",
    top: o.Top = 10,
    layout: Layout = "neighbours",
    out: Out = None,
    overwrite: Overwrite = False,
    seed: o.Seed = 0,
) -> None:
    """Place entities by their co-occurrence in groups, such as exhibitions."""
    found = findspot.cooccur(
        case,
        name,
        predicates=predicate or (),
        groups_are=groups_are,
        method=method,
        top=top,
        layout=layout if out else None,
        seed=seed,
    )
    save(found["map"], out, overwrite)
    answer(found, _show, "models", "neighbours")


def _show(found: "findspot.Cooccurrence") -> None:
    say(words.groups_summary(found))
    if found["tested"]:
        rows = (
            [name, *(decimal(figures[key]) for key in ("mrr", "hits@10", "mrr_new"))]
            for name, figures in found["models"].items()
        )
        table(["model", "MRR", "hits@10", "MRR, new"], rows, words.company_test(found))
        say(words.COMPANY_MRR, "dim")
    if found["neighbours"]:
        show_neighbours(found["neighbours"])
