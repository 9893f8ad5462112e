"""Learns a geometry's vectors by Adagrad, under the N3 regulariser."""

import numpy as np
import torch
from torch import Tensor

from findspot.kge.batches import TrainingBatch
from findspot.kge.geometries import Geometry, Time
from findspot.kge.hyperparameters import Hyperparameters, Init
from findspot.kge.softmax import softmax_gradients
from findspot.kge.timeline import Timeline
from findspot.kge.trainer import Learner, State
from findspot.kge.triples import Triples
from findspot.kge.vectors import TABLES, Vectors

SMOOTHING = 0.01
# The share of its past gradients that slows a vector when training resumes.
REMEMBERED = 0.1


class Embedding(Learner):
    """A lookup table of entities, relations and periods, scored by one geometry."""

    def __init__(
        self,
        geometry: Geometry,
        links: Triples,
        hparams: Hyperparameters,
        seed: int,
        device: str = "cpu",
    ) -> None:
        timeline = Timeline(links) if geometry.temporal else None
        super().__init__(links, hparams, seed, device, timeline)
        self._geometry, dim = geometry, hparams.dim
        entities = self.noise(links.size, dim)
        relations = self.noise(links.relations, dim * geometry.relation_vectors)
        if hparams.init is Init.NEUTRAL:
            neutral = torch.tensor(geometry.neutral, device=device)
            neutral = neutral.repeat_interleave(relations.shape[1] // len(neutral))
            self._entities = _Table(entities / 100)
            self._relations = _Table(neutral + relations / 10)
        else:
            self._entities = _Table(entities / 20)
            self._relations = _Table(relations * geometry.spread)
        periods = timeline.undated + 1 if timeline else 1
        self._periods = _Table(torch.zeros(periods, dim, device=device))

    def learn(self, batch: TrainingBatch, lr_factor: float) -> None:
        geometry, hparams = self._geometry, self.hparams
        # Only the entities in the batch get a gradient, so a step costs the same on any graph.
        candidates = self._entities.values.index_select(0, batch.candidates)
        heads = candidates.index_select(0, batch.heads).requires_grad_()
        relations = self._relations.values.detach().requires_grad_()
        periods = self._periods.values.detach().requires_grad_()
        expected = geometry.interaction(
            self.dropped(heads),
            relations.index_select(0, batch.relations),
            Time.of(periods, batch.periods),
        )
        to_expected, to_entities = softmax_gradients(
            expected, candidates, batch, geometry.by_distance
        )
        to_heads, to_relations, to_periods = torch.autograd.grad(
            expected, [heads, relations, periods], to_expected, materialize_grads=True
        )
        to_entities.index_add_(0, batch.heads, to_heads)
        learning_rate = hparams.learning_rate * lr_factor
        used = torch.cat([batch.heads[batch.owners], batch.answers])
        self._penalise(to_entities, candidates, used)
        self._entities.step(to_entities, learning_rate, batch.candidates)
        if not geometry.by_distance:
            self._penalise(to_relations, relations.detach(), batch.relations[batch.owners])
        relation_rate = learning_rate / 3 if geometry.by_distance else learning_rate
        self._relations.step(to_relations, relation_rate)
        if self.timeline:
            self._smooth(to_periods, len(batch.answers))
            self._periods.step(to_periods, learning_rate)

    def vectors(self) -> Vectors:
        tables = self._tables.values()
        return Vectors(self._geometry, self.links, *(table.values.clone() for table in tables))

    def state(self) -> State:
        return {f"{name} squares": table.squares.clone() for name, table in self._tables.items()}

    def resume(self, earlier: State) -> None:
        for name, table in self._tables.items():
            # More dates make more periods, and each takes over from the one at its place in time.
            rows = np.linspace(0, len(earlier[name]) - 1, len(table.values)).round().astype(int)
            table.values = self.filled(earlier[name][rows], table.values)
            table.squares += self.filled(earlier[f"{name} squares"][rows], 0) * REMEMBERED

    @property
    def _tables(self) -> dict[str, "_Table"]:
        return dict(zip(TABLES, (self._entities, self._relations, self._periods), strict=True))

    def _penalise(self, gradient: Tensor, vectors: Tensor, used: Tensor) -> None:
        """Add the gradient of N3: each coordinate's cube, once for every use of its vector."""
        uses = torch.bincount(used, minlength=len(vectors))[:, None]
        gradient.addcmul_(vectors.abs().mul_(3 * self.hparams.penalty * uses), vectors)

    def _smooth(self, gradient: Tensor, answers: int) -> None:
        """Pull each period towards its neighbours. The last row, for no date, has none."""
        changes = self._periods.values[:-1].diff(dim=0)
        pull = changes * (SMOOTHING * answers / len(gradient))
        gradient[1:-1] += pull
        gradient[:-2] -= pull


class _Table:
    """Vectors with one Adagrad step size to a row."""

    def __init__(self, values: Tensor) -> None:
        self.values = values
        self.squares = values.new_full((len(values),), 1e-12)

    def step(self, gradient: Tensor, learning_rate: float, rows: Tensor | None = None) -> None:
        if rows is None:
            rows = torch.arange(len(gradient), device=gradient.device)
        self.squares[rows] += torch.linalg.vector_norm(gradient, dim=1) ** 2 / gradient.shape[1]
        rates = -learning_rate * self.squares[rows, None].rsqrt()
        self.values.index_add_(0, rows, gradient.mul_(rates))
