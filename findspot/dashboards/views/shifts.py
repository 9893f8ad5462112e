"""Who would broker more, or less, if the predicted edges were true."""

import streamlit as st

import findspot
from findspot import Case
from findspot.api.neighbourhoods import illustrated
from findspot.api.overview import trained_models
from findspot.api.rewiring import DEFAULT_NAME, RunRow
from findspot.api.shifts import Shift, surroundings
from findspot.dashboards import clickable, graph, jobs, text
from findspot.presentation import charts
from findspot.presentation import shifts as words
from findspot.presentation.brokers import BETWEENNESS
from findspot.util.notices import cut
from findspot.util.words import count

NOTABLE, MOVERS, LISTED = 10, 50, 500
RUN, BUDGET, MOVER, OTHER = PARAMETERS = "run", "budget", "mover", "other"


def show(case: Case) -> None:
    runs = {run["name"]: run for run in findspot.runs(case)[::-1]}
    if jobs.has_models(case, "leads to rewire with"):
        if text.overview()["stale"]:
            jobs.offer_training(case)
        _controls(case, runs)
    if not runs:
        text.box("The graph holds no predicted edges. Rewire adds the best leads.")
        return
    run, top = _choose(case, runs)
    if not run:
        return
    with st.spinner("Comparing with random edges"):
        result = findspot.shifts(case, name=run["name"], top=top)
    shifts, edges = result["shifts"], count(result["added"], "predicted edge")
    text.box(f"{edges}, from {words.method(run)}. {words.expected(result)}", "guess")
    _notable(shifts)
    _mover(case, shifts, run["name"], top)
    left, right = st.columns(2)
    left.subheader("Top brokers", anchor=False)
    left.plotly_chart(charts.slopes(shifts), config=charts.NO_TOOLS, key="slopes")
    right.subheader("Largest gains", anchor=False)
    right.plotly_chart(charts.gains(words.risers(shifts)), config=charts.NO_TOOLS, key="gains")
    with text.paging("shifts", LISTED) as most:
        text.table([*map(_row, cut(shifts, most, "entities"))], most=10, decimals=4)
    text.download(shifts, "predicted-shifts.csv", _row)
    if len(runs) > 1:
        _compare(case, run["name"], [name for name in runs if name != run["name"]], top)


