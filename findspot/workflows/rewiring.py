"""Predicted edges in the graph, and what they do to betweenness."""

import uuid
from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from findspot.cypher.reader import Reader
from findspot.network.centrality import Centrality
from findspot.network.centrality import centrality as measure
from findspot.notices import notify
from findspot.progress import step
from findspot.record.graph import Graph
from findspot.record.prediction import Prediction
from findspot.record.scope import Scope
from findspot.workflows.case import Case
from findspot.workflows.placeholders import say_left_out
from findspot.workflows.prospect import Prospect
from findspot.workflows.scopes import graph_of

FACTS_A_PREDICTION = 20
MOST_PREDICTIONS = 2000


class Central(TypedDict):
    entity: str
    key: str
    betweenness: float
    rank: int


class Shift(TypedDict):
    entity: str
    key: str
    before: float
    after: float
    rank_before: int
    rank_after: int
    predicted_edges: int


class Rewired(TypedDict):
    added: int
    removed: int
    model: str | None
    shifts: list[Shift]
    """Every entity but the placeholders, by betweenness after."""


def centrality(case: Case, *, scope: Scope | None = None) -> list[Central]:
    """Betweenness on the facts alone, highest first."""
    with case.reading() as reader:
        graph = graph_of(reader.claims(), case.rules, scope)
    say_left_out(graph, "Centrality and paths")
    found = measure(graph)
    _say_if_sampled(found)
    rows = [
        Central(entity=graph.names[entity], key=graph.keys[entity], betweenness=value, rank=rank)
        for entity, value, rank in zip(*(part.tolist() for part in found[:3]), strict=True)
    ]
    return sorted(rows, key=lambda row: (row["rank"], row["entity"]))


def rewire(case: Case, *, model: str = "combined", top: int | None = None) -> Rewired:
    """Write the best leads as PREDICTED edges, in place of any earlier ones."""
    with case.writing() as writer:
        prospect = Prospect(case, Reader(writer.database))
        graph = prospect.current
        budget = top or min(MOST_PREDICTIONS, max(1, len(graph.facts) // FACTS_A_PREDICTION))
        run = uuid.uuid4().hex[:12]
        predictions = [
            Prediction(prospect.triple(lead), lead.score, lead.hit_rate, model, run)
            for lead in prospect.leads(budget, model)
        ]
        moved = _shifts(graph, predictions)
        removed = writer.replace_predictions(predictions)
    return Rewired(added=len(predictions), removed=removed, model=model, shifts=moved)


def undo_rewiring(case: Case) -> Rewired:
    """Remove every PREDICTED edge."""
    with case.writing() as writer:
        return Rewired(added=0, removed=writer.replace_predictions([]), model=None, shifts=[])


def shifts(case: Case) -> Rewired:
    """Betweenness without and with the PREDICTED edges that the graph now holds."""
    with case.reading() as reader:
        predictions = reader.predictions()
        if not predictions:
            return Rewired(added=0, removed=0, model=None, shifts=[])
        graph = graph_of(reader.claims(), case.rules)
    moved = _shifts(graph, predictions)
    return Rewired(added=len(predictions), removed=0, model=predictions[0].model, shifts=moved)


def _shifts(graph: Graph, predictions: Sequence[Prediction]) -> list[Shift]:
    say_left_out(graph, "Centrality and paths")
    place = {key: index for index, key in enumerate(graph.keys)}
    ends = [(place[p.triple.subject], place[p.triple.object]) for p in predictions]
    added = np.array(ends, dtype=np.int64).reshape(-1, 2)
    with step("Comparing betweenness"):
        before, after = measure(graph), measure(graph, added)
    _say_if_sampled(after)
    new_edges = np.bincount(added.ravel(), minlength=len(graph.keys))
    rows = [
        Shift(
            entity=graph.names[entity],
            key=graph.keys[entity],
            before=float(before.values[index]),
            after=float(after.values[index]),
            rank_before=int(before.ranks[index]),
            rank_after=int(after.ranks[index]),
            predicted_edges=int(new_edges[entity]),
        )
        for index, entity in enumerate(before.entities)
    ]
    return sorted(rows, key=lambda row: (row["rank_after"], row["entity"]))


def _say_if_sampled(found: Centrality) -> None:
    if found.sampled:
        notify(
            "The graph is too large for exact betweenness: these are estimates, "
            f"from paths that start at a random {found.sampled:.1%} of the entities."
        )
