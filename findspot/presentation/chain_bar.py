"""A chain of holders drawn through time as SVG: one bar for the whole, and a row for each link."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from markupsafe import Markup

from findspot.case.chains import GAP, REMARK, UNPLACED, UNREAD, ChainLink
from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.audit import NAZI_YEARS
from findspot.extraction.provenance.gaps import Years
from findspot.extraction.provenance.periods import DAYS, MONTH
from findspot.presentation import chains
from findspot.presentation.templating import TEMPLATES
from findspot.presentation.time_axis import TimeAxis
from findspot.util.words import count, year_text

WIDTH, LEFT, RIGHT, OPEN_END = 960, 256, 712, 24
FONT, ROW, MAX_ROWS, KEPT_AT_EACH_END = 13, 21, 90, 20

HELD, SALE, SOMETIME, DIRECT, LOSS, CUT = "held", "sale", "sometime", "direct", "loss", "cut"
DOUBTFUL, DENIED, PERIOD = "doubtful", "denied", "period"
LEGEND = {
    HELD: "Held in these years",
    SALE: "Sale at auction",
    SOMETIME: "At some time in these years",
    DIRECT: "Passed on, date not given",
    GAP: "Gap",
    DOUBTFUL: "Doubtful, contested or unread",
    DENIED: "Denied",
    LOSS: "Seizure or forced sale",
    PERIOD: "Period in question",
    CUT: "Years not to scale",
}
LAYERS = (DIRECT, SOMETIME, DOUBTFUL, HELD, SALE, LOSS)
DAY_AND_MONTH = re.compile(rf"(?i)\b(?:{DAYS} )?{MONTH}(?:,? {DAYS})?,? (?=\d{{4}})")
BOLD = 1.15


class Mark(NamedTuple):
    """A shape on the axis. An end at the axis's very edge is open."""

    shape: str
    start: float
    end: float


class BarRow(NamedTuple):
    """One link's line of the drawing, or one that stands for many."""

    kind: str
    name: str
    tooltip: str
    warning: str = ""
    dates: str = ""
    marks: Sequence[Mark] = ()
    lines: int = 1
    """Two, if the dates stand below the warning."""


def bar(chain: Sequence[ChainLink], periods: Sequence[Years] = (NAZI_YEARS,)) -> Markup:
    """Return the drawing, or nothing if no link has a year."""
    links = [*_drawn(chain)]
    if not (years := [year for link in links for year in _years(link)]):
        return Markup()
    bounds = [year for period in periods for year in period]
    axis = TimeAxis([*years, *bounds], LEFT + OPEN_END, RIGHT - OPEN_END)
    rows = [_row(link, axis) for link in links]
    whole = [*_unbroken(links, axis), *(mark for row in rows for mark in row.marks)]
    shapes = {mark.shape for mark in whole} | {PERIOD * bool(periods), CUT * bool(axis.cuts)}
    drawn = TEMPLATES.get_template("chain.svg.jinja").render(
        width=WIDTH,
        left=LEFT,
        right=RIGHT,
        font=FONT,
        pitch=ROW,
        rows=_folded(rows),
        whole=_layered(whole),
        ticks=axis.ticks(),
        cuts=[(axis(a) + axis(b)) / 2 for a, b in axis.cuts],
        periods=[(axis(a), axis(b)) for a, b in periods],
        period_labels=_period_labels(periods, axis),
        legend=_legend([shape for shape in LEGEND if shape in shapes]),
    )
    return Markup(drawn)


def _drawn(chain: Sequence[ChainLink]) -> Iterator[ChainLink]:
    """Yield the links that get a row. Undated holders split a gap into like ones."""
    last = None
    for link in chain:
        years = link["start"], link["end"]
        is_repeat = link["kind"] == GAP and years == last
        if link["question"] == UNPLACED or not (link["kind"] == REMARK or is_repeat):
            yield link
        last = years if link["kind"] == GAP else None if _years(link) else last


def _years(link: ChainLink) -> list[int]:
    return sorted(year for year in (link["start"], link["end"]) if year is not None)


def _row(link: ChainLink, axis: TimeAxis) -> BarRow:
    start, end, tooltip = link["start"], link["end"], chains.line(link)
    if link["kind"] == REMARK:
        return BarRow(REMARK, "In no known order:", tooltip)
    if link["kind"] == GAP:
        mark = Mark(
            GAP, LEFT if start is None else axis(start), RIGHT if end is None else axis(end)
        )
        return BarRow(GAP, "Gap", tooltip, "", f"{year_text(start)}–{year_text(end)}", [mark])
    name = link["holder"] or " ".join(f"“{own['clause']}”" for own in link["citations"][:1])
    room, dates = WIDTH - RIGHT - 12.0, chains.dates(link)
    warning = _fitted(", ".join(chains.marks(link)), room / BOLD)
    beside = room - BOLD * _width(f"{warning} · ") * bool(warning)
    if _width(dates) > beside:
        dates = DAY_AND_MONTH.sub("", dates).replace(" until ", "–")
    return BarRow(
        DENIED if link["certainty"] == kinds.DENIED else link["kind"],
        _fitted(name, LEFT - 12),
        tooltip,
        warning,
        _fitted(dates, room),
        [*_marks(link, axis)],
        2 if warning and _width(dates) > beside else 1,
    )


