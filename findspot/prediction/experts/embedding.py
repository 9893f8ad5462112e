"""The experts that learn embeddings by gradient descent: each geometry, and GraphSAGE."""

from dataclasses import replace
from functools import cached_property
from typing import ClassVar

import numpy as np
import torch

from findspot.gnn.sage import DECODER, GraphSage, sage_hyperparameters
from findspot.kge.embedding import Embedding
from findspot.kge.geometries import Geometry
from findspot.kge.hyperparameters import (
    EFFORT,
    Hyperparameters,
    Init,
    hyperparameters_for,
    inits_for,
)
from findspot.kge.precision import best_device
from findspot.kge.trainer import Learner, fit, refit
from findspot.kge.triples import QueryBatch, Triples
from findspot.kge.vectors import TABLES, Vectors
from findspot.prediction.experts.expert import Arrays, Expert, Features, TrainingConfig, is_dated
from findspot.prediction.experts.visual import picture_features
from findspot.prediction.mentions import passage_vectors
from findspot.prediction.names import GRAPHSAGE
from findspot.record.graph import Floats, Graph


class EmbeddingExpert(Expert):
    """An expert with a latent space, which gives it maps, clusters, gaps and what-if algebra."""

    is_slow = True
    geometry: ClassVar[Geometry]
    inits_tried: ClassVar[int] = len(Init)

    @classmethod
    def of(cls, name: str, geometry: Geometry) -> type[Expert]:
        """Return the expert of a geometry, which its interaction function describes."""
        declared = {"name": name, "geometry": geometry, "__doc__": geometry.interaction.__doc__}
        return type(name, (cls,), declared)

    @classmethod
    def suits(cls, graph: Graph) -> bool:
        return is_dated(graph) or not cls.geometry.temporal

    def learner(self, init: Init, config: TrainingConfig) -> Learner:
        hparams = hyperparameters_for(self.geometry, self.links, init).with_effort(config.effort)
        device = config.device or best_device()
        return Embedding(self.geometry, self.links, self._sized(hparams), config.seed, device)

    def learn(self, config: TrainingConfig, held_out: Triples | None) -> Arrays:
        inits = inits_for(self.links)[: self.inits_tried]
        if self.learnt:
            init, share = self._tuned
            earlier = {name: torch.from_numpy(own) for name, own in self.learnt.items()}
            result = refit(self.learner(init, config), earlier, share * config.further)
        elif held_out is None:
            init, share, result = inits[0], 1, fit(self.learner(inits[0], config))
        else:
            fits = {init: fit(self.learner(init, config), held_out) for init in inits}
            init = max(fits, key=lambda init: fits[init].mrr)
            result, share = fits[init], fits[init].share
        tables = {table: getattr(result.vectors, table) for table in TABLES} | result.state
        arrays = {name: own.cpu().numpy() for name, own in tables.items()}
        return arrays | {"tuned": np.array([init.value, share])}

    def features(self, queries: QueryBatch) -> Features:
        return {"score": self.vectors.scores(queries).numpy()}

    def embeddings(self) -> Floats:
        return self.learnt["entities"]

    @cached_property
    def vectors(self) -> Vectors:
        tables = (torch.from_numpy(self.learnt[table]) for table in TABLES)
        return Vectors(self.geometry, self.links, *tables)

    def retrained(self, seed: int) -> Vectors:
        """Return the vectors that another seed gives with the same hyperparameters."""
        init, share = self._tuned
        return fit(self.learner(init, TrainingConfig(seed, "cpu", EFFORT)), share=share).vectors

    def _sized(self, hparams: Hyperparameters) -> Hyperparameters:
        """Keep to the length of any vectors that there are, though the graph has grown."""
        return replace(hparams, dim=self.learnt["entities"].shape[1]) if self.learnt else hparams

    @property
    def _tuned(self) -> tuple[Init, float]:
        """The initialisation that did best, and the share of the steps that it took."""
        init, share = self.learnt["tuned"].tolist()
        return Init(int(init)), share


class GraphSageExpert(EmbeddingExpert):
    """Reads each entity's text and passages, with its neighbours' and their neighbours'.

    It can judge an entity with one link or none, and one that was added after the training. It sees
    nothing that lies more than two links from either end.
    """

    name = GRAPHSAGE
    reads_text = True
    geometry = DECODER
    inits_tried = 1

    def learner(self, init: Init, config: TrainingConfig) -> Learner:
        hparams = self._sized(sage_hyperparameters(self.links))
        found = (
            make(self.links.graph, hparams.dim) for make in (passage_vectors, picture_features)
        )
        features = [own for own in found if own is not None]
        passages = np.sum(features, axis=0) if features else None
        seed, device = config.seed, config.device or best_device()
        return GraphSage(self.links, self.text, hparams, seed, device, passages=passages)
