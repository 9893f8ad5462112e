"""What the record says of nearly all of an entity's peers, and not of the entity."""

from itertools import compress
from typing import TypedDict

import numpy as np

from findspot.case.case import Case
from findspot.case.names import predicate_named
from findspot.case.scopes import say_left_out
from findspot.extraction.kinds import with_kinds
from findspot.kge.triples import Triples
from findspot.latent.holes import Hole, find_holes
from findspot.latent.traits import Traits
from findspot.record.accusations import Bars, is_of_a_loss, may_predict, why_barred
from findspot.record.graph import Graph, Ints
from findspot.record.vocabulary import Vocabulary
from findspot.util.notices import cut, notify
from findspot.util.results import Results


class HoleRow(TypedDict):
    """A kind of link that an entity `lacks`. Of its `peers`, this many are `having` it."""

    entity: str
    key: str
    predicate: str
    lacks: str
    peers_are: str
    peers: int
    having: int


def holes(case: Case, *, predicate: str | None = None, top: int = 50) -> Results[HoleRow]:
    """Return the entities that lack a kind of link which nearly all their peers have.

    One example is an object with no findspot, where nearly all like it have one. It needs no
    models. As with leads, none is given that would accuse someone, or that the vocabulary bars.

    Args:
        predicate: Only holes in this predicate.
        top: How many to return.

    Returns:
        Each entity with what it lacks and who its peers are, the strongest case first.

    Example:
        >>> findspot.holes(case, predicate="excavated_at")
    """
    with case.reading() as reader:
        graph, vocabulary = case.view(reader, case.models.scope()).graph, reader.rules.vocabulary
    wanted = predicate_named(graph, predicate, vocabulary) if predicate else None
    say_left_out(graph)
    if not len(graph.triples):
        return Results()
    links, entities = Triples(graph.without_placeholders()), np.flatnonzero(~graph.placeholder)
    traits, predicates = Traits(links, entities), len(graph.predicates)
    found = find_holes(traits, links.relations)
    found = [hole for hole in found if wanted in (None, hole.relation % predicates)]
    found = _allowed(found, graph, entities, vocabulary)
    if wanted is not None:
        said = vocabulary.predicts(name := graph.predicates[wanted])
        if not may_predict(name, said):
            notify(why_barred(name, said))
    return Results(
        HoleRow(
            entity=graph.names[entities[hole.place]],
            key=graph.keys[entities[hole.place]],
            predicate=graph.predicates[hole.relation % predicates],
            lacks=traits.words(hole.relation),
            peers_are=traits.words(hole.trait),
            peers=hole.peers,
            having=hole.having,
        )
        for hole in cut(found, top, "holes")
    )


def _allowed(found: list[Hole], graph: Graph, entities: Ints, vocabulary: Vocabulary) -> list[Hole]:
    """Return the holes that are not barred."""
    # Kinds take time to work out, and only tell a thief from what was taken.
    bars = Bars(
        with_kinds(graph) if any(map(is_of_a_loss, graph.predicates)) else graph, vocabulary
    )
    places, relations = np.array([hole[:2] for hole in found], dtype=np.int64).reshape(-1, 2).T
    return [*compress(found, ~bars.on_kinds(relations, entities[places]))]
