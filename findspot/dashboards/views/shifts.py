"""Who would broker more, or less, if the predicted edges were true."""

import streamlit as st

from findspot.api import rewiring
from findspot.api import shifts as shifting
from findspot.api.rewiring import RunRow
from findspot.api.shifts import Shift, surroundings
from findspot.case.case import Case
from findspot.dashboards import text
from findspot.dashboards.jobs import offer_training
from findspot.presentation import charts
from findspot.presentation.wording import CHANCE, against_chance, method, risers, statement
from findspot.util.notices import cut
from findspot.util.words import count

MOVERS, LISTED = 50, 500
PLAIN = {"displayModeBar": False}


def show(case: Case) -> None:
    text.line(
        "Betweenness is the share of shortest paths between others that pass through an entity. "
        "A shift is a guess too: it holds only if the predicted edges do."
    )
    text.outcome()
    runs = {run["name"]: run for run in rewiring.runs(case)[::-1]}
    if case.models.has_models:
        _controls(case, [*runs.values()])
    else:
        offer_training(case, "Rewiring needs trained models.")
    if not runs:
        text.box("The graph holds no predicted edges. Rewire adds the best leads.", "notice")
        return
    run, top = _choose(case, runs)
    with st.spinner("Comparing with random edges"):
        result = shifting.shifts(case, name=run["name"], top=top)
    text.box(f"{count(result['added'], 'predicted edge')}, from {method(run)}", "guess")
    shifts = result["shifts"]
    left, right = st.columns(2)
    left.subheader("Top brokers", anchor=False)
    left.plotly_chart(charts.slopes(shifts), config=PLAIN, key="slopes")
    right.subheader("Largest gains", anchor=False)
    right.plotly_chart(charts.gains(risers(shifts)), config=PLAIN, key="gains")
    _mover(case, shifts, run["name"], top)
    rows = [*map(_row, shifts[:LISTED])]
    decimals = [name for name, value in rows[0].items() if isinstance(value, float)] if rows else []
    formats = dict.fromkeys(decimals, st.column_config.NumberColumn(format="%.4f"))
    st.dataframe(rows, hide_index=True, column_config=formats)
    if len(shifts) > LISTED:
        text.line(f"These are the top {LISTED}. The download has all {len(shifts):,}.", "quiet")
    text.download(shifts, "predicted-shifts.csv", _row)
    if len(runs) > 1:
        _compare(case, run["name"], [name for name in runs if name != run["name"]])


def _controls(case: Case, runs: list[RunRow]) -> None:
    training = case.models.last()
    models = list(training.report["models"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = st.selectbox("Model", models, models.index(training.best), width=200)
        top = st.number_input("Edges", 1, value=None, placeholder="One for 20 facts", width=200)
        name = st.text_input("Name", rewiring.DEFAULT_NAME, width=200)
        rewire = st.button("Rewire", type="primary")
        taken = next((run for run in runs if run["name"] == name), None)
        overwrite = taken and st.checkbox(
            "Replace the run of that name", key=f"replace {taken['at']}"
        )
    if rewire and taken and not overwrite:
        text.box(f"There is a run called “{name}”. Choose another name, or replace it.", "problem")
    elif rewire:
        with st.spinner("Writing predicted edges"):
            added = rewiring.rewire(case, model=model, top=top, name=name, overwrite=bool(taken))[
                "added"
            ]
        text.conclude(f"The run “{name}” has {count(added, 'predicted edge')}.")


def _choose(case: Case, runs: dict[str, RunRow]) -> tuple[RunRow, int | None]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        run = runs[
            st.selectbox("Run", runs, width=200, key=f"run {next(iter(runs.values()))['at']}")
        ]
        most, top = run["edges"], None
        if most > 1:
            top = st.slider("Budget: count only its best edges", 1, most, most, key=run["at"])
        if st.button("Undo this run", key=f"undo {run['at']}"):
            removed = rewiring.undo_rewiring(case, name=run["name"])["removed"]
            text.conclude(f"Removed the run “{run['name']}” and its {count(removed, 'edge')}.")
    return run, top


def _mover(case: Case, shifts: list[Shift], name: str, top: int | None) -> None:
    moved = [shift for shift in shifts if shift["causes"]]
    moved.sort(key=lambda shift: -abs(shift["after"] - shift["before"]))
    if not (movers := {shift["key"]: shift for shift in moved}):
        return
    st.subheader("Why did it move?", anchor=False)
    words, picture = st.columns([2, 3], gap="medium")
    with words:
        shift = movers[st.selectbox("Entity", movers, format_func=lambda k: movers[k]["entity"])]
        text.line(
            f"From {shift['before']:.4f} to {shift['after']:.4f}, "
            f"and from rank {shift['rank_before']} to {shift['rank_after']}. "
            f"Against random edges: {against_chance(shift)}."
        )
        text.line(CHANCE, "quiet")
        text.line("The predicted edges that did most", "strong")
        for cause in shift["causes"]:
            text.box(f"{statement(cause)}? About {cause['effect']:+.4f}", "guess")
    around = surroundings(case, shift, name, top)
    picture.plotly_chart(charts.neighbourhood(around, shift["key"]), config=PLAIN, key="around")


def _compare(case: Case, name: str, others: list[str]) -> None:
    st.subheader("Beside another run", anchor=False)
    compared = shifting.compare_runs(case, name, st.selectbox("Other run", others, width=200))
    text.line(f"Both predict {count(compared['shared_pairs'], 'pair')}.")
    with text.paging("compared", MOVERS) as top:
        rows = [
            {"Entity": row["entity"]}
            | dict(zip(("Rank in this run", "Rank in the other"), row["rank_after"], strict=True))
            for row in cut(compared["entities"], top, "entities")
        ]
        st.dataframe(rows, hide_index=True)


def _row(shift: Shift) -> dict[str, object]:
    row: dict[str, object] = {
        "Entity": shift["entity"],
        "Rank": shift["rank_before"],
        "Rank if true": shift["rank_after"],
        "Betweenness": shift["before"],
        "Betweenness if true": shift["after"],
        "Against random edges": against_chance(shift),
    }
    others = {
        "PageRank": shift["pagerank"],
        "Degree": shift["degree"],
        "Community": shift["community"],
    }
    for title, pair in others.items():
        if pair:
            row[title], row[f"{title} if true"] = pair
    return row | {
        "Predicted edges behind it": "; ".join(f"{statement(c)}?" for c in shift["causes"])
    }
