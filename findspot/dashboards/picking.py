"""Choosing an entity by part of its name."""

from collections import Counter
from collections.abc import Mapping

import streamlit as st

from findspot import Case, find
from findspot.api import entities
from findspot.api.overview import first_neighbours
from findspot.dashboards import text
from findspot.util.notices import cuts_held_back
from findspot.util.words import shortened

OFFERED = 30


def entity(case: Case, label: str, parameter: str, hint: str = "Part of a name") -> str | None:
    """Ask for an entity and return its key, which the page's address keeps under `parameter`."""
    given, slot = st.query_params.get(parameter), _slot(label, parameter)
    known = entities.entity(case, given) if given else None
    last = f"{slot} as last seen"
    if slot not in st.session_state or text.went_back():
        st.session_state[slot] = st.session_state[last] = known["name"] if known else ""
        if given and not known:
            text.box("The case no longer has the entity in that address. Search for it.")
    typed = st.text_input(label, key=slot, placeholder=hint)
    with cuts_held_back() as cuts:
        found = {row["key"]: row for row in find(case, typed, top=OFFERED)} if typed else {}
    if known and typed == known["name"]:
        found.setdefault(known["key"], known)
    # New words start from their own best match, and not from the last choice.
    is_same = typed == st.session_state.get(last)
    chosen = (
        known["key"] if known and is_same and known["key"] in found else next(iter(found), None)
    )
    if chosen and len(found) > 1:
        chosen = st.selectbox(
            f"Which {label.lower()}",
            found,
            [*found].index(chosen),
            _described(case, found).__getitem__,
            label_visibility="collapsed",
            key=(which := f"{slot} {typed} {chosen}"),
            on_change=lambda: st.query_params.update({parameter: st.session_state[which]}),
        )
        for cut in cuts:
            text.quiet(f"{cut.summary} Type more of the name.")
    elif typed.strip() and not chosen:
        text.html("search_for", typed)
    if not chosen:
        st.query_params.pop(parameter, None)
    elif chosen != given:
        st.query_params[parameter] = chosen
    st.session_state[last] = typed
    return chosen


def is_unknown(label: str, parameter: str) -> bool:
    """Return whether the box that `entity` has just shown holds words that name no one."""
    return (
        bool(st.session_state[_slot(label, parameter)].strip()) and parameter not in st.query_params
    )


def _slot(label: str, parameter: str) -> str:
    return f"pick {label} {parameter}"


def _described(case: Case, found: Mapping[str, entities.EntityRow]) -> dict[str, str]:
    """Return a different line for each entity. Namesakes with no number go by their neighbours."""
    bearers = Counter(row["name"] for row in found.values())
    alike = [key for key, row in found.items() if bearers[row["name"]] > 1 and not row["number"]]
    neighbours = first_neighbours(case, alike)
    shared = Counter((found[key]["name"], name) for key in neighbours for name in neighbours[key])
    lines, seen = {}, Counter[str]()
    for key, row in found.items():
        telling = sorted(neighbours.get(key, ()), key=lambda name: shared[row["name"], name])[:2]
        linked = "linked to " + "; ".join(shortened(name, 24) for name in telling)
        marks = [*row["types"][:1], row["number"], linked if telling else None]
        details = ", ".join(filter(None, marks))
        line = f"{row['name']} ({details})" if details else row["name"]
        seen[line] += 1
        lines[key] = line + f" #{seen[line]}" * (seen[line] > 1)
    return lines
