"""A diagram that can be clicked on, dragged and zoomed. Its script is ours and fetches nothing."""

from importlib.resources import files

import streamlit as st

from findspot import Diagram, Node
from findspot.api.neighbourhoods import Explorer
from findspot.api.review_queue import unreviewed_between
from findspot.dashboards import text
from findspot.presentation.diagrams import svg
from findspot.presentation.reviews import question
from findspot.presentation.wording import citation, share, statement

SCRIPT, STYLE = ((files(__package__) / f"graph.{end}").read_text("utf-8") for end in ("js", "css"))


def draw(diagram: Diagram, key: str) -> tuple[list[Node], bool]:
    """Draw it. Return the node last clicked on or an edge's ends, and whether by a double click."""
    nodes = {node.key: node for node in diagram.nodes.values()}
    drawn = text.kept("diagram", (diagram, [*diagram.nodes]), lambda: str(svg(diagram)))
    state = st.components.v2.component("findspot_graph", js=SCRIPT, css=STYLE)(
        key=key,
        data={"svg": drawn, "keys": [node.key for node in diagram.nodes.values()]},
        on_picked_change=lambda: None,
        on_opened_change=lambda: None,
    )
    ends = state.get("picked") or []
    picked = [nodes[end] for end in ends] if nodes.keys() >= {*ends} else []
    return picked, bool(state.get("opened"))


def edge_evidence(explorer: Explorer, one: Node, other: Node) -> None:
    """Show the facts and the guesses that join two nodes."""
    facts, guesses = explorer.evidence(one.key, other.key)
    if facts:
        text.html("facts", facts)
    if explorer.filters.unreviewed:
        waiting = unreviewed_between(explorer.case, one.key, other.key)
        for claim in (claim for claim in waiting if claim["novelty"] == "new"):
            text.box(f"Unreviewed: {question(claim)}", "guess")
            text.quiet(citation(claim))
    for guess in guesses:
        text.box(f"Hypothesis: {statement(guess)}?", "guess")
        rate = share(guess["hit_rate"])
        text.quiet(f"No source was found to say this. From {guess['model']}; hit rate {rate}.")
