"""Reading the case's texts, and a person's word on what a model read in them."""

from functools import partial

import streamlit as st

import findspot
from findspot import Case, QueueSizes, Stance, UnreviewedClaim
from findspot.api.overview import has_prose
from findspot.api.review_queue import unreviewed_between, unreviewed_diagram
from findspot.api.reviews import last_review
from findspot.api.sampling import MIN_LEVEL
from findspot.dashboards import graph, jobs, text
from findspot.presentation import reviews as words
from findspot.presentation.wording import citation, claimed, undone
from findspot.util.words import count, in_words

LISTED, DRAWN = 100, 30
WIDTHS = {"Unreviewed": 345, "Confidence": 85}


def show(case: Case) -> None:
    if not has_prose(case):
        text.box("The case has no articles or provenance statements. Use `findspot.load`.")
        return
    jobs.offer_extraction(case)
    sizes = findspot.queue_sizes(case)
    text.strong(words.what_waits(sizes))
    parts = {
        "To review": lambda: _queue(case, sizes, support=False),
        "Further support": lambda: _queue(case, sizes, support=True),
        "Random sample": lambda: _sample(case, sizes),
        "Graph": lambda: _graph(case),
        "Reviewed": lambda: _reviewed(case),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        part = text.part_in_address([*parts])
        if not (last := last_review(case)):
            st.button("Undo my last review", disabled=True)
        elif text.action("Undo my last review", f"undo last {last['number']} {last['id']}"):
            text.conclude(undone(findspot.undo(case, last["number"])))
    parts[part]()


def _queue(case: Case, sizes: QueueSizes, *, support: bool) -> None:
    if not (sizes["support"] if support else sizes["new"] + sizes["repeat"]):
        text.quiet("None of these waits.")
        return
    row = st.container(horizontal=True, vertical_alignment="center")
    predicate = row.selectbox(
        "Only claims of",
        sizes["predicates"],
        None,
        in_words,
        placeholder="Any predicate",
        label_visibility="collapsed",
        width=220,
        key="predicate",
        bind="query-params",
    )
    with row.popover("Accept all"):
        text.line(
            "All in this list become facts that are marked unread, and the models learn them."
        )
        slot = f"accept {text.overview()['revision']} {support} {predicate}"
        if text.action("Accept them all", slot):
            ids = findspot.review(case, "accept", predicate=predicate, support=support)["ids"]
            text.conclude(f"Now accepted, unread: {count(len(ids), 'claim')}.")
    with row:
        text.quiet(words.GROUPS["support"] + "." if support else words.WAITING)
    with text.paging("review", LISTED, "top") as top:
        _choose(case, findspot.unreviewed(case, top=top, predicate=predicate, support=support))


def _sample(case: Case, sizes: QueueSizes) -> None:
    if sizes["sampled"]:
        text.line(words.AT_RANDOM)
        with text.paging("sample", LISTED) as top:
            _choose(case, findspot.unreviewed(case, top=top, sampled=True))
    rows = findspot.precision(case)
    text.strong(words.measured(rows))
    if rows:
        text.table(words.precision_table(rows))
        text.quiet(words.PRECISION)
    if any(row["rest_low"] is not None for row in rows):
        _accept_rest(case)
    if sizes["new"] and not sizes["sampled"]:
        with (
            st.form("draw", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            size = st.number_input("How many claims", 1, value=100, width=160)
            predicate = st.selectbox(
                "Of", sizes["predicates"], None, in_words, placeholder="Any predicate", width=220
            )
            if text.action("Draw a random sample", "draw a sample", in_form=True):
                drawn = findspot.sample(case, size, predicate=predicate)
                text.conclude(f"Drew {count(len(drawn), 'claim')} at random.")


def _accept_rest(case: Case) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        level = st.number_input("Least precision, %", round(100 * MIN_LEVEL), 100, 80, 5, width=160)
        trial = findspot.accept_above(case, level / 100, dry_run=True)
        if trial["ids"] and text.action("Accept the rest", f"rest {hash((*trial['ids'],))}"):
            text.conclude(words.accepted_rest(findspot.accept_above(case, level / 100)))
    text.line(words.accepted_rest(trial))


def _graph(case: Case) -> None:
    with text.paging("unreviewed links", DRAWN) as top:
        diagram = unreviewed_diagram(case, top)
        if not diagram.edges:
            text.quiet("No claim waits with a new link.")
            return
        picture, detail = st.columns([3, 2], gap="medium")
    with picture:
        picked, _ = graph.draw(diagram, "unreviewed links")
    with detail:
        if len(picked) == 2 and (found := unreviewed_between(case, *(x.key for x in picked))):
            _claim(case, found[0])
        elif len(picked) == 1:
            text.html("entity", picked[0].name, picked[0].key, [picked[0].type])
        else:
            text.line(f"{words.WAITING} Click a line to review it beside its passage.")


def _reviewed(case: Case) -> None:
    with text.paging("reviews", LISTED) as top:
        if not (held := findspot.reviews(case, top=top)):
            text.quiet("No review stands yet.")
            return
        rows = [
            {
                "Number": row["number"],
                "On": row["at"][:10],
                "By": row["by"],
                "Review": words.review_word(row),
                "Claim": row["claim"],
                "Note": row["note"] or "",
            }
            for row in held
        ]
        ids = [f"{row['number']} {row['id']}" for row in held]
        own = held[text.choose_row(rows, most=10, ids=ids, parameter="review")]
    if any(row["orphaned"] for row in held):
        text.quiet(words.ORPHANED)
    with st.container(horizontal=True):
        # Each button is the review's own, so a second click cannot undo the next.
        if text.action("Undo the selected review", f"undo {own['number']} {own['id']}"):
            result = findspot.review(case, "undo", own["id"])
            text.conclude(undone({"undone": result["undone"], "restored": result["restored"]}))
        if own["unread"] and text.action("Undo all that went with it", f"undo {own['number']}"):
            text.conclude(undone(findspot.undo(case, own["number"])))


def _choose(case: Case, waiting: list[UnreviewedClaim]) -> None:
    if not waiting:
        text.quiet("No such claim waits.")
        return
    is_rated = any(map(words.confidence, waiting))
    rows = [
        {"Unreviewed": words.listed(x) + " (read again)" * (x["novelty"] == "repeat")}
        | ({"Confidence": words.confidence(x)} if is_rated else {})
        for x in waiting
    ]
    listing, detail = st.columns(2, gap="medium")
    with listing:
        ids = [x["id"] for x in waiting]
        claim = waiting[text.choose_row(rows, 10, WIDTHS, ids=ids, parameter="claim")]
    with detail:
        _claim(case, claim)


def _claim(case: Case, claim: UnreviewedClaim) -> None:
    id = claim["id"]
    is_open = st.session_state.get("correcting") == id
    # The buttons come first, so that they stay in place however long the claim is.
    with st.container(horizontal=True):
        given = [w for w in ("accept", "reject") if text.action(w.capitalize(), f"{w} {id}")]
        toggle = partial(st.session_state.update, {"correcting": None if is_open else id})
        st.button("Close" if is_open else "Correct", f"correct {id}", on_click=toggle)
    text.box(f"Unreviewed: {words.in_full(claim)}?", "guess")
    for caution in words.cautions(claim):
        text.strong(caution)
    text.html("passage", claim, citation(claim))
    text.quiet(words.standing(claim))
    for verdict in given:
        outcome = findspot.review(case, verdict, [id])["review"]
        text.conclude(f"Now {outcome}: {claimed(claim)}")
    if is_open:
        _correct(case, claim)


def _correct(case: Case, claim: UnreviewedClaim) -> None:
    id, read, stances = claim["id"], words.parts_of(claim), [*map(str, Stance)]
    with text.form(f"correction {id}"), text.errors_here():
        cells = [*st.columns(3), *st.columns(3)]
        typed = {
            name: cell.selectbox(label, stances, stances.index(read[name]))
            if name == "stance"
            else cell.text_input(label, read[name])
            for cell, (name, label) in zip(cells, words.PARTS.items(), strict=True)
        }
        if text.action("Record my reading", f"reading {id}", in_form=True):
            meant = {name: value for name, value in typed.items() if value != read[name]}
            recorded = findspot.correct(case, id, **meant)
            del st.session_state["correcting"]
            text.conclude(words.recorded(recorded))
