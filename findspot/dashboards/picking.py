"""Choosing an entity by part of its name."""

from collections import Counter

import streamlit as st

from findspot import Case, find
from findspot.api import entities
from findspot.dashboards import text
from findspot.util.notices import cuts_held_back

OFFERED = 30


def entity(case: Case, label: str, parameter: str, hint: str = "Part of a name") -> str | None:
    """Ask for an entity and return its key, which the page's address keeps under `parameter`."""
    given, slot = st.query_params.get(parameter), f"pick {label} {parameter}"
    known = entities.entity(case, given) if given else None
    if slot not in st.session_state:
        st.session_state[slot] = known["name"] if known else ""
        if given and not known:
            text.box("The case no longer has the entity in that address. Search for it.")
    typed = st.text_input(label, key=slot, placeholder=hint)
    with cuts_held_back() as cuts:
        found = {row["key"]: row for row in find(case, typed, top=OFFERED)} if typed else {}
    chosen = known["key"] if known and typed == known["name"] else next(iter(found), None)
    if len(found) > 1 and chosen in found:
        bearers = Counter(row["name"] for row in found.values())
        chosen = st.selectbox(
            f"Which {label.lower()}",
            found,
            [*found].index(chosen),
            lambda key: _described(found[key], bearers[found[key]["name"]] > 1),
            label_visibility="collapsed",
        )
        for cut in cuts:
            text.quiet(f"{cut.summary} Type more of the name.")
    elif typed.strip() and not chosen:
        text.html("search_for", typed)
    if chosen:
        st.query_params[parameter] = chosen
    else:
        st.query_params.pop(parameter, None)
    return chosen


def _described(row: entities.EntityRow, has_namesake: bool) -> str:
    mark = row["number"] or (has_namesake and row["key"])
    details = [*row["types"][:1], *([mark] if mark else [])]
    return f"{row['name']} ({', '.join(details)})" if details else row["name"]
