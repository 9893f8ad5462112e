"""Finding an entity, and its dossier. Only the part that is open is worked out."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

import streamlit as st

import findspot
from findspot import Case
from findspot.api.entities import Dossier, timeline
from findspot.api.overview import best_attested
from findspot.api.search import has_texts
from findspot.dashboards import jobs, offering, picking, text
from findspot.dashboards.views import chains
from findspot.presentation import charts, dossiers, wording
from findspot.presentation.leads import HYPOTHESES
from findspot.presentation.reports import entity_report
from findspot.util.notices import cut

SHOWN, SUGGESTED = 40, 12
SHOWING, FILTER = "dossier shown", "only"


def show(case: Case) -> None:
    with st.columns([2, 3])[0]:
        key = picking.entity(case, "Name", "key", "Part of a name, with or without accents")
    if not key:
        text.quiet("Or start from one of the best attested:")
        text.html("entities", best_attested(case, SUGGESTED))
        return
    dossier = findspot.show(case, key)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.html("dossier_heading", dossier)
        offering.add_to_report(case, key)
        text.report(partial(entity_report, case, key), "dossier.html")
    with text.paging(f"pictures of {key}", 8) as top:
        text.pictures(case, cut(dossier["pictures"], top, "pictures"))
    if dossier["placeholder"]:
        text.box("This names no one in particular, so paths and leads leave it out.")
    parts: dict[str, tuple[Callable[[Dossier], None], object]] = {
        dossiers.FACTS: (partial(_facts, case), True),
        dossiers.CHAIN: (partial(_chain, case), dossier["chain"]),
        dossiers.CONTRADICTIONS: (_contradictions, dossier["contradictions"]),
        dossiers.TIMELINE: (_timeline, timeline(dossier)),
        dossiers.MENTIONS: (_mentions, dossier["mentions"]),
        "Leads": (partial(_leads, case), not dossier["placeholder"]),
        "Duplicates": (partial(_duplicates, case), not dossier["placeholder"]),
    }
    offered = {title: part for title, (part, has_any) in parts.items() if has_any}
    first = dossiers.CHAIN if dossier["chain"] and not dossier["facts"] else None
    _start_afresh(key, first or dossiers.FACTS)
    offered[text.part_in_address([*offered], first)](dossier)


def _start_afresh(key: str, first: str) -> None:
    """Keep one entity's tab and filter from passing to the next."""
    earlier, st.session_state[SHOWING] = st.session_state.get(SHOWING), key
    if earlier not in (None, key) and not text.went_back():
        st.session_state.update({text.PART: first, FILTER: ""})


def _facts(case: Case, dossier: Dossier) -> None:
    left, right = st.columns([3, 2] if dossier["values"] else [9, 1], gap="medium")
    with left:
        _by_predicate(dossier, has_texts(case))
    with right, text.paging(f"values of {dossier['key']}", SHOWN) as top:
        values = _cited_once(dossier["values"], wording.valued)
        text.html("values", cut(values, top, "values"))


def _cited_once(
    claims: Iterable[findspot.ClaimRow], worded: Callable[[findspot.ClaimRow], str]
) -> list[dossiers.Line]:
    """Return one line for all the claims that say the same."""
    lines = defaultdict(list)
    for claim in claims:
        lines[worded(claim)].append(wording.citation(claim))
    return [*lines.items()]


def _by_predicate(dossier: Dossier, offers_passages: bool) -> None:
    facts, key = [*dossier["facts"], *dossier["denied"]], dossier["key"]
    if not facts:
        text.quiet("No source links it to anything.")
    elif len(facts) > SHOWN:
        wanted = st.text_input("Only facts with these words", key=FILTER, bind="query-params")
        if wanted and not (facts := dossiers.facts_with(wanted, facts)):
            text.quiet("None of its facts has those words.")
    facts.sort(key=lambda fact: (fact["predicate"], -len(fact["claims"])))
    for predicate, (*own,) in groupby(facts, lambda fact: fact["predicate"]):
        with text.paging(f"{predicate} of {key}", SHOWN) as top:
            text.html("facts_of", predicate, len(own), cut(own, top, "facts"), key, offers_passages)


def _chain(case: Case, dossier: Dossier) -> None:
    found = findspot.provenance(case, dossier["key"])
    text.html("in_audit", found)
    chains.show(case, found)


def _contradictions(dossier: Dossier) -> None:
    with text.paging(f"contradictions of {dossier['key']}", SHOWN) as top:
        for claims in cut(dossier["contradictions"], top, "contradictions"):
            text.html("sides", _cited_once(claims, wording.claimed))


def _timeline(dossier: Dossier) -> None:
    st.plotly_chart(charts.timeline(moments := timeline(dossier)), config=charts.NO_TOOLS)
    rows = [
        {"When": c["when"], "Claim": wording.claimed(c), "Source": f"{c['source']}, {c['locator']}"}
        for c in (moment.claim for moment in moments)
    ]
    text.table(rows, most=10)


def _mentions(dossier: Dossier) -> None:
    passages, companions = st.columns([3, 1.3], gap="medium")
    with passages, text.paging(f"mentions of {dossier['key']}", 5 * SHOWN) as top:
        text.html("mentions", cut(dossier["mentions"], top, "mentions"))
    with companions, text.paging(f"companions of {dossier['key']}", 20) as top:
        text.strong(dossiers.COMPANIONS)
        text.quiet(wording.TOGETHER)
        text.html("entities", cut(dossier["mentioned_with"], top, "names"), "sentences")


def _leads(case: Case, dossier: Dossier) -> None:
    from findspot.api.leads import leads_about

    if jobs.has_models(case, "leads"):
        if text.overview()["stale"]:
            jobs.offer_training(case)
        text.quiet(HYPOTHESES)
        with text.paging(f"leads of {dossier['key']}", 10) as top:
            for lead in (found := leads_about(case, dossier["key"], top)):
                text.html("lead", lead)
        if not found:
            text.quiet("The models have no lead for it.")


def _duplicates(case: Case, dossier: Dossier) -> None:
    from findspot.dashboards.views.duplicates import about

    about(case, dossier["key"])
