"""A text that is open at a passage, beside the form that records a claim from it."""

import streamlit as st

import findspot
from findspot import Case, OpenText, Stance
from findspot.api.texts import predicates_used
from findspot.dashboards import selectable, suggesting, text
from findspot.dashboards.views import decisions
from findspot.presentation import passages
from findspot.presentation.wording import unquoted
from findspot.util.notices import held_back

RECORDED = "claims recorded"


def show(case: Case, place: str) -> None:
    opened = findspot.read(case, place)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        text.html("text_heading", opened)
        markup = text.fragment("open_text", opened)
        selectable.show(markup, "open text", lambda at: st.query_params.update(place=at))
    with right:
        _form(case, opened)
    with st.expander("Claims that were recorded from passages"):
        decisions.listing(case, "claim")


def _form(case: Case, opened: OpenText) -> None:
    text.strong("Record a claim")
    if not passages.has_choice(opened):
        text.quiet("Select the sentence or two in the text that make the claim.")
        return
    text.quiet("It will quote the marked words. Select others in the text to change them.")
    inside = (x for x in opened["names"] if opened["start"] <= x["start"] < opened["end"])
    names = [*dict.fromkeys(name["name"] for name in (*inside, *opened["names"]))]

    # Each claim, and each text, starts with an empty form.
    slot = (
        f"claim {st.session_state.setdefault(RECORDED, 0)} in {opened['place'].partition(':')[0]}"
    )
    with text.form("recording", f"claim in {opened['place']}", border=False, enter_to_submit=False):
        subject = suggesting.text_input("Subject", names, f"{slot} subject")
        predicate = suggesting.text_input("Predicate", predicates_used(case), f"{slot} predicate")
        target = suggesting.text_input("Object", names, f"{slot} object")
        columns = st.columns(3)
        meant = {
            "date": columns[0].text_input("Date", key=f"{slot} date"),
            "stance": columns[1].selectbox("Stance", [*map(str, Stance)], key=f"{slot} stance"),
            "attributed_to": columns[2].text_input("According to", key=f"{slot} speaker"),
        }
        is_sent = text.action("Record it", slot, in_form=True, primary=True)
    if not is_sent:
        return
    with text.errors_here():
        # A namesake in the text is the one that its name there links to.
        keys = {name["name"]: name["key"] for name in opened["names"]}
        link = keys.get(subject, subject), predicate, keys.get(target, target)
        with held_back() as heard:
            claim = findspot.record_claim(case, *link, place=opened["place"], **meant)
        st.session_state[RECORDED] += 1
        text.conclude(" ".join([f"{passages.recorded(claim)} · {unquoted(claim)}.", *heard]))
