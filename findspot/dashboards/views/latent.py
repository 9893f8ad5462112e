"""The page on latent spaces. Only the part that is chosen is worked out."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from math import ceil
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import findspot
from findspot import Case, Map, Point
from findspot.api.latent.cooccurrence import ENDS, METHODS, predicates_of
from findspot.api.latent.maps import COLOURINGS
from findspot.api.latent.spaces import spaces_of
from findspot.api.latent.what_if import FORM
from findspot.api.overview import trained_models
from findspot.api.pictures import first_pictures
from findspot.dashboards import clickable, jobs, text
from findspot.presentation import latent as wording
from findspot.presentation import map_chart
from findspot.presentation.figures import FORMATS, picture
from findspot.presentation.leads import pattern
from findspot.presentation.wording import decimal
from findspot.util.notices import cut, cuts_held_back
from findspot.util.words import count, in_words

LAYOUTS = {
    "pca": "Principal components",
    "pca-3d": "Three dimensions",
    "triangle": "Triangle",
    "neighbours": "Neighbourhoods",
}
FACTS_SHOWN, MAX_POINTS = 12, 10_000
MAX_ROWS, PICKED = 1000, "key"
HEADINGS = {"mrr": "MRR", "hits@10": "Hits@10", "mrr_new": "MRR, new"}


def show(case: Case) -> None:
    on_models = {"Map": _maps, "Clusters": _clusters, "Gaps": _gaps, "What if": _what_if}
    parts = on_models | {"Holes": _holes, "Co-occurrence": _cooccurrence}
    part = text.part_in_address([*parts])
    if part not in on_models or jobs.has_models(case, "latent spaces"):
        with st.container():
            if part in on_models and text.overview()["stale"]:
                jobs.offer_training(case)
        parts[part](case)


def _maps(case: Case) -> None:
    columns = st.columns([3, 2, 1.5, 2.5])
    models = _choose_models(case, columns[0])
    titles = LAYOUTS.__getitem__
    layout = columns[1].selectbox("Layout", LAYOUTS, format_func=titles, **_kept("layout"))
    colour = columns[2].selectbox("Colour by", COLOURINGS, **_kept("colour"))
    typed = columns[3].text_input("Find", placeholder="Part of a name", **_kept("find", _unpick))
    search = _searched(case, typed)
    text.quiet(f"{wording.CAPTION} Click on an entity, or find it, to open it below.")
    with st.spinner("Drawing the maps"):
        maps = {m: findspot.map(case, model=m, layout=layout, colour=colour) for m in models}
    for model in _each_side(models):
        _draw(case, maps[model], search)
    if colour == "cluster":
        text.quiet(wording.CLUSTER_NAMES)
    if point := _picked(maps[models[0]], search):
        _entity(case, point["key"], models)
    st.subheader("What the axes stand for", anchor=False)
    for model in _each_side(models):
        _poles(maps[model])


def _kept(parameter: str, on_change: Callable[[], object] | None = None) -> dict[str, Any]:
    """Return the options that keep a control's value in the address."""
    return {"key": parameter, "bind": "query-params", "on_change": on_change}


def _pick(key: str) -> None:
    st.query_params[PICKED] = key


def _unpick() -> None:
    st.query_params.pop(PICKED, None)


def _searched(case: Case, typed: str) -> list[str] | None:
    """Return the keys that `find` gives for these words, or None if there are no words."""
    if not typed.strip():
        return None
    with cuts_held_back():
        return [row["key"] for row in findspot.find(case, typed, top=MAX_POINTS)]


