"""HTML or SVG from a template, in which whatever has a `data-key` can be clicked on."""

from collections.abc import Callable

import streamlit as st

from findspot.dashboards.text import TEMPLATES

# `st.html` drops SVG, and cannot report a click.
SCRIPT = TEMPLATES.get_template("clickable.js").render()
CHART_SCRIPT = TEMPLATES.get_template("plot_click.js").render()


def show(markup: str, key: str, on_click: Callable[[str], object] = str) -> None:
    """Show markup. `on_click` gets the `data-key` that was clicked on, before the page runs."""
    _mount("findspot_markup", SCRIPT, str(markup), key, on_click)


def chart_above(key: str, on_click: Callable[[str], object]) -> None:
    """Give `on_click` the `customdata` of the point that is clicked in this container's chart."""
    _mount("findspot_chart_clicks", CHART_SCRIPT, "", key, on_click)


def _mount(name: str, script: str, data: str, key: str, on_click: Callable[[str], object]) -> None:
    def clicked() -> None:
        if value := st.session_state[key].get("clicked"):
            on_click(value)

    component = st.components.v2.component(name, js=script, isolate_styles=False)
    component(key=key, data=data, on_clicked_change=clicked)
