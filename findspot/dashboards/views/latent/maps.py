"""Maps side by side, their poles, and the entity that was clicked on."""

from functools import partial
from math import ceil

import streamlit as st

from findspot.api import entities as dossiers
from findspot.api.latent.clusters import neighbours
from findspot.api.latent.maps import COLOURINGS, latent_map
from findspot.case.case import Case
from findspot.dashboards import markup, text
from findspot.dashboards.views.latent.sides import choose_models, each_side, list_neighbours
from findspot.latent.atlas import CAPTION, Map, Point
from findspot.presentation import map_chart
from findspot.presentation.figures import FORMATS, picture
from findspot.presentation.latent import DISTANCE, degree_note
from findspot.record.keys import fold
from findspot.util.notices import cut
from findspot.util.words import count

LAYOUTS = {
    "pca": "Principal components",
    "pca-3d": "Three dimensions",
    "triangle": "Triangle",
    "neighbours": "Neighbourhoods",
}
FACTS_SHOWN, MOST_POINTS = 12, 10_000


def show(case: Case) -> None:
    columns = st.columns([3, 2, 1.5, 2.5])
    models = choose_models(case, columns[0])
    layout = columns[1].selectbox("Layout", LAYOUTS, format_func=LAYOUTS.__getitem__)
    colour = columns[2].selectbox("Colour by", COLOURINGS)
    search = columns[3].text_input("Find", placeholder="Part of a name")
    text.line(f"{CAPTION} Click on an entity, or find it, to open it below.", "quiet")
    with st.spinner("Drawing the maps"):
        maps = {m: latent_map(case, model=m, layout=layout, colour=colour) for m in models}
    each_side(models, lambda model: draw(maps[model], search))
    if point := picked(maps[models[0]], search):
        _entity(case, point["key"], models)
    st.subheader("What the axes stand for", anchor=False)
    each_side(models, lambda model: _poles(maps[model]))


def draw(drawn: Map, search: str) -> None:
    found, key = _found(drawn, search), f"map {drawn['model']}"
    if search.strip():
        text.line(f"{count(len(found), 'entity')} found", "quiet")

    def remember() -> None:
        if points := st.session_state[key]["selection"]["points"]:
            st.session_state["clicked"] = search, points[0].get("customdata")

    shown = drawn["points"][:: ceil(len(drawn["points"]) / MOST_POINTS)]
    if len(shown) < len(drawn["points"]):
        words = f"A sample of {len(shown):,} is drawn. Searches and saved figures have them all."
        text.line(words, "quiet")
    chart = map_chart.figure(drawn | {"points": shown}, found[:MOST_POINTS])
    st.plotly_chart(chart, key=key, on_select=remember, selection_mode="points")
    buttons = st.container(horizontal=True)
    for kind in FORMATS:
        buttons.download_button(
            f"Save as {kind.upper()}",
            partial(picture, drawn, kind),
            f"{drawn['model']}-{drawn['layout']}.{kind}",
            on_click="ignore",
            key=f"{key} {kind}",
        )


def picked(drawn: Map, search: str) -> Point | None:
    """The entity that was clicked on since the search, or else the search's best match."""
    searched, key = st.session_state.get("clicked", (None, None))
    clicked = [point for point in drawn["points"] if searched == search and point["key"] == key]
    return next(iter(clicked or _found(drawn, search)), None)


def _found(drawn: Map, search: str) -> list[Point]:
    """The very name first, and then the best connected."""
    if not (wanted := fold(search)):
        return []
    found = [point for point in drawn["points"] if wanted in fold(point["entity"])]
    return sorted(found, key=lambda point: (fold(point["entity"]) != wanted, -point["links"]))


def _entity(case: Case, key: str, models: list[str]) -> None:
    dossier = dossiers.show(case, key, scope=case.models.scope())
    with st.container(border=True):
        st.html(f'<div class="fs-strong">{markup.entity(dossier["name"], key)}</div>')
        record, *others = st.columns([2, *(1 for _ in models)], gap="medium")
        with record, text.paging(f"facts of {key}", FACTS_SHOWN) as top:
            facts = dossier["denied"] + dossier["facts"]
            text.facts(cut(facts, top, "facts"))
        for model, column in zip(models, others, strict=True):
            with column, text.paging(f"nearest in {model}", 10) as top:
                text.line(f"Nearest in {model}", "strong")
                list_neighbours(neighbours(case, key, model=model, top=top))
        text.line(DISTANCE, "quiet")


def _poles(drawn: Map) -> None:
    for number, axis in enumerate(drawn["components"], 1):
        notes = [f"One pole: {'; '.join(axis['low'])}", f"The other: {'; '.join(axis['high'])}"]
        heading = f"Component {number}: {axis['variance']:.1%} of the variance."
        text.entries([(f"{heading} {degree_note(axis) or ''}", notes)], "plain")
