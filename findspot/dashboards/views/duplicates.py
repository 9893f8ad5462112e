"""A queue of pairs that may be one, and the judgements already given."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import findspot
from findspot import Case
from findspot.api.duplicates import Proposal, still_open
from findspot.api.entities import shown_key
from findspot.api.judgements import told_apart
from findspot.api.pictures import last_matching
from findspot.dashboards import picking, text
from findspot.dashboards.views import decisions
from findspot.presentation import wording

NEXT_SHOWN, MAX_CLAIMS_UNASKED = 8, 20_000
PICTURES_SHOWN = 4
CHOSEN = "Two of your choice"


def show(case: Case) -> None:
    # An address that names a pair opens on it, and so never waits for the proposals.
    first = CHOSEN if "one" in st.query_params else None
    part = text.part_of(["Entities", "Predicates", CHOSEN, "Judged"], "duplicates", first)
    if part == "Judged":
        decisions.listing(case, "judgement")
    elif part == CHOSEN:
        _chosen(case)
    else:
        _proposals(case, predicates=part == "Predicates")


def _proposals(case: Case, *, predicates: bool) -> None:
    """Work off a queue before it is made again, as comparing a large case takes minutes."""
    slot = f"queue of predicates: {predicates}"
    is_large = text.overview()["claims"] > MAX_CLAIMS_UNASKED
    if is_large and slot not in st.session_state and not st.button("Look for duplicates"):
        return
    compare = partial(findspot.resolve, case, top=None, predicates=predicates)
    with st.spinner("Comparing names", show_time=True):
        found = text.kept(slot, (findspot.sources(case), last_matching(case)), compare)
    queue(case, found, predicates)
    if st.button("Look again, learning from my judgements"):
        st.session_state.update({slot: (None, None), "skipped": set()})
        st.rerun()


def queue(case: Case, found: list[Proposal], predicates: bool = False) -> None:
    """Ask about the first of these pairs that is neither settled nor skipped."""
    skipped = st.session_state.setdefault("skipped", set())
    unskipped = [x for x in found if (x["left_key"], x["right_key"]) not in skipped]
    if not (waiting := still_open(case, unskipped, predicates=predicates)):
        text.box("No duplicates to propose.")
        return
    first = waiting[0]
    keys = first["left_key"], first["right_key"]
    relation = "each other's inverse" if first["proposed"] == "inverse" else "the same"
    text.box(f"Are “{first['left']}” and “{first['right']}” {relation}?", "guess")
    reasons = "; ".join(first["reasons"])
    text.quiet(f"Likelihood {first['probability']:.0%}: {reasons}. {wording.PROPOSALS}")
    if _buttons(case, *keys, predicates).button("Skip", type="tertiary"):
        skipped.add(keys)
        st.rerun()
    if not predicates:
        _sides(case, *keys)
    if rest := waiting[1:]:
        lines = [f"{x['probability']:.0%}  {x['left']}  |  {x['right']}" for x in rest[:NEXT_SHOWN]]
        text.html("entries", [(f"Next, of {len(rest):,}", lines)])


def _buttons(
    case: Case, left: str, right: str, predicates: bool = False, overrule: bool = False
) -> DeltaGenerator:
    """Return a row of buttons that judge. They are the pair's own, so a second click misses."""
    words = "same", *["inverse"] * predicates, "different", "unsure"
    with (row := st.container(horizontal=True)):
        given = [word for word in words if text.action(word.capitalize(), f"{word} {left} {right}")]
    for word in given:
        done = findspot.judge(case, left, right, word, predicates=predicates, overrule=overrule)
        text.conclude(wording.judged(done))
    return row


def _sides(case: Case, *keys: str) -> None:
    for key, column in zip(keys, st.columns(2, gap="medium"), strict=True):
        with column:
            dossier = findspot.show(case, key)
            text.pictures(case, dossier["pictures"][:PICTURES_SHOWN], size=320)
            text.html("summary", dossier)


def _chosen(case: Case) -> None:
    columns = st.columns(2, gap="medium")
    with columns[0]:
        left = picking.entity(case, "One", "one")
    with columns[1]:
        right = picking.entity(case, "The other", "other")
    if not (left and right and left != right):
        return
    if old := told_apart(case, left, right):
        pair, day = f"“{old['left']}” and “{old['right']}”", old["at"][:10]
        text.box(f"{old['by']} judged {pair} different, on {day}. {old['note'] or ''}")
        if st.checkbox("Overrule that judgement", key=f"overrule {left} {right}"):
            _buttons(case, old["left_key"], old["right_key"], overrule=True)
    else:
        _buttons(case, shown_key(case, left), shown_key(case, right))
    _sides(case, left, right)
