"""The experts that are trained by gradient: each geometry, and GraphSAGE."""

from functools import cached_property

import numpy as np
import torch

from findspot.gnn.sage import DECODER, GraphSage, sage_hyperparameters
from findspot.kge.embedding import Embedding
from findspot.kge.geometries import GEOMETRIES
from findspot.kge.hyperparameters import hyperparameters_for
from findspot.kge.initialisation import Init, inits_for
from findspot.kge.trainer import Learner, fit
from findspot.kge.triples import QueryBatch, Triples
from findspot.kge.vectors import Vectors
from findspot.prediction.experts.expert import Arrays, Expert, Features, TrainingConfig, is_dated
from findspot.record.graph import Floats, Graph

TABLES = ("entities", "relations", "periods")


class EmbeddingExpert(Expert):
    @classmethod
    def suits(cls, name: str, graph: Graph) -> bool:
        return is_dated(graph) or not GEOMETRIES.get(name, DECODER).temporal

    @classmethod
    def learn(
        cls,
        name: str,
        links: Triples,
        text: Floats,
        config: TrainingConfig,
        held_out: Triples | None,
    ) -> Arrays:
        def learner(start: Init) -> Learner:
            if geometry := GEOMETRIES.get(name):
                hparams = hyperparameters_for(geometry, links, start)
                return Embedding(geometry, links, hparams, config.seed, config.device)
            return GraphSage(links, text, sage_hyperparameters(links), config.seed, config.device)

        starts = inits_for(links)[: None if name in GEOMETRIES else 1]
        if held_out is None or name in config.tuned:
            start, share = config.tuned.get(name, (starts[0], 1.0))
            vectors = fit(learner(start), share=share).vectors
        else:
            fits = {start: fit(learner(start), held_out) for start in starts}
            start = max(fits, key=lambda start: fits[start].mrr)
            vectors, share, _ = fits[start]
            config.tuned[name] = start, share
        tables = {table: getattr(vectors, table).cpu().numpy() for table in TABLES}
        return tables | {"recipe": np.array([start.value, share])}

    def features(self, queries: QueryBatch) -> Features:
        return {"score": self._vectors.scores(queries).numpy()}

    @cached_property
    def _vectors(self) -> Vectors:
        return vectors_of(self.name, self.links, self.learnt)


def vectors_of(name: str, links: Triples, learnt: Arrays) -> Vectors:
    tables = (torch.from_numpy(learnt[table]) for table in TABLES)
    return Vectors(GEOMETRIES.get(name, DECODER), links, *tables)


def retrained(name: str, links: Triples, text: Floats, learnt: Arrays, seed: int) -> Arrays:
    """By the same recipe, so that only the seed differs."""
    start, share = learnt.get("recipe", (inits_for(links)[0].value, 1))
    config = TrainingConfig(seed, tuned={name: (Init(int(start)), float(share))})
    return EmbeddingExpert.learn(name, links, text, config, None)
