"""Commands that explore the models' latent spaces."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from findspot.cli import latent_views as views
from findspot.cli import options as o
from findspot.cli.record import Overwrite
from findspot.cli.terminal import answer
from findspot.util.notices import notify

app = Typer()

Geometry = Annotated[
    str | None,
    Option("--model", metavar="NAME", help="A geometry or graphsage: by default the best tested."),
]
Layout = Annotated[
    Literal["pca", "pca-3d", "triangle", "neighbours"], Option(help="How to draw the space.")
]
Out = Annotated[Path | None, Option(metavar="FILE", help="Save the map as .svg or .png.")]


@app.command("map")
def latent_map(
    model: Geometry = None,
    layout: Layout = "pca",
    colour: Annotated[
        Literal["cluster", "type", "source"], Option(help="What the colours stand for.")
    ] = "cluster",
    out: Out = None,
    overwrite: Overwrite = False,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Map a model's entities, and list those at the poles of its principal components."""
    from findspot.api.latent.maps import latent_map
    from findspot.presentation.figures import save_map

    drawn = latent_map(o.opened(case), model=model, layout=layout, colour=colour)
    if out:
        save_map(drawn, out, overwrite=overwrite)
        notify(f"Saved the map as {out}.")
    answer(drawn, views.components, as_json)


@app.command()
def clusters(
    model: Geometry = None, case: o.CaseFolder = o.CASE, as_json: o.AsJson = False
) -> None:
    """List the regions of a model's space, and what sets each apart."""
    from findspot.api.latent.clusters import clusters

    answer(clusters(o.opened(case), model=model), views.clusters, as_json)


@app.command()
def neighbours(
    name: o.Name,
    model: Geometry = None,
    top: o.Top = 10,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """List the entities that a model places nearest to one."""
    from findspot.api.latent.clusters import neighbours

    answer(neighbours(o.opened(case), name, model=model, top=top), views.neighbours, as_json)


@app.command()
def gaps(
    model: Annotated[str | None, Option(metavar="NAME", help="Search only this model.")] = None,
    seeds: Annotated[
        int, Option(min=0, max=20, metavar="N", help="Times to retrain, to see if a gap recurs.")
    ] = 2,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Find empty regions of the latent spaces that pass a null test."""
    from findspot.api.latent.gaps import gaps

    answer(gaps(o.opened(case), model=model, seeds=seeds), views.gaps, as_json)


@app.command()
def holes(
    predicate: Annotated[str | None, Option(metavar="NAME", help="Only this predicate.")] = None,
    top: o.Top = 50,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """List entities that lack a kind of link which nearly all their peers have."""
    from findspot.api.latent.holes import holes

    answer(holes(o.opened(case), predicate=predicate, top=top), views.holes, as_json)


@app.command()
def what_if(
    expression: Annotated[str, Argument(help="Such as 'A - B + C' or 'A + predicate'.")],
    model: Geometry = None,
    top: o.Top = 10,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Describe a hypothetical entity: its neighbours and its likely links."""
    from findspot.api.latent.what_if import what_if

    answer(what_if(o.opened(case), expression, model=model, top=top), views.hypothesis, as_json)


@app.command()
def cooccur(
    name: Annotated[str | None, Argument(help="List this member's neighbours.")] = None,
    predicate: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="What joins members to groups. Repeatable."),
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
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Place entities by the company that they keep in groups, such as exhibitions."""
    from findspot.api.latent.cooccurrence import cooccur
    from findspot.presentation.figures import save_map

    found = cooccur(
        o.opened(case),
        name,
        predicates=predicate or (),
        groups_are=groups_are,
        method=method,
        top=top,
        layout=layout if out else None,
        seed=seed,
    )
    if out and found["map"]:
        save_map(found["map"], out, overwrite=overwrite)
        notify(f"Saved the map as {out}.")
    answer(found, views.cooccurrence, as_json)
