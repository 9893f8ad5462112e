"""The canvas as a Streamlit component. Cytoscape.js comes with Findspot, so it fetches nothing."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any, NamedTuple

import streamlit as st

from findspot import Diagram
from findspot.api.views import placed, short_id
from findspot.presentation.drawing.canvas import canvas_data


def _read(*paths: str) -> str:
    return "\n".join(files(__package__).joinpath(path).read_text("utf-8") for path in paths)


MARKUP, STYLE = _read("canvas.html"), _read("canvas.css")
SCRIPT = _read(*(f"script/{name}.js" for name in ("labels", "layout", "time", "canvas")))
HISTORY = _read("script/history.js")
# Each of these makes itself a global, and finds those before it there.
VENDOR = "cytoscape", "layout-base", "cose-base", "cytoscape-fcose"
LIBRARY = f"""(function (define, exports, module) {{
{_read(*(f"vendor/{name}.js" for name in VENDOR))}
}}).call(globalThis);
dispatchEvent(new Event("findspot-cytoscape"));
export default () => {{}};
"""


class Shown(NamedTuple):
    """What the user has done with a canvas."""

    picked: list[str]
    """The id of the node last clicked on, or those of a line's ends."""
    is_opened: bool
    """Whether a node has just had a double click."""
    diagram: Diagram
    """As it stands there: in its places, and limited to the slider's years."""


def show(
    diagram: Diagram,
    key: str,
    *,
    period: tuple[int, int] | None = None,
    fills: bool = False,
    has_details: bool = False,
    reports: bool = True,
    on_open: Callable[[str], object] = str,
    on_change: Callable[..., None] = lambda **_: None,
) -> Shown:
    """Draw a diagram. While `key` stays the same, so do the places of the nodes.

    `on_open` gets the id of a node after a double click. `on_change` is called after any other
    change, with the `places` and the `period` if those are what changed. A canvas that `reports`
    those runs the page again after each layout, which takes away any message on it.
    """
    ids, key = {short_id(id): id for id in diagram.nodes}, f"graph {short_id(key)}"

    def opened() -> None:
        if (id := st.session_state[key].get("opened")) in ids:
            on_open(ids[id])

    with st.container(gap=None):
        # An element of its own never changes, so the browser is sent the library only once.
        st.components.v2.component("findspot_cytoscape", js=LIBRARY)(key=f"{key} library")
        canvas = st.components.v2.component(
            "findspot_graph", html=MARKUP, css=STYLE, js=SCRIPT, isolate_styles=False
        )
        state = canvas(
            key=key,
            data=canvas_data(diagram)
            | {"period": period, "fills": fills, "hasDetails": has_details, "reports": reports},
            on_picked_change=on_change,
            on_opened_change=opened,
            on_arranged_change=lambda: on_change(**st.session_state[key].get("arranged") or {}),
        )
    picked = state.get("picked") or []
    arranged: dict[str, Any] = state.get("arranged") or {"places": {}, "period": period}
    return Shown(
        [ids[id] for id in picked] if ids.keys() >= {*picked} else [],
        bool(state.get("opened")),
        placed(diagram, arranged["places"]).during(arranged["period"]),
    )
