"""A diagram as lines, shapes and words on a sheet, where no words touch and none is cut off."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import count as counting
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

from findspot.presentation.drawing import style
from findspot.presentation.drawing.layout import WIDTH, Point, laid_out, with_detours
from findspot.presentation.drawing.style import INK, PENS, PICTURE_SIDE, QUIET, Look, Pen, Stroke
from findspot.record.diagram import FACT, Diagram, Node
from findspot.util.words import count, first_of, shortened

FONT = "DejaVu Sans"
NAME_SIZE, PREDICATE_SIZE, LEADING = 12, 10, 1.25
MOST_LINES, LONGEST_PREDICATES = 8, 60
GAP, BORDER, ROW = 2, 14, 20
# A crowded drawing is tried at each of these sizes, until its names stand beside their nodes.
SCALES = (1, 1.25, 1.6, 2)
# More nodes than this begin on a larger sheet.
NODES_TO_A_SHEET = 50
NEAR_RINGS, FAINT = 3, 0.35
# How far along a line its words may stand, the best place first.
SHARES = np.array(sorted(np.arange(0.15, 0.86, 0.025), key=lambda share: abs(share - 0.5)))
COMPASS = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @classmethod
    def around(cls, centre: Point, half: Point | float) -> "Box":
        return cls(*(centre - half), *(centre + half))


class Line(NamedTuple):
    points: Point
    pen: Pen
    opacity: float = 1
    title: str = ""


class Shape(NamedTuple):
    points: Point
    fill: str
    edge: str = "none"
    opacity: float = 1
    title: str = ""


class Words(NamedTuple):
    """One line of text, which fills its box, and is then turned about the middle of that."""

    text: str
    box: Box
    size: float
    colour: str = INK
    is_bold: bool = False
    is_backed: bool = True
    """Whether white lies behind it, to keep lines out of it."""
    degrees: float = 0

    @property
    def baseline(self) -> float:
        return self.box.top + 0.96 * self.size


@dataclass
class Figure:
    """What to draw, in this order, from the back to the front."""

    lines: list[Line] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    pictures: list[tuple[str, Box]] = field(default_factory=list)
    words: list[Words] = field(default_factory=list)
    sheet: Box = field(init=False)


def figure_of(diagram: Diagram) -> Figure:
    """Return the drawing with its legend. Every name is on it."""
    places = {id: np.array(place, dtype=float) for id, place in laid_out(diagram).items()}
    spans = np.ptp([*places.values()], axis=0) if places else np.zeros(2)
    fit = min(1.3, *(np.array([0.72, 0.9]) * WIDTH / np.maximum(spans, 1)))
    fit *= max(1, len(places) / NODES_TO_A_SHEET) ** 0.5
    for scale in SCALES:
        draft = _Draft(diagram, {id: place * fit * scale for id, place in places.items()})
        is_worded = all(stroke.is_minor for stroke in draft.unworded)
        if draft.far_names <= len(places) // 20 and (scale > 1 or is_worded):
            break
    return draft.finished()


class _Draft:
    """A drawing at one size."""

    def __init__(self, diagram: Diagram, places: dict[str, Point]) -> None:
        self.diagram, self.places, self.figure = diagram, places, Figure()
        self.halves = {id: _half(node) for id, node in diagram.nodes.items()}
        self.taken = np.reshape([Box.around(places[id], self.halves[id]) for id in places], (-1, 4))
        self.strokes = with_detours(style.strokes_of(diagram), places)
        strokes = [(own, self._course(own)) for own in self.strokes]
        self.away = {id: np.zeros(2) for id in places}
        for start, end in (own[:2] for own, _ in strokes if not own.is_minor):
            self.away[start] += (along := _unit(places[start] - places[end]))
            self.away[end] -= along
        # Guesses lie behind facts.
        for stroke, course in reversed(strokes):
            self._draw_stroke(stroke, course)
        for id, node in diagram.nodes.items():
            self._draw_node(node, places[id])
        self.far_names = sum(self._name(id) >= NEAR_RINGS for id in style.by_importance(diagram))
        strokes.sort(key=lambda own: own[0].rank)
        # In a crowd, the legend gives the words of the thin lines.
        is_crowd = style.is_crowd([own for own, _ in strokes])
        self.unworded = [
            own
            for own, course in strokes
            if own.words and ((own.is_minor and is_crowd) or not self._predicates(own, course))
        ]

    def finished(self) -> Figure:
        """Return the figure, on a sheet that holds all of it and its legend."""
        drawn = [self.taken.reshape(-1, 2), *(line.points for line in self.figure.lines)]
        points = np.concatenate(drawn) if self.places else np.zeros((1, 2))
        (left, top), (right, bottom) = points.min(axis=0) - BORDER, points.max(axis=0) + BORDER
        spare = max(0, WIDTH - (right - left)) / 2
        left, right = left - spare, right + spare
        bottom = self._legend(left + BORDER, right - BORDER, bottom + ROW / 2)
        self.figure.sheet = Box(left, top, right, bottom + BORDER / 2)
        return self.figure

    def _course(self, stroke: Stroke) -> Point:
        """Return points along a line, from the edge of one node to that of the other."""
        one, other = self.places[stroke.start], self.places[stroke.end]
        steps = np.linspace(0, 1, 201)[:, None]
        if stroke.start == stroke.end:
            radius, angles = self.halves[stroke.start] + abs(stroke.bend) / 3, 2 * np.pi * steps
            points = one + radius * np.hstack([np.sin(angles), np.cos(angles) - 1])
        else:
            across = _unit(other - one)[::-1] * (-1, 1)
            points = one + steps * (other - one) + 4 * steps * (1 - steps) * stroke.bend * across
        is_clear = np.ones(len(points), dtype=bool)
        for end in stroke.start, stroke.end:
            is_clear &= np.hypot(*(points - self.places[end]).T) > self.halves[end] + 1
        return np.asarray(points[is_clear] if is_clear.sum() > 1 else points)

    def _is_faint(self, stroke: Stroke) -> bool:
        """Return whether only undated claims put a line in the period."""
        period = self.diagram.period
        return period is not None and not any(edge.is_dated_in(period) for edge in stroke.edges)

    def _draw_stroke(self, stroke: Stroke, course: Point) -> None:
        pen = PENS[stroke.kind]._replace(width=stroke.width, colour=stroke.colour)
        opacity = FAINT if self._is_faint(stroke) else 1
        is_straight = not stroke.bend and stroke.start != stroke.end
        points = course[[0, -1]] if is_straight else np.vstack([course[::8], course[-1]])
        self.figure.lines.append(Line(points, pen, opacity, style.cleaned(stroke.words)))
        for head in sorted({*filter(None, map(stroke.head_of, stroke.edges))}):
            tip, before = course[[-1, -2]] if head == "end" else course[[0, 1]]
            back = _unit(before - tip) * (6 if stroke.is_minor else 8)
            side = back[::-1] * (-0.42, 0.42)
            corners = np.array([tip, tip + back + side, tip + back - side])
            self.figure.shapes.append(Shape(corners, pen.colour, opacity=opacity))
            # Words over an arrow's head would hide who did what to whom.
            self.taken = np.vstack([self.taken, Box.around(corners.mean(axis=0), 2)])

    def _draw_node(self, node: Node, place: Point) -> None:
        look, radius = style.node_look(node), style.radius_of(node)
        if node.picture:
            self.figure.pictures.append((node.picture, Box.around(place, PICTURE_SIDE / 2)))
            place, radius = place + PICTURE_SIDE / 2 * np.array([-1, 1]) + (-3, 3), 6
        self._draw_mark(look, place, radius, node.is_group, style.name_of(node))

    def _draw_mark(
        self, look: Look, place: Point, radius: float, is_hollow: bool = False, title: str = ""
    ) -> None:
        fill, edge = ("white", look.colour) if is_hollow else (look.colour, "none")
        points = place + radius * np.array(look.outline)
        self.figure.shapes.append(Shape(points, fill, edge, title=style.cleaned(title)))
        if letter := style.cleaned(look.letter):
            size = 1.1 * radius
            box = Box.around(place, _extent([letter], size, True) / 2)
            colour = look.colour if is_hollow else "white"
            self.figure.words.append(Words(letter, box, size, colour, True, is_backed=False))

    def _name(self, id: str) -> int:
        """Write a name in the nearest free place, and return how many rings out that is."""
        node, place = self.diagram.nodes[id], self.places[id]
        lines = style.name_lines(node, MOST_LINES)
        half = _extent(lines, NAME_SIZE, node.is_central) / 2
        units = COMPASS / np.hypot(*COMPASS.T)[:, None]
        # A name at a corner is more easily taken for another node's.
        order = np.argsort(0.5 * COMPASS.all(axis=1) - units @ _unit(self.away[id]), kind="stable")
        for ring in counting():
            reach = (self.halves[id] + 2 * GAP) * COMPASS + 11 * ring * units
            centres = (place + reach + COMPASS * half)[order]
            if (free := self._claim(centres[:, None], half)) is not None:
                break
        box = Box.around(centres[free], half)
        if ring:
            nearest = np.clip(place, box[:2], box[2:])
            self.figure.lines.append(Line(np.array([place, nearest]), Pen("", INK, 0.6, (1, 2))))
        self._write(lines, box, NAME_SIZE, INK, node.is_central)
        return ring

    def _predicates(self, stroke: Stroke, course: Point) -> bool:
        """Write a line's words along it, and return whether there was room."""
        words = shortened(style.cleaned(stroke.words), LONGEST_PREDICATES)
        half = _extent([words], PREDICATE_SIZE, False) / 2
        is_loop = stroke.start == stroke.end
        along = np.array([1.0, 0]) if is_loop else _unit(course[-1] - course[0])
        along *= -1 if along[0] < 0 else 1
        centres = course[(SHARES * len(course)).astype(int)] - is_loop * np.array([0, 2 * half[1]])
        # Slanting words take the room of a row of small squares.
        reach = max(half[0] - half[1] / 2, 0)
        squares = np.linspace(-reach, reach, 2 + int(2 * reach / half[1]))[:, None] * along
        free = self._claim(centres[:, None] + squares, np.full(2, half[1]))
        if free is not None:
            colour = QUIET if PENS[stroke.kind].colour == PENS[FACT].colour else stroke.colour
            box, degrees = Box.around(centres[free], half), np.degrees(np.arctan2(*along[::-1]))
            self.figure.words.append(Words(words, box, PREDICATE_SIZE, colour, degrees=degrees))
        return free is not None

    def _claim(self, options: Point, half: Point) -> int | None:
        """Take the first free option, and return its number. Each is the centres of some boxes."""
        low, high = options - half - GAP, options + half + GAP
        near = self.taken[_touch(low.min(axis=(0, 1)), high.max(axis=(0, 1)), self.taken)]
        is_taken = _touch(low[:, :, None], high[:, :, None], near).any(axis=(1, 2))
        if is_taken.all():
            return None
        centres = options[number := int(is_taken.argmin())]
        self.taken = np.vstack([self.taken, np.hstack([centres - half, centres + half])])
        return number

    def _write(
        self, lines: Sequence[str], box: Box, size: float, colour: str, is_bold: bool = False
    ) -> None:
        for n, line in enumerate(lines):
            centre = np.array([(box.left + box.right) / 2, box.top + (n + 0.5) * size * LEADING])
            own = Box.around(centre, _extent([line], size, is_bold) / 2)
            self.figure.words.append(Words(line, own, size, colour, is_bold))

    def _legend(self, left: float, right: float, top: float) -> float:
        """Write the legend in rows from here down, and return where it ends."""
        legend, x, y = style.legend_of(self.diagram), left, top
        entries: list[tuple[str, Look | Pen | None]] = [*legend.looks.items()]
        entries += [(pen.meaning, pen) for pen in legend.pens]
        notes = (*legend.notes, *self._notes())
        entries += [(line, None) for note in notes for line in style.wrapped(note, MOST_LINES, 110)]
        for words, sign in entries:
            words = shortened(style.cleaned(words), 110)
            indent = 0 if sign is None else 20 if isinstance(sign, Look) else 36
            width, height = _extent([words], 11, False)
            if x > left and (sign is None or x + indent + width > right):
                x, y = left, y + ROW
            if isinstance(sign, Look):
                self._draw_mark(sign, np.array([x + 7, y]), 7)
            elif sign:
                self.figure.lines.append(Line(np.array([[x, y], [x + 30, y]]), sign))
            box = Box(x + indent, y - height / 2, x + indent + width, y + height / 2)
            self._write([words], box, 11, QUIET if sign is None else INK)
            x = box.right + 18
        return y + ROW / 2

    def _notes(self) -> Iterator[str]:
        if period := self.diagram.period:
            undated = " Faint lines are undated." * any(map(self._is_faint, self.strokes))
            yield f"Only links that could fall in {style.period_text(period)}.{undated}"
        yield from self.diagram.limits
        unworded = [own for own in self.unworded if not own.is_counted]
        words = Counter(style.words_of(edge) for own in unworded for edge in own.edges)
        if words:
            which = first_of([each for each, _ in words.most_common()], 8, "; ")
            yield f"There is no room for the words of {count(len(unworded), 'line')}: {which}."


