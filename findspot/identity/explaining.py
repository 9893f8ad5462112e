"""Leads that are no news if two names are one entity."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy import sparse

from findspot.identity.blocking import keys_of
from findspot.identity.comparison import obstacle
from findspot.identity.entities import register_of
from findspot.identity.matcher import Matcher
from findspot.identity.names import parse_name
from findspot.identity.profile import Profile
from findspot.identity.spelling import Lexicon
from findspot.identity.variants import are_two_objects
from findspot.record.documents import is_catalogued
from findspot.record.graph import Flags, Graph, Ints
from findspot.util.caching import cached_on_owner
from findspot.util.progress import track

MIN_PROBABILITY = 0.3
MAX_STAND_INS, MAX_TWINS = 500, 20
# A sample shows which words are common, and parsing every name of a large graph takes seconds.
LEXICON_NAMES = 10_000
# A small graph has no hubs to speak of, so its leads are quickly checked when they are shown.
FACTS_PER_CHECK, MAX_CHECKED = 100, 3000


class Explanation(NamedTuple):
    """An end of a lead, and the entity that it may duplicate, by their places in the graph."""

    entity: int
    duplicate: int
    probability: float


@cached_on_owner(1024)
def explanation(
    graph: Graph, lead: tuple[int, int, int], settled: frozenset[frozenset[str]]
) -> Explanation | None:
    """Return the likely duplicate that would make a lead no news, if there is one.

    One end may be the other, or may be an entity that a claim or a passage joins to the other.
    """
    subject, _, target = lead
    # Two spellings that are both read in one sentence must not explain each other away.
    links = _adjacency(graph, not _read(graph)[subject, target])
    pairs = [(subject, target)] + [
        (own, int(other))
        for own, fixed in ((subject, target), (target, subject))
        for other in links.indices[links.indptr[fixed] : links.indptr[fixed + 1]][:MAX_STAND_INS]
        if other not in (subject, target)
    ]
    alike, places = [], dict[Profile, int]()
    for first, second in (pair for pair in pairs if not are_two_objects(graph, *pair)):
        (one, keys), (other, others) = _profile(graph, first), _profile(graph, second)
        places |= {one: first, other: second}
        is_open = frozenset((one.key, other.key)) not in settled
        if keys & others and is_open and not obstacle(one, other):
            alike.append((one, other))
    found = alike and Matcher((), _lexicon(graph)).score(alike, MIN_PROBABILITY)
    if not found:
        return None
    return Explanation(places[found[0].left], places[found[0].right], found[0].probability)


def are_twins(graph: Graph, leads: Ints, settled: frozenset[frozenset[str]]) -> Flags:
    """Return which leads repeat an earlier one, with a likely duplicate in place of one end."""
    earlier: dict[tuple[object, ...], list[Profile]] = defaultdict(list)
    rows: dict[tuple[Profile, Profile], set[int]] = defaultdict(set)
    for row, (subject, predicate, target) in enumerate(leads.tolist()):
        for side, (own, fixed) in enumerate(((subject, target), (target, subject))):
            one, keys = _profile(graph, own)
            keys = set() if is_catalogued(one.key) else keys
            for key in keys:
                others = earlier[fixed, predicate, side and not graph.symmetric[predicate], key]
                for other in others[:MAX_TWINS]:
                    rows[one, other].add(row)
                others.append(one)
    alike = [(a, b) for a, b in rows if frozenset((a.key, b.key)) not in settled]
    alike = [pair for pair in alike if not obstacle(*pair)]
    found = np.zeros(len(leads), dtype=bool)
    for match in Matcher((), _lexicon(graph)).score(alike, MIN_PROBABILITY) if alike else ():
        found[[*rows[match.left, match.right]]] = True
    return found


def without_duplicates(graph: Graph, ranked: Ints) -> Ints:
    """Return those of the first leads that no duplicate explains, which is slow to find at hubs."""
    first = ranked[: min(MAX_CHECKED, len(graph.triples) // FACTS_PER_CHECK)]
    leads = track(first.tolist(), "Checking leads for duplicates")
    return first[[not explanation(graph, (*lead,), frozenset()) for lead in leads]]


def have_no_duplicate(graph: Graph, leads: Ints) -> Flags:
    return np.array([not explanation(graph, (*x,), frozenset()) for x in leads.tolist()], bool)


@cached_on_owner(2**14)
def _profile(graph: Graph, entity: int) -> tuple[Profile, set[str]]:
    known = zip(graph.attributes, graph.numbers[entity].tolist(), strict=True)
    fields = {name: [int(number)] for name, number in known if np.isfinite(number)}
    profile = Profile.of(graph.keys[entity], [graph.names[entity]], fields)
    profile.register = register_of(profile.key)
    return profile, set() if graph.placeholder[entity] else {*keys_of(profile)}


@cached_on_owner()
def _lexicon(graph: Graph) -> Lexicon:
    sample = graph.names[:: max(1, len(graph.names) // LEXICON_NAMES)]
    return Lexicon(reading for name in sample for reading in parse_name(name))


@cached_on_owner(2)
def _adjacency(graph: Graph, with_readings: bool) -> sparse.csr_array:
    claimed = _joined(graph, np.r_[graph.triples, graph.excluded])
    return claimed + _read(graph) if with_readings else claimed


@cached_on_owner()
def _read(graph: Graph) -> sparse.csr_array:
    return _joined(graph, graph.corpus.readings)


def _joined(graph: Graph, rows: Ints) -> sparse.csr_array:
    ends = np.r_[rows[:, [0, 2]], rows[:, [2, 0]]]
    return sparse.csr_array((np.ones(len(ends)), tuple(ends.T)), (len(graph.keys),) * 2)
