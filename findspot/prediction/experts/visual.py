"""What objects that look alike have in common."""

import numpy as np
from scipy import sparse

from findspot.gnn.text import whitening_of
from findspot.kge.triples import QueryBatch, Triples, count_pairs
from findspot.prediction.experts.expert import Expert, Features, log1p_scaled
from findspot.prediction.experts.spreading import answers_of_peers, known_tails, row_normalised
from findspot.record.graph import Floats, Graph, Ints
from findspot.util.caching import cached_on_owner

SHARPNESS, SHOWN = 10, 4
# Whitened vectors of unrelated pictures have cosines of about a tenth.
LEAST_SHOWN = 0.15


class VisualExpert(Expert):
    """Suggests for an object the findspot, culture, maker or dealer of those that look like it.

    It has nothing to say without a picture, and can mistake a like backdrop for a like object.
    """

    name = "visual"

    @classmethod
    def suits(cls, graph: Graph) -> bool:
        return len(graph.pictured) > 1

    def features(self, queries: QueryBatch) -> Features:
        links, (owners, looks) = self.links, looks_in(self.links.graph)

        def cosines(weights: sparse.csr_array) -> Floats:
            found = np.zeros((len(queries), links.size), np.float32)
            found[:, owners] = weights[:, owners] @ looks @ looks.T
            return found

        heads = count_pairs(np.arange(len(queries)), queries.heads, (len(queries), links.size))
        head, tails = cosines(heads), cosines(known_tails(links, queries))
        near, nearest = (answers_of_peers(links, queries, head, power) for power in (2, 5))
        typical, closest = self._among_heads(queries, head)
        peers = log1p_scaled(nearest, 0.003)
        return {
            "score": peers + SHARPNESS / 2 * (typical + tails),
            "tails of the like": log1p_scaled(near, 0.003),
            "tails of the closest": peers,
            "like its heads": SHARPNESS * typical,
            "like one of its heads": SHARPNESS * closest,
            "like known tails": SHARPNESS * tails,
            "like the head": SHARPNESS * head,
        }

    def _among_heads(self, queries: QueryBatch, likeness: Floats) -> tuple[Floats, Floats]:
        """Return, by tail, the head's mean and greatest likeness to the others that have it."""
        typical, closest = np.zeros((2, *likeness.shape), np.float32)
        likeness = likeness.copy()
        likeness[np.arange(len(queries)), queries.heads] = 0
        for relation in np.unique(queries.relations):
            rows = np.flatnonzero(queries.relations == relation)
            tails, heads = self.links.by_relation[self.links.inverse[relation]].T
            if len(tails):
                distinct, starts, sizes = np.unique(tails, return_index=True, return_counts=True)
                own, cells = likeness[np.ix_(rows, heads)], np.ix_(rows, distinct)
                typical[cells] = np.add.reduceat(own, starts, axis=1) / (sizes + 1)
                closest[cells] = np.maximum.reduceat(own, starts, axis=1)
        return typical, closest


@cached_on_owner()
def looks_in(graph: Graph) -> tuple[Ints, Floats]:
    """Return the entities that have pictures, and a whitened unit vector for each."""
    owners, rows = np.unique(graph.pictured, return_inverse=True)
    shape, vectors = (len(owners), len(rows)), graph.picture_vectors.astype(np.float32)
    means = row_normalised(count_pairs(rows, np.arange(len(rows)), shape)) @ vectors
    looks = (means - means.mean(axis=0)) @ whitening_of(means)
    return owners, looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9)


def picture_features(graph: Graph, dim: int) -> Floats | None:
    """Return a random projection of each entity's pictures, as features for GraphSAGE."""
    if not VisualExpert.suits(graph):
        return None
    vectors = graph.picture_vectors.astype(np.float32)
    # A fixed projection means the same after pictures are added.
    projection = np.random.default_rng(1).standard_normal((vectors.shape[1], dim), np.float32)
    found = np.zeros((len(graph.keys), dim), np.float32)
    np.add.at(found, graph.pictured, (vectors - vectors.mean(axis=0)) @ projection)
    found /= np.linalg.norm(found, axis=1, keepdims=True) + 1e-9
    return found


def lookalikes(links: Triples, triple: Ints) -> tuple[int, ...]:
    """Return the entities that have a lead's link and look most like the end that lacks it."""
    if not VisualExpert.suits(links.graph):
        return ()
    (owners, looks), found = looks_in(links.graph), dict[int, float]()
    for head, relation, tail in links.both_ways(triple[None]):
        heads, tails = links.by_relation[relation].T
        peers = np.intersect1d(heads[(tails == tail) & (heads != head)], owners)
        if head in owners:
            cosines = looks[owners.searchsorted(peers)] @ looks[owners.searchsorted(head)]
            found |= dict(zip(peers.tolist(), cosines.tolist(), strict=True))
    return tuple(
        x for x in sorted(found, key=lambda x: -found[x])[:SHOWN] if found[x] > LEAST_SHOWN
    )
