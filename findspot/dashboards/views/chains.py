"""An object's chain of owners, on its dossier and in the audit, with forms to correct it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

import findspot
from findspot import Case, ChainLink, FindspotError, Provenance
from findspot.api.entities import existing
from findspot.api.holdings import CHOICES
from findspot.dashboards import clickable, text
from findspot.presentation import chains, dossiers, hints, wording
from findspot.presentation.chain_bar import bar
from findspot.util.notices import cut

LINKS_SHOWN = 90
OPEN_FORM = "correcting"
LABELS = {
    "to": "Holder",
    "place": "Place",
    "type": "Type",
    "acquired": "From",
    "until": "Until",
    "method": "How it came",
    "doubt": "Doubt",
}
CORRECT, AFTER, BEFORE = "Correct this holding", "Add a holder after it", "Add a holder before it"
REMOVE = "This is no holder"
CONTROLS = {"correct_holding": CORRECT, "add_holding": AFTER, "remove_holding": REMOVE} | LABELS


def show(case: Case, found: Provenance) -> None:
    if drawn := bar(found["chain"], found["periods"]):
        clickable.show(drawn, "bar")
    elif found["chain"]:
        text.quiet("No link has a date, so the chain cannot be drawn through time.")
    with text.paging(f"chain of {found['key']}", LINKS_SHOWN) as top:
        _links(case, found, cut(found["chain"], top, "links"))
    _corrections(case, found)
    if found["accounts"]:
        text.strong(dossiers.ACCOUNTS)
        text.html("accounts", found["accounts"])
    if found["statement"]:
        text.strong(dossiers.STATEMENT)
        st.code(found["statement"], language=None, wrap_lines=True)


def _links(case: Case, found: Provenance, links: Sequence[ChainLink]) -> None:
    linked = existing(case, [link["key"] for link in links if link["key"]])
    clauses, seen = {*found["clauses"]}, Counter[str]()
    for link in links:
        words, button = st.columns([9, 1.1], gap="small")
        words.html(text.fragment("chain_link", link, link["key"] in linked))
        clause = next((x["clause"] for x in link["citations"] if x["clause"] in clauses), None)
        if clause is None:
            continue
        # A form is its holding's own, so that a change in another tab cannot shift it to the next.
        seen[holding := repr((found["key"], clause, link["holder"]))] += 1
        slot = f"{holding} {seen[holding]}"
        is_open = st.session_state.get(OPEN_FORM) == slot
        toggle = partial(st.session_state.update, {OPEN_FORM: None if is_open else slot})
        button.button("Close" if is_open else "Correct", f"correct {slot}", on_click=toggle)
        if is_open:
            with st.container(border=True):
                _form(case, found["key"], link, clause, seen[holding], slot)


def _form(case: Case, key: str, link: ChainLink, clause: str, nth: int, slot: str) -> None:
    holder, which = link["holder"], nth if link["holder"] else None
    part = text.part_of([CORRECT, AFTER, BEFORE], f"part {slot}") if holder else CORRECT
    is_new = part != CORRECT
    as_read = {
        "to": holder,
        "place": link["place"],
        "type": link["type"],
        "method": link["method"],
        "acquired": link["acquired"],
        "until": link["until"],
        "doubt": link["certainty"],
    }
    shown = {name: "" if is_new else value or "" for name, value in as_read.items()}
    with text.form(f"{part} {slot}", border=False):
        typed = _fields(shown)
        changed = {name: value for name, value in typed.items() if value != shown[name]}
        note = st.text_input("Why, if you wish") or None
        actions: dict[str, Callable[[], findspot.CorrectionRow]]
        if is_new:
            name, before = changed.pop("to", ""), holder if part == BEFORE else None
            add = partial(findspot.add_holding, case, key, clause, name, before=before, note=note)
            actions = {"Add the holder": partial(add, **changed)}
        else:
            correct, remove = (
                partial(call, case, key, clause, holder=holder, occurrence=which, note=note)
                for call in (findspot.correct_holding, findspot.remove_holding)
            )
            actions = {
                "Record my reading": partial(correct, **changed),
                REMOVE: remove,
            }
        with st.container(horizontal=True):
            sent = [x for x in actions if text.action(x, f"{x} {part} {slot}", in_form=True)]
        for label in sent:
            try:
                done = actions[label]()
            except FindspotError as error:
                text.box(hints.reworded(str(error), _control, _control), "problem")
            else:
                st.session_state[OPEN_FORM] = None
                text.conclude(f"Recorded: {done['about']}")


def _fields(shown: dict[str, str]) -> dict[str, str]:
    """Ask for a holding's fields, and return them by the names that the calls give them."""
    typed, cells = {}, [*st.columns([3, 2, 2]), *st.columns(4)]
    for (name, label), cell in zip(LABELS.items(), cells, strict=True):
        if name in CHOICES:
            offered = [*dict.fromkeys([shown[name], "", *CHOICES[name]])]
            typed[name] = cell.selectbox(label, offered, format_func=lambda x: x or "none given")
        else:
            typed[name] = cell.text_input(label, shown[name]).strip()
    return typed


def _control(name: str, _: object = None) -> str:
    """Return the part of the form that stands for a call or an option in a message."""
    return f"“{CONTROLS.get(name, name)}”"


def _corrections(case: Case, found: Provenance) -> None:
    if found["corrections"]:
        text.strong("Corrections")
    for row in found["corrections"]:
        words, button = st.columns([9, 1.1], gap="small")
        notes = chains.signed(row), not row["applies"] and "Its clause has left the statement."
        words.html(text.fragment("entries", [(row["about"], notes)]))
        with button:
            is_undone = text.action("Undo", f"undo correction {row['number']}")
        if is_undone:
            with text.errors_here():
                text.conclude(wording.undone(findspot.undo(case, row["number"])))
