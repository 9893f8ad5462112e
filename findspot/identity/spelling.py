"""How alike two words are, and how much a word says."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import log

from rapidfuzz.distance import Indel

from findspot.identity.names import BODIES, PARTICLES, WORDS, Name

INITIAL, SHORTENED, SOUNDS_ALIKE, PLURAL = 0.7, 0.8, 0.9, 0.95
MIN_RATIO = 0.8
SHORT_FORMS = {(short, full) for full, forms in WORDS["short_forms"].items() for short in forms}
# Spellings that differ between languages, and between systems of transliteration.
SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        *(("t?s?c?h(?<=.h)(?<!ph)(?<!th)(?<!kh)(?<!gh)", "s"), ("ph|ff", "f"), ("th", "t")),
        *(("x", "ks"), ("ck|kh|[cq]", "k"), ("w|f$", "v"), ("z", "s"), ("[yj]", "i")),
        *(("ou|ue", "u"), ("oe", "o"), ("ae", "a"), ("ie", "i"), (r"(.)\1+", r"\1"), ("e$", "")),
    )
]
DERIVED = re.compile(r".?v?i?(?:a|an|ese)")
# A small table cannot show which words are rare, so it counts as part of one of this size.
MIN_NAMES = 3000
LIGHT, BODY_WEIGHT = 0.3, 3.0


class Lexicon:
    """The weight of each word in names, which is its inverse document frequency."""

    def __init__(self, names: Iterable[Name]) -> None:
        distinct = {frozenset(name.words) for name in names}
        self.counts = Counter(word for words in distinct for word in words)
        self.size = len(distinct) + MIN_NAMES
        self.weight = lru_cache(maxsize=None)(self._weight)

    def rarity(self, weight: float) -> float:
        """Return how surely words of this total weight pick out one name, from 0 to 1."""
        return min(1, weight / (1.5 * log(self.size)))

    def _weight(self, word: str) -> float:
        if word in PARTICLES:
            return LIGHT
        weight = log(self.size / (self.counts[word] + 1))
        return min(weight, BODY_WEIGHT) if word in BODIES or len(word) == 1 else weight


@lru_cache(maxsize=2**18)
def sound(word: str) -> str:
    """Return a phonetic key, which is the same for a word's common transliterations."""
    for pattern, replacement in SOUNDS:
        word = pattern.sub(replacement, word) or word
    return word


@lru_cache(maxsize=2**20)
def likeness(one: str, other: str) -> float:
    """Return 1 for the same word, 0 for one that is no variant of it, or a value between."""
    short, long = sorted((one, other), key=len)
    if short == long:
        return 1
    if len(short) == 1:
        return INITIAL if long[0] == short and long not in PARTICLES else 0
    if long == f"{short}s" and len(short) > 3:
        return PLURAL
    # Paul and Paula, Giulio and Giulia, Peru and Peruvian.
    if {one[-1], other[-1]} == {"a", "o"} and one[:-1] == other[:-1]:
        return 0
    if long.startswith(short[:-1]) and DERIVED.fullmatch(long, len(short) - 1):
        return SHORTENED / 2
    if sound(one) == sound(other):
        return SOUNDS_ALIKE
    alike = Indel.normalized_similarity
    ratio = max(alike(one, other), alike(sound(one), sound(other)))
    # A change at the start more often makes another word: Smith and Nesmith.
    if len(short) > 3 and ratio >= (MIN_RATIO if sound(one)[0] == sound(other)[0] else 0.87):
        return float(min(ratio, SOUNDS_ALIKE))
    is_short = (short, long) in SHORT_FORMS or (len(short) > 2 and long.startswith(short))
    return SHORTENED if is_short else 0
