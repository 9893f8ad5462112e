"""Names of which one holds the other: short forms, parts, branches and acronyms."""

import re
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from findspot.identity.entities import register_of
from findspot.identity.names import BODIES, LEGAL, OPENERS, PARTICLES, TITLES, words_of
from findspot.record.graph import Graph, Ints
from findspot.record.kinds import OBJECT, PARTIES, PLACE, is_of_kind

# A name that is part of more than this is a common word, such as "Portrait".
MOST_LONGER, MOST_TRIED = 25, 500
IDLE = PARTICLES | TITLES | LEGAL | {"a", "an", "s"}


def variants_in(graph: Graph, told_apart: Collection[frozenset[str]] = ()) -> Ints:
    """Return the pairs whose names give a link away, each with whether one may stand for both."""
    bags, named = [_bag(name) for name in graph.names], np.flatnonzero(~graph.placeholder).tolist()
    kinds = graph.kinds or ("",) * len(bags)
    bearers: dict[str, list[int]] = defaultdict(list)
    for entity in named:
        for word in bags[entity] | _initials(graph.names[entity]):
            bearers[word].append(entity)
    found: dict[tuple[int, int], bool] = {}
    for entity in named:
        bag, name, kind = bags[entity], graph.names[entity], kinds[entity]
        # An object or a collection may be called after its owner, but Ann Lenz not after Ann Roke.
        if kind == OBJECT or not bag.isdisjoint(("collection", "family")):
            rare = (x for x in bag & _capitals(name) if len(bearers[x]) <= MOST_LONGER)
            owners = (x for word in rare for x in bearers[word] if kinds[x] in PARTIES)
            found |= {(x, entity): False for x in owners if (x, entity) not in found}
        tried = min((bearers[word] for word in bag), key=len, default=[])
        if len(tried) > MOST_TRIED or all(map(str.isdigit, bag)):
            continue
        is_acronym = name.isupper() and len(bag) == 1
        longer = [x for x in tried if x != entity and (is_acronym or bag <= bags[x])]
        numbers = _numbers(name)
        for other in longer if len(longer) <= MOST_LONGER else ():
            # Lot 3-1 is not lot 1-3, though it may be a part of lot 3.
            if _numbers(graph.names[other])[: len(numbers)] != numbers:
                continue
            # Ambry is in the name of "the Ambry mask", but is no such thing.
            both = {kind, kinds[other]}
            fits = is_of_kind(kind, kinds[other]) or (
                "" in both and both.isdisjoint((PLACE, OBJECT))
            )
            is_main = is_acronym or not bag.isdisjoint(_bag(_main(graph.names[other])))
            found[entity, other] = fits and is_main
    rows = [
        (*pair, is_part) for pair, is_part in found.items() if _is_open(graph, pair, told_apart)
    ]
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def _is_open(graph: Graph, pair: tuple[int, int], told_apart: Collection[frozenset[str]]) -> bool:
    """Return whether nothing says that they are two. The rows of one register always are."""
    one, other = (graph.keys[entity] for entity in pair)
    is_listed = register_of(one) and register_of(one) == register_of(other)
    return one != other and not is_listed and frozenset((one, other)) not in told_apart


def _main(name: str) -> str:
    """Return the words that say what a thing is: "widow" in "Lenz's widow of Basel"."""
    return re.split(rf" (?:{'|'.join(OPENERS)}) ", re.sub(r".*['’]s (?=[a-z])", "", name))[0]


def _numbers(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def _capitals(name: str) -> set[str]:
    return _bag(" ".join(word for word in name.split() if word.istitle())) - {*BODIES.values()}


def _bag(name: str) -> set[str]:
    words = (BODIES.get(word, word) for word in words_of(name) if word not in IDLE)
    return {word.removesuffix("s") if len(word) > 3 else word for word in words}


def _initials(name: str) -> set[str]:
    letters = "".join(re.findall(r"\b[A-Z](?=[a-z])", name)).lower()
    return {letters} if len(letters) > 2 else set()
