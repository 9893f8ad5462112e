"""TransE and DistMult vectors in Neo4j, and their scoring by Graph Data Science."""

import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from findspot.cypher.database import BATCH, Database, Row
from findspot.cypher.measures import has_gds
from findspot.errors import FindspotError
from findspot.record.graph import Floats, Graph
from findspot.record.keys import entity_id

if TYPE_CHECKING:
    from findspot.kge.triples import QueryBatch

VECTORS_PER_BATCH = 2000
UNSCORED = -1e9

Ranker = Callable[[Sequence[str], str, bool, int], list[tuple[str, str, float]]]
"""(keys, predicate, inverted, k) to the k best (key, other key, score) for each key."""


def write_vectors(
    database: Database, graph: Graph, vectors: Mapping[str, tuple[Floats, Floats]], training: str
) -> None:
    """Replace the vectors in the store with those of a training.

    Predicates go in last and name the training, so they vouch for the entities' vectors.
    """

    def entity_row(index: int) -> Row:
        own = {model: entities[index].tolist() for model, (entities, _) in vectors.items()}
        return {"id": entity_id(graph.keys[index]), "vectors": own}

    predicate_rows = [
        {
            "model": model,
            "training": training,
            "predicate": predicate,
            "vector": predicates[index].tolist(),
            "inverse": predicates[len(graph.predicates) + index].tolist(),
        }
        for model, (_, predicates) in vectors.items()
        for index, predicate in enumerate(graph.predicates)
    ]
    remove_vectors(database)
    entities = range(len(graph.keys) if vectors else 0)
    database.write_batches(
        "write_entity_vectors", entities, entity_row, "Writing vectors", size=VECTORS_PER_BATCH
    )
    database.write("write_predicate_vectors", rows=predicate_rows)


def remove_vectors(database: Database) -> None:
    database.write("delete_predicate_vectors")
    while database.write("remove_entity_vectors", batch=BATCH)[0]["removed"]:
        pass


def holds_vectors(database: Database, graph: Graph, training: str) -> bool:
    """Return whether the store has all the vectors of this training."""
    found = database.read("vectors_written", training=training)[0]
    return bool(found["predicates"] and found["entities"] == len(graph.keys))


@contextmanager
def gds_ranker(database: Database, model: str, keys: Sequence[str]) -> Iterator[Ranker]:
    """Yield a function that ranks these entities by the stored vectors, higher being better."""
    from graphdatascience import GraphDataScience

    if not has_gds(database):
        raise FindspotError(
            f"The server at {database.address.uri} has no Graph Data Science plugin, "
            'which `engine="gds"` needs. Without it, Findspot scores the leads itself.'
        )
    name = f"findspot-{uuid.uuid4().hex}"
    vectors = {row["predicate"]: row for row in database.read("predicate_vectors", model=model)}
    # A projection lives on one member of a cluster: the writer, where the client's calls go.
    ids = [entity_id(key) for key in keys]
    projected = database.write("project_vectors", graph=name, model=model, ids=ids)[0]
    node_of = dict(zip(projected["keys"], projected["nodes"], strict=True))
    key_of = dict(zip(projected["nodes"], projected["keys"], strict=True))

    def rank(
        sources: Sequence[str], predicate: str, inverted: bool, k: int
    ) -> list[tuple[str, str, float]]:
        # GDS takes an empty list to mean every node.
        if not (nodes := [node_of[key] for key in sources if key in node_of]):
            return []
        vector = vectors[predicate]["inverse" if inverted else "vector"]
        scorer = getattr(gds.kge, model)(projection, "vector", {"PREDICATE": vector})
        found = scorer.predict_stream(nodes, "Entity", "PREDICATE", k, log_progress=False)
        # TransE's score is a distance.
        sign = -1 if model == "transe" else 1
        return [(key_of[a], key_of[b], sign * s) for a, b, s in found.itertuples(index=False)]

    with database.explained():
        gds = GraphDataScience(
            database.driver, database=database.address.database, arrow=False, show_progress=False
        )
        with gds.graph.get(name) as projection:
            yield rank


@contextmanager
def gds_scorer(
    database: Database, model: str, graph: Graph
) -> Iterator[Callable[["QueryBatch"], Floats]]:
    """Yield a function that scores every entity for each query, as the model would."""
    place = {key: index for index, key in enumerate(graph.keys)}

    def score(queries: "QueryBatch") -> Floats:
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
