"""An open text, in which words can be selected with the mouse."""

from collections.abc import Callable

import streamlit as st

from findspot.dashboards.text import TEMPLATES

SCRIPT = TEMPLATES.get_template("selectable.js").render()


def show(markup: str, key: str, on_select: Callable[[str], object]) -> None:
    """Show markup. `on_select` gets the place of the selected words, before the page runs."""

    def selected() -> None:
        if place := st.session_state[key].get("selected"):
            on_select(place)

    component = st.components.v2.component("findspot_text", js=SCRIPT, isolate_styles=False)
    component(key=key, data=str(markup), on_selected_change=selected)
