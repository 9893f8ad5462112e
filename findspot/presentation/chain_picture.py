"""The bar of owners as a PNG, for Word. It paints the bar's own SVG, so the two cannot differ."""

import re
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from findspot.presentation.diagrams import blank_sheet, fonts, saved_png, without_glyph_warnings
from findspot.record.exchange import TO_PICTURES

NUMBER, HATCHED, BOLD = r"-?\d*\.?\d+(?:e-?\d+)?", "url(#hatching)", "600"


def png(svg: str) -> bytes:
    """Return what `chain_bar.bar` drew, fine enough to print."""
    root = fromstring(svg.strip().translate(TO_PICTURES))
    left, top, width, height = _numbers(root.attrib["viewBox"])
    axes = blank_sheet(left, top, left + width, top + height)
    with without_glyph_warnings():
        _paint(axes, root, {}, Affine2D())
    return saved_png(axes)


def _paint(axes: Axes, element: Element, inherited: dict[str, str], moved: Transform) -> None:
    style, tag = inherited | element.attrib, element.tag.rpartition("}")[2]
    if tag in ("svg", "g"):
        shift = Affine2D().translate(*_numbers(element.get("transform", "0 0")))
        for child in element:
            _paint(axes, child, style, moved + shift)
    elif tag == "text":
        _write(axes, element, style, moved)
    elif tag == "path":
        _draw(axes, _path(style["d"]).transformed(moved), style)
    elif tag == "rect":
        x, y, width, height = (style.get(name, 0) for name in ("x", "y", "width", "height"))
        _draw(axes, _path(f"M{x} {y}h{width}v{height}H{x}z").transformed(moved), style)


def _draw(axes: Axes, path: Path, style: dict[str, str]) -> None:
    width, is_hatched = float(style.get("stroke-width", 1)), style["fill"] == HATCHED
    dashes = [length / width for length in _numbers(style.get("stroke-dasharray", ""))]
    is_filled = path.codes is not None and Path.CLOSEPOLY in path.codes and not is_hatched  # type: ignore[operator]
    patch = PathPatch(
        path,
        facecolor=style["fill"] if is_filled else "none",
        edgecolor=style.get("stroke", "none"),
        linewidth=width,
        linestyle=(0, dashes) if dashes else "solid",
        hatch="////" if is_hatched else None,
        alpha=float(style["opacity"]) if "opacity" in style else None,
    )
    axes.add_artist(patch)


def _write(axes: Axes, text: Element, style: dict[str, str], moved: Transform) -> None:
    """Write a line whose spans have styles of their own, each where the last one ended."""
    runs = [(text.text, style)]
    for span in text:
        runs += (span.text, style | span.attrib), (span.tail, style)
    x, y = moved.transform([float(text.get(name, 0)) for name in "xy"])
    for words, own in (run for run in runs if run[0]):
        written = axes.text(
            x,
            y,
            words or "",
            family=fonts(),
            size=float(own["font-size"]),
            weight="bold" if own.get("font-weight") == BOLD else "normal",
            style="italic" if own.get("font-style") else "normal",
            color=own["fill"],
            horizontalalignment="center" if own.get("text-anchor") else "left",
            parse_math=False,
        )
        if len(text) or "text-decoration" in own:
            end = written.get_window_extent().transformed(axes.transData.inverted()).x1
            if "text-decoration" in own:
                _draw(axes, _path(f"M{x} {y - 4}H{end}"), own | {"stroke": own["fill"]})
            x = end


def _path(data: str) -> Path:
    """Return a path of straight lines, from SVG's commands."""
    points, codes, here = [], [], [0.0, 0.0]
    for command, given in re.findall("([mlhvz])([^mlhvz]*)", data, re.IGNORECASE):
        numbers, kind = _numbers(given), command.lower()
        directions = {"h": [0], "v": [1]}.get(kind, [0, 1])
        for start in range(0, len(numbers), len(directions)):
            for axis, number in zip(directions, numbers[start:], strict=False):
                here[axis] = number + here[axis] * command.islower()
            points.append([*here])
            codes.append(Path.MOVETO if kind == "m" and not start else Path.LINETO)
        if kind == "z":
            points.append([*here])
            codes.append(Path.CLOSEPOLY)
    return Path(points, codes)


def _numbers(text: str) -> list[float]:
    return [*map(float, re.findall(NUMBER, text))]
