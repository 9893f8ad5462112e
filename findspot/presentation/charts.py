"""Figures of shifts. What rests on a guess is orange, and dashed or open."""

from collections.abc import Sequence
from html import escape

import networkx as nx
import plotly.graph_objects as go

from findspot.api.entities import Moment
from findspot.api.shifts import Shift
from findspot.presentation.wording import claimed
from findspot.record.diagram import FACT, PREDICTED, Diagram
from findspot.record.when import When
from findspot.util.words import LONGEST_LABEL, shortened

# Blue and orange stay apart for colour-blind readers. Guesses are also always dashed or open.
FACT_COLOUR, GUESS_COLOUR = "#0b5c8a", "#c8660a"
CHARTED = 10
NO_MARGIN = {"l": 0, "r": 0, "t": 0, "b": 0}
LEGEND = {"orientation": "h", "y": 1.08, "x": 1, "xanchor": "right"}


def slopes(shifts: list[Shift]) -> go.Figure:
    """All who are in the top ten before or after. Lower ranks follow it, without their gaps."""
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


def neighbourhood(around: Diagram, mover: str) -> go.Figure:
    names = {key: node.name for key, node in around.nodes.items()}
    facts, predicted = (
        [(e.subject, e.object) for e in around.edges if e.kind == kind]
        for kind in (FACT, PREDICTED)
    )
    network = nx.Graph([*facts, *predicted])
    network.add_nodes_from(names)
    spots, figure = nx.kamada_kawai_layout(network), go.Figure()
    for name, pairs, line in (
        ("Fact", facts, {"color": FACT_COLOUR, "width": 1}),
        ("Predicted", predicted, {"color": GUESS_COLOUR, "width": 2.5, "dash": "dash"}),
    ):
        x, y = ([v for a, b in pairs for v in (spots[a][n], spots[b][n], None)] for n in (0, 1))
        figure.add_scatter(x=x, y=y, mode="lines", name=name, line=line, hoverinfo="skip")
    # Labels go above and below by turns, so that those side by side do not collide.
    above = set(sorted(names, key=lambda key: spots[key][0])[::2])
    figure.add_scatter(
        x=[spots[key][0] for key in names],
        y=[spots[key][1] for key in names],
        mode="markers+text",
        text=[*map(label, names.values())],
        textposition=[f"{'top' if key in above else 'bottom'} center" for key in names],
        hovertext=[escape(name) for name in names.values()],
        hoverinfo="text",
        marker={"color": FACT_COLOUR, "size": [20 if k == mover else 9 for k in names]},
        showlegend=False,
        cliponaxis=False,
    )
    figure.update_xaxes(visible=False, range=[-1.3, 1.3]).update_yaxes(visible=False)
    return figure.update_layout(height=440, margin=NO_MARGIN, legend=LEGEND)


def timeline(moments: Sequence[Moment]) -> go.Figure:
    """A row for each predicate. A line is as long as the date is loose; an arrow, open-ended."""
    figure, rows = go.Figure(), [label(moment.fact["predicate"]) for moment in moments]
    firsts, lasts = (
        [When("", day, day).year for day in days]
        for days in zip(*((m.first or m.last, m.last or m.first) for m in moments), strict=True)
    )
    x, y = (
        [v for span in zip(firsts, lasts, strict=True) for v in (*span, None)],
        [v for row in rows for v in (row, row, None)],
    )
    figure.add_scatter(
        x=x, y=y, mode="lines", line={"color": FACT_COLOUR}, opacity=0.35, hoverinfo="skip"
    )
    figure.add_scatter(
        x=[When("", moment.first, moment.last).year for moment in moments],
        y=rows,
        mode="markers",
        marker={
            "color": FACT_COLOUR,
            "size": 9,
            "symbol": [*map(_symbol, moments)],
            "opacity": 0.7,
        },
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
    # Plotly reads labels as HTML.
    return escape(shortened(name, longest), quote=False)
