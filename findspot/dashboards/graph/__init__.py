"""A diagram that can be clicked on, dragged and zoomed. Its script is ours and fetches nothing."""

from functools import lru_cache
from importlib.resources import files

import streamlit as st

from findspot.presentation.diagrams import svg
from findspot.record.diagram import Diagram, Edge, Node

SCRIPT, STYLE = (
    files(__package__).joinpath(name).read_text() for name in ("graph.js", "graph.css")
)


def draw(diagram: Diagram, key: str) -> tuple[list[Node], bool]:
    """The node last clicked on, or an edge's two ends; and whether by a double click just now."""
    nodes = [*diagram.nodes.values()]
    markup = _drawn(tuple(diagram.nodes.items()), tuple(diagram.edges), diagram.origin)
    graph = st.components.v2.component("findspot_graph", js=SCRIPT, css=STYLE)
    state = graph(
        key=key,
        data={"svg": markup, "keys": [node.key for node in nodes]},
        on_picked_change=lambda: None,
        on_opened_change=lambda: None,
    )
    by_key = {node.key: node for node in nodes}
    picked = state.get("picked") or []
    return [by_key[end] for end in picked] if by_key.keys() >= {*picked} else [], bool(
        state.get("opened")
    )


@lru_cache(maxsize=16)
def _drawn(nodes: tuple[tuple[str, Node], ...], edges: tuple[Edge, ...], origin: str | None) -> str:
    return svg(Diagram(dict(nodes), [*edges], origin))