def _draw(case: Case, drawn: Map, search: list[str] | None) -> None:
    found, key = _found(drawn, search), f"map {drawn['model']}"
    if search is not None:
        named = 1 if drawn["layout"] == "pca-3d" else wording.FOUND_LABELS
        rest = f". All are ringed, and {named} named" * (len(found) > named)
        text.quiet(f"{count(len(found), 'entity')} found{rest}")

    def remember() -> None:
        if points := st.session_state[key]["selection"]["points"]:
            _pick(points[0].get("customdata", ""))

    shown = drawn["points"][:: ceil(len(drawn["points"]) / MAX_POINTS)]
    if len(shown) < len(drawn["points"]):
        words = f"A sample of {len(shown):,} is drawn. Searches and saved figures have them all."
        text.quiet(words)
    chart = map_chart.figure(drawn | {"points": shown}, found)
    map_chart.add_pictures(chart, drawn, partial(first_pictures, case, size=96))
    with st.container(gap=None):
        st.plotly_chart(chart, key=key, on_select=remember, selection_mode="points")
        if drawn["layout"] == "pca-3d":
            clickable.chart_above(f"clicks on {key}", _pick)
    with st.container(horizontal=True):
        for kind in FORMATS:
            name = f"{drawn['model']}-{drawn['layout']}.{kind}"
            text.offer(f"Save as {kind.upper()}", partial(picture, drawn, kind, found), name)


def _picked(drawn: Map, search: list[str] | None) -> Point | None:
    """Return the entity that was clicked on since the search, or else the search's best match."""
    return next(iter(_found(drawn, [st.query_params.get(PICKED, ""), *(search or [])])), None)


def _found(drawn: Map, keys: list[str] | None) -> list[Point]:
    points = {point["key"]: point for point in drawn["points"]}
    return [points[key] for key in keys or () if key in points]


def _entity(case: Case, key: str, models: list[str]) -> None:
    dossier = findspot.show(case, key, scope=trained_models(case)["scope"])
    with st.container(border=True):
        text.html("entity", dossier["name"], key, kind="strong")
        text.pictures(case, dossier["pictures"][:1])
        record, *others = st.columns([2, *(1 for _ in models)], gap="medium")
        with record, text.paging(f"facts of {key}", FACTS_SHOWN) as top:
            facts = dossier["denied"] + dossier["facts"]
            text.html("facts", cut(facts, top, "facts"))
        for model, column in zip(models, others, strict=True):
            with column, text.paging(f"nearest to {key} in {model}", 10) as top:
                text.strong(f"Nearest in {model}")
                _list_neighbours(findspot.neighbours(case, key, model=model, top=top))
        text.quiet(wording.DISTANCE)


def _poles(drawn: Map) -> None:
    for number, axis in enumerate(drawn["components"], 1):
        notes = [f"One pole: {'; '.join(axis['low'])}", f"The other: {'; '.join(axis['high'])}"]
        heading = f"Component {number}: {axis['variance']:.1%} of the variance."
        text.html("entries", [(f"{heading} {wording.degree_note(axis) or ''}", notes)])


def _clusters(case: Case) -> None:
    models = _choose_models(case, st.columns(2)[0])
    text.quiet(f"{wording.CAPTION} {wording.CLUSTER_NAMES}")
    for model in _each_side(models):
        found = findspot.clusters(case, model=model)
        text.html(
            "entries",
            [(wording.cluster_heading(each), wording.cluster_notes(each)) for each in found],
        )


def _gaps(case: Case) -> None:
    text.line(wording.GAPS)
    names = [*spaces_of(case)]
    hint = "All, allowing for each"
    model = st.columns(3)[0].selectbox("Model", names, None, placeholder=hint, **_kept("model"))
    with st.spinner("Looking for gaps", show_time=True):
        found = findspot.gaps(case, model=model)
    if not found:
        text.box(wording.NO_GAPS)
    for number, gap in enumerate(found, 1):
        words, right = st.columns(2, gap="medium")
        with words:
            text.box(wording.gap_heading(number, gap), "guess")
            for note in wording.gap_notes(gap):
                text.line(note)
            heading = "Hypothesis: an entity there would have links such as"
            text.html("entries", [(heading, [*map(wording.likely_link, gap["links"])])])
        drawn = findspot.map(case, model=gap["model"], layout="pca-3d")
        right.plotly_chart(map_chart.gap_figure(drawn, gap), key=f"gap {number}")


