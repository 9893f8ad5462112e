"""The pairs of a best one-to-one assignment that no nearly as good assignment does without."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

# An assignment that is worth less by under this many points is as likely to be the right one.
MARGIN = 8


class Option(NamedTuple):
    """A picture and an entry that may belong together, each by its number."""

    picture: int
    entry: int
    side: str
    """Where the entry stands."""
    worth: int
    """About 100 if nothing speaks against it."""
    is_guess: bool = False
    """A guess competes with the other options, but is never the answer."""


def sure_pairs(options: Sequence[Option]) -> Iterator[Option]:
    for group in _groups(options):
        best = _assignment(group)
        for own in best:
            # An entry under two pictures is right for either.
            rest = [x for x in group if (x.entry, x.side) != (own.entry, own.side)]
            if not own.is_guess and _worth(best) - _worth(_assignment(rest)) >= MARGIN:
                yield own


def _groups(options: Sequence[Option]) -> list[list[Option]]:
    """Part the options into groups that have no picture or entry in common."""
    if not options:
        return []
    ends = np.array([(2 * own.picture, 2 * own.entry + 1) for own in options])
    links = csr_array((np.ones(len(ends)), tuple(ends.T)), (ends.max() + 1,) * 2)
    labels, groups = connected_components(links, directed=False)[1], defaultdict(list)
    for own in options:
        groups[labels[2 * own.picture]].append(own)
    return [*groups.values()]


def _assignment(options: Sequence[Option]) -> list[Option]:
    by_ends = {own[:2]: own for own in sorted(options, key=lambda own: own.worth)}
    if not by_ends:
        return []
    pictures, rows = np.unique([own[0] for own in by_ends], return_inverse=True)
    entries, columns = np.unique([own[1] for own in by_ends], return_inverse=True)
    # Each picture has a column of its own, which stands for no entry.
    every = np.arange(len(pictures))
    worths = np.r_[[own.worth + 1 for own in by_ends.values()], np.ones(len(every))]
    table = csr_array((worths, (np.r_[rows, every], np.r_[columns, len(entries) + every])))
    chosen = zip(*min_weight_full_bipartite_matching(table, maximize=True), strict=True)
    return [by_ends[pictures[row], entries[x]] for row, x in chosen if x < len(entries)]


def _worth(options: Sequence[Option]) -> int:
    return sum(own.worth for own in options)
