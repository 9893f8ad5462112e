"""Finding an entity, and its dossier. Only the part that is open is worked out."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from html import escape
from itertools import groupby

import streamlit as st

from findspot.api import entities as dossiers
from findspot.api.duplicates import resolve
from findspot.api.entities import Dossier, timeline
from findspot.case.case import Case
from findspot.case.citations import CitedFact, citation
from findspot.case.names import plain
from findspot.dashboards import markup, picking, text
from findspot.dashboards.jobs import offer_training
from findspot.presentation import charts, wording
from findspot.presentation.reports import entity_report
from findspot.util.notices import cut
from findspot.util.words import shortened

SHOWN, SUGGESTED, LONGEST_VALUE = 40, 12, 200
ALIASES, CITED = 20, 5


def show(case: Case) -> None:
    with st.columns([2, 3])[0]:
        key = picking.entity(case, "Name", "key", "Part of a name, with or without accents")
    if not key:
        _suggest(case)
        return
    dossier = dossiers.show(case, key)
    _heading(case, dossier)
    parts: dict[str, tuple[Callable[[Dossier], None], object]] = {
        "Facts": (_facts, True),
        "Chain of owners": (_chain, dossier["chain"]),
        "Contradictions": (_contradictions, dossier["contradictions"]),
        "Timeline": (_timeline, any(c["when"] for f in dossier["facts"] for c in f["claims"])),
        "Mentions": (_mentions, dossier["mentions"]),
        "Leads": (partial(_leads, case), not dossier["placeholder"]),
        "Duplicates": (partial(_duplicates, case), not dossier["placeholder"]),
    }
    offered = [title for title, (_, has_any) in parts.items() if has_any]
    part = text.part_of(offered, key=f"of {key}")
    parts[part][0](dossier)


def _suggest(case: Case) -> None:
    record = case.record()
    busiest = Counter({key: len(claims) for key, claims in record.view().about.items()})
    keys = [
        key for key, _ in busiest.most_common(3 * SUGGESTED) if not record.entities[key].placeholder
    ]
    text.line("Or start from one of the best attested:", "quiet")
    st.html("<br>".join(markup.entity(record.names[key], key) for key in keys[:SUGGESTED]))


def _heading(case: Case, dossier: Dossier) -> None:
    name, key = dossier["name"], dossier["key"]
    aliases = dossier["aliases"]
    about = [*dossier["types"], *[f"Also written: {'; '.join(aliases[:ALIASES])}"] * bool(aliases)]
    links = [
        markup.link("Open in the graph", "graph", key=key),
        markup.link("Trace a connection", "paths", start=key),
    ]
    links += [
        f'<a href="{escape(uri)}" rel="noreferrer">{escape(uri)}</a>'
        if uri.startswith(("http://", "https://"))
        else escape(uri)
        for uri in dossier["authorities"]
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(
            f'<h2 class="fs-name">{escape(name)}</h2>'
            f'<div class="fs-quiet">{escape(" · ".join(about))}</div>'
            f"{markup.shortlist(aliases[ALIASES:], 0)}{' · '.join(links)}"
        )
        text.report(case, partial(entity_report, case, key), "dossier.html")
    if dossier["placeholder"]:
        text.box("This names no one in particular, so paths and leads leave it out.", "notice")


def _facts(dossier: Dossier) -> None:
    facts, described = st.columns([3, 2], gap="medium")
    with facts:
        _by_predicate([*dossier["facts"], *dossier["denied"]], dossier["key"])
    values = defaultdict(list)
    for claim in dossier["values"]:
        values[wording.valued(claim)].append(citation(claim))
    with described, text.paging(f"values of {dossier['key']}", SHOWN) as top:
        lines = (
            markup.disclosure(
                escape(shortened(words, LONGEST_VALUE)),
                markup.shortlist([words] * (len(words) > LONGEST_VALUE) + cited, CITED),
            )
            for words, cited in cut([*values.items()], top, "values")
        )
        st.html(f'<div class="fs-value">{"".join(lines)}</div>')


def _by_predicate(facts: list[CitedFact], key: str) -> None:
    if not facts:
        text.line("No source links it to anything.", "quiet")
    label = "Only facts with these words"
    if len(facts) > SHOWN and (wanted := st.text_input(label, key=f"words of {key}")):
        facts = [fact for fact in facts if plain(wanted) in plain(wording.statement(fact))]
        if not facts:
            text.line("None of its facts has those words.", "quiet")
    facts.sort(key=lambda fact: (fact["predicate"], -len(fact["claims"])))
    for predicate, group in groupby(facts, lambda fact: fact["predicate"]):
        own = [*group]
        heading = f"<b>{escape(predicate)}</b> ({len(own):,})"
        with text.paging(f"{predicate} of {key}", SHOWN) as top:
            lines = (markup.folded(fact, key) for fact in cut(own, top, "facts"))
            st.html(markup.framed(heading, *lines))


def _chain(dossier: Dossier) -> None:
    text.line(f"Earliest first. {wording.QUESTIONS}", "quiet")
    for link in dossier["chain"]:
        if link["question"]:
            text.box(wording.chain_link(link), "gap")
        else:
            holder = f"<div>{escape(wording.chain_link(link))}</div>"
            st.html(markup.framed(holder, markup.shortlist(link["evidence"], CITED)))


def _contradictions(dossier: Dossier) -> None:
    with text.paging(f"contradictions of {dossier['key']}", SHOWN) as top:
        for claims in cut(dossier["contradictions"], top, "contradictions"):
            sides = defaultdict(list)
            for claim in claims:
                sides[wording.claimed(claim)].append(claim)
            st.html(markup.side_by_side([*sides.items()]))


def _timeline(dossier: Dossier) -> None:
    if not (moments := timeline(dossier)):
        text.line("None of its dates can be placed.", "quiet")
        return
    st.plotly_chart(charts.timeline(moments), config={"displayModeBar": False})
    rows = [
        {
            "When": claim["when"],
            "Claim": wording.claimed(claim),
            "Source": f"{claim['source']}, {claim['locator']}",
        }
        for *_, claim in moments
    ]
    st.dataframe(rows, hide_index=True, height=text.table_height(len(rows), most=10))


def _mentions(dossier: Dossier) -> None:
    passages, company = st.columns([3, 1.3], gap="medium")
    with passages, text.paging(f"mentions of {dossier['key']}", 5 * SHOWN) as top:
        lines = (
            f"<details><summary>{escape(mention['quote'] or '')}</summary>"
            f"{markup.passage(mention['passage']) if mention['passage'] else ''}"
            f"{markup.small([citation(mention | {'quote': None})])}</details>"
            for mention in cut(dossier["mentions"], top, "mentions")
        )
        st.html(f'<div class="fs-facts fs-mentions">{"".join(lines)}</div>')
    with company, text.paging(f"company of {dossier['key']}", 20) as top:
        text.line("Named in the same sentence", "strong")
        text.line(wording.TOGETHER, "quiet")
        others = (
            f"{markup.entity(x['name'], x['key'])} ({x['sentences']})"
            for x in cut(dossier["mentioned_with"], top, "names")
        )
        st.html("<br>".join(others) or "No one.")


def _leads(case: Case, dossier: Dossier) -> None:
    from findspot.api.leads import leads_about

    if not case.models.has_models:
        offer_training(case, "There are no leads until the models are trained.")
        return
    text.line(wording.HYPOTHESES, "quiet")
    with text.paging(f"leads of {dossier['key']}", 10) as top:
        for lead in leads_about(case, dossier["key"], top):
            ends = {"subject": lead["subject_key"], "object": lead["object_key"]}
            words = markup.link(f"Hypothesis: {wording.statement(lead)}?", "./", **ends)
            rate = f"Hit rate: {wording.share(lead['hit_rate'])}"
            notes = filter(None, (rate, wording.duplicate_note(lead)))
            st.html(f'<div class="fs-box fs-guess">{words}{markup.small(notes)}</div>')


def _duplicates(case: Case, dossier: Dossier) -> None:
    from findspot.dashboards.views.duplicates import queue

    with st.spinner("Comparing names"):
        found = resolve(case, top=None)
    queue(case, [x for x in found if dossier["key"] in (x["left_key"], x["right_key"])], False)
