"""The report's own words, and its findings in their order."""

from typing import Any

import streamlit as st

import findspot
from findspot import Case, FindingRow, Outlined, add_to_report, outline
from findspot.dashboards import offering, picking, text
from findspot.presentation.wording import statement
from findspot.util.notices import held_back

KINDS = {
    "dossier": "Dossier",
    "connection": "Connection",
    "lead": "Lead",
    "audit": "Audit questions",
    "view": "Saved view",
    "totals": "Totals",
    "centrality": "Brokers",
    "text": "Your own text",
}
LEADS_OFFERED = 50
BOTH_KEPT = "Those words had been changed elsewhere. The box now has both versions."


def edit(case: Case, held: Outlined) -> None:
    _words(case, held, "title", "Title")
    _words(case, held, "question", "The question that it answers")
    _words(case, held, "limits", "Its limits: what you did not look at")
    for row in held["findings"]:
        with st.container(border=True, key=f"finding-{row['id']}"):
            _finding(case, held, row)
    with st.container(border=True), text.errors_here():
        _add(case)


def _words(case: Case, held: Outlined, part: str, label: str, finding: str | None = None) -> None:
    """Show a box whose words are saved when it is left."""

    def words_in(own: Any) -> str:
        rows = [row for row in own["findings"] if row["id"] == finding] if finding else [own]
        return "".join(row[part] for row in rows)

    # The key holds what is saved, so that another tab's change shows here.
    key = f"words {finding} {part} {hash(saved := words_in(held))}"

    def keep() -> None:
        typed, now = st.session_state[key], words_in(outline(case))
        if now not in (saved, typed.strip(), ""):
            typed = (" / " if part == "title" else "\n\n").join([now, typed])
            st.session_state["outcome"] = BOTH_KEPT
        with text.errors_here():
            outline(case, finding=finding, **{part: typed})

    options: dict[str, Any] = {"key": key, "on_change": keep}
    options |= {"label_visibility": "collapsed", "placeholder": label} if finding else {}
    with text.draft(key):
        if part == "title":
            st.text_input(label, saved, **options)
        else:
            st.text_area(label, saved, height="content", **options)


def _finding(case: Case, held: Outlined, row: FindingRow) -> None:
    id, place, last = row["id"], row["place"], len(held["findings"])
    text.html("finding", place, KINDS[row["kind"]], row["title"])
    _words(case, held, "text", "Your own words", id)
    with st.container(horizontal=True):
        for label, to in ("Move up", place - 1), ("Move down", place + 1):
            if 0 < to <= last and text.action(label, f"move {id} from {place} to {to}"):
                outline(case, finding=id, to=to)
                text.conclude(f"“{row['title']}” is now part {to}.")
        # A finding can be picked again, but the user's words would be lost.
        with st.popover("Remove") if row["text"] else st.container(width="content"):
            if text.action("Remove it and your words" if row["text"] else "Remove", f"remove {id}"):
                outline(case, remove=id)
                text.conclude(f"“{row['title']}” is out of the report.")


def _add(case: Case) -> None:
    label = st.selectbox("Add a part", KINDS.values(), key="add", bind="query-params")
    kind = next(kind for kind in KINDS if KINDS[kind] == label)
    if kind == "text":
        _add_text(case)
    elif kind == "view":
        _add_view(case)
    elif kind in ("totals", "centrality"):
        text.box(f"Ask your question under `findspot.{kind}`, and add the answer there.")
    elif kind == "lead":
        _add_lead(case)
    elif kind == "connection":
        start, end = picking.entity(case, "From", "start"), picking.entity(case, "To", "end")
        if start and end:
            offering.add_to_report(case, start, end)
    elif key := picking.entity(case, "Object" if kind == "audit" else "Entity", kind):
        offering.add_to_report(case, key, audit=kind == "audit")


def _add_text(case: Case) -> None:
    with text.form("own text", clear_on_submit=True, border=False):
        heading, words = st.text_input("Heading"), st.text_area("Text", key="own-text")
        if text.action("Add the text", "add a text", in_form=True):
            if not (words.strip() or heading.strip()):
                raise findspot.BadArgument("Type a heading or some text first.")
            added = add_to_report(case, heading=heading, text=words)
            text.conclude(f"Your text is now part {added['place']} of the report.")


def _add_view(case: Case) -> None:
    if names := [row["name"] for row in findspot.saved_views(case)]:
        offering.add_to_report(case, view=st.selectbox("View", names))
    else:
        text.quiet("No view is saved yet. The Graph page saves one.")


def _add_lead(case: Case) -> None:
    with held_back():
        leads = findspot.leads(case, top=LEADS_OFFERED)
    found = {(x["subject_key"], x["predicate"], x["object_key"]): f"{statement(x)}?" for x in leads}
    if chosen := st.selectbox(
        f"One of the best {len(found)}", found, format_func=found.__getitem__
    ):
        offering.add_to_report(case, chosen[0], chosen[2], lead=chosen[1])
