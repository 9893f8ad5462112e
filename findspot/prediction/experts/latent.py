"""The experts that are trained by gradient: each geometry, and GraphSAGE."""

from functools import cached_property

import numpy as np
import torch

from findspot.gnn.sage import DECODER, GraphSage, sage_settings
from findspot.kge.embedding import Embedding
from findspot.kge.geometries import GEOMETRIES
from findspot.kge.links import Links, Queries
from findspot.kge.settings import settings_for
from findspot.kge.starts import Start, starts_for
from findspot.kge.trainer import Learner, fit
from findspot.kge.vectors import Vectors
from findspot.prediction.experts.expert import Arrays, Expert, Lesson, Signals, is_dated
from findspot.record.graph import Floats, Graph

TABLES = ("entities", "relations", "periods")


class Latent(Expert):
    @classmethod
    def suits(cls, name: str, graph: Graph) -> bool:
        return is_dated(graph) or not GEOMETRIES.get(name, DECODER).temporal

    @classmethod
    def learn(
        cls, name: str, links: Links, text: Floats, lesson: Lesson, held_out: Links | None
    ) -> Arrays:
        def learner(start: Start) -> Learner:
            if geometry := GEOMETRIES.get(name):
                settings = settings_for(geometry, links, start)
                return Embedding(geometry, links, settings, lesson.seed, lesson.device)
            return GraphSage(links, text, sage_settings(links), lesson.seed, lesson.device)

        starts = starts_for(links)[: None if name in GEOMETRIES else 1]
        if held_out is None or name in lesson.recipes:
            start, share = lesson.recipes.get(name, (starts[0], 1.0))
            vectors = fit(learner(start), share=share).vectors
        else:
            fits = {start: fit(learner(start), held_out) for start in starts}
            start = max(fits, key=lambda start: fits[start].mrr)
            vectors, share, _ = fits[start]
            lesson.recipes[name] = start, share
        tables = {table: getattr(vectors, table).cpu().numpy() for table in TABLES}
        return tables | {"recipe": np.array([start.value, share])}

    def signals(self, queries: Queries) -> Signals:
        return {"score": self._vectors.scores(queries).numpy()}

    @cached_property
    def _vectors(self) -> Vectors:
        return vectors_of(self.name, self.links, self.learnt)


def vectors_of(name: str, links: Links, learnt: Arrays) -> Vectors:
    tables = (torch.from_numpy(learnt[table]) for table in TABLES)
    return Vectors(GEOMETRIES.get(name, DECODER), links, *tables)


def retrained(name: str, links: Links, text: Floats, learnt: Arrays, seed: int) -> Arrays:
    """By the same recipe, so that only the seed differs."""
    start, share = learnt.get("recipe", (starts_for(links)[0].value, 1))
    lesson = Lesson(seed, recipes={name: (Start(int(start)), float(share))})
    return Latent.learn(name, links, text, lesson, None)
