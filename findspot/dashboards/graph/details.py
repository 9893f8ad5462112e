"""What is said, beside the canvas, of the node or the line that was clicked on."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from findspot import Node
from findspot.api.neighbourhoods import Explorer
from findspot.api.review_queue import unreviewed_between
from findspot.dashboards import text
from findspot.presentation.reviews import question
from findspot.presentation.wording import citation, share, statement


def frame() -> DeltaGenerator:
    """Return a place for a canvas and its panel. A page has at most one."""
    return st.container(key="graph-frame", gap=None)


@contextmanager
def beside(frame: DeltaGenerator) -> Iterator[None]:
    """Put the block in the panel that opens on a click."""
    with frame, st.container(key="graph-details"):
        text.html("unpick")
        yield


def entity(node: Node) -> None:
    text.html("entity", node.name, node.key, [node.type])


def evidence(explorer: Explorer, one: Node, other: Node) -> None:
    """Show the facts and the guesses that join two nodes."""
    facts, guesses = explorer.evidence(one.key, other.key)
    if facts:
        text.html("facts", facts)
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
    if not (facts or waiting or guesses):
        text.quiet("This line is no fact between two entities, so it has no sources.")
