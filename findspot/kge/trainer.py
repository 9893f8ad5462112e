"""The one trainer: cross-entropy against negative tails, with early stopping."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import islice, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from findspot.errors import BadArgument
from findspot.kge.batches import TrainingBatch, batches
from findspot.kge.hyperparameters import Hyperparameters
from findspot.kge.ranks import ranks
from findspot.kge.timeline import Timeline
from findspot.kge.triples import IndexPairs, QueryBatch, Triples, evenly
from findspot.kge.vectors import Vectors
from findspot.record.graph import Floats
from findspot.util.threads import check_wanted

CHECKS = 5
PATIENCE = 2
CHECKED_QUERIES = 1000
CELLS_AT_ONCE = 4_000_000
State = dict[str, Tensor]


class Learner(ABC):
    """A model that the trainer can fit. Its random numbers are its own, so several run at once."""

    def __init__(
        self,
        links: Triples,
        hparams: Hyperparameters,
        seed: int,
        device: str,
        timeline: Timeline | None = None,
    ) -> None:
        self.links, self.hparams, self.timeline = links, hparams, timeline
        self.seed, self.device = seed, device
        self._random = np.random.default_rng(seed)

    @abstractmethod
    def learn(self, batch: TrainingBatch, lr_factor: float) -> None:
        """Take one step, at this share of the full learning rate."""

    @abstractmethod
    def vectors(self) -> Vectors:
        """Return a copy of what has been learnt so far."""

    @abstractmethod
    def state(self) -> State:
        """Return a copy of what `resume` needs, beside the vectors."""

    @abstractmethod
    def resume(self, earlier: State) -> None:
        """Start from the vectors and the state of a fit on fewer facts. A new row is NaN."""

    def filled(self, earlier: Tensor, fresh: Tensor | float) -> Tensor:
        """Return earlier values on this device, with fresh ones for what is new."""
        earlier = earlier.to(self.device)
        return torch.where(earlier.isnan(), fresh, earlier)

    def noise(self, *shape: int) -> Tensor:
        """Return a standard normal tensor."""
        return torch.from_numpy(self._random.standard_normal(shape, np.float32)).to(self.device)

    def dropped(self, vectors: Tensor) -> Tensor:
        """Apply dropout. Random bytes are several times cheaper than torch's own draws."""
        if not (lost := round(256 * self.hparams.dropout)):
            return vectors
        words = self._random.bit_generator.random_raw(vectors.numel() // 8 + 1)
        kept = np.asarray(words).view(np.uint8)[: vectors.numel()] >= lost
        mask = torch.from_numpy(kept * np.float32(256 / (256 - lost)))
        return vectors * mask.to(self.device).view(vectors.shape)


class FitResult(NamedTuple):
    """Trained vectors, with their MRR on any held-out facts."""

    vectors: Vectors
    state: State
    share: float
    """The share of the budget that the vectors took, for a later fit with nothing held out."""
    mrr: float = np.nan


def fit(learner: Learner, held_out: Triples | None = None, share: float = 1) -> FitResult:
    """Train for a `share` of the budget, or until the model gets clearly worse on `held_out`."""
    links, hparams = learner.links, learner.hparams
    source = enumerate(batches(links, learner.timeline, hparams, learner.seed, learner.device))
    marks = np.linspace(0, hparams.steps * share, CHECKS + 1).round().astype(int)
    best: Floats = np.zeros(1)
    kept, misses = None, 0
    for start, end in pairwise(np.unique(marks).tolist()):
        for number, batch in islice(source, end - start):
            check_wanted()
            # The rate holds for half the budget and then falls to nothing.
            learner.learn(batch, min(1, 2 * (1 - number / hparams.steps)))
        if held_out is None:
            continue
        vectors = learner.vectors()
        found = reciprocal_ranks(vectors, links, held_out)
        # Few held-out facts are noisy, so a loss counts only beyond its standard error.
        if (best - found).mean() <= (best - found).std() / len(found) ** 0.5:
            kept = FitResult(vectors, learner.state(), end / hparams.steps, float(found.mean()))
            misses = 0
            best = max(best, found, key=lambda values: values.mean())
        elif (misses := misses + 1) == PATIENCE:
            break
    return kept or FitResult(learner.vectors(), learner.state(), share)


def refit(learner: Learner, earlier: State, share: float) -> FitResult:
    """Go on from an earlier fit, with a whole schedule of this `share` of the steps."""
    learner.resume(earlier)
    learner.hparams = replace(learner.hparams, steps=ceil(learner.hparams.steps * share))
    return fit(learner)


def reciprocal_ranks(
    vectors: Vectors, known: Triples, held_out: Triples, most: int = CHECKED_QUERIES
) -> Floats:
    """Return filtered, pessimistic reciprocal ranks, on an even sample of the held-out facts."""
    sample = evenly(len(held_out.days), most)
    reciprocals = []
    for part in np.array_split(sample, -(-len(sample) * held_out.size // CELLS_AT_ONCE)):
        heads, relations, tails = held_out.statements[part].T
        queries = QueryBatch(heads, relations, held_out.days[part])
        scores = vectors.scores(queries).cpu().numpy()
        negatives = np.ones(scores.shape, dtype=bool)
        for links in (known, held_out):
            negatives[links.answers(queries, same_day=True)] = False
        answers = IndexPairs(np.arange(len(part)), tails)
        reciprocals.append(1 / ranks(scores, answers, negatives, pessimistic=True))
    return np.concatenate(reciprocals)


def check_device(device: str | None) -> None:
    try:
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise BadArgument(f"Cannot train on the device “{device}”: {cause}") from error
