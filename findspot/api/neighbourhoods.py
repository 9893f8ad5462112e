"""The part of the graph around some entities, small enough to draw."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.citations import Citations, CitedFact, ClaimRow, NamedTriple
from findspot.case.edges import cited_edge, edges_of, years_of
from findspot.case.neighbours import (
    NEIGHBOURS_PER_BATCH,
    Group,
    add_groups,
    chosen,
    node_of,
    redirected,
)
from findspot.case.pictures.showing import first_pictures
from findspot.case.scopes import FACT_STANCES
from findspot.cypher.reader import Reader
from findspot.record.claim import Stance
from findspot.record.diagram import (
    CONTESTED,
    GUESSES,
    PREDICTED,
    UNREVIEWED,
    Diagram,
    Edge,
    Node,
    Years,
    overlap,
    waiting_edge,
)
from findspot.record.entity import EntitySummary
from findspot.record.fact import Triple, Undirected
from findspot.record.keys import fold, predicate_key
from findspot.record.scope import PAGE, Scope
from findspot.record.source import Cited
from findspot.record.views import viewed
from findspot.record.when import day_of
from findspot.util.notices import held_back
from findspot.util.words import numbered

__all__ = ["NEIGHBOURS_PER_BATCH", "Years"]

PICTURE_SIZE = 96


@dataclass(frozen=True)
class Filters:
    """What a neighbourhood shows. An empty filter lets all through."""

    scope: Scope = field(default_factory=Scope)
    types: Collection[str] = ()
    predicates: Collection[str] = ()
    predicted: bool = False
    unreviewed: bool = False
    without: Collection[str] = ()
    """The keys of entities to leave out."""


class Guess(NamedTriple):
    """A predicted edge."""

    hit_rate: float | None
    model: str


class Choices(NamedTuple):
    """What there is to filter by, around some entities."""

    types: list[str]
    predicates: list[str]
    sources: list[str]
    """Their titles, and then the works that their rows cite."""


class Neighbourhood(NamedTuple):
    """A drawing, with what a page offers beside it."""

    diagram: Diagram
    groups: dict[str, list[EntitySummary]]
    """The members of each group, by the id of its node, the best attested first."""
    choices: Choices
    links: dict[Group, dict[str, Edge]]
    """How each group's members are linked to its hub, by key. The drawn ones are here too."""

    def members(self, id: str, period: Years | None) -> list[EntitySummary]:
        """Return those of a group's members that could be linked to its hub in a period."""
        [links] = (links for group, links in self.links.items() if group.id == id)
        return [own for own in self.groups[id] if not period or links[own.key].may_fall_in(period)]


