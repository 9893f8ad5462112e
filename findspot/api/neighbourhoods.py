"""The part of the graph around some entities, small enough to draw."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.citations import Citations, CitedFact
from findspot.case.scopes import FACT_STANCES
from findspot.record.claim import Stance
from findspot.record.diagram import CONTESTED, PREDICTED, Diagram, Edge, Node
from findspot.record.fact import Triple
from findspot.record.keys import predicate_key
from findspot.record.prediction import Prediction
from findspot.record.scope import Scope
from findspot.record.source import Cited

NEIGHBOURS_A_STEP, MOST_NODES = 15, 150


@dataclass(frozen=True)
class Filters:
    """An empty one lets all through."""

    scope: Scope = field(default_factory=Scope)
    types: Collection[str] = ()
    predicates: Collection[str] = ()
    predicted: bool = False


class Explorer:
    def __init__(self, case: Case, filters: Filters) -> None:
        with case.reading() as reader:
            self.record = case.record(reader)
            run = reader.run() if filters.predicted else None
            self.predictions = reader.predictions(run.name) if run else []
        self.filters, self.scope = filters, filters.scope.or_stances(FACT_STANCES)
        self._about = self.record.view(Scope(stances=tuple(Stance))).about

    def diagram(self, opened: Mapping[str, int]) -> Diagram:
        """Each entity with as many steps of its neighbours as it was opened, the busiest first."""
        entities, head = self.record.entities, self.record.rules.merges.head
        steps = {head(key): count for key, count in opened.items() if head(key) in entities}
        shown = dict.fromkeys(steps)
        for key, count in steps.items():
            others = {_other(edge, key): edge.kind for edge in self._edges(key, steps)}
            ranked = sorted(
                others, key=lambda n: (others[n] != PREDICTED, -len(self._about.get(n, ())), n)
            )
            for other in ranked[: count * NEIGHBOURS_A_STEP]:
                if len(shown) < MOST_NODES:
                    shown[other] = None
        diagram = Diagram()
        for key in (key for key in shown if key in steps or not entities[key].placeholder):
            edges = self._edges(key, steps, among=None if key in steps else shown)
            hidden = {_other(edge, key) for edge in edges if key in steps} - shown.keys()
            diagram.nodes[key] = self._node(key)._replace(
                is_central=key in steps, hidden=len(hidden)
            )
            for edge in edges:
                other = _other(edge, key)
                if other in shown and entities[other].placeholder and other not in steps:
                    # It names no one, so it must not seem to join its neighbours.
                    if key in steps:
                        diagram.nodes[own := f"{other} of {key}"] = self._node(other)
                        ends = (own if end == other else end for end in edge[:3:2])
                        diagram.edges.append(edge._replace(subject=next(ends), object=next(ends)))
                elif other in shown and edge.subject == key:
                    diagram.edges.append(edge)
        return diagram

    def evidence(self, one: str, other: str) -> tuple[list[CitedFact], list[Prediction]]:
        """The facts between two entities within the filters, with any denials, and the guesses."""
        claims = [
            cited
            for cited in min((self._about.get(key, []) for key in (one, other)), key=len)
            if cited.claim.object
            and {cited.claim.subject.key, cited.claim.object.key} == {one, other}
            and (self._triple(cited) or cited.claim.stance is Stance.DENIED)
        ]
        guesses = [guess for guess in self.predictions if {*guess.triple[::2]} == {one, other}]
        return Citations(claims, self.record.rules.vocabulary).all(self.record.names), guesses

    def _edges(
        self, key: str, opened: Collection[str], among: Collection[str] | None = None
    ) -> list[Edge]:
        """The filter on types never hides an entity that was opened."""
        stances: dict[Triple, Stance] = {}
        denied, vocabulary = set[str](), self.record.rules.vocabulary
        for cited in self._about.get(key, ()):
            subject, _, target = cited.claim[:3]
            is_near = target and (among is None or (subject.key in among and target.key in among))
            is_denial = is_near and cited.claim.stance is Stance.DENIED
            if is_denial and (triple := Triple.claimed(cited.claim, vocabulary)):
                denied.update((triple.id, *triple.counterparts))
            if is_near and (triple := self._triple(cited)):
                stances[triple] = min(cited.claim.stance, stances.get(triple, Stance.DENIED))
        edges = [
            Edge(*triple, _kind(stance, bool(denied) and triple.id in denied))
            for triple, stance in stances.items()
        ]
        edges += [
            Edge(*guess.triple, PREDICTED)
            for guess in self.predictions
            if key in guess.triple[::2] and self._wants(guess.triple.predicate)
        ]
        wanted, entities = self.filters.types, self.record.entities
        return sorted(
            edge
            for edge in edges
            for other in [_other(edge, key)]
            if not wanted or other in opened or {*wanted} & {*entities[other].types}
        )

    def _triple(self, cited: Cited) -> Triple | None:
        triple = Triple.claimed(cited.claim, self.record.rules.vocabulary)
        return (
            triple
            if triple and self._wants(triple.predicate) and self.scope.admits(cited)
            else None
        )

    def _wants(self, predicate: str) -> bool:
        wanted = self.filters.predicates
        return not wanted or predicate_key(predicate) in map(predicate_key, wanted)

    def _node(self, key: str) -> Node:
        entity = self.record.entities[key]
        return Node(
            key,
            entity.name,
            entity.types[0] if entity.types else "",
            is_placeholder=entity.placeholder,
        )


def diagram_of(record: RecordCache, facts: Sequence[CitedFact], ends: Sequence[str]) -> Diagram:
    diagram = Diagram(origin=ends[0] if ends else None)
    for fact in facts:
        for key, name in (
            (fact["subject_key"], fact["subject"]),
            (fact["object_key"], fact["object"]),
        ):
            types = record.entities[key].types if key in record.entities else ()
            diagram.nodes[key] = Node(key, name, types[0] if types else "", key in ends)
        kind = _kind(fact["stance"], any(c["stance"] == Stance.DENIED for c in fact["claims"]))
        diagram.edges.append(Edge(fact["subject_key"], fact["predicate"], fact["object_key"], kind))
    return diagram


def _kind(stance: str, is_denied: bool) -> str:
    return CONTESTED if is_denied and stance != Stance.DENIED else str(stance)


def _other(edge: Edge, key: str) -> str:
    return edge.object if edge.subject == key else edge.subject
