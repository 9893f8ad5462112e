"""A diagram on a canvas that can be clicked on, dragged, zoomed and played through time."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from findspot import Case, Diagram, Node
from findspot.api.neighbourhoods import Years
from findspot.api.views import GraphView
from findspot.dashboards import text
from findspot.dashboards.graph import canvas, details
from findspot.presentation.diagrams import contents, png, svg


def draw(diagram: Diagram, key: str) -> tuple[list[Node], bool]:
    """Draw it. Return the node last clicked on or a line's ends, and whether by a double click."""
    shown = canvas.show(diagram, key, reports=False)
    return [diagram.nodes[id] for id in shown.picked], shown.is_opened


def inspect(
    case: Case, diagram: Diagram, key: str, evidence: Callable[[Node, Node, Years | None], None]
) -> None:
    """Draw it with the `evidence` for each line on a click, and offer it as a figure."""
    frame, key = details.frame(), f"{key} {sorted(diagram.nodes)}"
    with frame:
        shown = canvas.show(diagram, key, has_details=True)
    with details.beside(frame):
        match [diagram.nodes[id] for id in shown.picked]:
            case [one, other]:
                evidence(one, other, shown.diagram.period)
            case [node] if node.key:
                details.entity(case, node)
                text.html("link", "Open in the graph", "graph", key=node.key)
            case [node]:
                text.strong(node.name)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.quiet(f"{contents(shown.diagram)} Click on a line for its sources.")
        if keys := sorted({node.key for node in diagram.nodes.values() if node.key}):
            state = GraphView(pinned=keys).packed
            text.html("link", "Explore these in the graph", "graph", state=state)
        offer_figure(shown.diagram)


def offer_figure(diagram: Diagram) -> None:
    with st.popover("Export"):
        text.quiet("A figure of all that is drawn, with a legend. It has the real names.")
        text.offer("Download as SVG", lambda: svg(diagram).encode(), "graph.svg")
        text.offer("Download as PNG", partial(png, diagram), "graph.png")
