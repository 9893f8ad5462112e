"""An immutable snapshot of a case in arrays: all that the analysis packages see."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from findspot.record.corpus import Corpus, no_rows

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

NO_EVENT = -1


@dataclass(frozen=True, eq=False)
class Graph:
    """Entities, predicates and attributes are numbered by their place in the tuples.

    A row of `triples` is one statement. A fact stated for two dates or in two events has two
    rows; `facts` has each once. A symmetric predicate's facts are stored in one direction.
    """

    keys: tuple[str, ...]
    names: tuple[str, ...]
    types: tuple[str, ...]
    descriptions: tuple[str, ...]
    placeholder: Flags
    predicates: tuple[str, ...]
    symmetric: Flags
    triples: Ints
    """Rows of (subject, predicate, object)."""
    spans: Floats
    """Each row's earliest and latest day since 1970-01-01; NaN where open or undated."""
    events: Ints
    """Each row's event, or NO_EVENT."""
    attributes: tuple[str, ...]
    numbers: Floats
    """Entities by attributes: amounts, coordinates and years; NaN where unknown."""
    excluded: Ints
    """Triples that are on record but out of scope, such as denied ones. They are never leads."""
    passages: tuple[str, ...] = ()
    """What the subjects of each event wrote in it, as in a message. Only a sample have words."""
    aliases: tuple[Sequence[str], ...] = ()
    """Each entity's other names, and its accession or stock numbers."""
    chains: tuple[int, ...] = ()
    """For each event, the first of its chain of transfers, or itself. Empty means itself."""
    corpus: Corpus = field(default_factory=Corpus)
    """Where the case's documents name the entities. It and the rest are only for training."""
    kinds: tuple[str, ...] = ()
    """Each entity's type in general terms, or a guess at it, or ""."""
    fitting: Flags = field(default_factory=no_rows(0))
    """By part and by kind, in order of their names: whether that kind can have the part.

    The parts are each predicate's subject, and then each one's object.
    """
    variants: Ints = field(default_factory=no_rows(3))
    """Rows of (entity, entity, is_part), where one is named after the other or may be its part."""
    predicted: tuple[bool | None, ...] = ()
    """For each predicate, whether the vocabulary lets models guess at it, if it says."""
    pictured: Ints = field(default_factory=no_rows())
    """For each picture, the entity that has it."""
    picture_vectors: Floats = field(default_factory=no_rows(0))

    @cached_property
    def facts(self) -> Ints:
        return np.unique(self.triples, axis=0)

    def can_play(self, parts: Ints) -> Flags:
        """Return, by part and entity, whether the entity's kind can have the part."""
        if not self.kinds:
            return np.ones((len(parts), len(self.keys)), dtype=bool)
        return self.fitting[parts][:, self.kind_numbers]

    @cached_property
    def kind_numbers(self) -> Ints:
        return np.unique(self.kinds, return_inverse=True)[1]

    @property
    def texts(self) -> list[str]:
        """Each entity's name, type and description, and then the passages."""
        parts = zip(self.names, self.types, self.descriptions, strict=True)
        return [*(". ".join(filter(None, part)) for part in parts), *self.passages]

    def with_rows(self, rows: Flags | Ints) -> "Graph":
        """Return the same entities and predicates, with only these statements."""
        return replace(
            self, triples=self.triples[rows], spans=self.spans[rows], events=self.events[rows]
        )

    def without_placeholders(self) -> "Graph":
        """Return the same entities, with no statement about a placeholder."""
        subjects, _, objects = self.triples.T
        return self.with_rows(~(self.placeholder[subjects] | self.placeholder[objects]))
