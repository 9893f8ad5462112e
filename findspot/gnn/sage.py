"""Two GraphSAGE layers over each entity's text, with a decoder that knows the predicate."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from findspot.gnn.layers import Backend, backend_for
from findspot.kge.batches import TrainingBatch
from findspot.kge.geometries import Geometry, Time, multiply
from findspot.kge.hyperparameters import Hyperparameters
from findspot.kge.precision import precision
from findspot.kge.softmax import softmax_gradients
from findspot.kge.trainer import Learner
from findspot.kge.triples import Triples, count_pairs
from findspot.kge.vectors import Vectors
from findspot.record.graph import Flags, Floats, Ints


def _turn_and_shift(head: Tensor, relation: Tensor, _: Time) -> Tensor:
    turn, shift = relation.chunk(2, dim=1)
    return multiply(head, turn) + shift


DECODER = Geometry(_turn_and_shift, relation_vectors=2)
# With more edges than this, counting both ways, a step sees a sample of the neighbours.
MAX_EDGES_PER_STEP = 100_000
# Neighbours drawn for each entity of the batch, then for each of those.
FANOUTS = (10, 5)


class Subgraph(NamedTuple):
    """The part of the graph in which one step passes messages."""

    entities: Ints
    """In order."""
    edges: Ints
    """Rows of (head, tail), as places among `entities`."""


def whole(links: Triples, visible: Flags) -> Subgraph:
    """Return every entity, with the visible edges."""
    return Subgraph(np.arange(links.size), links.edges[visible][:, [0, 2]])


def sampled(links: Triples, visible: Flags, seeds: Ints, random: np.random.Generator) -> Subgraph:
    """Return the seeds, and a few of their neighbours for each layer."""
    reached = np.zeros(links.size, dtype=bool)
    reached[seeds] = True
    frontier, parts = seeds, []
    for fanout in FANOUTS:
        degrees = links.degrees[frontier]
        counts = np.minimum(degrees, fanout)
        owners = np.repeat(np.arange(len(frontier)), counts)
        turns = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
        # Even strides from a random start draw no edge twice, and spread over the predicates.
        strides = (turns + random.random(len(frontier))[owners]) * degrees[owners] / counts[owners]
        places = links.csr.starts[frontier][owners] + strides.astype(np.int64)
        parts.append(links.edges[places[visible[places]]][:, [0, 2]])
        frontier = np.unique(parts[-1][:, 1])
        frontier = frontier[~reached[frontier]]
        reached[frontier] = True
    return Subgraph(np.flatnonzero(reached), (np.cumsum(reached) - 1)[np.concatenate(parts)])


def sage_hyperparameters(links: Triples) -> Hyperparameters:
    edges = len(links.edges)
    return Hyperparameters(
        dim=64 if edges < 100_000 else 128,
        # The weights are as many on a small graph as on a large one, and take as long to settle.
        steps=150,
        # A batch's facts are hidden from message passing, so it must be a small part of the graph.
        batch=int(np.clip(edges // 10, 2, 3000)),
        answers_per_query=1,
        learning_rate=0.03,
        penalty=0.01,
        dropout=0.1,
    )


class GraphSage(Learner):
    """A GraphSAGE encoder and its decoder, trained together by AdamW."""

    def __init__(
        self,
        links: Triples,
        text: Floats,
        hparams: Hyperparameters,
        seed: int,
        device: str = "cpu",
        backend: Backend | None = None,
    ) -> None:
        super().__init__(links, hparams, seed, device)
        self._backend, dim = backend or backend_for(device), hparams.dim
        centred = (text - text.mean(axis=0)) * text.shape[1] ** 0.5
        self._text = torch.tensor(centred, dtype=precision(device), device=device)
        self._codes = links.codes(links.edges)
        self._reader = nn.Parameter(self.noise(text.shape[1], dim) * 0.03)
        self._roles = nn.Parameter(self.noise(links.relations, dim) * 0.1)
        self._relations = nn.Parameter(self.noise(links.relations, 2 * dim) * 0.3)
        self._relations.data[:, dim:] = 0
        self.layers = nn.ModuleList(self._backend.layer(dim) for _ in range(2)).to(device)
        for _, weights in sorted(self.layers.named_parameters()):
            is_bias = weights.dim() == 1
            weights.data = self.noise(*weights.shape) * (0 if is_bias else dim**-0.5)
        self._optimiser = torch.optim.AdamW(
            [self._reader, self._roles, self._relations, *self.layers.parameters()],
            weight_decay=hparams.penalty,
        )

    def learn(self, batch: TrainingBatch, lr_factor: float) -> None:
        visible, seeds = self._visible(batch), batch.candidates.cpu().numpy()
        if len(visible) > MAX_EDGES_PER_STEP:
            part = sampled(self.links, visible, seeds, self._random)
        else:
            part = whole(self.links, visible)
        vectors = self._encode(part, visible, self.dropped)
        places = self._tensor(np.searchsorted(part.entities, seeds))
        candidates = self.dropped(vectors.index_select(0, places))
        expected = DECODER.interaction(
            candidates.index_select(0, batch.heads),
            self._relations.index_select(0, batch.relations),
            Time(batch.periods, batch.periods),
        )
        self._optimiser.zero_grad()
        gradients = softmax_gradients(expected, candidates, batch)
        torch.autograd.backward([expected, candidates], gradients)
        self._optimiser.param_groups[0]["lr"] = self.hparams.learning_rate * lr_factor
        self._optimiser.step()

    @torch.no_grad()
    def vectors(self) -> Vectors:
        visible = np.ones(len(self._codes), dtype=bool)
        entities = self._encode(whole(self.links, visible), visible, lambda vectors: vectors)
        return Vectors(
            DECODER, self.links, entities, self._relations.clone(), entities.new_zeros(1, 1)
        )

    def _visible(self, batch: TrainingBatch) -> Flags:
        """Return the edges that may pass messages: none that the batch asks about."""
        heads, tails = batch.candidates[batch.heads], batch.candidates[batch.answers]
        asked = torch.stack([heads[batch.owners], batch.relations[batch.owners], tails], dim=1)
        hidden = self.links.both_ways(asked.cpu().numpy())
        visible = np.ones(len(self._codes), dtype=bool)
        visible[np.searchsorted(self._codes, self.links.codes(hidden))] = False
        return visible

    def _encode(
        self, part: Subgraph, visible: Flags, dropped: Callable[[Tensor], Tensor]
    ) -> Tensor:
        heads, tails = self._tensor(part.edges.T)
        graph = self._backend.graph(tails, heads, len(part.entities))
        text = self._text.index_select(0, self._tensor(part.entities))
        read = (text @ self._reader.to(text.dtype)).float()
        vectors = read + self._role_vectors(part.entities, visible)
        for layer in self.layers:
            inputs = functional.layer_norm(vectors, vectors.shape[1:]).relu()
            vectors = vectors + layer(graph, dropped(inputs))
        return vectors.div(vectors.shape[1] ** 0.25)

    def _role_vectors(self, entities: Ints, visible: Flags) -> Tensor:
        """Return vectors for each entity's counts by relation, which a mean would lose."""
        roles, (heads, relations, _) = self.links.roles, self.links.edges[~visible].T
        counts = roles[entities] - count_pairs(heads, relations, roles.shape)[entities]
        return functional.embedding_bag(
            self._tensor(counts.indices),
            self._roles,
            self._tensor(counts.indptr[:-1]),
            mode="sum",
            per_sample_weights=torch.tensor(np.log1p(counts.data), device=self.device),
        )

    def _tensor(self, places: Ints) -> Tensor:
        return torch.from_numpy(np.array(places, dtype=np.int64, order="C")).to(self.device)
