"""Two names, word against word."""

from collections.abc import Callable
from itertools import pairwise
from math import nan
from typing import NamedTuple

from findspot.identity.names import PARTICLES, Name
from findspot.identity.spelling import INITIAL, SHORTENED, Lexicon, likeness

SPELT_OUT = 0.85


class NameLikeness(NamedTuple):
    """How alike two names are in each respect, from 0 to 1, or NaN where it does not apply."""

    name: float
    rarity: float
    main_word: float
    other_words: float
    """0 if each name has a word that the other lacks: Giulio and Gina."""
    length: float
    """Low if one name is only a part of the other."""
    numerals: float
    generation: float
    kind: float
    firm: float = nan
    """1 if they differ only in what comes and goes in a firm's name."""
    forms: float = nan
    founder: float = nan
    shortened: float = nan
    branch: float = nan

    @property
    def clashes(self) -> bool:
        return 0 in (self.other_words, self.numerals, self.generation, self.kind)


def align(one: Name, other: Name, lexicon: Lexicon) -> NameLikeness:
    """Return how alike two names are, after pairing their words."""
    marks = marks_of(one, other)
    for short, long in (one, other), (other, one):
        if short.is_acronym and short.words[0] in long.initials:
            rarity, main_word = min(1, len(short.words[0]) / 5), 0.8 if long.bodies else 0.4
            return NameLikeness(SPELT_OUT, rarity, main_word, nan, nan, *marks, nan)
    left, right = _run_together(one, other), _run_together(other, one)
    pairs, spare = pair_words(left, right)
    # A word in brackets may stand in for a missing one, and is otherwise no loss.
    for rest, aside in zip(spare, (other.aside, one.aside), strict=True):
        extra, (rest[:], _) = pair_words(rest, list(aside)) if aside else ([], (rest, []))
        pairs += extra
    ours, theirs = ([word for word in own.aside if word not in PARTICLES] for own in (one, other))
    if all(apart := pair_words(ours, theirs)[1]):
        spare = [*spare[0], *apart[0]], [*spare[1], *apart[1]]
    weight = lexicon.weight
    shared = sum(alike * min(weight(a), weight(b)) for alike, a, b in pairs)
    paired = sum(min(weight(a), weight(b)) + _unsaid(a, b, lexicon) for _, a, b in pairs)
    lacking = [[word for word in rest if word not in PARTICLES] for rest in spare]
    # Museums and firms go by a part of their names far more often than other things do.
    is_cut_short = bool(one.bodies and one.bodies == other.bodies and not all(lacking))
    unpaired = sum(weight(word) for rest in spare for word in rest)
    whole = paired + unpaired / (4 if is_cut_short else 2)
    is_one_word = sum(a not in PARTICLES for _, a, _ in pairs) == 1
    length = _length(lacking, is_one_word, one.is_aside or other.is_aside)
    return NameLikeness(
        shared / whole if whole else float(one.numerals == other.numerals),
        lexicon.rarity(shared),
        _main_words(one, other, pairs),
        0 if all(lacking) else nan,
        nan if is_cut_short and not is_one_word else length,
        *marks,
        _kind(one, other),
    )


def marks_of(one: Name, other: Name) -> tuple[float, float]:
    """Return how far their numerals agree, and marks such as Jr. and Mrs."""
    return _numerals(one, other), _generation(one, other)


Pair = tuple[float, str, str]


def pair_words(
    left: list[str], right: list[str], likeness: Callable[[str, str], float] = likeness
) -> tuple[list[Pair], tuple[list[str], list[str]]]:
    """Return pairs of like words, the likest first and each word once, and the words left over."""
    options = [(alike, a, b) for a in left for b in right if (alike := likeness(a, b))]
    left, right, pairs = left[:], right[:], []
    for alike, a, b in sorted(options, reverse=True):
        if a in left and b in right:
            left.remove(a)
            right.remove(b)
            pairs.append((alike, a, b))
    return pairs, (left, right)


def _run_together(name: Name, beside: Name) -> list[str]:
    """Return the name's words, joining two that the other name has as one, as in “LeWitt”."""
    words = list(name.words)
    for first, second in pairwise(name.words):
        if first + second in beside.words and first in words and second in words:
            words.remove(second)
            words[words.index(first)] = first + second
    return words


def _unsaid(one: str, other: str, lexicon: Lexicon) -> float:
    """Return the weight of what an initial leaves open about its word."""
    is_initial = (len(one) == 1) != (len(other) == 1)
    return abs(lexicon.weight(one) - lexicon.weight(other)) / 4 if is_initial else 0


def _main_words(one: Name, other: Name, pairs: list[Pair]) -> float:
    firm = [(alike, a, b) for alike, a, b in pairs if alike > INITIAL]
    for alike, a, b in firm:
        if a.endswith(one.main) and b.endswith(other.main):
            return alike if alike > SHORTENED else 0.6
    found = any(one.main in a for _, a, _ in firm) + any(other.main in b for _, _, b in firm)
    return 1 if found == 2 and one.bodies else (0, 0.25, 0.75)[found]


def _length(lacking: list[list[str]], is_one_word: bool, is_aside: bool) -> float:
    if is_aside or (is_one_word and any(lacking)):
        return 0
    longest = max((len(word) for rest in lacking for word in rest), default=0)
    return nan if not longest or all(lacking) else 0.4 if longest == 1 else 0.3


def _numerals(one: Name, other: Name) -> float:
    if one.numerals == other.numerals:
        return nan
    return 0 if one.numerals and other.numerals else 0.25


def _generation(one: Name, other: Name) -> float:
    if one.generation and other.generation and one.generation != other.generation:
        return 0
    return 0.2 if (one.generation, one.is_wife) != (other.generation, other.is_wife) else nan


def _kind(one: Name, other: Name) -> float:
    if bool(one.bodies) != bool(other.bodies):
        return 0.3 if one.has_legal_form or other.has_legal_form else 0
    if one.bodies != other.bodies:
        return 0.3 if one.bodies & other.bodies else 0
    # A firm or a couple, beside one person.
    plural = [name.has_legal_form or "and" in name.words for name in (one, other)]
    return 0.3 if plural[0] != plural[1] and not one.bodies else nan
