"""The experts that are trained by gradient: each geometry, and GraphSAGE."""

from functools import cached_property

import torch

from findspot.gnn.sage import DECODER, GraphSage, sage_settings
from findspot.kge.embedding import Embedding
from findspot.kge.geometries import GEOMETRIES
from findspot.kge.links import Links, Queries
from findspot.kge.settings import settings_for
from findspot.kge.starts import Start, starts_for
from findspot.kge.trainer import Learner, fit
from findspot.kge.vectors import Vectors
from findspot.leads.experts.expert import Arrays, Expert, Lesson, Signals, is_dated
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
            vectors, lesson.recipes[name] = fits[start].vectors, (start, fits[start].share)
        return {table: getattr(vectors, table).cpu().numpy() for table in TABLES}

    def signals(self, queries: Queries) -> Signals:
        return {"score": self._vectors.scores(queries).numpy()}

    @cached_property
    def _vectors(self) -> Vectors:
        tables = (torch.from_numpy(self.learnt[table]) for table in TABLES)
        return Vectors(GEOMETRIES.get(self.name, DECODER), self.links, *tables)
