"""A box for any words, with some on offer.

A selectbox that accepts new options will not do. It drops what was typed unless Enter follows, and
Enter may take the nearest option in its place.
"""

from collections.abc import Iterable

import streamlit as st

from findspot.dashboards.text import TEMPLATES

SCRIPT = TEMPLATES.get_template("suggesting.js").render()


def text_input(
    label: str, offered: Iterable[str], key: str, hint: str = "Type or choose", width: int = 0
) -> str:
    """Show the box, and return exactly what stands in it."""
    with st.container(gap=None, width=width or "stretch"):
        typed = st.text_input(label, key=key, placeholder=hint, autocomplete="off")
        component = st.components.v2.component("findspot_offers", js=SCRIPT, isolate_styles=False)
        component(key=f"{key} offers".replace("__", " "), data={"offered": [*offered]})
    return typed
