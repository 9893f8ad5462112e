"""Read-only Cypher, with the case's schema and the kept queries at hand."""

from dataclasses import replace
from functools import partial

import streamlit as st

from findspot import Case, FindspotError, delete_query, queries, save_query
from findspot.api import queries as api
from findspot.api.neighbourhoods import Explorer, Filters, with_details
from findspot.api.queries import ROW_LIMIT, TIME_LIMIT, NamedQuery, NameTaken
from findspot.dashboards import graph, picking, text
from findspot.dashboards.graph.details import evidence
from findspot.util.notices import notices_to
from findspot.util.words import count

EXAMPLE = """MATCH (a:Entity)-[r:!PREDICTED&!UNREVIEWED]->(b:Entity)
RETURN a.name AS subject, r.predicate AS predicate, b.name AS object,
       r.stance AS stance, r.claims AS claims
ORDER BY claims DESC LIMIT 25"""
PROPERTIES = [
    "Entity: name, aliases, type, placeholder, and its attributes",
    "A fact: predicate, stance, claims, denials, earliest, latest, id",
    "Claim: fact, when, quote, locator, and -[:FROM]-> its Source",
    "PREDICTED and UNREVIEWED edges are no facts.",
]
MAX_LISTED, SCHEMA_HEIGHT = 25, 300
# A longer query would make an address that the server refuses.
LONGEST_IN_ADDRESS = 4000
# Slots in the session.
CHOSEN, EDITOR, NAME, REFUSAL = "chosen query", "query text", "query name", "query refusal"


def show(case: Case) -> None:
    editor, schema = st.columns([3, 1], gap="medium")
    with schema, st.container(height=SCHEMA_HEIGHT, border=False):
        _schema(case)
    with editor:
        kept = {query["name"]: query for query in queries(case)}
        cypher = _editor(kept)
        given = _parameters(case, cypher)
        with st.container(horizontal=True):
            st.button("Run", type="primary")
            _keeping(case, kept.get(st.session_state[CHOSEN]))
    if not all(given.values()):
        text.quiet("Fill in the boxes.")
        return
    try:
        rows = f"rows of {hash((cypher, *given.values()))}"
        with notices_to(text.box), text.paging(rows, ROW_LIMIT) as limit:
            _results(case, cypher, given, limit)
    except FindspotError as error:
        text.box(str(error), "problem fs-code")


def _schema(case: Case) -> None:
    found = api.schema(case)
    for title, counts in ("Labels", found["labels"]), ("Edges", found["types"]):
        lines = [f"{name} ({number:,})" for name, number in counts.items()]
        text.html("entries", [(title, lines)], most=MAX_LISTED)
    text.html("entries", [("Properties", PROPERTIES)])


def _editor(kept: dict[str, NamedQuery]) -> str:
    def open_chosen() -> None:
        if name := st.session_state[CHOSEN]:
            st.session_state[EDITOR] = kept[name]["cypher"]

    # A reload starts a new session, which takes the query from the address.
    name = st.query_params.get("query")
    st.session_state.setdefault(CHOSEN, name if name in kept else None)
    first = kept[name]["cypher"] if name in kept else EXAMPLE
    st.session_state.setdefault(EDITOR, st.query_params.get("cypher", first))
    name = st.selectbox(
        "Ready and saved queries",
        kept,
        None,
        lambda own: f"Saved: {own}" if kept[own]["saved"] else kept[own]["title"],
        key=CHOSEN,
        on_change=open_chosen,
        placeholder="Choose one, or write your own below",
        persist_state="session",
    )
    cypher = st.text_area("Cypher", key=EDITOR, height="content", persist_state="session")
    is_own = cypher != (kept[name]["cypher"] if name else EXAMPLE)
    if len(cypher) > LONGEST_IN_ADDRESS and is_own:
        text.quiet("This query is too long to outlast a reload. Save it to keep it.")
    own = cypher if is_own and len(cypher) <= LONGEST_IN_ADDRESS else None
    for parameter, value in ("query", name), ("cypher", own):
        if not value:
            st.query_params.pop(parameter, None)
        elif st.query_params.get(parameter) != value:
            st.query_params[parameter] = value
    return cypher


def _parameters(case: Case, cypher: str) -> dict[str, str]:
    given, row = {}, st.container(horizontal=True)
    for name in api.parameters_in(cypher):
        label = name.replace("_", " ").capitalize()
        with row.container():
            if name in api.entities_in(cypher):
                given[name] = picking.entity(case, label, f"key_{name}") or ""
            else:
                given[name] = st.text_input(label, key=f"value_{name}", bind="query-params")
    return given


def _keeping(case: Case, chosen: NamedQuery | None) -> None:
    with st.popover("Save"), st.form("save", border=False):
        st.text_input("Its name", key=NAME)
        refusal = st.session_state.pop(REFUSAL, None)
        st.form_submit_button("Save the query", on_click=_save, args=(case, None))
        if refusal:
            text.box(str(refusal), "problem")
        if isinstance(refusal, NameTaken):
            st.form_submit_button("Replace it", on_click=_save, args=(case, st.session_state[NAME]))
    if chosen and chosen["saved"]:
        with st.popover("Delete"):
            text.line(f"“{chosen['name']}” goes from the list. The editor keeps its text.")
            st.button("Delete the query", on_click=_delete, args=(case, chosen["name"]))


def _delete(case: Case, name: str) -> None:
    try:
        delete_query(case, name)
        outcome = f"Deleted “{name}”."
    except FindspotError as error:
        outcome = str(error)
    st.session_state.update({CHOSEN: None, "outcome": outcome})


def _save(case: Case, replacing: str | None) -> None:
    """Save the editor's query. Leave to replace holds only for the name that it was given for."""
    name = st.session_state[NAME]
    try:
        save_query(case, name, st.session_state[EDITOR], replace=name == replacing)
    except FindspotError as refusal:
        st.session_state[REFUSAL] = refusal
        return
    if saved := api.kept_as(case, name):
        st.session_state.update({CHOSEN: saved["name"], "outcome": f"Saved as “{saved['name']}”."})


def _results(case: Case, cypher: str, given: dict[str, str], limit: int) -> None:
    answer = api.answer_to(case, cypher, api.from_text(cypher, given), limit=limit)
    rows, drawn = api.as_table(answer.rows), len(answer.diagram.edges)
    text.quiet(count(len(rows), "row"))
    if drawn and text.part_in_address(["Graph", "Table"]) == "Graph":
        diagram = with_details(case, answer.diagram)
        if drawn < answer.edges:
            words = f"Only {drawn} of its {answer.edges:,} edges are drawn."
            text.box(f"{words} The table has them all.")
            diagram = replace(diagram, limits=(f"This is a query's result. {words}",))
        explorer = Explorer(case, Filters(predicted=True, unreviewed=True))
        graph.inspect(case, diagram, "result", partial(evidence, explorer))
    elif rows:
        st.dataframe(rows, hide_index=True)
        text.download(rows, "query.csv")
    text.quiet(f"Queries only read, for up to {TIME_LIMIT:g} seconds.")
