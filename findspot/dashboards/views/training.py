"""How each model did on hidden facts, beside the baseline."""

import plotly.graph_objects as go
import streamlit as st

from findspot.api import leads as leading
from findspot.api import training
from findspot.api.training import is_stale
from findspot.case.case import Case
from findspot.dashboards import text
from findspot.dashboards.jobs import offer_training
from findspot.prediction.names import BASELINE, BASELINES
from findspot.prediction.report import Figures
from findspot.presentation.wording import MRR, UNLINKED, ranked_models
from findspot.util.words import count

BASELINE_COLOUR, MODEL_COLOUR = "#aab1b9", "#7fb0d0"


def show(case: Case) -> None:
    if not case.models.has_models:
        offer_training(case, "There are no scores until the models are trained.")
        return
    report = training.scores(case)
    if is_stale(case):
        offer_training(case)
    for note in report["notes"]:
        text.box(note, "notice")
    models = ranked_models(report)
    if report["tested"]:
        text.line(f"Each model ranked {count(report['tested'], 'fact')} that it had not seen.")
        chart, table = st.columns([2, 3], gap="medium")
        chart.plotly_chart(_chart(models), config={"displayModeBar": False})
        with table:
            _table([_scores(name, figures) for name, figures in models.items()])
        text.line(f"{MRR} {UNLINKED}", "quiet")
        st.subheader("MRR by how many other links an entity has", anchor=False)
        _table([_by_degree(name, models[name]) for name in (case.models.last().best, BASELINE)])
    st.subheader("What each model can and cannot express", anchor=False)
    text.entries([(name, [case.models.last().descriptions[name]]) for name in models], "plain")
    if rules := leading.rules(case):
        st.subheader("Mined rules", anchor=False)
        _table([{name.capitalize(): value for name, value in rule.items()} for rule in rules])


def _scores(name: str, figures: Figures) -> Figures:
    return {
        "Model": name,
        "MRR": figures["mrr"],
        "Hits@10": figures["hits@10"],
        "MRR, unlinked": figures["unlinked"]["mrr"],
        "Top 100, unlinked": figures["unlinked"]["precision@100"],
    }


def _by_degree(name: str, figures: Figures) -> Figures:
    return {"Model": name} | {
        f"{band} ({found['queries']:,} tested)": found["mrr"]
        for band, found in figures["by_degree"].items()
        if found["queries"]
    }


def _table(rows: list[Figures]) -> None:
    decimals = st.column_config.NumberColumn(format="%.3f")
    formats = {name: decimals for name, value in rows[0].items() if isinstance(value, float)}
    formats["Model"] = st.column_config.Column(width=150)
    height = text.table_height(len(rows))
    st.dataframe(rows, height=height, hide_index=True, column_config=formats, placeholder="–")


def _chart(models: dict[str, Figures]) -> go.Figure:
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
    height = text.table_height(len(models))
    return figure.update_layout(height=height, margin={"l": 0, "r": 0, "t": 0, "b": 0})
