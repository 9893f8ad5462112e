"""Charts of shifts, scores and dates. What rests on a guess is orange, and dashed or open."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

from findspot.api.entities import Moment
from findspot.api.shifts import Shift
from findspot.prediction.names import BASELINE, BASELINES
from findspot.presentation.wording import claimed
from findspot.record.when import When
from findspot.util.words import LONGEST_LABEL, in_words, shortened

# Blue and orange stay apart for colour-blind readers. Guesses are also always dashed or open.
FACT_COLOUR, GUESS_COLOUR = "#0b5c8a", "#c8660a"
BASELINE_COLOUR, MODEL_COLOUR = "#aab1b9", "#7fb0d0"
CHARTED = 10
NO_MARGIN = {"l": 0, "r": 0, "t": 0, "b": 0}
NO_TOOLS = {"displayModeBar": False}
LEGEND = {"orientation": "h", "y": 1.08, "x": 1, "xanchor": "right"}


def slopes(shifts: list[Shift]) -> go.Figure:
    """Return a slope chart of the top ten before and after. Lower ranks follow without gaps."""
    leading = [s for s in shifts if min(s["rank_before"], s["rank_after"]) <= CHARTED]
    sides = [
        sorted(leading, key=lambda shift: (shift["rank_before"], shift["entity"])),
        sorted(leading, key=lambda shift: (shift["rank_after"], shift["entity"])),
    ]
    shown = {shift["key"]: shift for side in sides for shift in side[:CHARTED]}
    rows = [[shift["key"] for shift in side if shift["key"] in shown] for side in sides]
    figure = go.Figure()
    for key, shift in shown.items():
        name, moved = label(shift["entity"]), shift["rank_before"] != shift["rank_after"]
        figure.add_scatter(
            x=[0, 1],
            y=[row.index(key) for row in rows],
            mode="lines+markers+text",
            text=[f"{name}  {shift['rank_before']} ", f" {shift['rank_after']}  {name}"],
            textposition=["middle left", "middle right"],
            line={"color": GUESS_COLOUR if moved else "#9aa5ad", "dash": "dash", "width": 1.5},
            marker={"color": [FACT_COLOUR, GUESS_COLOUR], "symbol": ["circle", "diamond-open"]},
            marker_size=9,
            customdata=[shift["before"], shift["after"]],
            hovertemplate="Betweenness %{customdata:.4f}<extra></extra>",
        )
    titles = ["Rank on facts", "With predictions"]
    figure.update_xaxes(range=[-1.9, 2.9], tickvals=[0, 1], ticktext=titles, side="top")
    figure.update_yaxes(visible=False, range=[len(shown) - 0.5, -0.5])
    return figure.update_layout(height=360, margin=NO_MARGIN, showlegend=False)


def gains(shifts: list[Shift]) -> go.Figure:
    """Return a dumbbell chart of the first ten entities' betweenness."""
    shifts, figure = shifts[:CHARTED], go.Figure()
    places = list(range(len(shifts)))
    for place, shift in enumerate(shifts):
        line = {"color": GUESS_COLOUR, "dash": "dot", "width": 2}
        figure.add_shape(
            type="line", x0=shift["before"], x1=shift["after"], y0=place, y1=place, line=line
        )
    for name, values, colour, symbol in (
        ("On facts", [shift["before"] for shift in shifts], FACT_COLOUR, "circle"),
        ("With predictions", [shift["after"] for shift in shifts], GUESS_COLOUR, "diamond-open"),
    ):
        marker = {"color": colour, "symbol": symbol, "size": 10, "line": {"color": colour}}
        figure.add_scatter(
            x=values, y=places, name=name, mode="markers", marker=marker, hovertemplate="%{x:.4f}"
        )
    figure.update_traces(cliponaxis=False, marker_line_width=2)
    labels = [label(shift["entity"]) for shift in shifts]
    figure.update_yaxes(tickvals=places, ticktext=labels, autorange="reversed", zeroline=False)
    figure.update_yaxes(ticklabelstandoff=10)
    figure.update_xaxes(title="Betweenness", rangemode="tozero")
    return figure.update_layout(height=360, margin=NO_MARGIN, legend=LEGEND)


def scores(models: Mapping[str, Any]) -> go.Figure:
    """Return a bar for each model's MRR, and a line at the baseline's."""
    scored = {name: figures for name, figures in models.items() if figures["mrr"] is not None}
    margins = [figures["mrr_interval"][1] - figures["mrr"] for figures in scored.values()]
    bars = go.Bar(
        x=[figures["mrr"] for figures in scored.values()],
        y=list(scored),
        orientation="h",
        marker_color=[BASELINE_COLOUR if name in BASELINES else MODEL_COLOUR for name in scored],
        error_x={"array": margins, "thickness": 1, "width": 3},
        hovertemplate="%{x:.3f}<extra></extra>",
    )
    figure = go.Figure(bars).add_vline(scored[BASELINE]["mrr"], line_color=BASELINE_COLOUR)
    figure.update_yaxes(autorange="reversed").update_xaxes(title="MRR, with its 95% interval")
    return figure.update_layout(height=38 + 35 * len(models), margin=NO_MARGIN)


def timeline(moments: Sequence[Moment]) -> go.Figure:
    """Return a chart with a row for each predicate. Loose dates are lines; open ones, arrows."""
    figure, rows = go.Figure(), [label(in_words(moment.fact["predicate"])) for moment in moments]
    spans = [(m.first or m.last, m.last or m.first, None) for m in moments]
    x = [day and When("", day, day).year for span in spans for day in span]
    y = [place for row in rows for place in (row, row, None)]
    figure.add_scatter(
        x=x, y=y, mode="lines", line={"color": FACT_COLOUR}, opacity=0.35, hoverinfo="skip"
    )
    symbols = [*map(_symbol, moments)]
    figure.add_scatter(
        x=[When("", moment.first, moment.last).year for moment in moments],
        y=rows,
        mode="markers",
        marker={"color": FACT_COLOUR, "size": 9, "symbol": symbols, "opacity": 0.7},
        hovertext=[escape(f"{m.claim['when']}: {claimed(m.claim)}") for m in moments],
        hoverinfo="text",
    )
    figure.update_xaxes(tickformat="d", showgrid=True).update_yaxes(type="category")
    return figure.update_layout(height=60 + 32 * len({*rows}), margin=NO_MARGIN, showlegend=False)


def _symbol(moment: Moment) -> str:
    if moment.claim["stance"] != "asserted":
        return "x" if moment.claim["stance"] == "denied" else "circle-open"
    return "triangle-left" if not moment.first else "circle" if moment.last else "triangle-right"


def label(name: str, longest: int = LONGEST_LABEL) -> str:
    """Return a name shortened and escaped, as Plotly reads labels as HTML."""
    return escape(shortened(name, longest), quote=False)
