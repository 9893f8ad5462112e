"""A queue of pairs that may be one, and the judgements already given."""

import streamlit as st

from findspot.api import entities as dossiers
from findspot.api import judgements as judging
from findspot.api.duplicates import Proposal, resolve
from findspot.case.case import Case
from findspot.dashboards import markup, picking, text
from findspot.dashboards.views import decisions
from findspot.presentation import wording
from findspot.util.words import count

FACTS_SHOWN, NEXT_SHOWN = 6, 8


def show(case: Case) -> None:
    part = text.part_of(["Entities", "Predicates", "Two of your choice", "Judged"])
    if part == "Judged":
        text.outcome()
        decisions.listing(case, "judgement")
    elif part == "Two of your choice":
        _chosen(case)
    else:
        # Comparing a large case takes minutes, so a queue is worked off before it is made again.
        sources = [source.id for source in case.record().sources]
        slot = f"queue of {part} {hash(tuple(sources))}"
        if st.session_state.get(slot) is None:
            with st.spinner("Comparing names", show_time=True):
                st.session_state[slot] = resolve(case, top=None, predicates=part == "Predicates")
        queue(case, st.session_state[slot], part == "Predicates")
        if st.button("Look again, learning from my judgements"):
            st.session_state[slot], st.session_state["skipped"] = None, set()
            st.rerun()


def queue(case: Case, found: list[Proposal], predicates: bool) -> None:
    text.outcome()
    head, skipped = (
        case.record().rules.merges.head,
        st.session_state.setdefault("skipped", set()),
    )
    settled = {
        frozenset(map(head, (x["left_key"], x["right_key"]))) for x in judging.judgements(case)
    }
    waiting = [
        proposal
        for proposal in found
        if len(pair := frozenset(map(head, (proposal["left_key"], proposal["right_key"])))) == 2
        and pair not in settled | skipped
    ]
    if not waiting:
        text.box("No duplicates to propose.", "notice")
        return
    # A merge matters more where it joins facts than where it only joins mentions.
    linked = case.record().view().about
    waiting.sort(key=lambda x: not (x["left_key"] in linked and x["right_key"] in linked))
    first = waiting[0]
    keys = first["left_key"], first["right_key"]
    relation = "each other's inverse" if first["proposed"] == "inverse" else "the same"
    text.box(f"Are “{first['left']}” and “{first['right']}” {relation}?", "guess")
    reasons = "; ".join(first["reasons"])
    text.line(f"Likelihood {first['probability']:.0%}: {reasons}. {wording.PROPOSALS}", "quiet")
    if _buttons(case, *keys, predicates, skippable=True):
        skipped.add(frozenset(map(head, keys)))
        st.rerun()
    if not predicates:
        _sides(case, *keys)
    if waiting[1:]:
        lines = [
            f"{x['probability']:.0%}  {x['left']}  |  {x['right']}"
            for x in waiting[1 : 1 + NEXT_SHOWN]
        ]
        text.entries([(f"Next, of {len(waiting) - 1:,}", lines)], "plain")


def _buttons(
    case: Case,
    left: str,
    right: str,
    predicates: bool,
    skippable: bool = False,
    overrule: bool = False,
) -> bool:
    """Whether the pair was skipped. The buttons are the pair's own, so a second click misses."""
    row = st.container(horizontal=True)
    for word in ("same", *["inverse"] * predicates, "different", "unsure"):
        if row.button(word.capitalize(), key=f"{word} {left} {right}"):
            text.conclude(
                wording.judged(
                    judging.judge(case, left, right, word, predicates=predicates, overrule=overrule)
                )
            )
    return skippable and row.button("Skip", type="tertiary")


def _sides(case: Case, *keys: str) -> None:
    for key, column in zip(keys, st.columns(2, gap="medium"), strict=True):
        dossier = dossiers.show(case, key)
        values = markup.small(
            dict.fromkeys(wording.valued(c)[:120] for c in dossier["values"][:FACTS_SHOWN])
        )
        facts = "".join(markup.folded(fact, key) for fact in dossier["facts"][:FACTS_SHOWN])
        attested = {"fact": len(dossier["facts"]), "mention": len(dossier["mentions"])}
        sizes = ", ".join(count(size, noun) for noun, size in attested.items() if size)
        heading = f"<b>{markup.entity(dossier['name'], key)}</b> {sizes}"
        quotes = markup.small(f"“{mention['quote']}”" for mention in dossier["mentions"][:2])
        is_cut = (
            max(len(dossier["facts"]), len(dossier["values"])) > FACTS_SHOWN
            or dossier["mentions"][2:]
        )
        more = markup.small(["Its name opens all that is known of it."] if is_cut else [])
        column.html(markup.framed(heading, values, facts, quotes, more))


def _chosen(case: Case) -> None:
    text.outcome()
    keys = []
    for label, column in zip(("One", "The other"), st.columns(2, gap="medium"), strict=True):
        with column:
            keys.append(picking.entity(case, label, label.split()[-1].lower()))
    left, right = keys
    if left and right and left != right:
        record, head = case.record(), case.record().rules.merges.head
        told_apart = [
            x
            for x in judging.judgements(case)
            if x["judgement"] == "different"
            and {head(x["left_key"]), head(x["right_key"])} == {left, right}
        ]
        if not told_apart:
            _buttons(case, record.shown(left), record.shown(right), predicates=False)
        else:
            old = told_apart[-1]
            pair, day = f"“{old['left']}” and “{old['right']}”", old["at"][:10]
            text.box(
                f"{old['by']} judged {pair} different, on {day}. {old['note'] or ''}", "notice"
            )
            if st.checkbox("Overrule that judgement", key=f"overrule {left} {right}"):
                _buttons(case, old["left_key"], old["right_key"], predicates=False, overrule=True)
        _sides(case, left, right)
