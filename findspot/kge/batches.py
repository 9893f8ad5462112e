"""Training batches: queries with their answers, and the rivals that the answers must beat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from findspot.kge.links import Links, matches
from findspot.kge.settings import Settings
from findspot.kge.timeline import Timeline
from findspot.record.graph import Floats, Ints


class Batch(NamedTuple):
    heads: Tensor
    relations: Tensor
    periods: Tensor
    answers: Tensor
    owners: Tensor
    """The query that each answer belongs to."""
    rivals: Tensor
    """Entities in order, shared by all the queries."""
    log_chances: Tensor
    """How likely each rival was to be drawn. The softmax corrects for it."""


def batches(
    links: Links, timeline: Timeline | None, settings: Settings, seed: int, device: str
) -> Iterator[Batch]:
    """Shuffled passes over the graph, without end."""
    random = np.random.default_rng(seed)
    chances = _chances(links, settings.rivals)
    log_chances = np.log(chances).astype(np.float32)
    while True:
        if timeline:
            rows = np.column_stack([links.statements, timeline.draw(links.spans, random)])
        else:
            rows = np.column_stack([links.edges, np.zeros(len(links.edges), dtype=np.int64)])
        rows, groups = _grouped(rows, links, settings.answers_a_query, random)
        queries = rows[np.flatnonzero(np.diff(groups, prepend=-1))]
        parts = -(-len(queries) // settings.batch)
        for chosen in np.array_split(random.permutation(len(queries)), parts):
            owners, places = matches(groups, chosen)
            heads, relations, _, periods = queries[chosen].T
            rivals = np.flatnonzero(random.random(links.size) < chances)
            arrays = heads, relations, periods, rows[places, 2], owners, rivals, log_chances[rivals]
            yield Batch(*(torch.tensor(array, device=device) for array in arrays))


def _grouped(rows: Ints, links: Links, most: int, random: np.random.Generator) -> tuple[Ints, Ints]:
    """Answers to one query share a row of the softmax, which saves most of a dense graph's work."""
    rows = rows[random.permutation(len(rows))]
    asked = (rows[:, 3] * links.size + rows[:, 0]) * links.relations + rows[:, 1]
    order = np.argsort(asked, kind="stable")
    asked = asked[order]
    place = np.arange(len(rows)) - np.searchsorted(asked, asked)
    return rows[order], np.cumsum(place % most == 0) - 1


def _chances(links: Links, rivals: int) -> Floats:
    """All entities where they are few. Otherwise the busy ones are drawn more often."""
    if links.size <= rivals:
        return np.ones(links.size)
    shares = (links.degrees / links.degrees.sum() + 1 / links.size) / 2
    chances: Floats = np.minimum(1, rivals * shares)
    return chances
