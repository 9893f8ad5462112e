"""Where a case's documents name the entities of a graph, in arrays that hold none of the text."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

NO_PREDICATE = -1
# These join the names of a list, and have the first numbers among the words.
JOINING = ("and", "or", "the")


def no_rows(*columns: int) -> Callable[[], Any]:
    """Return what makes an empty array, as a dataclass's default."""
    return partial(np.empty, (0, *columns), np.int64)


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents and sentences are numbered in order, and entities as in the graph."""

    documents: tuple[str, ...] = ()
    """Their ids."""
    keys: tuple[str, ...] = ()
    """The keys of the entities that hold them."""
    sentences: NDArray[np.int64] = field(default_factory=no_rows(3))
    """Rows of (document, start, end), in characters."""
    words: NDArray[np.int64] = field(default_factory=no_rows())
    """A number for each word of all the sentences. The forms of one word share it."""
    lengths: NDArray[np.int64] = field(default_factory=no_rows())
    """How many words each sentence has."""
    mentions: NDArray[np.int64] = field(default_factory=no_rows(4))
    """Rows of (sentence, entity, start, end), in order. The last two are places in `words`."""
    negations: NDArray[np.int64] = field(default_factory=no_rows())
    """The places in `words` of "not", "denied" and the like, in order."""
    echoes: NDArray[np.floating[Any]] = field(default_factory=no_rows(3))
    """Rows of (sentence, entity, share), where a sentence has that share of a name's words."""
    readings: NDArray[np.int64] = field(default_factory=no_rows(5))
    """The links that a machine read, as rows of (subject, predicate, object, sentence, denied).

    One that has none of the graph's predicates has NO_PREDICATE.
    """
    dealings: tuple[int, ...] = ()
    """The predicates that prose states with verbs of their own, as it does a sale."""
    cues: NDArray[np.int64] = field(default_factory=no_rows(2))
    """Rows of (sentence, predicate), where a sentence has such a verb, or its telling word."""