class Explorer:
    """Draws neighbourhoods under some filters, reading only the entities that it draws."""

    def __init__(self, case: Case, filters: Filters) -> None:
        with case.reading() as reader:
            run = reader.run() if filters.predicted else None
            self.run = run.name if run else None
            self.predictions = reader.predictions(run.name) if run else []
            self._vocabulary = reader.rules.vocabulary
        self.case, self.filters, self.scope = case, filters, filters.scope.or_stances(FACT_STANCES)

    def diagram(self, opened: Mapping[str, int]) -> Diagram:
        """Draw each entity with as many batches of its neighbours as given, and group the rest."""
        return self.explore(opened, {}, ()).diagram

    def explore(
        self, opened: Mapping[str, int], groups: Mapping[str, int], pinned: Collection[str]
    ) -> Neighbourhood:
        """Draw as `diagram` does, with so many batches of some groups, and the pinned entities."""
        with self.case.reading() as reader:
            head = reader.rules.merges.head
            batches, pinned = {head(k): n for k, n in opened.items()}, [*map(head, pinned)]
            around = RecordCache.around(reader, batches)
            near = self._edges(reader, around.claims, around.stated)
            near = [edge for edge in near if batches.keys() & {*edge.ends}]
            ends = {key for claim, _ in around.claims for key in claim.keys}
            known = reader.entities({*batches, *pinned, *ends, *(k for e in near for k in e.ends)})
            entities = self._wanted(known, batches, {*map(head, self.filters.without)})
            batches = {key: count for key, count in batches.items() if key in entities}
            near = [edge for edge in near if entities.keys() >= {*edge.ends}]
            shown, grouped = chosen(batches, groups, near, entities)
            shown |= {key: None for key in pinned if key in entities}
            # A placeholder names no one, so it must not seem to join its neighbours.
            joining = {key for key in shown if key in batches or not entities[key].placeholder}
            among = reader.claims_among(joining)
            waiting = reader.waiting_among(joining) if self.filters.unreviewed else []
            edges = [e for e in self._edges(reader, among, waiting) if joining.issuperset(e.ends)]
        nodes = {key: node_of(entities[key], key in batches) for key in shown if key in joining}
        diagram = Diagram(nodes, edges)
        for edge in near:
            for other, key in edge.ends, edge.ends[::-1]:
                if other in shown and other not in joining:
                    nodes[own := f"{other} of {key}"] = node_of(entities[other])
                    edges.append(redirected(edge, other, own))
        members = add_groups(diagram, grouped, shown)
        return Neighbourhood(
            illustrated(self.case, diagram),
            {id: [entities[key] for key in keys] for id, keys in members.items()},
            self._choices([*around.claims, *among], known.values()),
            grouped,
        )

    def evidence(self, one: str, other: str) -> tuple[list[CitedFact], list[Guess]]:
        """Return the facts between two entities, with any denials, and the guesses."""
        pair = {one, other}
        with self.case.reading() as reader:
            names = {key: numbered(x.name, x.number) for key, x in reader.entities(pair).items()}
        facts = [x for x in self.facts_among(names) if {x["subject_key"], x["object_key"]} == pair]
        guesses = [
            Guess(subject=names[a], predicate=verb, object=names[b], hit_rate=rate, model=model)
            for (a, verb, b), _, rate, model, _ in self.predictions
            if {a, b} == pair and self._wants(verb)
        ]
        return facts, guesses

    def facts_among(self, names: dict[str, str]) -> list[CitedFact]:
        """Return the facts that pass the filters and join these entities, with any denials."""
        with self.case.reading() as reader, held_back():
            among = viewed(reader.claims_among(names), Scope())
        claims = [
            cited
            for cited in among
            if names.keys() >= {*cited.claim.keys}
            and (self._admits(cited) or cited.claim.stance is Stance.DENIED)
        ]
        return Citations(claims, self._vocabulary).all(names)

    def _wanted(
        self, entities: Mapping[str, EntitySummary], opened: Collection[str], without: set[str]
    ) -> dict[str, EntitySummary]:
        """Return the entities that pass the filters. That on types hides none that was opened."""
        types = {*self.filters.types}
        return {
            key: own
            for key, own in entities.items()
            if key not in without and (not types or key in opened or types & {*own.types})
        }

    def _edges(self, reader: Reader, claims: list[Cited], stated: list[Cited]) -> list[Edge]:
        """Return the facts that pass the filters, and the guesses that repeat none of them."""
        with held_back():
            facts = edges_of(viewed(claims, Scope()), self._vocabulary, self._admits)
        applied = map(reader.rules.applied, stated if self.filters.unreviewed else ())
        waiting = [c for c in applied if c.claim.review == UNREVIEWED and self._admits(c)]
        # Of a link's readings, the one with the firmest stance comes last, and stays.
        waiting.sort(key=lambda cited: cited.claim.stance, reverse=True)
        stances = {Triple.claimed(claim, self._vocabulary): claim.stance for claim, _ in waiting}
        guesses = [(own, waiting_edge(*own, stance)) for own, stance in stances.items() if own]
        guesses += [(own, Edge(*own, PREDICTED)) for own, *_ in self.predictions]
        return sorted(facts.values()) + sorted(
            edge
            for own, edge in guesses
            if self._wants(own.predicate) and not facts.keys() & {own.id, *own.counterparts}
        )

    def _admits(self, cited: Cited) -> bool:
        if not (cited.claim.object and self.scope.admits(cited)):
            return False
        return self._wants(self._vocabulary.sense(cited.claim.predicate).predicate)

    def _wants(self, predicate: str) -> bool:
        wanted = self.filters.predicates
        return not wanted or predicate_key(predicate) in map(predicate_key, wanted)

    def _choices(self, claims: Sequence[Cited], entities: Iterable[EntitySummary]) -> Choices:
        with held_back():
            links = [cited for cited in viewed(claims, Scope()) if cited.claim.object]
        words = sorted({self._vocabulary.sense(claim.predicate).predicate for claim, _ in links})
        cited = {claim.citation for claim, _ in links if claim.citation}
        sources = [*sorted({source.title for _, source in links}), *sorted(map(_work, cited))]
        return Choices(
            sorted({kind for own in entities for kind in own.types}),
            [*{predicate_key(each): each for each in words}.values()],
            [*{fold(each): each for each in sources}.values()],
        )


