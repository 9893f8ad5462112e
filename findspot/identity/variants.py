"""Names of which one holds the other: short forms, parts, branches and acronyms."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations

import numpy as np

from findspot.identity.entities import register_of
from findspot.identity.names import BODIES, LEGAL, OPENERS, PARTICLES, TITLES, WORDS, words_of
from findspot.record.documents import is_catalogued
from findspot.record.graph import Graph, Ints
from findspot.record.kinds import (
    COLLECTIVE,
    EITHER,
    OBJECT,
    ORGANISATION,
    PART_OF,
    PARTIES,
    PERSON,
    PLACE,
    STATE_OF,
    is_of_kind,
)

# A name that is part of more than this is a common word, such as "Portrait".
MOST_LONGER, MOST_TRIED = 25, 500
STATE_BODY = re.compile(r"(?i)\b(?:government|ministry|council|embassy|authorities|state)\b")
COUNTS = {"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "first", "second"}
# Two descriptions of this many words or more may be of one object, if they share this much.
FEWEST_WORDS, LEAST_SHARE = 4, 0.6
# A remark with a capital or a number, such as a town or a year, may tell two apart.
REMARK = re.compile(r" \([a-z ]+\)$")
# Like every word of a name, these lose a last s.
SYNONYMS = {a.removesuffix("s"): b.removesuffix("s") for a, b in WORDS["synonyms"].items()}
IDLE = PARTICLES | TITLES | LEGAL | {"a", "an", "s"}


def variants_in(graph: Graph, told_apart: Collection[frozenset[str]] = ()) -> Ints:
    """Return the pairs whose names give a link away, each with whether one may stand for both."""
    kinds = graph.kinds or ("",) * len(graph.names)
    wholes = [
        name if kind in PARTIES else PART_OF.sub("", name)
        for name, kind in zip(graph.names, kinds, strict=True)
    ]
    bags, named = [*map(_bag, wholes)], np.flatnonzero(~graph.placeholder).tolist()
    bearers: dict[str, list[int]] = defaultdict(list)
    for entity in named:
        for word in bags[entity] | _initials(graph.names[entity]):
            bearers[word].append(entity)
    found: dict[tuple[int, int], bool] = {}
    for entity in named:
        bag, name, kind = bags[entity], wholes[entity], kinds[entity]
        # An object or a collection may be called after its owner, but Ann Lenz not after Ann Roke.
        if kind == OBJECT or not bag.isdisjoint(("collection", "family")):
            rare = (x for x in bag & _capitals(name) if len(bearers[x]) <= MOST_LONGER)
            owners = (x for word in rare for x in bearers[word] if kinds[x] in PARTIES)
            found |= {(x, entity): False for x in owners if (x, entity) not in found}
        # A firm may be called after its founder's surname.
        for word in _capitals(name) if kind == ORGANISATION else ():
            few = bearers[word] if len(bearers[word]) <= MOST_LONGER else ()
            owners = (x for x in few if kinds[x] in (PERSON, EITHER) and _ends_in(wholes[x], word))
            found |= {(x, entity): False for x in owners if (x, entity) not in found}
        tried = min((bearers[word] for word in bag), key=len, default=[])
        if len(tried) > MOST_TRIED or all(map(str.isdigit, bag)):
            continue
        is_acronym = name.isupper() and len(bag) == 1
        longer = [x for x in tried if x != entity and (is_acronym or bag <= bags[x])]
        numbers = _numbers(name)
        for other in longer if len(longer) <= MOST_LONGER else ():
            # Lot 3-1 is not lot 1-3, though it may be a part of lot 3.
            if _numbers(wholes[other])[: len(numbers)] != numbers:
                continue
            # Ambry is in the name of "the Ambry mask", but is no such thing.
            both = {kind, kinds[other]}
            fits = is_of_kind(kind, kinds[other]) or (
                "" in both and both.isdisjoint((PLACE, OBJECT))
            )
            is_main = is_acronym or not bag.isdisjoint(_bag(_main(wholes[other])))
            found[entity, other] = fits and is_main
    found |= dict.fromkeys(_states(graph, bags, named), True)
    found |= dict.fromkeys(_descriptions(graph, bags, named), True)
    found |= dict.fromkeys(_collections(graph, bearers, named), True)
    found |= dict.fromkeys(_namesakes(graph, named), True)
    rows = [
        (*pair, is_part) for pair, is_part in found.items() if _is_open(graph, pair, told_apart)
    ]
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def _states(graph: Graph, bags: list[set[str]], named: list[int]) -> Iterator[tuple[int, int]]:
    """Yield each place with the bodies that act for it, as the Italian Ministry does for Italy."""
    bodies = [(x, _usual(bags[x])) for x in named if STATE_BODY.search(graph.names[x])]
    for place in (x for x in named if graph.kinds and graph.kinds[x] == PLACE and bags[x]):
        short = _bag(STATE_OF.sub("", graph.names[place])) or bags[place]
        stems = [word[: max(len(word) - 1, 4)] for word in short]
        for body, words in bodies[:MOST_TRIED]:
            if all(any(word.startswith(stem) for word in words) for stem in stems):
                yield place, body


def _collections(
    graph: Graph, bearers: dict[str, list[int]], named: list[int]
) -> Iterator[tuple[int, int]]:
    """Yield each collection with the objects that have its name: Ambry Hoard, Ambry bowls."""
    for entity in (x for x in named if graph.kinds and graph.kinds[x] not in PARTIES):
        rest, is_collection = COLLECTIVE.subn("", graph.names[entity])
        proper = _capitals(rest) if is_collection else set()
        few = min((bearers[word] for word in proper), key=len, default=[])
        for other in few if len(few) <= MOST_LONGER else ():
            if graph.kinds[other] == OBJECT and proper <= _capitals(graph.names[other]):
                yield entity, other


def _namesakes(graph: Graph, named: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the names that differ only in a remark in brackets, or in a synonym."""
    alike = defaultdict(list)
    for entity in named:
        name = REMARK.sub("", graph.names[entity])
        if len(words := _usual(_bag(name))) > 1:
            alike[frozenset(words), *_numbers(name)].append(entity)
    for entities in alike.values():
        yield from combinations(entities, 2) if len(entities) <= MOST_LONGER else ()


