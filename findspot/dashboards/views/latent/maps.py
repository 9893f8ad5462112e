"""Maps side by side, their poles, and the entity that was clicked on."""

from functools import partial
from math import ceil

import streamlit as st

import findspot
from findspot import Case, Map, Point
from findspot.api.latent.maps import COLOURINGS, latent_map
from findspot.api.overview import trained_models
from findspot.dashboards import text
from findspot.dashboards.views.latent.sides import choose_models, each_side, list_neighbours
from findspot.presentation import map_chart
from findspot.presentation.figures import FORMATS, picture
from findspot.presentation.latent import CAPTION, DISTANCE, degree_note
from findspot.util.notices import cut, cuts_held_back
from findspot.util.words import count

LAYOUTS = {
    "pca": "Principal components",
    "pca-3d": "Three dimensions",
    "triangle": "Triangle",
    "neighbours": "Neighbourhoods",
}
FACTS_SHOWN, MAX_POINTS = 12, 10_000


def show(case: Case) -> None:
    columns = st.columns([3, 2, 1.5, 2.5])
    models = choose_models(case, columns[0])
    layout = columns[1].selectbox("Layout", LAYOUTS, format_func=LAYOUTS.__getitem__)
    colour = columns[2].selectbox("Colour by", COLOURINGS)
    search = searched(case, columns[3].text_input("Find", placeholder="Part of a name"))
    text.quiet(f"{CAPTION} Click on an entity, or find it, to open it below.")
    with st.spinner("Drawing the maps"):
        maps = {m: latent_map(case, model=m, layout=layout, colour=colour) for m in models}
    for model in each_side(models):
        draw(maps[model], search)
    if point := picked(maps[models[0]], search):
        _entity(case, point["key"], models)
    st.subheader("What the axes stand for", anchor=False)
    for model in each_side(models):
        _poles(maps[model])


def searched(case: Case, typed: str) -> list[str] | None:
    """Return the keys that `find` gives for these words, or None if there are no words."""
    if not typed.strip():
        return None
    with cuts_held_back():
        return [row["key"] for row in findspot.find(case, typed, top=MAX_POINTS)]


def draw(drawn: Map, search: list[str] | None) -> None:
    found, key = _found(drawn, search), f"map {drawn['model']}"
    if search is not None:
        text.quiet(f"{count(len(found), 'entity')} found")

    def remember() -> None:
        if points := st.session_state[key]["selection"]["points"]:
            st.session_state["clicked"] = search, points[0].get("customdata")

    shown = drawn["points"][:: ceil(len(drawn["points"]) / MAX_POINTS)]
    if len(shown) < len(drawn["points"]):
        words = f"A sample of {len(shown):,} is drawn. Searches and saved figures have them all."
        text.quiet(words)
    chart = map_chart.figure(drawn | {"points": shown}, found)
    st.plotly_chart(chart, key=key, on_select=remember, selection_mode="points")
    with st.container(horizontal=True):
        for kind in FORMATS:
            name = f"{drawn['model']}-{drawn['layout']}.{kind}"
            text.offer(f"Save as {kind.upper()}", partial(picture, drawn, kind), name)


def picked(drawn: Map, search: list[str] | None) -> Point | None:
    """Return the entity that was clicked on since the search, or else the search's best match."""
    earlier, key = st.session_state.get("clicked", (None, None))
    return next(iter(_found(drawn, [key] * (earlier == search) + (search or []))), None)


def _found(drawn: Map, keys: list[str] | None) -> list[Point]:
    points = {point["key"]: point for point in drawn["points"]}
    return [points[key] for key in keys or () if key in points]


def _entity(case: Case, key: str, models: list[str]) -> None:
    dossier = findspot.show(case, key, scope=trained_models(case)["scope"])
    with st.container(border=True):
        text.html("entity", dossier["name"], key, kind="strong")
        record, *others = st.columns([2, *(1 for _ in models)], gap="medium")
        with record, text.paging(f"facts of {key}", FACTS_SHOWN) as top:
            facts = dossier["denied"] + dossier["facts"]
            text.html("facts", cut(facts, top, "facts"))
        for model, column in zip(models, others, strict=True):
            with column, text.paging(f"nearest in {model}", 10) as top:
                text.strong(f"Nearest in {model}")
                list_neighbours(findspot.neighbours(case, key, model=model, top=top))
        text.quiet(DISTANCE)


def _poles(drawn: Map) -> None:
    for number, axis in enumerate(drawn["components"], 1):
        notes = [f"One pole: {'; '.join(axis['low'])}", f"The other: {'; '.join(axis['high'])}"]
        heading = f"Component {number}: {axis['variance']:.1%} of the variance."
        text.html("entries", [(f"{heading} {degree_note(axis) or ''}", notes)])
