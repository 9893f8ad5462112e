"""Which of an entity's neighbours are drawn, and how the rest are grouped."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from findspot.record.diagram import DENIED, FACT, GUESSES, Diagram, Edge, Node
from findspot.record.entity import EntitySummary
from findspot.record.keys import digest

NEIGHBOURS_PER_BATCH, MAX_GROUPS = 15, 12
VARIOUS = "various links"


class Group(NamedTuple):
    """What the neighbours in one group have in common."""

    hub: str
    standing: str
    predicate: str = VARIOUS
    direction: str = ""
    type: str = ""

    @property
    def id(self) -> str:
        return f"group {digest(*self)[:12]}"


def chosen(
    batches: Mapping[str, int],
    opened_groups: Mapping[str, int],
    edges: Sequence[Edge],
    entities: Mapping[str, EntitySummary],
) -> tuple[dict[str, None], dict[Group, dict[str, Edge]]]:
    """Return the keys to draw, and the groups of all but each entity's first neighbours.

    Facts and each kind of guess have batches of their own, so a guess never takes a fact's place.
    """
    shown, grouped = dict.fromkeys(batches), {}
    for hub, count in batches.items():
        links = [(e.ends[e.subject == hub], e) for e in edges if hub in e.ends]
        links.sort(key=lambda link: (-entities[link[0]].claims, link[0]))
        first = {hub: None}
        for guess in None, *GUESSES:
            keys = {k: None for k, e in links if (e.kind if e.kind in GUESSES else None) == guess}
            keys.pop(hub, None)
            first |= dict.fromkeys([*keys][: count * NEIGHBOURS_PER_BATCH])
        shown |= first
        for group, members in _grouped(hub, links, entities).items():
            grouped[group] = rest = {key: e for key, e in members.items() if key not in first}
            drawn = opened_groups.get(group.id, 0) * NEIGHBOURS_PER_BATCH
            # A group of one would take as much room as its member.
            shown |= dict.fromkeys([*rest][: drawn + (len(rest) == drawn + 1)])
    return shown, grouped


def _grouped(
    hub: str, links: Sequence[tuple[str, Edge]], entities: Mapping[str, EntitySummary]
) -> dict[Group, dict[str, Edge]]:
    """Group neighbours by predicate, direction and type. The smallest groups become one."""

    def group_of(key: str, edge: Edge) -> Group:
        standing = edge.kind if edge.kind in (DENIED, *GUESSES) else FACT
        direction = "" if edge.undirected else "to" if edge.subject == hub else "from"
        return Group(hub, standing, edge.predicate, direction, node_of(entities[key]).type)

    own = [group_of(*link) for link in links]
    largest = {
        group
        for standing in {group.standing for group in own}
        for group, _ in Counter(g for g in own if g.standing == standing).most_common(MAX_GROUPS)
    }
    groups: dict[Group, dict[str, Edge]] = defaultdict(dict)
    for group, (key, edge) in zip(own, links, strict=True):
        if group in largest:
            groups[group][key] = edge
        else:
            various = edge._replace(predicate=VARIOUS, undirected=True)
            groups[Group(hub, group.standing)][key] = various
    return groups


def add_groups(
    diagram: Diagram, grouped: Mapping[Group, Mapping[str, Edge]], shown: Collection[str]
) -> dict[str, list[str]]:
    """Give each group a node for those of its members that are not drawn, and return their keys."""
    members, hidden = {}, defaultdict[str, set[str]](set)
    for group, edges in grouped.items():
        if keys := [key for key in edges if key not in shown]:
            members[id := group.id] = keys
            hidden[group.hub].update(keys)
            diagram.nodes[id] = Node("", "", group.type, members=len(keys))
            alike = Counter(redirected(edges[key], key, id) for key in keys)
            diagram.edges += [edge._replace(links=links) for edge, links in alike.items()]
    for hub, others in hidden.items():
        diagram.nodes[hub] = diagram.nodes[hub]._replace(hidden=len(others))
    return members


def redirected(edge: Edge, old: str, new: str) -> Edge:
    subject, target = (new if end == old else end for end in edge.ends)
    return edge._replace(subject=subject, object=target)


def node_of(own: EntitySummary, is_central: bool = False) -> Node:
    kind = own.types[0] if own.types else ""
    return Node(own.key, own.name, kind, is_central, is_placeholder=own.placeholder)
