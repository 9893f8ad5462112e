"""Where a model's vectors are scored: in this process, or in Neo4j by Graph Data Science."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from findspot.cypher.database import Database
from findspot.cypher.names import VECTOR_PROPERTIES
from findspot.cypher.vectors import gds_ranker
from findspot.errors import FindspotError
from findspot.record.graph import Floats, Graph
from findspot.workflows.case import Case

if TYPE_CHECKING:
    from findspot.kge.links import Queries
    from findspot.leads.scoring import Scorer

ENGINES = ("python", "gds")
UNSCORED = -1e9


def prepare_engine(case: Case, engine: str, model: str) -> None:
    if engine not in ENGINES:
        raise FindspotError(f"There is no engine called “{engine}”. Choose python or gds.")
    if engine == "gds":
        if model not in VECTOR_PROPERTIES:
            raise FindspotError(f"GDS can score only transe and distmult, not “{model}”.")
        if model not in case.shelf.last().report["models"]:
            raise FindspotError(f"The last training left out {model}. Train again with it.")
        with case.writing() as writer:
            case.shelf.publish(writer.database)


@contextmanager
def scorer_for(
    engine: str, database: Database, graph: Graph, model: str
) -> Iterator["Scorer | None"]:
    """None where the models score for themselves."""
    if engine != "gds":
        yield None
        return
    place = {key: index for index, key in enumerate(graph.keys)}

    def score(queries: "Queries") -> Floats:
        scores = np.full((len(queries), len(place)), UNSCORED, dtype=np.float32)
        for relation in np.unique(queries.relations).tolist():
            asked = np.flatnonzero(queries.relations == relation)
            rows = {graph.keys[queries.heads[row]]: row for row in asked}
            inverted, predicate = divmod(relation, len(graph.predicates))
            found = rank([*rows], graph.predicates[predicate], bool(inverted), len(place))
            for head, tail, value in found:
                # TransE's log odds are minus half the square of its distance.
                scores[rows[head], place[tail]] = -(value**2) / 2 if model == "transe" else value
        return scores

    with gds_ranker(database, model, graph.keys) as rank:
        yield score
