"""The graph around an entity, to open step by step."""

from collections import Counter

import streamlit as st

from findspot.api.neighbourhoods import MOST_NODES, NEIGHBOURS_A_STEP, Explorer, Filters
from findspot.api.scopes import limit_to
from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.dashboards import graph, markup, picking, text
from findspot.presentation.wording import share
from findspot.record.claim import Stance
from findspot.record.diagram import PREDICTED, Diagram, Node
from findspot.record.keys import predicate_key
from findspot.util.caching import cached_on_owner
from findspot.util.words import count


def show(case: Case) -> None:
    start, options = st.columns([2, 3], vertical_alignment="top")
    with start:
        key = picking.entity(case, "Start from", "key")
    with (
        options,
        st.container(horizontal=True, vertical_alignment="bottom", height=68, border=False),
    ):
        filters = _filters(case.record())
    if not key:
        text.line(
            "Type part of a name. Then click on a node to open it, or on a line for its sources."
        )
        return
    opened: Counter[str] = st.session_state.setdefault(f"opened from {key}", Counter([key]))
    explorer = Explorer(case, filters)
    diagram = explorer.diagram(opened)
    picture, detail = st.columns([5, 2], gap="medium")
    with picture:
        picked, is_opened = graph.draw(diagram, f"graph of {key}")
        _summary(diagram, explorer)
    with detail:
        if len(picked) == 2:
            edge_evidence(explorer, *picked)
        else:
            _node(picked[0] if picked else diagram.nodes[key], opened, is_opened, key)


def _filters(record: RecordCache) -> Filters:
    types, predicates = _choices(record)
    with st.popover("Filters"):
        wanted_types = st.multiselect("Types", types, placeholder="All")
        wanted = st.multiselect("Predicates", predicates, placeholder="All")
        titles = {source.id: source.title for source in record.sources}
        sources = st.multiselect(
            "Sources", titles, format_func=titles.__getitem__, placeholder="All"
        )
        stances = st.multiselect(
            "Stances", [*map(str, Stance)], placeholder="Asserted and attributed"
        )
        after, before = (
            side.text_input(label)
            for side, label in zip(st.columns(2), ("After", "Before"), strict=True)
        )
    predicted = st.toggle("Show predicted edges")
    scope = limit_to(after=after.strip(), before=before.strip(), sources=sources, stances=stances)
    return Filters(scope, wanted_types, wanted, predicted)


@cached_on_owner()
def _choices(record: RecordCache) -> tuple[list[str], list[str]]:
    worded = {cited.claim.predicate for cited in record.view().inside if cited.claim.object}
    senses = (record.rules.vocabulary.sense(predicate).predicate for predicate in sorted(worded))
    types = {kind for entity in record.entities.values() for kind in entity.types}
    return sorted(types), sorted({predicate_key(sense): sense for sense in senses}.values())


def _summary(diagram: Diagram, explorer: Explorer) -> None:
    guesses = sum(edge.kind == PREDICTED for edge in diagram.edges)
    words = [
        f"{count(len(diagram.nodes), 'entity')} and {count(len(diagram.edges) - guesses, 'fact')}."
    ]
    if explorer.filters.predicted:
        none = "" if explorer.predictions else " Rewire, under Centrality shifts, writes some."
        words.append(f"{count(guesses, 'predicted edge')}, dashed.{none}")
    if explorer.scope.after or explorer.scope.before:
        words.append("Undated claims are left out of a period.")
    if len(diagram.nodes) >= MOST_NODES:
        words.append("No more fit: close some, or filter.")
    text.line(" ".join([*words, "Drag to move; double-click on a node to expand it."]), "quiet")


def _node(node: Node, opened: Counter[str], is_opened: bool, start: str) -> None:
    st.html(f"<b>{markup.entity(node.name, node.key)}</b>{markup.small(filter(None, [node.type]))}")
    if node.is_placeholder and node.key != start:
        text.line("It names no one in particular, so it leads nowhere.", "quiet")
        return
    if node.hidden:
        text.line(
            f"{count(node.hidden, 'neighbour')} not drawn. Filters choose among them.", "quiet"
        )
    row = st.container(horizontal=True)
    label = f"Show {min(node.hidden, NEIGHBOURS_A_STEP)} more" if node.hidden else "Expand"
    if row.button(label, disabled=node.is_central and not node.hidden) or is_opened:
        opened[node.key] += 1
        st.rerun()
    if node.is_central and node.key != start and row.button("Close"):
        del opened[node.key]
        st.rerun()
    if opened.total() > 1 and row.button("Start again", type="tertiary"):
        opened.clear()
        opened[start] = 1
        st.rerun()


def edge_evidence(explorer: Explorer, one: Node, other: Node) -> None:
    facts, guesses = explorer.evidence(one.key, other.key)
    if facts:
        text.facts(facts)
    for guess in guesses:
        hit_rate, model = guess["hit_rate"], guess["model"]
        text.box("Hypothesis: {subject} –{predicate}→ {object}?".format(**guess), "guess")
        text.line(f"No source says this. From {model}; hit rate {share(hit_rate)}.", "quiet")
