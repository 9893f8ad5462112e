"""The graph around an entity, to open step by step, and the whole case by community."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from math import ceil

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from findspot import Case, Diagram, saved_views, sources
from findspot.api.communities import Community, Partition, partition
from findspot.api.neighbourhoods import NEIGHBOURS_PER_BATCH, Choices, Explorer, Neighbourhood
from findspot.api.views import GraphView, explored, placed
from findspot.dashboards import graph, picking, text
from findspot.dashboards.graph import address, canvas, controls, details
from findspot.presentation.communities import CAUTION, divided, kinds_in
from findspot.presentation.diagrams import contents, grouped
from findspot.presentation.drawing.style import name_of
from findspot.util.notices import cut, held_back
from findspot.util.words import count, numbered

# More nodes than this would make the canvas slow, and its address too long.
MAX_NODES = 600
MEMBERS_DRAWN, LISTED = 30, 12
OVERVIEW = GraphView(is_overview=True)


def show(case: Case) -> None:
    bar = st.container(horizontal=True, vertical_alignment="bottom", key="graph-bar")
    with bar:
        start = picking.entity(case, "Start from", "key")
    view = address.read(case, start)
    if not view:
        _welcome(case)
    elif view.is_overview:
        _overview(case, view, bar)
    else:
        _neighbourhood(case, view, bar)


def _welcome(case: Case) -> None:
    text.line("Type part of a name. Then click on a line for its sources, or on a node to open it.")
    text.html("link", "Or see the whole case by community", "graph", state=OVERVIEW.packed)
    if saved := saved_views(case):
        st.subheader("Saved views", anchor=False)
        text.html("view_links", saved)


def _drawn(
    case: Case,
    diagram: Diagram,
    choices: Choices,
    bar: DeltaGenerator,
    on_open: Callable[[str], None],
) -> tuple[list[str], DeltaGenerator]:
    """Show the controls and the canvas. Return what was clicked on, and the canvas's frame."""
    view = address.current()
    diagram = placed(diagram, view.places)
    with bar:
        controls.filters(view, choices)
        controls.views(case, view)
        graph.offer_figure(replace(diagram.during(view.period), limits=view.limits(named=True)))
    with (frame := details.frame()):
        shown = canvas.show(
            diagram,
            address.canvas_key(),
            period=view.period,
            fills=True,
            has_details=True,
            on_open=on_open,
            on_change=address.change,
        )
    return shown.picked, frame


def _neighbourhood(case: Case, view: GraphView, bar: DeltaGenerator) -> None:
    found, explorer = explored(case, view), Explorer(case, view.filters)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.quiet(_summary(found.diagram.during(view.period), explorer))
        controls.guesses(case, view)
    picked, frame = _drawn(case, found.diagram, found.choices, bar, partial(_open, found))
    with bar:
        again = GraphView.around(view.start) if view.start else None
        if again and view.changed(places={}) != again:
            st.button("Start again", type="tertiary", on_click=address.begin, args=(again,))
        text.html("link", "Whole case", "graph", state=OVERVIEW.packed)
    with details.beside(frame):
        nodes = [found.diagram.nodes[id] for id in picked]
        if group := next((id for id in picked if id in found.groups), None):
            _group(found, group)
        elif len(nodes) == 2:
            details.evidence(explorer, nodes[0], nodes[1], view.period)
        elif nodes:
            _entity(case, found, picked[0])


def _summary(diagram: Diagram, explorer: Explorer) -> str:
    words = [contents(diagram)]
    if explorer.filters.predicted and not explorer.predictions:
        words.append("The case has no predicted edges: Centrality shifts writes some.")
    elif explorer.filters.predicted:
        total = count(len(explorer.predictions), "edge")
        words.append(f"Any predicted edges are from the latest run, “{explorer.run}”, of {total}.")
    if explorer.scope.after or explorer.scope.before:
        words.append("The filter on dates leaves out undated claims.")
    is_full = len(diagram.nodes) >= MAX_NODES
    hint = "No more fit: close some, or filter." if is_full else "Double-click a node to open it."
    return " ".join([*words, hint])


