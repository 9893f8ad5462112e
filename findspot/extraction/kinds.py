"""What kind of thing each entity of a graph is, and which kinds each predicate can link."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.resources import files

import numpy as np
from scipy import sparse

from findspot.extraction import genders
from findspot.extraction.offline.predicates import KINDS, usual_kinds
from findspot.extraction.offline.words import is_noun
from findspot.extraction.provenance.places import is_place
from findspot.extraction.things import is_thing
from findspot.identity.names import BODIES, LEGAL, OPENERS, TITLES, words_of
from findspot.record.graph import Flags, Graph
from findspot.record.kinds import (
    BASIC_KINDS,
    EITHER,
    OBJECT,
    ORGANISATION,
    PART_OF,
    PARTIES,
    PERSON,
    PLACE,
    STATE_OF,
)

Usual = Sequence[frozenset[str]]
"""For each part, the kinds that its verb usually takes, or none."""

# The chance that an entity's links must give a kind, and the examples that a kind must have.
SURE, FEWEST = 0.8, 3
# A kind is out of place in a part that it has this seldom, once the part has so many players.
RARE, RARELY, MANY = 0.1, 0.25, 10
# With this share of its players, a kind has a part whatever the predicate usually means.
OWN_USAGE = 1 / 3
# So many facts of a part rule out a wholly different kind that never has it, and so many any kind.
SOME_FACTS, MANY_FACTS = 5, 100
# With so many facts, what an entity does outweighs the look of its name.
OUTWEIGHING = 2
UNLIKELY = 0.05
AFTER_THE_NOUN = re.compile(rf" (?:{'|'.join(OPENERS)}|del?) |[,(]")
GANGS = re.compile(r"crim|forgery|looting|smuggling|theft|trafficking")
PEOPLE = tomllib.loads(files(__package__).joinpath("people.toml").read_text("utf-8"))
SURNAMES = frozenset(PEOPLE["surnames_like_things"].split())
BEFORE_A_SURNAME = frozenset().union(
    PEOPLE["given_names"].split(), genders.GIVEN_NAMES, genders.TITLES, TITLES - {"the"}
)


def with_kinds(graph: Graph, guessed: Mapping[str, str] = {}) -> Graph:
    """Return the graph with its kinds. `guessed` has the types that were read in texts, by key."""
    kinds = [
        (_by_type(own) or own) if own else _by_name(name) or guessed.get(key, "")
        for key, name, own in zip(graph.keys, graph.names, graph.types, strict=True)
    ]
    subjects, predicates, objects = graph.without_placeholders().facts.T
    cells = np.r_[subjects, objects], np.r_[predicates, predicates + len(graph.predicates)]
    shape = len(kinds), 2 * len(graph.predicates)
    facts = sparse.csr_array((np.ones(len(cells[0])), cells), shape)
    usual = [usual_kinds(own)[side] for side in (0, 1) for own in graph.predicates]
    kinds = _by_links(_by_verbs(kinds, graph.types, facts, usual), facts.sign())
    fitting = _fitting(kinds, facts.sign(), usual) & ~_never(kinds, facts, usual)
    return replace(graph, kinds=tuple(kinds), fitting=fitting)


def _by_type(stated: str) -> str | None:
    kinds = KINDS.get(stated.lower(), frozenset())
    return EITHER if len(kinds) > 1 else min(kinds, default=None) or _by_noun(stated)


def _by_name(name: str) -> str | None:
    if is_place(STATE_OF.sub("", name)):
        return PLACE
    if (part := PART_OF.match(name)) and _by_name(name[part.end() :]) == OBJECT:
        return OBJECT
    # The noun of "stela 3 from Ambry" is the stela.
    main = re.sub(r"(?: (?:\S*\d\S*|[A-Z]))+$", "", AFTER_THE_NOUN.split(name)[0].strip())
    first, *rest = words_of(main) or [""]
    kind, is_capital = _by_noun(main), main.rpartition(" ")[2][:1].isupper()
    # Ann Bell is no bell, but the Paul Brandt Gallery is a gallery.
    if not is_capital or len(rest) not in (1, 2, 3) or rest[-1] == "collection":
        return kind
    is_surname = len(rest) == 1 and rest[0] in SURNAMES
    if first in BEFORE_A_SURNAME and (is_surname or not kind or (kind == PLACE and not rest[1:])):
        return PERSON
    return None if is_surname and first != "the" else kind


def _by_noun(words: str) -> str | None:
    """Return the kind that the last of some words shows, or a word such as Museum among them."""
    *others, last = words_of(words) or [""]
    capitals = {word for own in words.split() if own[0].isupper() for word in words_of(own)}
    # A named collection may be its objects or their owner.
    if last == "collection" and others:
        return None
    # A smuggling ring is no jewel.
    if last == "ring" and others and GANGS.match(others[-1]):
        return ORGANISATION
    if is_thing(last) and not (others and last in capitals and last in BODIES):
        return OBJECT
    is_named_body = last in capitals and not BODIES.keys().isdisjoint(capitals)
    if is_named_body or is_noun(last, "body") or (others and last in LEGAL):
        return ORGANISATION
    return PLACE if is_noun(last, "site") else None


def _by_verbs(
    kinds: list[str], types: Sequence[str], facts: sparse.csr_array, usual: Usual
) -> list[str]:
    """Make an Object of what is only ever sold, and a Place of where things are only found."""
    found, plays = np.array(kinds, dtype=object), facts.sign()
    is_unknown, is_untyped = found == "", np.array([not own for own in types], dtype=bool)
    for kind in (OBJECT, PLACE):
        is_for = np.array([own == {kind} for own in usual], dtype=bool)
        is_against = np.array([bool(own) and kind not in own for own in usual], dtype=bool)
        # A case may use a verb in its own way, as when firms are what is bought.
        is_other = np.isin(kinds, [*PARTIES, *BASIC_KINDS]) & (np.array(kinds) != kind)
        is_for &= is_other @ plays < plays.sum(axis=0) / 2
        is_shown = facts @ is_for.astype(float) >= np.where(is_unknown, 1, OUTWEIGHING)
        found[is_untyped & is_shown & (facts @ is_against.astype(float) == 0)] = kind
    return [*found]


def _by_links(kinds: list[str], plays: sparse.csr_array) -> list[str]:
    """Fill in the kinds that the entities' parts in facts make likely, by naive Bayes."""
    broad = [EITHER if own in PARTIES else own for own in kinds]
    names, numbers, sizes = np.unique(broad, return_inverse=True, return_counts=True)
    known = np.flatnonzero((names != "") & (sizes >= FEWEST))
    if len(known) < 2 or names[0] != "":
        return kinds
    players = np.array([plays[numbers == kind].sum(axis=0) for kind in known])
    # Where most of a part's players are of no known kind, it may be for a kind that has no name.
    is_telling = players.sum(axis=0) >= np.maximum(FEWEST, plays.sum(axis=0) / 3)
    shares = (players + 0.3) / (players + 0.3).max(axis=0)
    odds = np.exp((plays @ (np.log(shares) * is_telling).T).clip(-50))
    is_sure = odds.max(axis=1) >= SURE * odds.sum(axis=1)
    likeliest = np.where(is_sure, names[known[odds.argmax(axis=1)]], "")
    return [own or str(other) for own, other in zip(kinds, likeliest, strict=True)]