def _touch(low: Point, high: Point, boxes: Point) -> NDArray[np.bool_]:
    """Return whether each of the boxes overlaps that between these two corners."""
    return np.asarray(((low < boxes[:, 2:]) & (high > boxes[:, :2])).all(axis=-1))


def _half(node: Node) -> float:
    return PICTURE_SIDE / 2 + 8 if node.picture else style.radius_of(node)


def _unit(vector: Point) -> Point:
    return np.asarray(vector / (np.hypot(*vector) or 1))


def _extent(lines: Iterable[str], size: float, is_bold: bool) -> Point:
    widths = [sum(_advance(letter, is_bold) for letter in line) for line in lines]
    return np.array([size * max(widths, default=0), size * len(widths) * LEADING])


@cache
def _advance(letter: str, is_bold: bool) -> float:
    """Return a letter's width, as a share of the font's size. The font lacks East Asian ones."""
    is_wide = unicodedata.east_asian_width(letter) in "WF"
    return 1.15 if is_wide else _font(is_bold).getlength(letter) / 1000


@cache
def _font(is_bold: bool) -> ImageFont.FreeTypeFont:
    file = files("matplotlib") / f"mpl-data/fonts/ttf/DejaVuSans{'-Bold' * is_bold}.ttf"
    return ImageFont.truetype(str(file), 1000)
