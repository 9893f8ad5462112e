"""The experts that learn embeddings by gradient descent: each geometry, and GraphSAGE."""

from functools import cached_property
from typing import ClassVar

import numpy as np
import torch

from findspot.gnn.sage import DECODER, GraphSage, sage_hyperparameters
from findspot.kge.embedding import Embedding
from findspot.kge.geometries import Geometry
from findspot.kge.hyperparameters import Init, hyperparameters_for, inits_for
from findspot.kge.trainer import Learner, fit
from findspot.kge.triples import QueryBatch, Triples
from findspot.kge.vectors import Vectors
from findspot.prediction.experts.expert import Arrays, Expert, Features, TrainingConfig, is_dated
from findspot.prediction.names import GRAPHSAGE
from findspot.record.graph import Floats, Graph

TABLES = ("entities", "relations", "periods")


class EmbeddingExpert(Expert):
    """An expert with a latent space, which gives it maps, clusters, gaps and what-if algebra."""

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
        hparams = hyperparameters_for(self.geometry, self.links, init)
        return Embedding(self.geometry, self.links, hparams, config.seed, config.device)

    def learn(self, config: TrainingConfig, held_out: Triples | None) -> Arrays:
        inits = inits_for(self.links)[: self.inits_tried]
        if held_out is None or self.name in config.tuned:
            init, share = config.tuned.get(self.name, (inits[0], 1.0))
            vectors = fit(self.learner(init, config), share=share).vectors
        else:
            fits = {init: fit(self.learner(init, config), held_out) for init in inits}
            init = max(fits, key=lambda init: fits[init].mrr)
            vectors, share, _ = fits[init]
            config.tuned[self.name] = init, share
        tables = {table: getattr(vectors, table).cpu().numpy() for table in TABLES}
        return tables | {"tuned": np.array([init.value, share])}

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
        init, share = self.learnt["tuned"].tolist()
        return fit(self.learner(Init(int(init)), TrainingConfig(seed)), share=share).vectors


class GraphSageExpert(EmbeddingExpert):
    """Reads each entity's text together with its neighbours' and their neighbours'.

    It can judge an entity with one link or none. It cannot tell apart entities that read alike and
    have like neighbours.
    """

    name = GRAPHSAGE
    reads_text = True
    geometry = DECODER
    inits_tried = 1

    def learner(self, init: Init, config: TrainingConfig) -> Learner:
        hparams = sage_hyperparameters(self.links)
        return GraphSage(self.links, self.text, hparams, config.seed, config.device)
