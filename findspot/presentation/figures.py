"""A map as SVG or PNG, drawn without a browser."""

import io
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from findspot.case.files import File
from findspot.case.outputs import writing_output
from findspot.errors import BadArgument
from findspot.latent.atlas import CAPTION, CORNERS, Map, Point, axis_titles, landmarks, series
from findspot.presentation.latent import found_labels
from findspot.presentation.leads import pattern
from findspot.util.notices import notify
from findspot.util.words import shortened

FORMATS = ("svg", "png")
SHAPES = "osD^vPX*ph"
LABELS = 16
# Beyond this many points, an SVG holds them as one image, and only its text as text.
MAX_SHAPES = 10_000
STYLE = {"text.parse_math": False, "svg.fonttype": "none", "font.size": 8}


def picture(drawn: Map, kind: str, found: Sequence[Point] = ()) -> bytes:
    """Return the map as the bytes of an `svg` or a `png` file, with what a search found ringed."""
    written = io.BytesIO()
    with matplotlib.rc_context(STYLE), warnings.catch_warnings(record=True) as raised:  # type: ignore[arg-type]
        warnings.simplefilter("always")
        _figure(drawn, found).savefig(written, format=kind, dpi=200)
    if kind == "png" and any("Glyph" in str(warning.message) for warning in raised):
        notify("The PNG's font lacks some letters of these names. An SVG shows them all.")
    return written.getvalue()


def _figure(drawn: Map, found: Sequence[Point]) -> Figure:
    figure = Figure((9, 8), layout="constrained")
    layout, count = drawn["layout"], len(drawn["points"])
    axes: Any = figure.add_subplot(projection="3d" if layout == "pca-3d" else None)
    size = float(np.clip(20_000 / count, 2, 30))
    groups = series(drawn)
    marks = [
        axes.scatter(
            *np.transpose([point["position"] for point in group.points]),
            s=size,
            color=group.colour,
            marker=shape,
            linewidths=0,
            alpha=0.8,
            rasterized=count > MAX_SHAPES,
        )
        for group, shape in zip(groups, SHAPES, strict=False)
    ]
    _label(axes, drawn, found)
    _frame(axes, layout, axis_titles(drawn))
    names = [_plain(pattern(group.name), 70) for group in groups]
    scale = (30 / size) ** 0.5
    figure.legend(
        marks, names, loc="outside lower center", ncols=2, frameon=False, markerscale=scale
    )
    figure.suptitle(f"{count:,} entities as {drawn['model']} places them\n{CAPTION}", size=10)
    return figure


def _label(axes: Any, drawn: Map, found: Sequence[Point]) -> None:
    backing = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.5}
    is_solid = drawn["layout"] == "pca-3d"
    if found:
        places = np.transpose([point["position"] for point in found])
        axes.scatter(*places, s=70, facecolors="none", edgecolors="black")
    for point in found[: int(is_solid)] if found else landmarks(drawn, LABELS):
        axes.text(*point["position"], _plain(point["entity"], 30), va="bottom", bbox=backing)
    leader = {"arrowstyle": "-", "color": "grey", "linewidth": 0.6, "shrinkB": 4}
    for point, x, y, is_left in () if is_solid else found_labels(drawn, found):
        name, side = _plain(point["entity"], 30), "left" if is_left else "right"
        axes.annotate(name, point["position"], (x, y), ha=side, bbox=backing, arrowprops=leader)


def _frame(axes: Any, layout: str, titles: list[str]) -> None:
    if layout.startswith("pca"):
        names = ("xlabel", "ylabel", "zlabel")[: 3 if layout == "pca-3d" else 2]
        axes.set(**dict(zip(names, titles, strict=False)))
        return
    axes.set_axis_off()
    if layout == "triangle":
        axes.fill(*np.transpose(CORNERS), fill=False, color="grey", linewidth=0.7)
        for (x, y), title, side in zip(CORNERS, titles, ("left", "right", "center"), strict=True):
            axes.text(x, y + (0.02 if y else -0.04), title, ha=side)


def _plain(name: str, longest: int) -> str:
    # XML cannot hold control characters.
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", shortened(name, longest))


def save_map(drawn: Map, file: File, *, overwrite: bool = False) -> None:
    """Save a map of a latent space as a picture.

    Args:
        drawn: The map, as `latent_map` returns it.
        file: Where to write it. The name ends in `.svg` or `.png`, which sets the format.
        overwrite: Replace the file even if Findspot did not write it, or it has been edited.

    Raises:
        BadArgument: The file's name ends in neither.

    Example:
        >>> findspot.save_map(findspot.latent_map(case, model="transe"), "map.svg")
    """
    path = Path(file)
    if (kind := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise BadArgument(f"A map is saved as .svg or .png, and “{path.name}” is neither.")
    with writing_output(path, overwrite) as draft:
        draft.write_bytes(picture(drawn, kind))
