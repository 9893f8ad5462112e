"""The experts that are trained by gradient: each geometry, and GraphSAGE."""

from functools import cached_property

import torch

from findspot.gnn.sage import GraphSage, sage_settings
from findspot.kge.embedding import Embedding
from findspot.kge.geometries import GEOMETRIES
from findspot.kge.links import Links, Queries
from findspot.kge.settings import settings_for
from findspot.kge.trainer import Learner, fit
from findspot.leads.experts.expert import Arrays, Expert, Lesson, Signals, is_dated
from findspot.record.graph import Floats, Graph


class Latent(Expert):
    @classmethod
    def suits(cls, name: str, graph: Graph) -> bool:
        return is_dated(graph) or not (name in GEOMETRIES and GEOMETRIES[name].temporal)

    @classmethod
    def learn(
        cls, name: str, links: Links, text: Floats, lesson: Lesson, held_out: Links | None
    ) -> Arrays:
        torch.manual_seed(lesson.seed)
        learner = _learner(name, links, text, lesson.device)
        if name in lesson.shares:
            fit(learner, None, lesson.shares[name], lesson.seed, lesson.device)
        else:
            lesson.shares[name] = fit(learner, held_out, 1.0, lesson.seed, lesson.device)
        return {key: table.cpu().numpy() for key, table in learner.state_dict().items()}

    @cached_property
    def learner(self) -> Learner:
        learner = _learner(self.name, self.links, self.text, "cpu")
        state = {key: torch.from_numpy(value) for key, value in self.learnt.items()}
        learner.load_state_dict(state, assign=True)
        return learner.eval()

    @torch.no_grad()
    def signals(self, queries: Queries) -> Signals:
        return {"score": self.learner.scores(queries).log_softmax(dim=1).numpy()}


def _learner(name: str, links: Links, text: Floats, device: str) -> Learner:
    if name in GEOMETRIES:
        return Embedding(GEOMETRIES[name], links, settings_for(name, links))
    return GraphSage(links, text, sage_settings(links), device)
