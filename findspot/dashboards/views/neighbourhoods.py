"""The graph around an entity, to open step by step."""

from collections import Counter

import streamlit as st

from findspot import Case, Diagram, Node, Stance, limit_to, sources
from findspot.api.neighbourhoods import MAX_NODES, NEIGHBOURS_PER_BATCH, Explorer, Filters
from findspot.api.overview import kinds_around
from findspot.api.review_queue import has_unreviewed
from findspot.dashboards import graph, picking, text
from findspot.presentation.diagrams import edge_counts
from findspot.presentation.wording import titled
from findspot.util.words import count


def show(case: Case) -> None:
    start, options = st.columns([2, 3], vertical_alignment="top")
    with start:
        key = picking.entity(case, "Start from", "key")
    if not key:
        text.line("Type part of a name. Then click a node to open it, or a line for its sources.")
        return
    opened: Counter[str] = st.session_state.setdefault(f"opened from {key}", Counter([key]))
    with options.container(horizontal=True, vertical_alignment="bottom", height=68, border=False):
        explorer = Explorer(case, _filters(case, opened))
    diagram = explorer.diagram(opened)
    picture, detail = st.columns([5, 2], gap="medium")
    with picture:
        picked, is_opened = graph.draw(diagram, f"graph of {key}")
        _summary(diagram, explorer)
    with detail:
        if len(picked) == 2:
            graph.edge_evidence(explorer, *picked)
        else:
            _node(picked[0] if picked else diagram.nodes[key], opened, is_opened, key)


def _filters(case: Case, opened: Counter[str]) -> Filters:
    state = text.overview()["revision"], [*opened]
    types, predicates = text.kept("kinds", state, lambda: kinds_around(case, opened))
    titles = {row["id"]: titled(row) for row in text.kept("sources", state, lambda: sources(case))}
    with st.popover("Filters"):
        types = st.multiselect("Types", types, placeholder="All", key="types")
        predicates = st.multiselect("Predicates", predicates, placeholder="All", key="predicates")
        ids = st.multiselect("Sources", titles, format_func=titles.__getitem__, placeholder="All")
        stances = st.multiselect("Stances", Stance, placeholder="Asserted and attributed")
        left, right = st.columns(2)
        after, before = left.text_input("After").strip(), right.text_input("Before").strip()
    scope = limit_to(after=after, before=before, sources=ids, stances=stances)
    predicted = st.toggle("Show predicted edges")
    unreviewed = has_unreviewed(case) and st.toggle("Show unreviewed edges")
    return Filters(scope, types, predicates, predicted, unreviewed)


def _summary(diagram: Diagram, explorer: Explorer) -> None:
    facts, guesses = edge_counts(diagram)
    words = [f"{count(len(diagram.nodes), 'entity')} and {count(facts, 'fact')}."]
    if explorer.filters.predicted:
        none = "" if explorer.predictions else " Rewire, under Centrality shifts, writes some."
        words.append(f"{count(guesses, 'predicted edge')}, dashed.{none}")
    if explorer.scope.after or explorer.scope.before:
        words.append("Undated claims are left out of a period.")
    if len(diagram.nodes) >= MAX_NODES:
        words.append("No more fit: close some, or filter.")
    text.quiet(" ".join([*words, "Drag to move; double-click on a node to expand it."]))


def _node(node: Node, opened: Counter[str], is_opened: bool, start: str) -> None:
    text.html("entity", node.name, node.key, [node.type])
    if node.is_placeholder and node.key != start:
        text.quiet("It names no one in particular, so it leads nowhere.")
        return
    if node.hidden:
        text.quiet(f"{count(node.hidden, 'neighbour')} not drawn. Filters choose among them.")
    row = st.container(horizontal=True)
    label = f"Show {min(node.hidden, NEIGHBOURS_PER_BATCH)} more" if node.hidden else "Expand"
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