def _fitting(kinds: list[str], plays: sparse.csr_array, usual: Usual) -> Flags:
    """Return, for each predicate's subject and then for its object, which kinds can be that."""
    names, numbers, sizes = np.unique(kinds, return_inverse=True, return_counts=True)
    players = np.array([plays[numbers == kind].sum(axis=0) for kind in range(len(names))]).T
    players[:, names == ""] = 0
    totals, rates = players.sum(axis=1, keepdims=True), players / sizes
    shares = players / np.maximum(totals, 1)
    fits: Flags = (totals < MANY) | (shares >= RARE)
    fits |= rates >= RARELY * rates.max(axis=1, keepdims=True)
    is_party, is_basic = np.isin(names, [*PARTIES]), np.isin(names, [*BASIC_KINDS, EITHER])
    for part, own in enumerate(usual):
        if own:
            is_usual = np.isin(names, [*own]) | (is_party & (not own.isdisjoint(PARTIES)))
            broad = np.where(is_party, shares[part, is_party].sum(), shares[part])
            # A country may buy and be given things.
            is_state = (names == PLACE) & (not own.isdisjoint(PARTIES))
            fits[part] |= np.isin(names, [*own]) & is_party & fits[part, is_party].any()
            fits[part] &= is_usual | ~is_basic | (broad >= np.where(is_state, RARE, OWN_USAGE))
    # Those who may be either could be of whichever kind is missing.
    is_either = names == EITHER
    is_open = shares[:, is_either].sum(axis=1) > shares[:, is_party & ~is_either].sum(axis=1)
    has_parties = fits[:, is_party].any(axis=1, keepdims=True)
    # That museums sell less often than people do does not show that they cannot.
    is_seen = players >= FEWEST
    fits |= has_parties & (is_either | (is_party & (is_open[:, None] | is_seen)))
    fits[:, names == ""] = True
    return fits


def _never(kinds: list[str], facts: sparse.csr_array, usual: Usual) -> Flags:
    """Return, by part and kind, where so many facts lack the kind that it is no accident."""
    names, numbers, sizes = np.unique(kinds, return_inverse=True, return_counts=True)
    counts = np.array([facts[numbers == kind].sum(axis=0) for kind in range(len(names))]).T
    totals = counts.sum(axis=1, keepdims=True)
    is_party, is_basic = np.isin(names, [*PARTIES]), np.isin(names, [*BASIC_KINDS, EITHER])
    parties, clear, either = (
        counts[:, own].sum(axis=1, keepdims=True) for own in (is_party, is_basic, names == EITHER)
    )
    is_clear = (clear >= SOME_FACTS) & (clear == totals)
    # People outnumber bodies, so it takes more facts to rule out a body than a person.
    chance = (1 - is_party * sizes / max(sizes[is_party].sum(), 1)) ** parties
    is_rival = is_party & (parties > 0)
    never: Flags = (is_clear & is_basic) | (totals >= MANY_FACTS)
    never &= ~is_rival | ((chance < UNLIKELY) & (either == 0) & (names != EITHER))
    # Those of no known kind are of many kinds, so only their own many facts speak against them.
    never &= (names != "") | (counts.sum(axis=0) >= MANY_FACTS)
    for part, own in enumerate(usual):
        never[part] &= ~np.isin(names, [*own, *([EITHER] if own & PARTIES else [])])
    never &= counts == 0
    return never
