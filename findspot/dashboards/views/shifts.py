"""Who would broker more, or less, if the predicted edges were true."""

from html import escape

import plotly.graph_objects as go
import streamlit as st

from findspot.dashboards import text
from findspot.dashboards.views.training import offer_training
from findspot.workflows import rewiring
from findspot.workflows.case import Case
from findspot.workflows.rewiring import Shift
from findspot.workflows.shelf import has_models, last_training
from findspot.workflows.wording import count, risers

CHARTED = 10
LONGEST_LABEL = 34


def show(case: Case) -> None:
    text.line(
        "Betweenness is the share of shortest paths between others that pass through an entity. "
        "A shift is a guess too: it holds only if the predicted edges do."
    )
    if has_models(case):
        _controls(case)
    else:
        offer_training(case, "Rewiring needs trained models.")
    result = rewiring.shifts(case)
    if not result["added"]:
        text.box("The graph holds no predicted edges. Rewire adds the best leads.", "notice")
        return
    text.box(f"{count(result['added'], 'predicted edge')}, from {result['model']}", "guess")
    shifts = result["shifts"]
    charts = {"Top brokers": shifts, "Largest gains": risers(shifts)}
    for column, (title, charted) in zip(st.columns(2), charts.items(), strict=True):
        column.subheader(title, anchor=False)
        column.plotly_chart(_chart(charted[:CHARTED]), config={"displayModeBar": False}, key=title)
    rows = [
        {
            "Entity": shift["entity"],
            "Rank on facts": shift["rank_before"],
            "Rank with predictions": shift["rank_after"],
            "Betweenness on facts": shift["before"],
            "With predictions": shift["after"],
            "Its predicted edges": shift["predicted_edges"],
        }
        for shift in shifts
    ]
    decimals = st.column_config.NumberColumn(format="%.4f")
    formats = dict.fromkeys(["Betweenness on facts", "With predictions"], decimals)
    st.dataframe(rows, hide_index=True, column_config=formats)
    text.download(rows, "predicted-shifts.csv")


def _controls(case: Case) -> None:
    models = list(last_training(case).report["models"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = st.selectbox("Model", models, models.index("combined"), width=200)
        top = st.number_input("Edges", 1, value=None, placeholder="One for 20 facts", width=200)
        rewire, undo = st.button("Rewire", type="primary"), st.button("Undo")
    if rewire:
        with st.spinner("Writing predicted edges"):
            rewiring.rewire(case, model=model, top=top)
    if undo:
        rewiring.undo_rewiring(case)


def _chart(shifts: list[Shift]) -> go.Figure:
    places = list(range(len(shifts)))
    figure = go.Figure()
    for place, shift in enumerate(shifts):
        line = {"color": text.GUESS_COLOUR, "dash": "dot", "width": 2}
        figure.add_shape(
            type="line", x0=shift["before"], x1=shift["after"], y0=place, y1=place, line=line
        )
    for name, values, colour, symbol in (
        ("On facts", [shift["before"] for shift in shifts], text.FACT_COLOUR, "circle"),
        (
            "With predictions",
            [shift["after"] for shift in shifts],
            text.GUESS_COLOUR,
            "diamond-open",
        ),
    ):
        marker = {
            "color": colour,
            "symbol": symbol,
            "size": 10,
            "line": {"width": 2, "color": colour},
        }
        figure.add_scatter(
            x=values, y=places, name=name, mode="markers", marker=marker, hovertemplate="%{x:.4f}"
        )
    figure.update_traces(cliponaxis=False)
    figure.update_yaxes(
        tickvals=places,
        ticktext=[*map(_label, shifts)],
        autorange="reversed",
        zeroline=False,
        ticklabelstandoff=10,
    )
    figure.update_xaxes(title="Betweenness", rangemode="tozero")
    legend = {"orientation": "h", "y": 1.12, "x": 1, "xanchor": "right"}
    return figure.update_layout(height=350, margin={"l": 0, "r": 0, "t": 0, "b": 0}, legend=legend)


def _label(shift: Shift) -> str:
    name = shift["entity"]
    shortened = name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
    # Plotly reads labels as HTML.
    return escape(shortened, quote=False)
