"""Cosines of sentence vectors, and a linear map from head to tail for each common relation."""

from functools import cached_property

import numpy as np
from sklearn.linear_model import ridge_regression

from findspot.gnn.text import whitening_of
from findspot.kge.triples import QueryBatch, Triples
from findspot.prediction.experts.expert import (
    Arrays,
    Expert,
    Features,
    TrainingConfig,
    log1p_scaled,
)
from findspot.prediction.experts.spreading import answers_of_peers, known_tails, row_normalised
from findspot.record.graph import Floats

MAX_MAPS = 48
MIN_PAIRS = 20
SHARPNESS = 10


class TextExpert(Expert):
    """Compares the meaning of names and descriptions, so it needs no link at all.

    It can mistake a like name for a tie, and it reads English best.
    """

    name = "text"
    reads_text = True

    def learn(self, config: TrainingConfig, held_out: Triples | None) -> Arrays:
        links, text = self.links, self.text
        whitening = whitening_of(text)
        vectors, identity = _whitened(text, whitening), np.eye(text.shape[1], dtype=np.float32)
        sizes = np.array([len(pairs) for pairs in links.by_relation])
        mapped = np.argsort(-sizes, kind="stable")[: min(MAX_MAPS, (sizes >= MIN_PAIRS).sum())]
        maps = np.empty((len(mapped), *identity.shape), dtype=np.float32)
        for place, relation in enumerate(mapped):
            heads, tails = vectors[links.by_relation[relation].T]
            # Ridge regression, drawn towards "the tail reads like the head".
            ridge = ridge_regression(heads, tails - heads / 3, 3, solver="cholesky")
            maps[place] = identity / 3 + ridge.T
        return {"whitening": whitening, "mapped": mapped, "maps": maps}

    def features(self, queries: QueryBatch) -> Features:
        links, text = self.links, self._text
        relations, rows = np.unique(queries.relations, return_inverse=True)
        usual = row_normalised(links.roles_by_relation[links.inverse[relations]]) @ text
        points = [
            text[queries.heads],
            self._expected(queries),
            known_tails(links, queries) @ text,
            row_normalised(links.adjacency[queries.heads]) @ text,
            usual,
        ]
        cosines = np.concatenate(points) @ text.T
        ends = len(queries) * np.arange(1, 5)
        head, expected, tails, around, like_usual = np.split(cosines, ends)
        peers = log1p_scaled(answers_of_peers(links, queries, head, 6), 0.003)
        return {
            "score": SHARPNESS * (expected + like_usual[rows]) + peers / 2,
            "like the head": head,
            "like the expected": expected,
            "like known tails": tails,
            "like neighbours": around,
            "like usual tails": like_usual[rows],
            "tails of the like": peers,
        }

    def _expected(self, queries: QueryBatch) -> Floats:
        points = self._text[queries.heads]
        for relation, matrix in zip(self.learnt["mapped"], self.learnt["maps"], strict=True):
            rows = queries.relations == relation
            points[rows] = points[rows] @ matrix
        return _unit(points)

    @cached_property
    def _text(self) -> Floats:
        return _whitened(self.text, self.learnt["whitening"])


def _whitened(text: Floats, whitening: Floats) -> Floats:
    return _unit((text - text.mean(axis=0)).astype(np.float32) @ whitening)


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return unit