def _what_if(case: Case) -> None:
    columns = st.columns([2, 3])
    models = _choose_models(case, columns[0])
    expression = columns[1].text_input("Expression", placeholder="A - B + C", **_kept("expression"))
    if not expression.strip():
        text.quiet(f"“A - B + C” asks what is to C as A is to B. {FORM}")
        return
    with text.paging("what if", 10) as top:
        found = {
            model: findspot.what_if(case, expression, model=model, top=top) for model in models
        }
        text.box(wording.HYPOTHETICAL, "guess")
        for model in _each_side(models):
            near = [*map(wording.distant, found[model]["neighbours"])]
            links = [
                f"{wording.likely_link(link)} (score {link['score']:.3f})"
                for link in found[model]["links"]
            ]
            text.html("entries", [("Nearest to it", near), ("Its likely links", links)])
        text.quiet(f"{wording.DISTANCE} {wording.LINK_SCORE}")


def _holes(case: Case) -> None:
    with text.paging("holes", MAX_ROWS) as top:
        if not (found := findspot.holes(case, top=top)):
            text.box(wording.NO_HOLES)
            return
        text.line(wording.HOLES)
        rows = [
            {
                "Entity X": hole["entity"],
                "Has no record of": pattern(hole["lacks"]),
                "Unlike": wording.peers(hole),
            }
            for hole in found
        ]
        text.table(rows, most=16)
        text.download(rows, "holes.csv")


def _cooccurrence(case: Case) -> None:
    text.line("Entities placed by which others share their groups, such as exhibitions.")
    columns = st.columns([3, 2, 2, 3])
    chosen = columns[0].multiselect(
        "Joined by",
        predicates_of(case),
        format_func=in_words,
        placeholder="The commonest",
        **_kept("joined"),
    )
    end = columns[1].selectbox(
        "The group is its", ENDS, None, placeholder="Rarer end", **_kept("end")
    )
    method = columns[2].selectbox("Method", METHODS, **_kept("method"))
    hint = "Part of a name"
    typed = columns[3].text_input("Find a member", placeholder=hint, **_kept("member", _unpick))
    ask = partial(findspot.cooccur, case, predicates=chosen, groups_are=end, method=method)
    with st.spinner("Learning from the groups", show_time=True):
        found = ask(layout="neighbours")
    text.quiet(wording.groups_summary(found))
    left, words = st.columns([3, 2], gap="medium")
    if drawn := found["map"]:
        with left:
            _draw(case, drawn, search := _searched(case, typed))
        if point := _picked(drawn, search):
            with words, text.paging("nearest in groups", 10) as top:
                text.strong(f"Nearest to {point['entity']}")
                _list_neighbours(ask(point["key"], top=top)["neighbours"])
    if found["tested"]:
        with words:
            text.strong(wording.company_test(found))
            rows = [
                {"Model": name} | {title: decimal(figures[key]) for key, title in HEADINGS.items()}
                for name, figures in found["models"].items()
            ]
            text.table(rows)
            text.quiet(wording.COMPANY_MRR)


def _choose_models(case: Case, where: DeltaGenerator) -> list[str]:
    names = [*spaces_of(case)]
    chosen = where.multiselect("Models", names, names[:2], max_selections=3, **_kept("models"))
    return chosen or names[:1]


def _each_side(models: Collection[str]) -> Iterator[str]:
    """Yield each model while its column is open."""
    for model, column in zip(models, st.columns(len(models), gap="medium"), strict=True):
        with column:
            text.strong(model)
            yield model


def _list_neighbours(found: list[findspot.NeighbourRow]) -> None:
    lines = [(wording.distant(x), [f"Both: {trait}" for trait in x["shared"][:1]]) for x in found]
    text.html("entries", lines)
