"""Names of which one holds the other: short forms, parts, branches and acronyms."""

import re
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from findspot.identity.entities import register_of
from findspot.identity.names import BODIES, LEGAL, PARTICLES, TITLES, words_of
from findspot.record.graph import Graph, Ints

# A name that is part of more than this is a common word, such as "Portrait".
MOST_LONGER, MOST_TRIED = 25, 500
IDLE = PARTICLES | TITLES | LEGAL | {"a", "an", "s"}


def variants_in(graph: Graph, told_apart: Collection[frozenset[str]] = ()) -> Ints:
    """Return pairs of entities of which the first's name is within the second's."""
    bags = [_bag(name) for name in graph.names]
    bearers: dict[str, list[int]] = defaultdict(list)
    for entity in np.flatnonzero(~graph.placeholder).tolist():
        for word in bags[entity] | _initials(graph.names[entity]):
            bearers[word].append(entity)
    found = []
    for entity in np.flatnonzero(~graph.placeholder).tolist():
        bag, key = bags[entity], graph.keys[entity]
        tried = min((bearers[word] for word in bag), key=len, default=[])
        if len(tried) > MOST_TRIED or all(map(str.isdigit, bag)):
            continue
        is_acronym = graph.names[entity].isupper() and len(bag) == 1
        longer = [x for x in tried if x != entity and (is_acronym or bag <= bags[x])]
        for other in longer if len(longer) <= MOST_LONGER else ():
            # Two rows of one register are two things, whatever they are called.
            is_listed = register_of(key) and register_of(key) == register_of(graph.keys[other])
            if not is_listed and frozenset((key, graph.keys[other])) not in told_apart:
                found.append((entity, other))
    return np.array(found, dtype=np.int64).reshape(-1, 2)


def _bag(name: str) -> set[str]:
    words = (BODIES.get(word, word) for word in words_of(name) if word not in IDLE)
    return {word.removesuffix("s") if len(word) > 3 else word for word in words}


def _initials(name: str) -> set[str]:
    letters = "".join(re.findall(r"\b[A-Z](?=[a-z])", name)).lower()
    return {letters} if len(letters) > 2 else set()
