"""A form that says what a table's columns mean."""

from html import escape

import streamlit as st

from findspot.dashboards import text
from findspot.errors import FindspotError
from findspot.loaders.mapping.plan import EACH_ROW, Link, MappableTable, Party, Plan
from findspot.workflows.uploads import Upload, mapping_of

SAMPLE_ROWS, MOST_LINKS = 3, 12


def ask_mapping(upload: Upload) -> str:
    if not upload.tables:
        raise FindspotError("These files hold no table that a mapping could describe.")
    plans = [
        (name, table, _plan(name, table, f"{upload.folder.name} {name}"))
        for name, table in upload.tables.items()
    ]
    written = mapping_of(plans)
    if st.toggle("Edit the mapping as text"):
        return st.text_area("Mapping", written, height=400)
    return written


def _plan(name: str, table: MappableTable, slot: str) -> Plan:
    first, headings = table.first_plan, [*table.columns]
    text.line(f"What do the columns of “{name}” mean?", "strong")
    sample = [
        dict(zip(table.table.headings, cells, strict=True))
        for _, cells in table.table.rows[:SAMPLE_ROWS]
    ]
    st.dataframe(sample, hide_index=True)
    guessed = {party.column: party for party in first.parties}
    named = st.multiselect(
        "Columns that name people, bodies, places or objects",
        headings,
        [*guessed],
        key=f"{slot} parties",
        accept_new_options=True,
        help="Type a name for one who is in every row, such as the firm whose ledger it is.",
    )
    text.line("This starts as a guess. Other columns describe the first of these.", "quiet")
    parties = [
        _party(guessed.get(column, Party(column)), headings, f"{slot} {column}", n == 0)
        for n, column in enumerate(named)
    ]
    if len(named) < 2:
        return Plan(parties, [])
    row = st.container(horizontal=True, vertical_alignment="bottom")
    usable = [link for link in first.links if {link.subject, link.object} <= {*named}]
    size = row.number_input(
        "Links in each row",
        0,
        MOST_LINKS,
        min(MOST_LINKS, len(usable) or 1),
        key=f"{slot} links",
        width=150,
    )
    years_only = row.checkbox("Keep only the years of dates", key=f"{slot} years")
    usable += [Link(named[0], "linked to", named[1])] * size
    links = [
        _link(link, named, headings, f"{slot} {n}", n == 0) for n, link in enumerate(usable[:size])
    ]
    return Plan(parties, [link for link in links if link.predicate.strip()], years_only)


def _party(party: Party, headings: list[str], slot: str, is_first: bool) -> Party:
    name, kind, apart = st.columns(3, vertical_alignment="bottom")
    shown = text.label_visibility(is_first)
    name.html(f'<div class="fs-cell">{escape(party.column)}</div>')
    options = [EACH_ROW, *(heading for heading in headings if heading != party.column)]
    return Party(
        party.column,
        kind.text_input(
            "Type", key=f"{slot} type", placeholder="Such as Person", label_visibility=shown
        ),
        apart.selectbox(
            "Told apart by",
            options,
            options.index(party.told_apart_by) if party.told_apart_by else None,
            key=f"{slot} apart",
            placeholder="Name",
            label_visibility=shown,
        ),
    )


def _link(link: Link, named: list[str], headings: list[str], slot: str, is_first: bool) -> Link:
    cells, shown = st.columns(4), text.label_visibility(is_first)
    date = headings.index(link.date) if link.date else None
    return Link(
        cells[0].selectbox(
            "Who", named, named.index(link.subject), key=f"{slot} who", label_visibility=shown
        ),
        cells[1].text_input("Did", link.predicate, key=f"{slot} did", label_visibility=shown),
        cells[2].selectbox(
            "To whom or what",
            named,
            named.index(link.object),
            key=f"{slot} whom",
            label_visibility=shown,
        ),
        cells[3].selectbox(
            "When",
            headings,
            date,
            key=f"{slot} when",
            placeholder="Undated",
            label_visibility=shown,
        ),
    )