def facts_during(facts: Iterable[CitedFact], period: Years) -> list[CitedFact]:
    """Return the facts that could fall in a period, without their claims of other years.

    The undated claims come last. A denial stays whatever its date, as it does in a drawing.
    """

    def years(claim: ClaimRow) -> Years | None:
        days = map(day_of, (claim["earliest"], claim["latest"]))
        return years_of(*(day.year if day else None for day in days))

    def stays(claim: ClaimRow) -> bool:
        return claim["stance"] == Stance.DENIED or overlap(years(claim) or period, period)

    return [
        {**fact, "claims": sorted(filter(stays, fact["claims"]), key=lambda own: not years(own))}
        for fact in facts
        if cited_edge(fact).may_fall_in(period)
    ]


def diagram_of(case: Case, facts: Sequence[CitedFact], ends: Sequence[str]) -> Diagram:
    """Draw these facts, hanging from the first of the `ends`."""
    names = {fact["subject_key"]: fact["subject"] for fact in facts}
    names |= {fact["object_key"]: fact["object"] for fact in facts}
    with case.reading() as reader:
        types = {key: node_of(own).type for key, own in reader.entities(names).items()}
    nodes = {key: Node(key, name, types.get(key, ""), key in ends) for key, name in names.items()}
    edges = [*dict.fromkeys(map(cited_edge, facts))]
    return illustrated(case, Diagram(nodes, edges, ends[0] if ends else None))


def with_details(case: Case, diagram: Diagram) -> Diagram:
    """Return a query's drawing with what only the claims tell: doubts, dates and pictures."""

    def fact_id(edge: Edge) -> str:
        one, other = (diagram.nodes[end].key for end in edge.ends)
        kind = Undirected if edge.undirected else Triple
        return "" if edge.kind in GUESSES else kind(one, edge.predicate, other).id

    ids = [*map(fact_id, diagram.edges)]
    with case.reading() as reader:
        facts = edges_of(reader.claims_of(ids), reader.rules.vocabulary, lambda _: True)
    edges = []
    for edge, id in zip(diagram.edges, ids, strict=True):
        own = facts.get(id, edge)
        # The store also counts the denials of the same link without a direction.
        kind = CONTESTED if edge.kind == CONTESTED else own.kind
        dated = edge._replace(years=own.years, is_partly_undated=own.is_partly_undated)
        edges.append(dated._replace(kind=kind, mark=own.mark))
    return illustrated(case, replace(diagram, edges=edges))


def illustrated(case: Case, diagram: Diagram) -> Diagram:
    """Return a drawing with its entities' pictures, and the numbers that tell namesakes apart."""
    names = {node.key: node.name for node in diagram.nodes.values() if node.key}
    pictures, bearers = first_pictures(case, {*names}, PICTURE_SIZE), Counter(names.values())
    with case.reading() as reader:
        namesakes = reader.entities({key for key, name in names.items() if bearers[name] > 1})
    names |= {key: numbered(names[key], own.number) for key, own in namesakes.items()}
    nodes = {
        id: own._replace(name=names.get(own.key, own.name), picture=pictures.get(own.key))
        for id, own in diagram.nodes.items()
    }
    return replace(diagram, nodes=nodes)


def _work(citation: str) -> str:
    """Return a citation without its page."""
    page = PAGE.search(citation.lower())
    return citation[: page.start()] if page and page.start() else citation
