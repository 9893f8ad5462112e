"""The part of the graph around some entities, small enough to draw."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.citations import Citations, CitedFact, NamedTriple, is_contested, is_unread
from findspot.case.pictures.showing import first_pictures
from findspot.case.scopes import FACT_STANCES
from findspot.cypher.reader import Reader
from findspot.record.claim import Stance
from findspot.record.diagram import (
    CONTESTED,
    PREDICTED,
    UNREAD,
    UNREVIEWED,
    Diagram,
    Edge,
    Node,
    waiting_edge,
)
from findspot.record.entity import EntitySummary
from findspot.record.fact import Triple, Undirected
from findspot.record.keys import predicate_key
from findspot.record.scope import Scope
from findspot.record.source import Cited
from findspot.record.views import viewed
from findspot.util.notices import held_back

PICTURE_SIZE = 96
NEIGHBOURS_PER_BATCH, MAX_NODES = 15, 150


@dataclass(frozen=True)
class Filters:
    """What a neighbourhood shows. An empty filter lets all through."""

    scope: Scope = field(default_factory=Scope)
    types: Collection[str] = ()
    predicates: Collection[str] = ()
    predicted: bool = False
    unreviewed: bool = False


class Guess(NamedTriple):
    """A predicted edge."""

    hit_rate: float | None
    model: str


class Explorer:
    """Draws neighbourhoods under some filters, reading only the entities that it draws."""

    def __init__(self, case: Case, filters: Filters) -> None:
        with case.reading() as reader:
            run = reader.run() if filters.predicted else None
            self.predictions = reader.predictions(run.name) if run else []
            self._vocabulary = reader.rules.vocabulary
        self.case, self.filters, self.scope = case, filters, filters.scope.or_stances(FACT_STANCES)

    def diagram(self, opened: Mapping[str, int]) -> Diagram:
        """Draw each entity with as many batches of its neighbours as given, the busiest first."""
        with self.case.reading() as reader:
            batches = {reader.rules.merges.head(key): count for key, count in opened.items()}
            around = RecordCache.around(reader, batches)
            near = self._edges(around.claims, touching=batches)
            near += self._unreviewed(reader, around.stated, near)
            entities = reader.entities({*batches, *(key for edge in near for key in edge.ends)})
            batches = {key: count for key, count in batches.items() if key in entities}
            # The filter on types never hides an entity that was opened.
            wanted = {*self.filters.types}
            entities = {
                key: own
                for key, own in entities.items()
                if not wanted or key in batches or wanted.intersection(own.types)
            }
            near = [edge for edge in near if entities.keys() >= {*edge.ends}]
            shown = _busiest(batches, near, entities)
            joining = {key for key in shown if key in batches or not entities[key].placeholder}
            edges = self._edges(reader.claims_among(joining), touching=joining)
            if self.filters.unreviewed:
                edges += self._unreviewed(reader, reader.waiting_among(joining), edges)
        diagram = Diagram(edges=[edge for edge in edges if joining.issuperset(edge.ends)])
        for key in (key for key in shown if key in joining):
            others = _neighbours(key, near) if key in batches else {}
            hidden = len(others.keys() - shown)
            diagram.nodes[key] = _node(entities[key], key in batches)._replace(hidden=hidden)
        for edge in near:
            # A placeholder names no one, so it must not seem to join its neighbours.
            for other, key in edge.ends, edge.ends[::-1]:
                if other in shown and other not in joining:
                    diagram.nodes[own := f"{other} of {key}"] = _node(entities[other])
                    subject, target = (own if end == other else end for end in edge.ends)
                    diagram.edges.append(edge._replace(subject=subject, object=target))
        return _with_pictures(self.case, diagram)

    def evidence(self, one: str, other: str) -> tuple[list[CitedFact], list[Guess]]:
        """Return the facts between two entities, with any denials, and the guesses."""
        pair = {one, other}
        with self.case.reading() as reader, held_back():
            between = viewed(reader.claims_among(pair), Scope())
            names = {key: own.name for key, own in reader.entities(pair).items()}
        claims = [
            cited
            for cited in between
            if {*cited.claim.keys} == pair
            and (self._triple(cited) or cited.claim.stance is Stance.DENIED)
        ]
        guesses = [
            Guess(subject=names[a], predicate=verb, object=names[b], hit_rate=rate, model=model)
            for (a, verb, b), _, rate, model, _ in self.predictions
            if {a, b} == pair
        ]
        return Citations(claims, self._vocabulary).all(names), guesses

    def _edges(self, claims: Sequence[Cited], touching: Collection[str]) -> list[Edge]:
        """Return the facts and the predictions that pass the filters and touch these entities."""
        stances: dict[str, tuple[Stance, Triple]] = {}
        denied, read = set[str](), set[str]()
        with held_back():
            claims = viewed(claims, Scope())
        for cited in claims:
            claim = cited.claim
            if claim.stance is Stance.DENIED and (own := Triple.claimed(claim, self._vocabulary)):
                denied.update((own.id, *own.counterparts))
            if own := self._triple(cited):
                stances[own.id] = min((claim.stance, own), stances.get(own.id, (claim.stance, own)))
                if not claim.unread:
                    read.add(own.id)
        edges = [
            _edge(own, stance, id in denied, id not in read)
            for id, (stance, own) in stances.items()
        ]
        edges += [Edge(*p.triple, PREDICTED) for p in self.predictions if self._wants(p.triple)]
        return sorted(edge for edge in edges if any(end in touching for end in edge.ends))

    def _unreviewed(self, reader: Reader, stated: Sequence[Cited], drawn: list[Edge]) -> list[Edge]:
        """Return the links that only unreviewed claims state, if the filters ask for them."""
        applied = map(reader.rules.applied, stated if self.filters.unreviewed else ())
        waiting = [cited for cited in applied if cited.claim.review == UNREVIEWED]
        # Of a link's readings, the one with the firmest stance comes last, and stays.
        waiting.sort(key=lambda cited: cited.claim.stance, reverse=True)
        stances = {own: cited.claim.stance for cited in waiting if (own := self._triple(cited))}
        recorded = {Triple(*edge[:3]) for edge in drawn if edge.kind != PREDICTED}
        return sorted(waiting_edge(*own, stances[own]) for own in stances.keys() - recorded)

    def _triple(self, cited: Cited) -> Triple | None:
        triple = Triple.claimed(cited.claim, self._vocabulary)
        return triple if triple and self._wants(triple) and self.scope.admits(cited) else None

    def _wants(self, triple: Triple) -> bool:
        wanted = self.filters.predicates
        return not wanted or predicate_key(triple.predicate) in map(predicate_key, wanted)


def diagram_of(case: Case, facts: Sequence[CitedFact], ends: Sequence[str]) -> Diagram:
    """Draw these facts, hanging from the first of the `ends`."""
    names = {fact["subject_key"]: fact["subject"] for fact in facts}
    names |= {fact["object_key"]: fact["object"] for fact in facts}
    with case.reading() as reader:
        entities = reader.entities(names)
    diagram = Diagram(origin=ends[0] if ends else None)
    for fact in facts:
        subject, target = keys = fact["subject_key"], fact["object_key"]
        for key in keys:
            types = entities[key].types if key in entities else ()
            diagram.nodes[key] = Node(key, names[key], types[0] if types else "", key in ends)
        triple = (Undirected if fact["undirected"] else Triple)(subject, fact["predicate"], target)
        diagram.edges.append(_edge(triple, fact["stance"], is_contested(fact), is_unread(fact)))
    return _with_pictures(case, diagram)


def _with_pictures(case: Case, diagram: Diagram) -> Diagram:
    pictures = first_pictures(case, {node.key for node in diagram.nodes.values()}, PICTURE_SIZE)
    nodes = {id: own._replace(picture=pictures.get(own.key)) for id, own in diagram.nodes.items()}
    return replace(diagram, nodes=nodes)


def _busiest(
    batches: Mapping[str, int], edges: Sequence[Edge], entities: Mapping[str, EntitySummary]
) -> list[str]:
    """Return the opened entities and the neighbours to show, predicted ones first."""
    shown = dict.fromkeys(batches)
    for key, count in batches.items():
        others = _neighbours(key, edges)
        ranked = sorted(others, key=lambda n: (others[n] != PREDICTED, -entities[n].claims, n))
        shown |= dict.fromkeys(ranked[: count * NEIGHBOURS_PER_BATCH])
    return [*shown][: max(MAX_NODES, len(batches))]


def _neighbours(key: str, edges: Sequence[Edge]) -> dict[str, str]:
    """Return the kind of edge to each of an entity's neighbours."""
    return {e.object if e.subject == key else e.subject: e.kind for e in edges if key in e.ends}


def _node(own: EntitySummary, is_central: bool = False) -> Node:
    kind = own.types[0] if own.types else ""
    return Node(own.key, own.name, kind, is_central, is_placeholder=own.placeholder)


def _edge(triple: Triple, stance: str, is_denied: bool, is_unread: bool) -> Edge:
    kind = CONTESTED if is_denied and stance != Stance.DENIED else str(stance)
    edge = Edge(*triple, kind, isinstance(triple, Undirected))
    if not is_unread:
        return edge
    return edge._replace(kind=UNREAD) if kind == Stance.ASSERTED else edge._replace(mark=UNREAD)