def _descriptions(
    graph: Graph, bags: list[set[str]], named: list[int]
) -> Iterator[tuple[int, int]]:
    """Yield the objects that are described in nearly the same words, with one noun and number."""
    alike = defaultdict(list)
    for entity in named:
        if graph.kinds and graph.kinds[entity] == OBJECT and len(bags[entity]) >= FEWEST_WORDS:
            name = graph.names[entity]
            alike[*words_of(_main(name))[-1:], *_numbers(name)].append(entity)
    for entities in alike.values():
        for one, other in combinations(entities, 2) if len(entities) <= MOST_LONGER else ():
            shared, both = bags[one] & bags[other], bags[one] | bags[other]
            # Another count, or another proper name such as a site's, makes it another object.
            names = _capitals(graph.names[one][1:]) ^ _capitals(graph.names[other][1:])
            if len(shared) >= LEAST_SHARE * len(both) and names | both & COUNTS <= shared:
                yield one, other


def are_two_objects(graph: Graph, one: int, other: int) -> bool:
    """Return whether both are rows of catalogues with no number in common. Many share a title."""
    if not (is_catalogued(graph.keys[one]) and is_catalogued(graph.keys[other])):
        return False
    return not graph.aliases or {*graph.aliases[one]}.isdisjoint(graph.aliases[other])


def _is_open(graph: Graph, pair: tuple[int, int], told_apart: Collection[frozenset[str]]) -> bool:
    """Return whether nothing says that they are two. The rows of one register always are."""
    one, other = (graph.keys[entity] for entity in pair)
    is_listed = register_of(one) and register_of(one) == register_of(other)
    is_listed = is_listed or are_two_objects(graph, *pair)
    return one != other and not is_listed and frozenset((one, other)) not in told_apart


def _main(name: str) -> str:
    """Return the words that say what a thing is: "widow" in "Lenz's widow of Basel"."""
    return re.split(rf" (?:{'|'.join(OPENERS)}) ", re.sub(r".*['’]s (?=[a-z])", "", name))[0]


def _ends_in(name: str, word: str) -> bool:
    return word in _capitals(name.rpartition(" ")[2])


def _numbers(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def _capitals(name: str) -> set[str]:
    return _bag(" ".join(word for word in name.split() if word.istitle())) - {*BODIES.values()}


def _bag(name: str) -> set[str]:
    words = (BODIES.get(word, word) for word in words_of(name) if word not in IDLE)
    return {word.removesuffix("s") if len(word) > 3 else word for word in words}


def _usual(bag: set[str]) -> set[str]:
    return {SYNONYMS.get(word, word) for word in bag}


def _initials(name: str) -> set[str]:
    letters = "".join(re.findall(r"\b[A-Z](?=[a-z])", name)).lower()
    return {letters} if len(letters) > 2 else set()
