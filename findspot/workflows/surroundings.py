"""The part of the graph that shows why an entity's betweenness shifted."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from findspot.network.betweenness import adjacency
from findspot.network.centrality import Network
from findspot.record.graph import Ints
from findspot.workflows.case import Case
from findspot.workflows.shift_rows import Shift
from findspot.workflows.shifting import graph_behind

NEIGHBOURS = 12


class Surroundings(NamedTuple):
    names: dict[str, str]
    """By key."""
    facts: list[tuple[str, str]]
    predicted: list[tuple[str, str]]


def surroundings(case: Case, shift: Shift, name: str | None, top: int | None) -> Surroundings:
    """The entity, its busiest neighbours, the edges that moved it, and the ways to those."""
    with case.reading() as reader:
        if not (run := reader.run(name)):
            return Surroundings({}, [], [])
        graph, predictions = graph_behind(case, reader, run), reader.predictions(run.name)[:top]
    entities, facts = Network.of(graph)
    keys = [graph.keys[entity] for entity in entities]
    place = {key: index for index, key in enumerate(keys)}
    ends = [(a, b) for (a, _, b), *_ in predictions if a in place and b in place]
    guesses = np.array([(place[a], place[b]) for a, b in ends], dtype=np.int64).reshape(-1, 2)
    links, mover = adjacency(len(keys), np.r_[facts, guesses]), place[shift["key"]]
    _, parents = breadth_first_order(links, mover)
    around = links[[mover]].indices
    shown = {mover, *around[np.argsort(-np.diff(links.indptr)[around])[:NEIGHBOURS]].tolist()}
    for cause in shift["causes"]:
        for end in place[cause["subject_key"]], place[cause["object_key"]]:
            while end >= 0:
                shown.add(end)
                end = int(parents[end])

    def among(pairs: Ints) -> list[tuple[str, str]]:
        return [(keys[a], keys[b]) for a, b in pairs[np.isin(pairs, [*shown]).all(axis=1)]]

    names = {keys[n]: graph.names[entities[n]] for n in sorted(shown)}
    return Surroundings(names, among(facts), among(guesses))
