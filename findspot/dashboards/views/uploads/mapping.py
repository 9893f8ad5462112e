"""A form that says what a table's columns mean."""

from collections.abc import Collection
from typing import Any, Literal

import streamlit as st

from findspot.api import uploads as api
from findspot.api.uploads import Form, Link, MappableTable, Party, Plan
from findspot.dashboards import text

SAMPLE_ROWS, MAX_LINKS = 3, 12
MARKS = {".": "Point: 1,400.50", ",": "Comma: 1.400,50"}


def ask_mapping(form: Form) -> str:
    """Ask for one file's mapping, by a form for each of its tables or as text, and return it."""
    slot, name = str(form.path), form.path.name
    with st.container(border=True):
        above = st.container()
        as_text = st.toggle("Edit the mapping as text", form.is_text, key=f"{slot} as text")
        with above:
            if form.is_text and as_text:
                text.strong(f"The mapping that “{name}” was last loaded with")
                return st.text_area("Mapping", form.earlier or "", 400, key=f"{slot} text")
            plans = [
                (table, _plan(name, table, first, form, f"{slot} {table.sheet} {hash(first)}"))
                for table, first in form.plans
            ]
        is_as_before = not form.is_text and plans == form.plans
        written = (is_as_before and form.earlier) or api.mapping_of(plans, is_alone=form.is_alone)
        if not as_text:
            return written
        # Its key follows the form, so that a change there shows here.
        return st.text_area("Mapping", written, 400, key=f"{slot} {hash(written)}")


def _plan(name: str, table: MappableTable, first: Plan, form: Form, slot: str) -> Plan:
    headings = [*table.columns]
    sheet = "" if form.is_alone else f", sheet “{table.sheet}”,"
    text.strong(f"What do the columns of “{name}”{sheet} mean?")
    sample = (cells for _, cells in table.table.rows[:SAMPLE_ROWS])
    text.html("sample", [table.table.headings, *sample])
    known = {party.column: party for party in first.parties}
    named = st.multiselect(
        "Columns that name people, bodies, places or objects",
        [*dict.fromkeys([*headings, *known])],
        [*known],
        key=f"{slot} parties",
        placeholder="None: this table is not mapped",
        accept_new_options=True,
        help="For one who is in every row, such as the ledger's firm, type a name and press Enter.",
    )
    if not named:
        return Plan()
    is_kept = form.earlier and not form.is_text
    start = "is as it was when the file was last loaded" if is_kept else "starts as a guess"
    text.quiet(f"This {start}. A column that is chosen nowhere is left out.")
    # A table that was not mapped at first still keeps its other columns.
    spare = () if known else tuple(headings)
    parties = tuple(
        _party(
            known.get(column, Party(column, described_by=spare * (n == 0))),
            [heading for heading in headings if heading not in named],
            headings,
            f"{slot} {column}",
            is_first=n == 0,
        )
        for n, column in enumerate(named)
    )
    links = _links(first, named, headings, slot) if named[1:] else ()
    values: list[str] = []
    if any(link.is_event for link in links):
        values = st.multiselect(
            "Columns that describe what happened, such as a sale's price",
            headings,
            first.values,
            key=f"{slot} values",
        )
    # A column that is given to the event is no longer a party's.
    parties = tuple(
        p._replace(described_by=tuple(c for c in p.described_by if c not in values))
        for p in parties
    )
    for remark in api.doubts(table):
        text.box(remark)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        citation = _select("The work that a row cites", headings, first.citation, slot, "None")
        decimal = _select("Decimal mark", MARKS, first.decimal, slot, "As the file shows")
        years_only = any(link.date for link in links) and st.checkbox(
            "Keep only the years of dates", first.years_only, key=f"{slot} years"
        )
    return Plan(parties, links, tuple(values), citation, years_only, decimal)


def _party(party: Party, free: list[str], headings: list[str], slot: str, is_first: bool) -> Party:
    name, kind, apart = st.columns(3, vertical_alignment="bottom")
    shown = _visibility(is_first)
    name.html(text.fragment("line", party.column, "cell"))
    options = [api.EACH_ROW, *(heading for heading in headings if heading != party.column)]
    type = kind.text_input(
        "Type", party.type, key=f"{slot} type", placeholder="Such as Person", label_visibility=shown
    )
    with apart:
        key = _select("Told apart by", options, party.told_apart_by, slot, "Name", is_first)
    described_by = st.columns([1, 2.07])[1].multiselect(
        "Described by",
        free,
        [column for column in party.described_by if column in free],
        key=f"{slot} described",
        placeholder="Described by no other column",
        label_visibility=shown,
    )
    namespace = party.namespace if key == party.told_apart_by else ""
    return Party(party.column, type, key, tuple(described_by), namespace)


def _links(first: Plan, named: list[str], headings: list[str], slot: str) -> tuple[Link, ...]:
    usable = [link for link in first.links if {link.subject, link.object} <= {*named}]
    is_as_first = named == [party.column for party in first.parties]
    size = st.number_input(
        "Links in each row",
        0,
        max(MAX_LINKS, len(usable)),
        len(usable) if is_as_first else len(usable) or 1,
        key=f"{slot} links {len(usable)}",
        width=150,
    )
    usable += [Link(named[0], "linked to", named[1])] * size
    links = (
        # A link's answers stay with it when another link goes.
        _link(link, named, headings, f"{slot} {link} {usable[:n].count(link)}", n == 0)
        for n, link in enumerate(usable[:size])
    )
    return tuple(link for link in links if link.predicate.strip())


def _link(link: Link, named: list[str], headings: list[str], slot: str, is_first: bool) -> Link:
    who, did, whom, when = st.columns(4)
    with who:
        subject = _select("Who", named, link.subject, slot, None, is_first)
    shown = _visibility(is_first)
    predicate = did.text_input("Did", link.predicate, key=f"{slot} did", label_visibility=shown)
    with whom:
        target = _select("To whom or what", named, link.object, slot, None, is_first)
    with when:
        date = _select("When", headings, link.date, slot, "Undated", is_first)
    return Link(subject, predicate, target, date)


def _select(
    label: str,
    choices: Collection[str],
    first: str | None,
    slot: str,
    placeholder: str | None,
    is_labelled: bool = True,
) -> Any:
    return st.selectbox(
        label,
        choices,
        [*choices].index(first) if first and first in choices else None,
        choices.__getitem__ if isinstance(choices, dict) else str,
        key=f"{slot} {label}",
        placeholder=placeholder,
        label_visibility=_visibility(is_labelled),
    )


def _visibility(is_shown: bool) -> Literal["visible", "collapsed"]:
    return "visible" if is_shown else "collapsed"
