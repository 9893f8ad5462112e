"""Carries what was learnt from a graph over to a later state of it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from findspot.kge.triples import Triples
from findspot.prediction.experts.expert import Arrays
from findspot.record.graph import Floats, Graph, Ints

ABSENT = -1


class Growth:
    """Two states of one case's graph, with the later number of each entity and predicate."""

    def __init__(self, earlier: Graph, later: Graph) -> None:
        self.earlier, self.later = earlier, later
        self._entities = _places(earlier.keys, later.keys)
        self._predicates = _places(earlier.predicates, later.predicates)

    @cached_property
    def only_adds(self) -> bool:
        """Whether every fact is still there and means the same, with the same other sources."""
        earlier, later, links = self.earlier, self.later, Triples(self.later)
        return bool(
            ABSENT not in np.r_[self._entities, self._predicates]
            and earlier.corpus.documents == later.corpus.documents
            and np.array_equal(earlier.picture_vectors, later.picture_vectors)
            and np.array_equal(earlier.symmetric, later.symmetric[self._predicates])
            and np.array_equal(earlier.placeholder, later.placeholder[self._entities])
            and np.isin(
                links.codes(self.renumbered(earlier.triples)), links.codes(later.triples)
            ).all()
        )

    def renumbered(self, triples: Ints) -> Ints:
        ends = self._entities[triples[:, ::2]]
        return np.insert(ends, 1, self._predicates[triples[:, 1]], axis=1)

    def carried(self, learnt: Arrays) -> Arrays:
        """Return an embedding model's arrays, with rows of NaN for what is new.

        An array's name says whether it has a row for each entity or for each relation.
        """
        count, predicates = len(self.later.predicates), self._predicates
        relations = np.r_[predicates, np.where(predicates == ABSENT, ABSENT, predicates + count)]
        moved = dict(learnt)
        for name, rows in learnt.items():
            if "entities" in name:
                moved[name] = _moved(rows, self._entities, len(self.later.keys))
            elif "relations" in name:
                moved[name] = _moved(rows, relations, 2 * count)
        return moved


def _places(earlier: Sequence[str], later: Sequence[str]) -> Ints:
    place = {key: number for number, key in enumerate(later)}
    return np.array([place.get(key, ABSENT) for key in earlier], dtype=np.int64)


def _moved(rows: Floats, places: Ints, size: int) -> Floats:
    found = np.full((size, *rows.shape[1:]), np.nan, dtype=rows.dtype)
    found[places[places != ABSENT]] = rows[places != ABSENT]
    return found