def _open(found: Neighbourhood, id: str, batches: int | None = None) -> None:
    """Draw an entity's neighbours, or so many batches of a group: by default one more."""
    view, node = address.current(), found.diagram.nodes[id]
    if len(found.diagram.nodes) >= MAX_NODES or node.is_placeholder:
        return
    drawn = view.groups.get(id, 0)
    if not node.is_group:
        address.change(opened={node.key: 1} | view.opened)
    elif view.period:
        # A group's next batch may be all of other years, and so show nothing.
        number = (batches - drawn if batches else 1) * NEIGHBOURS_PER_BATCH
        _pin(own.key for own in found.members(id, view.period)[:number])
    else:
        address.change(groups=view.groups | {id: batches or drawn + 1})


def _offer_folding(found: Neighbourhood, id: str) -> None:
    """Offer to put drawn members back: those of a group, a hub's groups or a member's groups."""
    view, key = address.current(), found.diagram.nodes[id].key
    groups = {
        group.id: links
        for group, links in found.links.items()
        if id in (group.id, group.hub) or key in links
    }
    folded = {
        "groups": {other: n for other, n in view.groups.items() if other not in groups},
        "pinned": [own for own in view.pinned if not any(own in x for x in groups.values())],
    }
    _button("Fold up", id, partial(address.change, **folded), view.changed(**folded) == view)


def _entity(case: Case, found: Neighbourhood, id: str) -> None:
    view, diagram = address.current(), found.diagram
    details.entity(case, node := diagram.nodes[id])
    if node.is_placeholder and not node.is_central:
        text.quiet("It names no one in particular, so it leads nowhere.")
    elif node.hidden:
        text.quiet(f"{count(node.hidden, 'neighbour')} not drawn. Click on a group to see them.")
    is_stuck = node.is_central or node.is_placeholder or len(diagram.nodes) >= MAX_NODES
    # The drawing has today's keys. The view may have one that was merged since.
    others = {own.key: 1 for own in diagram.nodes.values() if own.is_central and own != node}
    # Every button is always there, so that the second click of a double one meets no other.
    with st.container(horizontal=True):
        _button("Expand", node.key, partial(_open, found, node.key), is_stuck)
        is_kept = not node.is_central or (not others and not view.pinned)
        _button("Close", node.key, partial(address.change, opened=others), is_kept)
        hide = partial(address.change, without=sorted({*view.without, node.key}))
        _button("Hide", node.key, hide, node.is_central)
        _offer_folding(found, id)


def _group(found: Neighbourhood, id: str) -> None:
    view, nodes = address.current(), found.diagram.nodes
    if not (members := found.members(id, view.period)):
        text.quiet("The rest of this group is of other years.")
        _offer_folding(found, id)
        return
    text.strong(grouped(found.diagram.during(view.period), id))
    if others := len(found.groups[id]) - len(members):
        text.quiet(f"Left out: {others:,} of other years.")
    room, drawn = MAX_NODES - len(nodes), view.groups.get(id, 0)
    with st.container(horizontal=True):
        more = partial(_open, found, id, drawn + 1)
        _button(f"Draw {min(len(members), NEIGHBOURS_PER_BATCH)} more", id, more, room <= 0)
        if NEIGHBOURS_PER_BATCH < len(members) <= room:
            # Some of a group's members may be drawn already, as another entity's neighbours.
            batches = drawn + ceil((len(members) + len(nodes)) / NEIGHBOURS_PER_BATCH)
            _button("Draw all", id, partial(_open, found, id, batches))
        _offer_folding(found, id)
    names = {own.key: numbered(own.name, own.number) for own in members}
    slot = f"member of {id} {len(names)}"
    st.selectbox(
        "Draw one of them",
        names,
        None,
        names.__getitem__,
        slot,
        placeholder="Type part of a name",
        on_change=lambda: _pin(filter(None, [st.session_state[slot]])),
    )
    _listed(id, names)


