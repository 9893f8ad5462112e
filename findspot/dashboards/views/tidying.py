"""Putting one entity in order by hand, and adding a claim of one's own."""

import re
from collections.abc import Callable

import streamlit as st

import findspot
from findspot import Case, EntityRow, Stance
from findspot.api.entities import entity
from findspot.api.judgements import RELATIONS
from findspot.api.texts import predicates_used
from findspot.api.tidying import types_used
from findspot.dashboards import picking, suggesting, text
from findspot.presentation import passages, wording
from findspot.util.notices import held_back
from findspot.util.words import count, numbered

NAME, MERGE, BRANCH, CLAIM = "Name and type", "Merge spellings", "Branch or part", "Add a claim"
OFFERED, ADDED = 20, "claims added"


def show(case: Case) -> None:
    part = text.part_in_address([NAME, MERGE, BRANCH, CLAIM])
    left, right = st.columns([3, 2], gap="large")
    with left:
        if part == CLAIM:
            own = entity(case, key) if (key := st.query_params.get("key")) else None
            _claim(case, own)
        else:
            key = picking.entity(case, "Entity", "key")
            if own := entity(case, key) if key else None:
                {NAME: _name_and_type, MERGE: _merge, BRANCH: _branch}[part](case, own)
    with right:
        if own:
            text.html("summary", findspot.show(case, own["key"]))
        text.box("This changes no source, and you can undo it in `findspot.decisions`.", "quiet")


def _do(change: Callable[[], str]) -> None:
    """Make a change and say what it was, or else show the cause beside its button."""
    with text.errors_here():
        with held_back() as heard:
            done = change()
        text.conclude(" ".join([done, *heard]))


def _name_and_type(case: Case, own: EntityRow) -> None:
    key = own["key"]
    # A form is that of one entity as it now is, so a second click finds none.
    with text.form(slot := f"name {key} {own['name']}", border=False):
        name = suggesting.text_input("New name", own["aliases"], f"{slot} typed", own["name"])
        if text.action("Rename", slot + " sent", in_form=True):
            _do(lambda: wording.tidied([findspot.rename(case, key, name)]))
    with text.form(slot := f"type {key} {own['types']}", border=False):
        now = ", ".join(own["types"]) or "It has none"
        kind = suggesting.text_input("Type", types_used(case), f"{slot} typed", now)
        if text.action("Set the type", slot + " sent", in_form=True):
            _do(lambda: wording.tidied(findspot.set_type(case, key, kind)))


def _merge(case: Case, own: EntityRow) -> None:
    key, start = own["key"], _rarest_letters(case, own["name"])
    words = st.text_input("Other spellings have these letters", start, key=f"letters of {key}")
    with text.paging(f"spellings of {key}", OFFERED) as top:
        others = {x["key"]: x for x in findspot.find(case, words, top=top) if x["key"] != key}
        ticked = [other for other, row in others.items() if _is_ticked(key, row)]
    if not others:
        text.quiet("No other name has those letters.")
    elif ticked:
        names = [*dict.fromkeys([own["name"], *(others[other]["name"] for other in ticked)])]
        name = suggesting.text_input("Name to keep", names, f"kept of {key}", own["name"])
        label = f"Merge these {len(ticked) + 1}"
        if text.action(label, f"merge {key} {ticked}", primary=True):
            kept = name.strip() or own["name"]
            _do(lambda: wording.merged(findspot.merge(case, key, ticked, name=kept)))


def _rarest_letters(case: Case, name: str) -> str:
    """Return the start of the word that a name shares with the fewest others, but with some."""
    starts = sorted(re.findall(r"\w{3,}", name), key=len, reverse=True)[:4]
    with held_back():
        sharing = {x[:5]: len(findspot.find(case, x[:5], top=OFFERED)) for x in starts}
    return min(sharing, key=lambda start: (sharing[start] < 2, sharing[start]), default=name)


def _is_ticked(key: str, row: EntityRow) -> bool:
    about = " · ".join([*row["types"][:1], count(row["claims"], "claim")])
    box, words = st.columns([1, 20], gap=None, vertical_alignment="center")
    with words:
        text.html("entity", numbered(row["name"], row["number"]), row["key"], [about])
    # A label is read as Markdown, so it has only the name's letters.
    label = " ".join(re.findall(r"[^\W_]+", row["name"])) or "This one"
    return box.checkbox(label, key=f"tick {key} {row['key']}", label_visibility="collapsed")


def _branch(case: Case, own: EntityRow) -> None:
    relation = st.radio("It is a", RELATIONS, horizontal=True, key="relation", bind="query-params")
    whole = picking.entity(case, "The whole", "whole")
    text.quiet("The two stay apart, and a fact that is signed by you joins them.")
    if whole and text.action("Record it", f"{own['key']} {relation} {whole}", primary=True):
        _do(lambda: wording.judged(findspot.judge(case, own["key"], whole, relation)))


def _claim(case: Case, own: EntityRow | None) -> None:
    name, key = (own["name"], own["key"]) if own else ("", "")
    slot = f"claim {st.session_state.setdefault(ADDED, 0)} of {key}"
    st.session_state.setdefault(f"{slot} subject", name)
    text.quiet("A name or a predicate may be new. For a life date, use “born” or “died”.")
    with text.form(slot, f"claim of {key}", border=False, enter_to_submit=False):
        first, second, third = st.columns(3)
        subject = first.text_input("Subject", key=f"{slot} subject")
        with second:
            offered = [*predicates_used(case), "born", "died"]
            predicate = suggesting.text_input("Predicate", offered, f"{slot} predicate")
        target = third.text_input("Object", key=f"{slot} object")
        is_value = st.checkbox("The object is a value, such as a height, and no entity")
        first, second = st.columns([2, 1])
        source = first.text_input(
            "Source", key=f"{slot} source", placeholder="The work that says so"
        )
        locator = second.text_input("Page", key=f"{slot} page")
        quote = st.text_input("Its own words", key=f"{slot} quote")
        first, second, third = st.columns(3)
        meant = {
            "date": first.text_input("Date", key=f"{slot} date"),
            "stance": second.selectbox("Stance", [*map(str, Stance)], key=f"{slot} stance"),
            "attributed_to": third.text_input("According to", key=f"{slot} speaker"),
        }

        def add() -> str:
            link = key if key and subject == name else subject, predicate, target
            claim = findspot.add_claim(
                case, *link, source=source, value=is_value, locator=locator, quote=quote, **meant
            )
            st.session_state[ADDED] += 1
            return f"{passages.recorded(claim)}."

        if text.action("Add the claim", f"{slot} sent", in_form=True, primary=True):
            typed = [subject] * (subject != name) + [target] * (not is_value)
            doubts = [*filter(None, (_did_you_mean(case, own) for own in typed))]
            if doubts and st.session_state.get(f"{slot} doubts") != doubts:
                st.session_state[f"{slot} doubts"] = doubts
                text.box(" ".join([*doubts, "Correct it, or add the claim again as it is."]), "gap")
            else:
                _do(add)


def _did_you_mean(case: Case, typed: str) -> str | None:
    """Return a question, if these words would make a new entity and are a part of known names."""
    with held_back():
        found = findspot.find(case, typed, top=3) if re.search(r"[^\W\d]{3}", typed) else []
    known = (x for row in found for x in (row["name"], row["number"] or "", *row["aliases"]))
    if not found or typed.strip().casefold() in map(str.casefold, known):
        return None
    names = " or ".join(f"“{row['name']}”" for row in found)
    return f"“{typed}” is new. Did you mean {names}?"
