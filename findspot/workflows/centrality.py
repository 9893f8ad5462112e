"""Betweenness on the facts alone."""

from typing import TypedDict

from findspot.network.betweenness import affordable, betweenness
from findspot.network.centrality import Network, ranked
from findspot.notices import notify
from findspot.record.scope import Scope
from findspot.workflows.case import Case
from findspot.workflows.casebook import present_graph
from findspot.workflows.placeholders import say_left_out

SAMPLED = (
    "The graph is too large for exact betweenness: these are estimates from a sample of paths. "
    "The largest standard error is {:.2g}."
)


class Central(TypedDict):
    entity: str
    key: str
    betweenness: float
    error: float
    rank: int


def centrality(case: Case, *, scope: Scope | None = None) -> list[Central]:
    """Betweenness on the facts alone, highest first."""
    with case.reading() as reader:
        graph = present_graph(case, reader, scope)
    say_left_out(graph, "Centrality and paths")
    entities, pairs = Network.of(graph)
    values, errors = betweenness(len(entities), pairs, affordable(len(entities), pairs))
    if errors.any():
        notify(SAMPLED.format(errors.max()))
    columns = (part.tolist() for part in (entities, values, errors, ranked(values)))
    rows = [
        Central(entity=graph.names[n], key=graph.keys[n], betweenness=value, error=error, rank=rank)
        for n, value, error, rank in zip(*columns, strict=True)
    ]
    return sorted(rows, key=lambda row: (row["rank"], row["entity"]))
