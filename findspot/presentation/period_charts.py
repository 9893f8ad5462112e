"""Charts of totals, and of brokers' ranks through time."""

from collections import Counter
from collections.abc import Sequence
from html import escape

import plotly.graph_objects as go

from findspot.api.centrality import Central
from findspot.presentation.brokers import by_period
from findspot.presentation.charts import (
    BASELINE_COLOUR,
    FACT_COLOUR,
    MODEL_COLOUR,
    NO_MARGIN,
    label,
)
from findspot.presentation.totals import Group, Kind, figure

BARS, LINES, RANKS = 10, 8, 10
# Paul Tol's muted scheme, which suits colour-blind readers and lacks the guesses' orange.
COLOURS = ["#332288", "#117733", "#cc6677", "#44aa99", "#882255", "#999933", "#88ccee", "#aa4499"]
SYMBOLS = [
    "circle",
    "square",
    "diamond",
    "triangle-up",
    "triangle-down",
    "hexagon",
    "star",
    "cross",
]


def bars(groups: Sequence[Group], kind: Kind | None, chosen: str | None, years: int) -> go.Figure:
    """Return each group's count of events, or its sum of one kind.

    Periods of so many `years` stand on an axis of time. Otherwise the largest groups come first.
    """
    if kind:
        values = [(own, own.sums[kind]["sum"] or 0) for own in groups if kind in own.sums]
    else:
        values = [(own, own.events) for own in groups]
    if years:
        values = [(own, value) for own, value in values if own.first["year"] is not None]
    else:
        values = sorted(values, key=lambda pair: -pair[1])[:BARS]
    is_any_chosen = any(own.id == chosen for own, _ in values)
    colours = [MODEL_COLOUR if is_any_chosen and x.id != chosen else FACT_COLOUR for x, _ in values]
    bar = go.Bar(
        customdata=[[own.id] for own, _ in values],
        hovertext=[f"{escape(own.label)}: {figure(value)}" for own, value in values],
        hoverinfo="text",
        marker_color=colours,
        unselected={"marker": {"opacity": 1}},
    )
    chart, sizes = go.Figure(bar), [value for _, value in values]
    if years:
        starts = [own.first["year"] or 0 for own, _ in values]
        chart.update_traces(x=starts, y=sizes, width=0.85 * years)
        _name_periods(chart, dict(zip(starts, (own.label for own, _ in values), strict=True)))
    else:
        places = [*range(len(values))]
        chart.update_traces(x=sizes, y=places, orientation="h")
        names = [label(own.label, 34) for own, _ in values]
        chart.update_yaxes(tickvals=places, ticktext=names, autorange="reversed")
    if not kind and max(sizes, default=0) < 6:
        (chart.update_yaxes if years else chart.update_xaxes)(dtick=1)
    chart.update_xaxes(fixedrange=True).update_yaxes(fixedrange=True)
    return chart.update_layout(height=240, margin=NO_MARGIN)


def ranks(rows: Sequence[Central], years: int) -> go.Figure:
    """Return the ranks of the leading brokers in each period. A line breaks below the top ten."""
    leading = [row for own in by_period(rows).values() for row in own if row["rank"] <= RANKS]
    standing = Counter[str]()
    for row in leading:
        standing[row["key"]] += RANKS * RANKS // row["rank"]
    periods = {row["year"] or 0: row["period"] or "" for row in rows}
    starts = [*range(min(periods), max(periods) + 1, years)]
    charted = [key for key, _ in standing.most_common(LINES)]
    chart = go.Figure()
    others = [row for row in leading if row["key"] not in charted]
    chart.add_scatter(
        x=[row["year"] for row in others],
        y=[row["rank"] for row in others],
        hovertext=[*map(_hover, others)],
        name="Others: point at one",
        mode="markers",
        marker={"color": BASELINE_COLOUR, "size": 6},
        legendrank=LINES + 1000,
    )
    for key, colour, symbol in zip(charted, COLOURS, SYMBOLS, strict=False):
        own = {row["year"]: row for row in leading if row["key"] == key}
        chart.add_scatter(
            x=starts,
            y=[own[year]["rank"] if year in own else None for year in starts],
            hovertext=[_hover(own[year]) if year in own else "" for year in starts],
            name=label(next(iter(own.values()))["entity"]),
            mode="lines+markers",
            line={"color": colour, "width": 2.5},
            marker={"size": 13 if len(starts) < 30 else 8, "symbol": symbol},
        )
    lowest = max((row["rank"] for row in leading), default=1)
    chart.update_yaxes(title="Rank", range=[lowest + 0.5, 0.5], dtick=1, zeroline=False)
    _name_periods(chart, periods)
    chart.update_layout(height=340, margin=NO_MARGIN, showlegend=True)
    return chart.update_traces(hoverinfo="text")


def _hover(row: Central) -> str:
    said = f"{row['entity']}: rank {row['rank']} in {row['period']}, {row['betweenness']:.4f}"
    return escape(said)


def _name_periods(chart: go.Figure, periods: dict[int, str]) -> None:
    """Name each period on the axis, unless there are too many."""
    if len(periods) <= 14:
        chart.update_xaxes(tickvals=[*periods], ticktext=[*periods.values()])
    else:
        chart.update_xaxes(tickformat="d")
