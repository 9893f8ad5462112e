"""What is said, beside the canvas, of the node or the line that was clicked on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from findspot import Case, CitedFact, Node
from findspot.api import entities
from findspot.api.neighbourhoods import Explorer, Years, facts_during
from findspot.api.review_queue import unreviewed_between
from findspot.dashboards import text
from findspot.presentation.drawing.style import period_text
from findspot.presentation.reviews import question
from findspot.presentation.wording import citation, share, statement
from findspot.util.words import count, numbered


def frame() -> DeltaGenerator:
    """Return a place for a canvas and its panel. A page has at most one."""
    return st.container(key="graph-frame", gap=None)


@contextmanager
def beside(frame: DeltaGenerator) -> Iterator[None]:
    """Put the block in the panel that opens on a click."""
    with frame, st.container(key="graph-details"):
        text.html("unpick")
        yield


def entity(case: Case, node: Node) -> None:
    row = entities.entity(case, node.key)
    name = numbered(row["name"], row["number"]) if row else node.name
    text.html("entity", name, node.key, [node.type])


def facts(cited: Sequence[CitedFact], period: Years | None) -> None:
    """Show facts with the claims that could fall in the slider's years, and count the rest."""
    shown = facts_during(cited, period) if period else cited
    if shown:
        text.html("facts", shown)
    others = sum(len(own["claims"]) for own in cited) - sum(len(own["claims"]) for own in shown)
    if period and others:
        left_out = f"Left out: {count(others, 'claim')} outside {period_text(period)}."
        text.quiet(f"{left_out} “All years” shows every claim.")


def evidence(explorer: Explorer, one: Node, other: Node, period: Years | None) -> None:
    """Show the facts and the guesses that join two nodes."""
    cited, guesses = explorer.evidence(one.key, other.key)
    facts(cited, period)
    waiting = []
    if explorer.filters.unreviewed:
        found = unreviewed_between(explorer.case, one.key, other.key)
        waiting = [claim for claim in found if claim["novelty"] == "new"]
    for claim in waiting:
        text.box(f"Unreviewed: {question(claim)}", "guess")
        text.quiet(citation(claim))
    for guess in guesses:
        text.box(f"Hypothesis: {statement(guess)}?", "guess")
        rate = share(guess["hit_rate"])
        text.quiet(f"No source was found to say this. From {guess['model']}; hit rate {rate}.")
    if not (cited or waiting or guesses):
        text.quiet("This line is no fact between two entities, so it has no sources.")
