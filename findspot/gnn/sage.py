"""Two GraphSAGE layers over each entity's text, with a decoder that knows the predicate."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from findspot.gnn.layers import Backend, backend_for
from findspot.gnn.text import whitening_of
from findspot.kge.batches import TrainingBatch
from findspot.kge.geometries import Geometry, Time, multiply
from findspot.kge.hyperparameters import MAX_TABLE, Hyperparameters
from findspot.kge.softmax import softmax_gradients
from findspot.kge.trainer import Learner, State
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
# In each step this share of the entities do without their own vectors, as a new entity must.
AS_IF_NEW = 0.3
PASSAGE_WEIGHT, SHARPNESS = 4.0, 5.0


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
        dim=128 if links.size * 128 <= MAX_TABLE else 64,
        steps=int(np.clip(edges // 300, 60, 150)),
        # A batch's facts are hidden from message passing, so it must be a small part of the graph.
        batch=int(np.clip(edges // 7, 2, 3000 if edges > MAX_EDGES_PER_STEP else 1024)),
        answers_per_query=1,
        learning_rate=0.02,
        penalty=0.01,
        dropout=0.15,
    )


class GraphSage(Learner):
    """A GraphSAGE encoder and its decoder, trained together by AdamW.

    An entity starts as the sum of its text, its passages and pictures, its roles and a vector of
    its own. The layers start by adding the neighbours' mean, and the decoder by changing nothing.
    So two entities with a neighbour in common are close before anything is learnt.
    """

    def __init__(
        self,
        links: Triples,
        text: Floats,
        hparams: Hyperparameters,
        seed: int,
        device: str = "cpu",
        backend: Backend | None = None,
        passages: Floats | None = None,
    ) -> None:
        super().__init__(links, hparams, seed, device)
        self._backend, dim = backend or backend_for(device), hparams.dim
        self._codes, self._raw_text = links.codes(links.edges), torch.tensor(text, device=device)
        self._passages = None if passages is None else torch.tensor(passages, device=device)
        matrix = whitening_of(text)[:, -dim:]
        # The first row centres the text.
        self._whitening = torch.tensor(
            np.vstack([-text.mean(axis=0) @ matrix, matrix]), device=device
        )
        # With a vector of its own, an entity would learn its one link by heart.
        self._has_own = links.degrees > 1
        self._own = nn.Parameter(self.noise(links.size, dim) / dim**0.5)
        self._own.data[self._tensor(np.flatnonzero(~self._has_own))] = 0
        self._reader = nn.Parameter(torch.linalg.qr(self.noise(dim, dim)).Q[: text.shape[1]])
        self._heed = nn.Parameter(torch.full((dim,), PASSAGE_WEIGHT, device=device))
        self._roles = nn.Parameter(self.noise(links.relations, dim) * 0.005)
        self._relations = nn.Parameter(self.noise(links.relations, 2 * dim) * 0.05)
        self._relations.data[:, : dim // 2] += 1
        self._relations.data[:, dim:] = 0
        self.layers = nn.ModuleList(self._backend.layer(dim) for _ in range(2)).to(device)
        for name, weights in self.layers.named_parameters():
            weights.data = torch.eye(dim, device=device) if "neigh" in name else weights.data * 0
        free = {"heed": self._heed, "relations": self._relations}
        shared = {"reader": self._reader, "roles by relations": self._roles}
        shared |= self.layers.named_parameters()
        self._weights = {"own entities": self._own, **free, **shared}
        # Every entity passes through the shared matrices, so those must move slowly.
        groups = ([self._own], 0.8), (free.values(), 3), (shared.values(), 0.2)
        self._optimiser = torch.optim.AdamW(
            [{"params": [*own], "pace": pace} for own, pace in groups],
            weight_decay=hparams.penalty,
            fused=True,
        )

    def learn(self, batch: TrainingBatch, lr_factor: float) -> None:
        visible, seeds = self._visible(batch), batch.candidates.cpu().numpy()
        if len(visible) > MAX_EDGES_PER_STEP:
            part = sampled(self.links, visible, seeds, self._random)
        else:
            part = whole(self.links, visible)
        has_own = self._has_own & (self._random.random(self.links.size) >= AS_IF_NEW)
        vectors = self._encode(part, visible, self.dropped, has_own)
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
        for group in self._optimiser.param_groups:
            group["lr"] = self.hparams.learning_rate * lr_factor * group["pace"]
        self._optimiser.step()

    @torch.no_grad()
    def vectors(self) -> Vectors:
        visible = np.ones(len(self._codes), dtype=bool)
        entities = self._encode(whole(self.links, visible), visible, lambda x: x, self._has_own)
        return Vectors(
            DECODER, self.links, entities, self._relations.clone(), entities.new_zeros(1, 1)
        )

    def state(self) -> State:
        weights = {name: own.detach().clone() for name, own in self._weights.items()}
        return weights | {"whitening": self._whitening}

    def resume(self, earlier: State) -> None:
        self._whitening = earlier["whitening"].to(self.device)
        self._own.data.zero_()
        for name, weights in self._weights.items():
            weights.data.copy_(self.filled(earlier[name], weights.data))

    def _visible(self, batch: TrainingBatch) -> Flags:
        """Return the edges that may pass messages: none that the batch asks about."""
        heads, tails = batch.candidates[batch.heads], batch.candidates[batch.answers]
        asked = torch.stack([heads[batch.owners], batch.relations[batch.owners], tails], dim=1)
        hidden = self.links.both_ways(asked.cpu().numpy())
        visible = np.ones(len(self._codes), dtype=bool)
        visible[np.searchsorted(self._codes, self.links.codes(hidden))] = False
        return visible

    def _encode(
        self, part: Subgraph, visible: Flags, dropped: Callable[[Tensor], Tensor], has_own: Flags
    ) -> Tensor:
        heads, tails = self._tensor(part.edges.T)
        graph = self._backend.graph(tails, heads, len(part.entities))
        entities = self._tensor(part.entities)
        kept = torch.tensor(has_own[part.entities], device=self.device)
        vectors = self._text.index_select(0, entities) @ self._reader
        vectors += self._own.index_select(0, entities) * kept[:, None]
        vectors += self._role_vectors(part.entities, visible)
        if self._passages is not None:
            vectors += self._passages.index_select(0, entities) * self._heed
        for layer in self.layers:
            inputs = functional.leaky_relu(functional.normalize(vectors) * 1.3, 0.5)
            vectors = vectors + layer(graph, dropped(inputs))
        return functional.normalize(vectors).mul(SHARPNESS**0.5)

    @cached_property
    def _text(self) -> Tensor:
        return functional.normalize(self._raw_text @ self._whitening[1:] + self._whitening[0])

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