def _controls(case: Case, runs: dict[str, RunRow]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = st.selectbox("Model", trained_models(case)["models"], width=200)
        top = st.number_input("Edges", 1, value=None, placeholder="One for 20 facts", width=200)
        name = st.text_input("Name", DEFAULT_NAME, width=200)
        rewire = st.button("Rewire", type="primary")
        taken, label = runs.get(name), "Replace the run of that name"
        overwrite = taken and st.checkbox(label, key=f"replace {taken['at']}")
    if rewire and taken and not overwrite:
        text.box(f"There is a run called “{name}”. Choose another name, or replace it.", "problem")
    elif rewire:
        with text.errors_here(), st.spinner("Writing predicted edges"):
            done = findspot.rewire(case, model=model, top=top, name=name, overwrite=bool(taken))
            _look_at(name)
            text.conclude(f"The run “{name}” has {count(done['added'], 'predicted edge')}.")


def _look_at(name: str) -> None:
    """Put a run in the address, with nothing that was chosen for another."""
    for parameter in PARAMETERS:
        st.query_params.pop(parameter, None)
    st.query_params[RUN] = name


def _choose(case: Case, runs: dict[str, RunRow]) -> tuple[RunRow | None, int | None]:
    """Return the run in the address, and its budget.

    If that run has gone, none takes its place: a second click on Undo would remove that one too.
    """
    name = st.query_params.setdefault(RUN, next(iter(runs)))
    run, top, key = runs.get(name), None, f"run {name} {[own['at'] for own in runs.values()]}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        place = [*runs].index(name) if run else None
        st.selectbox(
            "Run",
            runs,
            place,
            key=key,
            width=200,
            on_change=lambda: _look_at(st.session_state[key]),
        )
        if not run:
            text.box(f"There is no longer a run called “{name}”. Choose another.")
            return None, None
        if (most := run["edges"]) > 1:
            top = _budget(most, f"budget {run['at']} {most}")
        if text.action("Undo this run", f"undo {run['at']}"):
            removed = findspot.undo_rewiring(case, name=name)["removed"]
            text.conclude(f"Removed the run “{name}” and its {count(removed, 'edge')}.")
    return run, top


def _budget(most: int, key: str) -> int | None:
    """Ask how many of a run's edges to count. None is all, in every run that is compared too."""
    given = st.query_params.get(BUDGET, "")
    first = min(most, max(1, int(given))) if given.isdecimal() else most
    top = st.slider(
        "Budget: count only its best edges",
        1,
        most,
        first,
        key=key,
        on_change=lambda: st.query_params.update({BUDGET: st.session_state[key]}),
    )
    return top if top < most else None


def _notable(shifts: list[Shift]) -> None:
    """Lead with the shifts that are beyond chance, or with the word that there are none."""
    text.strong(words.verdict(shifts))
    if notable := words.beyond_chance(shifts):
        with text.paging("notable", NOTABLE) as most:
            rows = cut(notable, most, "shifts beyond chance")
            table = text.fragment("shifts", rows, st.query_params.get(MOVER), words)
            clickable.show(table, "notable", lambda key: st.query_params.update({MOVER: key}))
    text.quiet(f"{BETWEENNESS} {words.CHANCE} {words.LIKELY}")


def _mover(case: Case, shifts: list[Shift], name: str, top: int | None) -> None:
    moved = sorted(words.movers(shifts), key=lambda shift: not shift["beyond_chance"])
    if not (movers := {shift["key"]: shift for shift in moved}):
        return
    st.subheader("Why did it move?", anchor=False)
    left, right = st.columns(2, gap="medium")
    with left:
        shift = movers[_kept("Entity", {k: own["entity"] for k, own in movers.items()}, MOVER)]
        text.line(
            f"If every edge were true: from {shift['before']:.4f} to {shift['after']:.4f}, "
            f"and from rank {shift['rank_before']} to {shift['rank_after']}. "
            f"Against random edges: {words.against_chance(shift)}."
        )
        if shift["expected"] is not None:
            text.line(
                f"How likely: {words.likelihood(shift)}. At the edges' hit rates, expect "
                f"{shift['expected']:.4f}, and nine times in ten rank {words.likely_ranks(shift)}."
            )
    with right:
        if shift["causes"]:
            text.strong("The predicted edges that did most")
        for cause in shift["causes"]:
            text.box(f"{words.guess(cause)}. Its part: {cause['effect']:+.2g}", "guess")
    graph.draw(illustrated(case, surroundings(case, shift, name, top)), f"around {shift['key']}")


def _kept(label: str, options: dict[str, str], parameter: str) -> str:
    """Offer options by their names, and return the one that the address keeps, or the first."""
    given = st.query_params.get(parameter)
    key = f"{parameter} {given} {hash((*options,))}"
    return st.selectbox(
        label,
        options,
        [*options].index(given) if given in options else 0,
        options.__getitem__,
        key=key,
        width=330,
        on_change=lambda: st.query_params.update({parameter: st.session_state[key]}),
    )


def _compare(case: Case, name: str, others: list[str], top: int | None) -> None:
    st.subheader("Beside another run", anchor=False)
    other = _kept("Other run", {own: own for own in others}, OTHER)
    compared = findspot.compare_runs(case, name, other, top=top)
    ours, theirs = compared["edges"]
    text.line(
        f"Counting {count(ours, 'edge')} of this run and {theirs:,} of the other, "
        f"both predict {count(compared['shared_pairs'], 'pair')}."
    )
    with text.paging("compared", MOVERS) as most:
        rows = [
            {"Entity": row["entity"]}
            | dict(zip(("Rank in this run", "Rank in the other"), row["rank_after"], strict=True))
            for row in cut(compared["entities"], most, "entities")
        ]
        text.table(rows, most=10)


def _row(shift: Shift) -> dict[str, object]:
    row: dict[str, object] = {
        "Entity": shift["entity"],
        "Rank": shift["rank_before"],
        "Rank if true": shift["rank_after"],
        "Betweenness": shift["before"],
        "Betweenness if true": shift["after"],
        "Against random edges": words.against_chance(shift),
        "How likely": words.likelihood(shift),
        "Likely rank": words.likely_ranks(shift),
    }
    others = shift["pagerank"], shift["degree"], shift["community"]
    for title, pair in zip(("PageRank", "Degree", "Community"), others, strict=True):
        if pair:
            row[title], row[f"{title} if true"] = pair
    row["Predicted edges behind it"] = "; ".join(map(words.guess, shift["causes"]))
    return row