def _marks(link: ChainLink, axis: TimeAxis) -> Iterator[Mark]:
    """Yield a holder's shapes. One with no date has none."""
    if not _years(link):
        return
    by, until = link["start"], link["end"]
    is_certain = by is not None and until is not None and by <= until
    # Otherwise it was held at some time between the two, as with "in the 1950s" or "before 1950".
    first, last = (by, until) if is_certain else (until, by)
    start, end = LEFT if first is None else axis(first), RIGHT if last is None else axis(last)
    if link["certainty"] == kinds.DENIED:
        yield Mark(DENIED, start, end)
        return
    if not is_certain:
        yield Mark(SOMETIME, start, end)
    elif link["certainty"] or link["unread"] or link["disputed"]:
        yield Mark(DOUBTFUL, start, end)
    elif not (link["type"] == kinds.AUCTION_HOUSE and by == until):
        yield Mark(HELD, start, end)
    elif not (link["method"] in kinds.LOSSES and link["acquired"]):
        # A forced sale's cross would hide its diamond.
        yield Mark(SALE, start, end)
    # A loss is placed only by its own date.
    if is_certain and link["method"] in kinds.LOSSES and link["acquired"]:
        yield Mark(LOSS, start, start)
    if is_certain and link["parted_by"] in kinds.LOSSES and link["until"]:
        yield Mark(LOSS, end, end)


def _unbroken(links: Sequence[ChainLink], axis: TimeAxis) -> Iterator[Mark]:
    """Yield a line from each dated holder to the next, if no gap or unread clause is between."""
    last = None
    for link in links:
        if link["certainty"] == kinds.DENIED:
            continue
        if link["kind"] in (GAP, UNREAD):
            last = None
        elif years := _years(link):
            if last is not None and last < years[0]:
                yield Mark(DIRECT, axis(last), axis(years[0]))
            last = years[-1]


def _layered(marks: Sequence[Mark]) -> list[Mark]:
    """Return the marks with the certain on top, less the denied. Gaps that overlap become one."""
    gaps: list[Mark] = []
    for gap in sorted(mark for mark in marks if mark.shape == GAP):
        if gaps and gap.start < gaps[-1].end:
            gaps[-1] = gaps[-1]._replace(end=max(gaps[-1].end, gap.end))
        else:
            gaps.append(gap)
    return gaps + [mark for shape in LAYERS for mark in dict.fromkeys(marks) if mark.shape == shape]


def _folded(rows: list[BarRow]) -> list[BarRow]:
    """Return the rows. Of very many, the middle ones give way, and those with a warning last."""
    if len(rows) <= MAX_ROWS:
        return rows
    middle = range(KEPT_AT_EACH_END, len(rows) - KEPT_AT_EACH_END)
    warned = [number for number in middle if rows[number].warning][:KEPT_AT_EACH_END]
    hidden, kept = {*middle} - {*warned}, []
    for is_hidden, (*run,) in groupby(enumerate(rows), lambda pair: pair[0] in hidden):
        own = [row for _, row in run]
        if is_hidden and own[1:]:
            warnings = sum(bool(row.warning) for row in own)
            words = f"{count(len(own), 'more link')}, listed below"
            own = [BarRow("folded", words, words, count(warnings, "warning") * bool(warnings))]
        kept += own
    return kept


def _period_labels(periods: Sequence[Years], axis: TimeAxis) -> list[tuple[float, str]]:
    """Return the middle and the words of each label. Periods that lie close together share one."""
    labels: list[tuple[float, str]] = []
    for first, last in sorted({*periods}):
        middle = (axis(first) + axis(last)) / 2
        words = "–".join(dict.fromkeys(map(year_text, (first, last))))
        while labels and middle - labels[-1][0] < BOLD * _width(f"{labels[-1][1]}  {words}") / 2:
            place, earlier = labels.pop()
            middle, words = (place + middle) / 2, f"{earlier}, {words}"
        labels.append((middle, words))
    return labels


def _legend(shapes: Sequence[str]) -> list[tuple[str, str, int, int]]:
    """Return each entry's shape and words, its place across, and its line."""
    entries, x, line = [], 0.0, 0
    for shape in shapes:
        if x + (width := 44 + 0.9 * _width(LEGEND[shape])) > WIDTH:
            x, line = 0, line + 1
        entries.append((shape, LEGEND[shape], round(x), line))
        x += width
    return entries


def _width(text: str) -> float:
    """Return the most pixels that text is likely to take. The reader's font is not known."""
    return FONT * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "MWmw@%…—":
        return 1.0
    return 0.33 if letter in " .,:;'ijlI()" else 0.72 if letter.isupper() else 0.6


def _fitted(text: str, room: float) -> str:
    text = " ".join(text.split())[:200]
    if _width(text) <= room:
        return text
    while text and _width(f"{text}…") > room:
        text = text[:-1]
    return text and f"{text.rstrip()}…"
