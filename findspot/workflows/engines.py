"""Where a model's vectors are scored: in this process, or in Neo4j by Graph Data Science."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from findspot.cypher.database import Database
from findspot.cypher.names import VECTOR_PROPERTIES
from findspot.cypher.vectors import gds_ranker, holds_vectors, write_vectors
from findspot.errors import FindspotError
from findspot.record.graph import Floats, Graph
from findspot.workflows.case import Case
from findspot.workflows.shelf import last_training, models_of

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
        if model not in last_training(case).report["models"]:
            raise FindspotError(f"The last training left out {model}. Train again with it.")
        with case.writing() as writer:
            publish_vectors(case, writer.database)


def publish_vectors(case: Case, database: Database) -> None:
    """Put the last training's vectors in Neo4j unless they are there. The caller holds the lock."""
    training = last_training(case)
    trained = models_of(case, training)
    if not holds_vectors(database, trained.graph, training.id):
        vectors = {
            name: trained.vectors(name) for name in VECTOR_PROPERTIES if name in trained.learnt
        }
        write_vectors(database, trained.graph, vectors, training.id)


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