def _pin(keys: Iterable[str]) -> None:
    address.change(pinned=[*dict.fromkeys([*address.current().pinned, *keys])])


def _listed(id: str, names: dict[str, str]) -> None:
    with text.paging(f"members of {id}", LISTED) as top:
        text.html("members", cut([*names.items()], top, "members"))


def _button(label: str, about: str, on_click: Callable[[], None], disabled: bool = False) -> None:
    st.button(label, f"{label} {about}", on_click=on_click, disabled=disabled)


def _overview(case: Case, view: GraphView, bar: DeltaGenerator) -> None:
    def divide() -> tuple[Partition, list[str]]:
        with held_back() as notices, st.spinner("Finding communities"):
            return partition(case, view.filters.scope), notices

    with st.container():
        state = text.overview()["revision"], view.filters.scope
        found, notices = text.kept("communities", state, divide)
        text.quiet(f"{divided(found.communities, len(found.diagram.nodes))} {CAUTION}")
    rows = {row["keys"][0]: row for row in found.communities}
    choices = Choices([], [], sorted({row["title"] for row in sources(case)}))
    picked, frame = _drawn(case, found.diagram, choices, bar, lambda id: _draw(rows[id]["keys"]))
    with details.beside(frame):
        if len(picked) == 2:
            _between(found, *picked)
        elif picked:
            text.strong(name_of(found.diagram.nodes[picked[0]]))
            _community(rows[picked[0]])
    for notice in notices:
        text.box(notice)
    if found.communities:
        st.subheader("Every community", anchor=False)
        table, detail = st.columns([2, 1], gap="medium")
        with table:
            number = text.choose_row([*map(_row, found.communities)], 10, ids=[*rows])
            text.download(found.communities, "communities.csv", partial(_row, most=None))
        with detail:
            _community(found.communities[number], "listed")


def _community(row: Community, where: str = "") -> None:
    outside = f"{row['facts_outside']:,} with other communities"
    text.quiet(f"{count(row['facts_within'], 'fact')} within it, and {outside}. {kinds_in(row)}")
    label = "its members" if row["size"] <= MEMBERS_DRAWN else f"its {MEMBERS_DRAWN} best connected"
    _button(f"Draw {label}", id := f"{where} {row['keys'][0]}", partial(_draw, row["keys"]))
    _listed(id, dict(zip(row["keys"], row["members"], strict=True)))


def _between(found: Partition, one: str, other: str) -> None:
    pairs = found.bridges[frozenset((one, other))]
    ends = " and of ".join(found.diagram.nodes[id].name for id in (one, other))
    when = ", in all years" * bool(address.current().period)
    text.strong(f"{count(pairs.total(), 'fact')} between the communities of {ends}{when}")
    busiest = Counter(key for pair in pairs.elements() for key in pair)
    ranked = sorted(pairs, key=lambda pair: -min(busiest[key] for key in pair))
    keys = [*dict.fromkeys(key for pair in ranked for key in pair)]
    which = "the" if len(keys) <= MEMBERS_DRAWN else f"{MEMBERS_DRAWN} of the"
    label = f"Draw {which} {len(keys):,} entities that they join"
    _button(label, f"{one} {other}", partial(_draw, keys))


def _draw(keys: list[str]) -> None:
    """Leave the overview for some of its entities, under the same filters."""
    view = address.current()
    address.begin(view.changed(is_overview=False, pinned=keys[:MEMBERS_DRAWN], places={}))


def _row(row: Community, most: int | None = 3) -> dict[str, object]:
    return {
        "Community": row["number"],
        "Entities": row["size"],
        "Facts within": row["facts_within"],
        "Facts outside": row["facts_outside"],
        "Best connected" if most else "Members": "; ".join(row["members"][:most]),
    }
