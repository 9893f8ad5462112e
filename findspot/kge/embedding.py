"""A vector for each entity, relation and period, scored by a geometry."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from findspot.kge.batches import Batch
from findspot.kge.geometries import Geometry, Time
from findspot.kge.links import Links, Queries
from findspot.kge.settings import Settings
from findspot.kge.timeline import Timeline
from findspot.kge.trainer import Learner, similarity, softmax_loss


class Embedding(Learner):
    def __init__(self, geometry: Geometry, links: Links, settings: Settings) -> None:
        super().__init__(links, settings, Timeline(links) if geometry.temporal else None)
        self.geometry = geometry
        width, periods = settings.width, self.timeline.undated if self.timeline else 0
        self.entities = nn.Parameter(torch.randn(links.size, width) * settings.init)
        self.relations = nn.Parameter(
            torch.randn(links.relations, width * geometry.relation_vectors) * settings.rinit
        )
        self.periods = nn.Parameter(torch.zeros(periods + 1, width))
        self._squares: dict[str, Tensor] = {}

    def learn(self, batch: Batch, progress: float) -> None:
        wanted = [batch.heads, batch.answers, batch.rivals]
        # Only the rows in the batch get a gradient, so a step costs the same on any graph.
        used, places = torch.cat(wanted).unique(return_inverse=True)
        entities = self.entities.detach().index_select(0, used).requires_grad_()
        heads, answers, rivals = (
            entities.index_select(0, part) for part in places.split([len(w) for w in wanted])
        )
        relations = self.relations.index_select(0, batch.relations)
        expected = self._expect(heads, relations, batch.periods)
        if self.settings.dropout:
            expected = functional.dropout(expected, self.settings.dropout)
        loss = softmax_loss(expected, answers, rivals, batch, self.geometry.by_distance)
        uses = torch.bincount(places[len(heads):len(heads) + len(answers)], minlength=len(used))
        uses = uses + torch.bincount(places[: len(heads)][batch.owners], minlength=len(used))
        penalty = uses.float() @ _cubed_norms(entities)
        if not self.geometry.by_distance:
            uses = torch.bincount(batch.relations[batch.owners], minlength=len(self.relations))
            penalty = penalty + uses.float() @ _cubed_norms(self.relations)
        loss = loss + self.settings.penalty * penalty / len(answers)
        if self.timeline:
            loss = loss + self.settings.smooth * self.periods[:-1].diff(dim=0).square().sum() / max(1, len(self.periods) - 2)
        self.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        rate = self.settings.rate * min(1, self.settings.decay * (1 - progress))
        self._adagrad("entities", used, entities.grad, rate)
        self._adagrad("relations", slice(None), self.relations.grad, rate)
        self._adagrad("periods", slice(None), self.periods.grad, rate)

    def scores(self, queries: Queries) -> Tensor:
        device = self.entities.device
        periods = self.timeline.periods(queries.days) if self.timeline else 0 * queries.heads
        expected = self._expect(
            self.entities[torch.tensor(queries.heads, device=device)],
            self.relations[torch.tensor(queries.relations, device=device)],
            torch.tensor(periods, device=device),
        )
        return similarity(expected, self.entities, self.geometry.by_distance)

    def _expect(self, heads: Tensor, relations: Tensor, periods: Tensor) -> Tensor:
        time = Time(self.periods.index_select(0, periods), periods / len(self.periods))
        return self.geometry.expect(heads, relations, time)

    @torch.no_grad()
    def _adagrad(self, name: str, rows: Tensor | slice, gradient: Tensor | None, rate: float) -> None:
        if gradient is None:
            return
        table = self.get_parameter(name)
        if name not in self._squares:
            self._squares[name] = table.new_full((len(table), 1), 1e-20)
        squares = self._squares[name]
        squares[rows] += gradient.square().mean(dim=1, keepdim=True)
        step = gradient * (-rate * squares[rows].rsqrt())
        if isinstance(rows, slice):
            table += step
        else:
            table.index_add_(0, rows, step)


def _cubed_norms(vectors: Tensor) -> Tensor:
    """The N3 regulariser, over the moduli of each row's complex numbers."""
    real, imaginary = vectors.chunk(2, dim=1)
    squares = real * real + imaginary * imaginary + 1e-12
    return (squares * squares.sqrt()).sum(dim=1)
