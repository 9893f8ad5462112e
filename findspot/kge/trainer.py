"""The one trainer: a softmax over rival tails, stopped early on facts that it does not see."""

from abc import ABC, abstractmethod
from itertools import islice, pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from findspot.errors import FindspotError
from findspot.kge.batches import Batch, batches
from findspot.kge.links import Links, Queries, evenly
from findspot.kge.settings import Settings
from findspot.kge.timeline import Timeline

CHECKS = 6
PATIENCE = 2
NOISE = 0.02
CHECKED_QUERIES = 1000
CELLS_AT_ONCE = 4_000_000


class Learner(nn.Module, ABC):
    """A model that the trainer can fit."""

    def __init__(self, links: Links, settings: Settings, timeline: Timeline | None = None) -> None:
        super().__init__()
        self.links, self.settings, self.timeline = links, settings, timeline

    @abstractmethod
    def learn(self, batch: Batch, progress: float) -> None:
        """Take one step. `progress` runs from 0 to 1 over the whole budget."""

    @abstractmethod
    def scores(self, queries: Queries) -> Tensor:
        """Queries by entities. Higher is likelier."""


def fit(learner: Learner, held_out: Links | None, share: float, seed: int, device: str) -> float:
    """Train for a `share` of the budget at most, and keep the state that is best on `held_out`.

    Returns the share that this state took, for a later fit that has nothing held out.
    """
    learner.to(device)
    steps = learner.settings.steps
    source = enumerate(batches(learner.links, learner.timeline, learner.settings, seed, device))
    best, best_share, best_state, misses = -1.0, share, None, 0
    marks = np.unique(np.linspace(0, steps * share, CHECKS + 1).round().astype(int)).tolist()
    for start, end in pairwise(marks):
        learner.train()
        for number, batch in islice(source, end - start):
            learner.learn(batch, number / steps)
        learner.eval()
        if held_out is None:
            continue
        quality = held_out_mrr(learner, held_out)
        misses = 0 if quality > best * (1 - NOISE) else misses + 1
        if not misses:
            best, best_share = max(best, quality), end / steps
            best_state = {name: value.clone() for name, value in learner.state_dict().items()}
        elif misses == PATIENCE:
            break
    if best_state:
        learner.load_state_dict(best_state)
    learner.eval()
    return best_share


@torch.no_grad()
def held_out_mrr(learner: Learner, held_out: Links) -> float:
    """A quick filtered MRR on an even sample, good enough to tell when to stop."""
    sample = evenly(len(held_out.days), CHECKED_QUERIES)
    reciprocals = []
    for part in np.array_split(sample, -(-len(sample) * held_out.size // CELLS_AT_ONCE)):
        heads, relations, tails = held_out.statements[part].T
        queries = Queries(heads, relations, held_out.days[part])
        scores = learner.scores(queries).cpu().numpy()
        own = scores[np.arange(len(part)), tails]
        for links in (learner.links, held_out):
            scores[links.answers(queries, same_day=True)] = -np.inf
        reciprocals.append(1 / (1 + (scores >= own[:, None]).sum(axis=1)))
    return float(np.concatenate(reciprocals).mean())


def similarity(expected: Tensor, tails: Tensor, by_distance: bool) -> Tensor:
    """Dot products, or minus half the squared distances but for a term that all tails share."""
    if by_distance:
        return torch.addmm(tails.square().sum(dim=1) / -2, expected, tails.T)
    return expected @ tails.T


def softmax_loss(
    expected: Tensor, answers: Tensor, rivals: Tensor, batch: Batch, by_distance: bool = False
) -> Tensor:
    """Cross-entropy of the answers. The drawn rivals stand in for all the other entities."""
    own = (expected.index_select(0, batch.owners) * answers).sum(dim=1)
    bias = -batch.log_chances
    if by_distance:
        own = own - answers.square().sum(dim=1) / 2
        bias = bias - rivals.square().sum(dim=1) / 2
    places = torch.searchsorted(batch.rivals, batch.answers).clamp(max=len(rivals) - 1)
    drawn = batch.rivals[places] == batch.answers
    others = _LogSumExp.apply(expected, rivals, bias, batch.owners[drawn], places[drawn])
    peak = others.detach().scatter_reduce(0, batch.owners, own.detach(), "amax")
    total = (others - peak).exp().index_add(0, batch.owners, (own - peak[batch.owners]).exp())
    return ((total.log() + peak)[batch.owners] - own).mean()


class _LogSumExp(torch.autograd.Function):
    """Each query's log-sum-exp over its rivals. By hand, it needs just one large matrix."""

    @staticmethod
    def forward(
        context: Any, expected: Tensor, rivals: Tensor, bias: Tensor, rows: Tensor, columns: Tensor
    ) -> Tensor:
        weights = torch.addmm(bias, expected, rivals.T)
        weights[rows, columns] = -1e9
        peak = weights.amax(dim=1, keepdim=True)
        total = weights.sub_(peak).clamp_(min=-40).exp_().sum(dim=1, keepdim=True)
        context.save_for_backward(expected, rivals, weights, total)
        return (total.log() + peak)[:, 0]

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        expected, rivals, weights, total = context.saved_tensors
        scale = gradient[:, None] / total
        to_bias = scale[:, 0] @ weights if context.needs_input_grad[2] else None
        return scale * (weights @ rivals), weights.T @ (scale * expected), to_bias, None, None


def check_device(device: str) -> None:
    try:
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise FindspotError(f"Cannot train on the device “{device}”: {cause}") from error
