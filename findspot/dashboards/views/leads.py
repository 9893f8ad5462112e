"""The ranked leads, the evidence for one of them, and a verdict on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from textwrap import shorten

import streamlit as st

import findspot
from findspot import Case
from findspot.api.entities import shown_key
from findspot.api.lead_rows import LeadRow
from findspot.api.leads import Choices, choices
from findspot.api.overview import facts_between, trained_models
from findspot.dashboards import clickable, offering, picking, text
from findspot.presentation import leads as words
from findspot.presentation import wording
from findspot.presentation.reports import leads_report
from findspot.util.words import count, in_words

FIRST_LEADS, QUOTED = 20, 80
ELSEWHERE = "Another source, named below"
CHOSEN = "lead"
UNDO = "`findspot.history` can undo that."
DOWNLOADED = ("subject", "predicate", "object", "model", "score", "hit_rate", "group")


def show(case: Case) -> None:
    offered = choices(case)
    groups = {
        own.title: x for x, own in words.LISTS.items() if x != "stated" or offered["has_documents"]
    }
    group = groups[text.part_in_address([*groups])]
    heading = st.container()
    with text.paging("leads", FIRST_LEADS, "top") as top:
        found, is_pair = _ask(case, top, group, offered)
        # With both ends named, the leads may be of any list.
        caution = words.caution(found) if found else words.LISTS[group].caution
        with heading:
            text.line(f"{caution} Select one to see why it is suggested.")
        if found:
            _leads(case, found, is_pair=is_pair)


def _leads(case: Case, found: list[LeadRow], *, is_pair: bool) -> None:
    by_id = {f"{x['subject_key']} {x['predicate']} {x['object_key']}": x for x in found}
    id = [*by_id][text.chosen([*by_id], CHOSEN)]
    lead = by_id[id]
    listing, detail = st.columns([3, 2], gap="medium")
    with listing:
        markup = text.fragment("lead_list", by_id, id, is_pair)
        clickable.show(markup, "lead list", lambda own: st.query_params.update({CHOSEN: own}))
        text.quiet(words.HIT_RATE)
        with st.container(horizontal=True):
            text.download(found, "predicted-leads.csv", _download_row)
            text.report(partial(leads_report, case, found), "leads.html")
            ends = lead["subject_key"], lead["object_key"]
            offering.add_to_report(case, *ends, lead=lead["predicate"])
    with detail:
        text.box(words.question(lead), "guess")
        for remark in words.remarks(lead):
            text.box(remark)
        _verdict(case, lead)
        if st.toggle("Who would matter more if it were true?", key=f"shift of {id}"):
            _shift(case, lead)
        _evidence(lead)
        if alike := lead["evidence"]["pictures"]:
            text.strong(words.LOOKALIKES)
            text.pictures(case, alike)


def _download_row(lead: LeadRow) -> dict[str, object]:
    return {"status": "PREDICTED"} | {name: lead.get(name) for name in DOWNLOADED}


def _ask(case: Case, top: int, group: str, offered: Choices) -> tuple[list[LeadRow], bool]:
    """Return the leads that the filters ask for, and whether those name both ends."""
    columns = st.columns([3, 3, 3, 2.4, 1.6, 2])
    with columns[0]:
        subject = picking.entity(case, "Subject", "subject", "Any")
    any_of = partial(st.multiselect, placeholder="Any", bind="query-params")
    with columns[1]:
        predicates = any_of("Link", offered["predicates"], format_func=in_words, key="link")
    with columns[2]:
        target = picking.entity(case, "Object", "object", "Any")
    with columns[3]:
        kinds = any_of("Kind", offered["kinds"], key="kind")
    at = columns[4].text_input("Date", placeholder="Any", key="date", bind="query-params")
    models = trained_models(case)["models"]
    model = columns[5].selectbox("Model", models, key="model", bind="query-params")
    if picking.is_unknown("Subject", "subject") or picking.is_unknown("Object", "object"):
        return [], False
    is_pair = bool(subject and target)
    found = findspot.find_leads(
        case,
        top=top,
        model=model,
        subject=subject,
        predicate=predicates,
        object=target,
        kind=kinds,
        group=None if is_pair else group,
        include_linked=is_pair,
        at=at,
    )
    if subject and target:
        _recorded(case, subject, target)
    if not found:
        text.box("No leads match. Try fewer filters.")
    return found, is_pair


def _recorded(case: Case, one: str, other: str) -> None:
    """Show what the sources already say of a pair, which is why it is no lead."""
    if facts := facts_between(case, one, other):
        text.strong("Already on record")
        text.html("facts", facts)


def _shift(case: Case, lead: LeadRow) -> None:
    from findspot.api.shifts import shift_if_true

    with st.spinner("Counting shortest paths"):
        moved = shift_if_true(case, lead["subject_key"], lead["object_key"])
    change = "{entity}: {before:.4f} to {after:.4f}, rank {rank_before} to {rank_after}"
    lines = [change.format_map(row) for row in moved]
    heading = "Share of shortest paths that pass through them, now and if it were true"
    text.html("entries", [(heading, lines or ["No one's would change by much."])])


def _evidence(lead: LeadRow) -> None:
    evidence = lead["evidence"]
    text.line(words.why(lead))
    # What the sentence speaks of comes straight after it.
    for part in (_passages, _paths) if lead["group"] == "stated" else (_paths, _passages):
        part(lead)
    with st.expander("How the models came to it"):
        for rule in evidence["rules"]:
            text.quiet(words.rule(rule))
        if evidence["related"]:
            text.quiet("These facts about one end fit such a pattern. They do not connect the two.")
            text.html("facts", evidence["related"])
        text.quiet(f"The experts' shares of the score: {words.expert_shares(lead)}")


def _passages(lead: LeadRow) -> None:
    if lead["passages"]:
        text.strong("Passages that name both")
        text.html("lead_passages", lead["passages"])


def _paths(lead: LeadRow) -> None:
    if paths := lead["evidence"]["paths"]:
        text.html("lead_path", lead)
        title = f"Recorded facts that connect them, in {count(len(paths), 'path')}"
        with st.expander(title, expanded=not lead["passages"]):
            for path in paths:
                text.html("facts", path)


def _verdict(case: Case, lead: LeadRow) -> None:
    ends = lead["subject_key"], lead["object_key"]
    triple = ends[0], lead["predicate"], ends[1]
    buttons, said = st.container(horizontal=True), wording.statement(lead)

    @contextmanager
    def form(label: str) -> Iterator[None]:
        """Each is the lead's own, so that none stays open for the next lead, or the next note."""
        key = f"{label} {triple} {len(lead['notes']) * (label == 'Note')}"
        popover = buttons.popover(label, key=key)
        with popover, text.form(f"form {key}", border=False), text.errors_here():
            yield

    def typed() -> tuple[str, str, str]:
        return shown_key(case, ends[0]), lead["predicate"], shown_key(case, ends[1])

    with form("Confirm"):
        place = _passage(lead) if lead["passages"] else None
        hint = "Only if it is none of the passages" if lead["passages"] else None
        source = st.text_input("The source that proves it", placeholder=hint)
        date = st.text_input("When it happened, if known")
        quote = st.text_input("The source's words")
        if text.action("Record as a fact", f"recording {triple}", in_form=True):
            findspot.confirm(
                case,
                *typed(),
                source=source,
                place=place or None,
                date=date or None,
                quote=quote or None,
            )
            text.conclude(f"Confirmed: {said}. {UNDO}")
    with form("Reject"):
        note = st.text_input("Why, if you wish")
        if text.action("Never suggest this again", f"ruling out {triple}", in_form=True):
            findspot.reject(case, *typed(), note=note or None)
            text.conclude(f"Rejected: {said}. {UNDO}")
    with form("Note"):
        remark = st.text_input("A remark to keep")
        if text.action("Keep the note", f"keeping {triple}", in_form=True):
            findspot.note(case, *typed(), text=remark)
            text.conclude(f"Noted: {said}? {UNDO}")


def _passage(lead: LeadRow) -> str | None:
    """Return the place of the passage that the user picks. The form hides them, so it quotes."""
    quotes = {own["place"]: f"{n}. {own['quote']}" for n, own in enumerate(lead["passages"], 1)}
    first = 1 if lead["group"] == "stated" else 0
    return st.selectbox(
        "The passage that proves it",
        ["", *quotes],
        first,
        lambda place: shorten(quotes.get(place, ELSEWHERE), QUOTED, placeholder="…"),
    )
