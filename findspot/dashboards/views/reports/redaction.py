"""Whom redaction hides, and what the user declares about that."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import streamlit as st

from findspot import Case, outline, redactions
from findspot.api.redaction import RedactedName, RedactedSource, Redactions
from findspot.dashboards import text
from findspot.presentation import redaction as wording
from findspot.util.notices import cuts_held_back, held_back
from findspot.util.words import count

WHICH = {"Hidden": True, "Shown": False, "All": None}
LOOKS = ("Anything", "Person", "Party", "Organisation", "Place", "Object")
FIRST_ROWS, ROWS_IN_SIGHT = 1000, 11
WIDTHS = {"Name": 200, "Written as": 190, "Why": 330, "Kind": 90, "Last year": 70, "Claims": 60}


def preview(case: Case, **asked: Any) -> Redactions:
    with cuts_held_back():
        return redactions(case, **asked)


def show(case: Case) -> None:
    answer = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = st.text_input(
            "Name or pseudonym", key="hidden_name", bind="query-params", width=260
        )
        which = st.selectbox("List", WHICH, key="list", bind="query-params", width=140)
        looks = st.selectbox("Looks like", LOOKS, key="looks", bind="query-params", width=170)
        picked = bool(outline(case)["findings"]) and st.toggle(
            "Only those in the report", key="picked", bind="query-params"
        )
    with text.paging("redactions", FIRST_ROWS, "rows") as top:
        kind = None if looks == LOOKS[0] else looks
        found = redactions(
            case, words, hidden=WHICH[which], looks_like=kind, picked=picked, top=top
        )
        with answer:
            text.strong(found["summary"])
            text.quiet(wording.CAUTION)
        _names(case, found["names"])
        _titles(case, wording.changed_titles(found))
    left, right = st.columns(2, gap="medium")
    with left, text.errors_here():
        _rules(case, found)
    with right, text.errors_here():
        _another(case)


def _names(case: Case, rows: list[RedactedName]) -> None:
    if not rows:
        text.line("No name fits these filters.")
    elif chosen := [rows[number] for number in _ticked([*map(wording.name_row, rows)], rows)]:
        for row in chosen if len(chosen) == 1 else ():
            text.quiet(f"{row['name']} is written as {row['written_as']}: {wording.why(row)}.")
        _offer(case, chosen, "name", ("show", "hide"))
    else:
        text.quiet(
            f"{count(len(rows), 'name')}. Tick those that you know to be dead or no person, or "
            "want hidden. A kind with a question mark is a guess, and shows no one by itself."
        )


def _titles(case: Case, rows: list[RedactedSource]) -> None:
    if not rows:
        return
    if chosen := [rows[number] for number in _ticked([*map(wording.title_row, rows)], rows, 5)]:
        _offer(case, chosen, "title", ("show",))
    else:
        text.quiet(
            f"{count(len(rows), 'title')}. Tick those that name no stranger. A title that you show "
            "still loses any hidden name."
        )


def _ticked(
    table: Sequence[Mapping[str, object]], rows: object, most: int = ROWS_IN_SIGHT
) -> list[int]:
    picked = st.dataframe(
        table,
        height=text.table_height(len(table), most),
        hide_index=True,
        column_config={name: st.column_config.Column(width=w) for name, w in WIDTHS.items()},
        placeholder="",
        on_select="rerun",
        selection_mode="multi-row",
        # A new list gets a new key, so that a selection never slides on to other rows.
        key=f"redactions {hash(repr(rows))}",
    )
    return picked["selection"]["rows"]


def _offer(
    case: Case, chosen: Sequence[RedactedName | RedactedSource], noun: str, options: Sequence[str]
) -> None:
    keys, own = [row["key"] for row in chosen], [row["key"] for row in chosen if row["declared"]]
    choices = {x: (f"{x.title()} {count(len(chosen), noun)}", keys) for x in options}
    choices |= {"forget": (f"Take back what I declared of {len(own):,}", own)} if own else {}
    with st.container(horizontal=True), text.errors_here():
        for option, (label, meant) in choices.items():
            if text.action(label, f"{option} {hash(repr(chosen))}"):
                _declare(case, **{option: meant})


def _rules(case: Case, found: Redactions) -> None:
    own = found["declared"]
    with st.form(f"rules {hash(repr([*own.values()][2:]))}"):
        types = _several("Types that are no persons", own["show_types"], found["hidden_types"])
        label = "Count as dead all whose links are dated, and end before the year"
        year = st.number_input(label, 1, date.today().year, own["dead_before"], placeholder="None")
        values = _several("Text values to keep", own["keep_values"], found["dropped_values"])
        rows = st.checkbox(
            "Hide row and page numbers, by which a reader who has a source can look names up",
            own["hide_rows"],
        )
        if text.action("Apply these rules", "apply the rules", in_form=True):
            gone = [x for x in own["show_types"] if x not in types]
            gone += [x for x in own["keep_values"] if x not in values]
            gone += [str(own["dead_before"])] if own["dead_before"] and not year else []
            rules = {"show_types": types, "keep_values": values, "dead_before": year}
            _declare(case, **rules, hide_rows=rows, forget=gone)


def _several(label: str, declared: list[str], offered: dict[str, int]) -> list[str]:
    def counted(name: str) -> str:
        return f"{name} ({offered[name]:,})" if name in offered else name

    options = [*dict.fromkeys([*declared, *offered])]
    return st.multiselect(label, options, declared, format_func=counted, placeholder="None")


def _another(case: Case) -> None:
    with text.form("hide another", clear_on_submit=True):
        name = st.text_input("Hide a name that is not in the list, such as a sitter in a title")
        if text.action("Hide it", "hide another name", in_form=True) and name.strip():
            _declare(case, hide=name)


def _declare(case: Case, **declared: Any) -> None:
    with held_back() as heard:
        found = preview(case, top=0, **declared)
    text.conclude(" ".join([f"Saved. {count(found['hidden'], 'name')} now hidden.", *heard]))
