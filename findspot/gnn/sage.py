"""Two GraphSAGE layers over each entity's text, with a decoder that knows the predicate."""

from functools import cached_property

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from findspot.gnn.layers import backend_for
from findspot.kge.batches import Batch
from findspot.kge.geometries import multiply
from findspot.kge.links import Links, Queries
from findspot.kge.settings import Settings
from findspot.kge.trainer import Learner, softmax_loss
from findspot.record.graph import Flags, Floats


def sage_settings(links: Links) -> Settings:
    edges = len(links.edges)
    return Settings(
        width=64 if edges < 20000 else 128,
        steps=int(np.clip(edges // 40, 20, 200)),
        # A batch's facts are hidden from message passing, so it must be a small part of the graph.
        batch=int(np.clip(edges // 10, 2, 4096)),
        rivals=512,
        answers_a_query=1,
        rate=0.005,
        penalty=0.01,
        dropout=0.2,
    )


class GraphSage(Learner):
    text: Tensor

    def __init__(self, links: Links, text: Floats, settings: Settings, device: str = "cpu") -> None:
        super().__init__(links, settings)
        self._backend, width = backend_for(device), settings.width
        centred = torch.tensor(text - text.mean(axis=0), dtype=torch.float32)
        self.register_buffer("text", centred * text.shape[1] ** 0.5, persistent=False)
        self.reader = nn.Linear(text.shape[1], width)
        self.roles = nn.Parameter(torch.randn(links.relations, width) * 0.1)
        self.layers = nn.ModuleList(self._backend.layer(width) for _ in range(2))
        self.turns = nn.Parameter(torch.randn(links.relations, width) * 0.3)
        self.shifts = nn.Parameter(torch.zeros(links.relations, width))
        self._codes = links.codes(links.edges)
        self._vectors: Tensor | None = None

    def learn(self, batch: Batch, progress: float) -> None:
        vectors = self._encode(self.visible(batch))
        expected = self._expect(vectors.index_select(0, batch.heads), batch.relations)
        answers, rivals = (vectors.index_select(0, part) for part in (batch.answers, batch.rivals))
        self.zero_grad()
        softmax_loss(expected, answers, rivals, batch).backward()  # type: ignore[no-untyped-call]
        self._optimiser.param_groups[0]["lr"] = self.settings.rate * min(1, 2 * (1 - progress))
        self._optimiser.step()

    def scores(self, queries: Queries) -> Tensor:
        vectors = self.vectors()
        heads, relations = (
            torch.tensor(part, device=vectors.device) for part in (queries.heads, queries.relations)
        )
        return self._expect(vectors[heads], relations) @ vectors.T

    def vectors(self) -> Tensor:
        """Each entity's vector, with every fact passing messages."""
        if self._vectors is None:
            with torch.no_grad():
                self._vectors = self._encode(np.ones(len(self._codes), dtype=bool))
        return self._vectors

    def train(self, mode: bool = True) -> "GraphSage":
        self._vectors = None
        return super().train(mode)

    def visible(self, batch: Batch) -> Flags:
        """The edges that may pass messages: none that the batch asks about, either way round."""
        asked = [batch.heads[batch.owners], batch.relations[batch.owners], batch.answers]
        hidden = self.links.both_ways(torch.stack(asked, dim=1).cpu().numpy())
        visible = np.ones(len(self._codes), dtype=bool)
        visible[np.searchsorted(self._codes, self.links.codes(hidden))] = False
        return visible

    def _encode(self, visible: Flags) -> Tensor:
        size, edges = self.links.size, torch.tensor(self.links.edges[visible].T.copy())
        heads, relations, tails = edges.to(self.text.device)
        graph = self._backend.graph(tails, heads, size)
        vectors: Tensor = self.reader(self.text) + self._role_vectors(heads, relations)
        for layer in self.layers:
            inputs = functional.layer_norm(vectors, vectors.shape[1:]).relu()
            vectors = vectors + layer(graph, self._dropped(inputs))
        return self._dropped(vectors) / vectors.shape[1] ** 0.25

    def _role_vectors(self, heads: Tensor, relations: Tensor) -> Tensor:
        """A mean over neighbours loses how many there are, and by which predicates."""
        total = self.links.relations
        pairs, counts = (heads * total + relations).unique_consecutive(return_counts=True)
        starts = torch.searchsorted(pairs, torch.arange(self.links.size).to(pairs) * total)
        return functional.embedding_bag(
            pairs % total, self.roles, starts, mode="sum", per_sample_weights=counts.log1p()
        )

    def _dropped(self, vectors: Tensor) -> Tensor:
        if not self.training:
            return vectors
        kept = 1 - self.settings.dropout
        return vectors * (torch.rand_like(vectors) < kept) / kept

    def _expect(self, heads: Tensor, relations: Tensor) -> Tensor:
        turns, shifts = (part.index_select(0, relations) for part in (self.turns, self.shifts))
        return multiply(heads, turns) + shifts

    @cached_property
    def _optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), weight_decay=self.settings.penalty)
