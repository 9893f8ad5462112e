"""A map of a latent space, to hover over and click on."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from html import escape

import numpy as np
import plotly.graph_objects as go

from findspot.api.latent.gaps import GapRow
from findspot.latent.atlas import CORNERS, Map, Point, axis_titles, landmarks, series
from findspot.presentation.charts import GUESS_COLOUR, NO_MARGIN, label
from findspot.presentation.latent import found_labels
from findspot.presentation.leads import pattern

SHAPES = [
    *("circle", "square", "diamond", "triangle-up", "triangle-down"),
    *("cross", "x", "star", "pentagon", "hexagon"),
]
SOLID_SHAPES = ["circle", "square", "diamond"] * 4
LABELS, PICTURES_ACROSS = 8, 9
LABEL_STYLE = {
    "bgcolor": "rgba(255, 255, 255, 0.8)",
    "font": {"color": "black", "size": 11},
}
LEADER = {"axref": "x", "ayref": "y", "arrowwidth": 1, "arrowcolor": "#59616b", "standoff": 6}
# Beyond this many points the browser's graphics card draws them.
MAX_SHAPES = 4000


def figure(drawn: Map, found: list[Point]) -> go.Figure:
    """Return the map's chart, with the entities that a search `found` ringed and labelled."""
    count, chart = len(drawn["points"]), go.Figure()
    is_solid = drawn["layout"] == "pca-3d"
    trace = go.Scatter3d if is_solid else go.Scattergl if count > MAX_SHAPES else go.Scatter
    size = 3 if is_solid or count > MAX_SHAPES else 5

    def add(points: list[Point], **style: object) -> None:
        # Plotly checks and copies a list item by item, but an array at once.
        places = dict(zip("xyz", np.array([x["position"] for x in points]).T, strict=False))
        names = np.array([escape(x["entity"]) for x in points], dtype=object)
        keys = np.array([x["key"] for x in points], dtype=object)
        chart.add_trace(
            trace(**places, hovertext=names, hoverinfo="text", customdata=keys, **style)
        )

    for group, shape in zip(series(drawn), SOLID_SHAPES if is_solid else SHAPES, strict=False):
        marker = {"color": group.colour, "symbol": shape, "size": size, "opacity": 0.8}
        add(group.points, mode="markers", name=label(pattern(group.name), 70), marker=marker)
    if found:
        ring = {"color": "black", "symbol": "circle-open", "size": 8 if is_solid else 12}
        add(found, mode="markers", name="Found", marker=ring)
    if is_solid:
        # Names in three dimensions cannot be kept apart as the map turns, so there is one.
        named = found[:1] or landmarks(drawn, 1)
        words = {"text": [label(x["entity"]) for x in named], "textfont": {"color": "black"}}
        add(named, mode="text", textposition="top center", showlegend=False, **words)
    else:
        _label(chart, drawn, found)
    _frame(chart, drawn)
    legend = {"orientation": "h", "y": -0.12, "itemsizing": "constant", "font": {"size": 11}}
    return chart.update_layout(height=640, margin=NO_MARGIN, legend=legend)


def _label(chart: go.Figure, drawn: Map, found: list[Point]) -> None:
    for point, ax, ay, is_left in found_labels(drawn, found):
        (x, y), name = point["position"], label(point["entity"])
        side = "left" if is_left else "right"
        chart.add_annotation(
            x=x, y=y, ax=ax, ay=ay, text=name, xanchor=side, **LEADER, **LABEL_STYLE
        )
    for point in () if found else landmarks(drawn, LABELS):
        (x, y), name = point["position"], label(point["entity"])
        chart.add_annotation(x=x, y=y, text=name, showarrow=False, yshift=14, **LABEL_STYLE)


def add_pictures(
    chart: go.Figure, drawn: Map, pictures_of: Callable[[list[str]], Mapping[str, str]]
) -> None:
    """Put a picture in each part of a flat map that has one, so that none covers another."""
    places = np.array([point["position"] for point in drawn["points"]])
    if places.shape[1] != 2:
        return
    sizes = np.ptp(places, axis=0) / PICTURES_ACROSS + 1e-9
    cells = (places - places.min(axis=0)) / sizes
    # Only the few nearest to each cell's middle are asked for a picture.
    nearest: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for point in np.argsort(np.abs(cells % 1 - 0.5).max(axis=1)).tolist():
        nearest[tuple(cells[point].astype(int))].append(point)
    tried = [[(drawn["points"][n]["key"], n) for n in own[:3]] for own in nearest.values()]
    pictures = pictures_of([key for own in tried for key, _ in own])
    chosen = (next(((key, n) for key, n in own if key in pictures), None) for own in tried)
    look = {"xref": "x", "yref": "y", "xanchor": "center", "yanchor": "bottom"}
    look |= dict(zip(("sizex", "sizey"), 0.7 * sizes, strict=True))
    chart.update_layout(
        images=[
            {"source": pictures[key], "x": places[n, 0], "y": places[n, 1], **look}
            for key, n in filter(None, chosen)
        ]
    )


def gap_figure(drawn: Map, gap: GapRow) -> go.Figure:
    """Return the slice through a gap's centre, as entities before and behind would hide it."""
    (x, y, z), radius = gap["centre"], gap["radius"]
    points = [point for point in drawn["points"] if abs(point["position"][2] - z) < radius * 0.7]
    flat = [point | {"position": point["position"][:2]} for point in points]
    near = [point for point in flat if point["entity"] in gap["near"]]
    chart = figure(drawn | {"layout": "pca", "points": flat}, near)
    outline = {"color": GUESS_COLOUR, "dash": "dash"}
    chart.add_shape(
        type="circle", x0=x - radius, x1=x + radius, y0=y - radius, y1=y + radius, line=outline
    )
    chart.update_yaxes(scaleanchor="x")
    return chart.update_layout(height=380, showlegend=False)


def _frame(chart: go.Figure, drawn: Map) -> None:
    titles, layout = axis_titles(drawn), drawn["layout"]
    if layout == "pca-3d":
        scene = {
            f"{axis}axis": {"title": {"text": title, "font_size": 11}, "showticklabels": False}
            for axis, title in zip("xyz", titles, strict=True)
        }
        chart.update_layout(scene=scene, scene_camera_eye=dict.fromkeys("xyz", 1.5))
    elif layout == "pca":
        chart.update_xaxes(title=titles[0]).update_yaxes(title=titles[1])
    else:
        chart.update_xaxes(visible=False).update_yaxes(visible=False)
    if layout == "triangle":
        path = "M" + "L".join(f"{x},{y}" for x, y in CORNERS) + "Z"
        chart.add_shape(type="path", path=path, line={"color": "grey", "width": 1})
        for (x, y), title, side in zip(CORNERS, titles, ("left", "right", "center"), strict=True):
            words = title.replace(": ", "<br>")
            chart.add_annotation(
                x=x, y=y, text=words, xanchor=side, yshift=20 if y else -20, showarrow=False
            )
