"""Training batches: queries with their answers, and the candidates that the answers must beat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from findspot.kge.hyperparameters import Hyperparameters
from findspot.kge.timeline import Timeline
from findspot.kge.triples import Triples, matches
from findspot.record.graph import Ints

# Random entities in each batch, so that one with few facts or none is a negative too.
UNIFORM_NEGATIVES = 256


class TrainingBatch(NamedTuple):
    """Queries and their answers. The other candidates are their shared negatives."""

    candidates: Tensor
    """The entities of the batch and some random ones. All its queries choose among them."""
    log_chances: Tensor
    """How likely each candidate is to be in a batch. The softmax corrects for it."""
    heads: Tensor
    """Places among the candidates, as `answers` are."""
    relations: Tensor
    periods: Tensor
    answers: Tensor
    owners: Tensor
    """The query that each answer belongs to."""


def batches(
    links: Triples, timeline: Timeline | None, hparams: Hyperparameters, seed: int, device: str
) -> Iterator[TrainingBatch]:
    """Yield batches from shuffled passes over the graph, without end."""
    random = np.random.default_rng(seed)
    drawn = min(1, UNIFORM_NEGATIVES / links.size)
    while True:
        if timeline:
            rows = np.column_stack([links.statements, timeline.draw(links.spans, random)])
        else:
            rows = np.column_stack([links.edges, np.zeros(len(links.edges), dtype=np.int64)])
        rows = rows[rows[:, 0] != rows[:, 2]]
        rows, groups = _grouped(rows, links, hparams.answers_per_query, random)
        queries = rows[np.flatnonzero(np.diff(groups, prepend=-1))]
        parts = -(-len(queries) // hparams.batch)
        mentions = np.bincount(np.r_[queries[:, 0], rows[:, 2]], minlength=links.size)
        log_chances = np.log1p(-(1 - drawn) * (1 - 1 / parts) ** mentions).astype(np.float32)
        for chosen in np.array_split(random.permutation(len(queries)), parts):
            owners, places = matches(groups, chosen)
            heads, relations, _, periods = queries[chosen].T
            answers = rows[places, 2]
            present = random.random(links.size) < drawn
            present[heads] = present[answers] = True
            candidates = np.flatnonzero(present)
            heads, answers = candidates.searchsorted(heads), candidates.searchsorted(answers)
            chances = log_chances[candidates]
            arrays = candidates, chances, heads, relations, periods, answers, owners
            yield TrainingBatch(*(torch.tensor(array, device=device) for array in arrays))


def _grouped(
    rows: Ints, links: Triples, most: int, random: np.random.Generator
) -> tuple[Ints, Ints]:
    """Return the rows by query, and their groups of up to `most` answers.

    A group shares a row of the softmax, which saves most of a dense graph's work.
    """
    rows = rows[random.permutation(len(rows))]
    asked = (rows[:, 3] * links.size + rows[:, 0]) * links.relations + rows[:, 1]
    order = np.argsort(asked, kind="stable")
    asked = asked[order]
    place = np.arange(len(rows)) - np.searchsorted(asked, asked)
    return rows[order], np.cumsum(place % most == 0) - 1
