"""Choosing an entity by part of its name."""

from collections import Counter

import streamlit as st

from findspot.api.entities import Found, find
from findspot.case.case import Case
from findspot.dashboards import text
from findspot.util.notices import cuts_held_back

OFFERED = 30


def entity(
    case: Case, label: str, parameter: str, placeholder: str = "Part of a name"
) -> str | None:
    """The chosen key is kept in the page's address, under `parameter`."""
    record, given = case.record(), st.query_params.get(parameter)
    known = record.entities.get(record.rules.merges.head(given or ""))
    slot = f"pick {label} {parameter}"
    if slot not in st.session_state:
        st.session_state[slot] = known.name if known else ""
        if given and not known:
            text.box("The case no longer has the entity in that address. Search for it.", "notice")
    typed = st.text_input(label, key=slot, placeholder=placeholder)
    with cuts_held_back() as cuts:
        found = {row["key"]: row for row in find(case, typed, top=OFFERED)}
    if known and typed == known.name and known.key not in found:
        return known.key
    chosen = next(iter(found), None)
    if len(found) > 1:
        keys, bearers = [*found], Counter(row["name"] for row in found.values())
        chosen = st.selectbox(
            f"Which {label.lower()}",
            keys,
            keys.index(known.key) if known and known.key in found and typed == known.name else 0,
            lambda key: _described(found[key], bearers[found[key]["name"]] > 1),
            label_visibility="collapsed",
        )
        for cut in cuts:
            text.line(f"{cut.summary} Type more of the name.", "quiet")
    elif typed.strip() and not found:
        text.line("No name or alias has those words. Try fewer letters.", "quiet")
    if chosen:
        st.query_params[parameter] = chosen
    else:
        st.query_params.pop(parameter, None)
    return chosen


def _described(row: Found, has_namesake: bool) -> str:
    details = [*row["types"][:1], *([row["key"]] if has_namesake else [])]
    return f"{row['name']} ({', '.join(details)})" if details else row["name"]
