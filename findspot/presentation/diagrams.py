"""A diagram as a figure, in SVG or PNG, and in a sentence."""

import warnings
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

from markupsafe import Markup

from findspot.presentation.drawing.figure import FONT, figure_of
from findspot.presentation.drawing.style import PENS, words_of
from findspot.presentation.templating import TEMPLATES
from findspot.record.diagram import DENIED, PREDICTED, UNREVIEWED, Diagram
from findspot.util.words import count

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A PNG has this many pixels for each of the SVG's, unless that makes a side too long.
DENSITY, LONGEST_SIDE = 2.5, 6000
# For the letters that the usual font lacks, if the machine has one of these.
OTHER_FONTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Hiragino Sans", "Arial Unicode MS")


def svg(diagram: Diagram) -> Markup:
    """Return the figure as SVG, with its legend. Its words stay text."""
    template = TEMPLATES.get_template("diagram.svg.jinja")
    return Markup(template.render(figure=figure_of(diagram), font=FONT).strip())


def png(diagram: Diagram) -> bytes:
    """Return the same figure as a PNG, fine enough to print."""
    from matplotlib.lines import Line2D
    from matplotlib.patches import Polygon
    from PIL import Image

    figure = figure_of(diagram)
    axes = blank_sheet(*figure.sheet)
    for points, pen, opacity, _ in figure.lines:
        line = Line2D(*points.T, color=pen.colour, linewidth=pen.width, alpha=opacity, zorder=1)
        line.set_dashes([length / pen.width for length in pen.dashes])
        axes.add_line(line)
    for points, fill, edge, opacity, _ in figure.shapes:
        axes.add_artist(Polygon(points, fc=fill, ec=edge, linewidth=2, alpha=opacity, zorder=3))
    for address, box in figure.pictures:
        picture = Image.open(BytesIO(b64decode(address.partition(",")[2])))
        x, y = box.middle
        dx, dy = (side / max(picture.size) * (box.right - x) for side in picture.size)
        axes.imshow(picture, extent=(x - dx, x + dx, y + dy, y - dy), aspect="auto", zorder=2)
    for words in figure.words:
        axes.text(
            *words.box.middle,
            words.text,
            family=fonts(),
            size=words.size,
            weight="bold" if words.is_bold else "normal",
            color=words.colour,
            horizontalalignment="center",
            verticalalignment="center",
            rotation=-words.degrees,
            rotation_mode="anchor",
            parse_math=False,
            bbox={"fc": "white", "ec": "none", "pad": 0.5, "alpha": 0.9 * words.is_backed},
            zorder=4,
        )
    return saved_png(axes)


def blank_sheet(left: float, top: float, right: float, bottom: float) -> "Axes":
    """Return a sheet to draw on in an SVG's units."""
    from matplotlib.figure import Figure

    width, height = right - left, bottom - top
    # At 72 to the inch, those units are Matplotlib's points.
    sheet = Figure((width / 72, height / 72), 72 * min(DENSITY, LONGEST_SIDE / max(width, height)))
    axes = sheet.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top), autoscale_on=False)
    axes.set_axis_off()
    return axes


@cache
def fonts() -> tuple[str, ...]:
    from matplotlib.font_manager import get_font_names

    return FONT, *(name for name in OTHER_FONTS if name in get_font_names())


def saved_png(axes: "Axes") -> bytes:
    with without_glyph_warnings(), BytesIO() as file:
        axes.figure.figure.savefig(file, format="png", dpi="figure", metadata={"Software": None})
        return file.getvalue()


@contextmanager
def without_glyph_warnings() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def contents(diagram: Diagram) -> str:
    """Return what a diagram draws, and how much it only counts."""
    if any(node.is_community for node in diagram.nodes.values()):
        between = count(sum(edge.links for edge in diagram.edges), "fact")
        return f"{count(len(diagram.nodes), 'community')}, and the {between} between them."
    groups = {id for id, node in diagram.nodes.items() if node.is_group}
    kinds = Counter(edge.kind for edge in diagram.edges if groups.isdisjoint(edge.ends))
    nouns = {DENIED: "denied link", UNREVIEWED: "unreviewed link", PREDICTED: "predicted edge"}
    others = [count(number, noun) for kind, noun in nouns.items() if (number := kinds.pop(kind, 0))]
    entities = len({node.key for node in diagram.nodes.values() if node.key})
    said = f"{count(entities, 'entity')} and {count(kinds.total(), 'fact')}"
    said += f", with {' and '.join(others)}." if others else "."
    links = count(sum(e.links for e in diagram.edges if not groups.isdisjoint(e.ends)), "more link")
    return said + f" Also {links}, in {count(len(groups), 'group')}." * bool(groups)


def grouped(diagram: Diagram, id: str) -> str:
    """Return how a group's members are linked to their hub, in the words of its firmest link."""
    group = diagram.nodes[id]
    these = f"{group.members:,} more" + f" ({group.type})" * bool(group.type)
    edges = (edge for edge in diagram.edges if id in edge.ends)
    edge = min(edges, key=lambda own: ([*PENS].index(own.kind), own.mark))
    subject, target = (these if end == id else diagram.nodes[end].name for end in edge.ends)
    return f"{subject} {words_of(edge)} {target}"
