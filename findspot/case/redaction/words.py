"""Text as words, and which words are known to name no one."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from html import unescape
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from findspot.record.keys import plain


def _read(package: str, name: str) -> dict[str, str | list[str]]:
    return tomllib.loads(files(package).joinpath(name).read_text("utf-8"))


def _lists(package: str, name: str) -> dict[str, frozenset[str]]:
    held = _read(package, name)
    texts = {part: x if isinstance(x, str) else " ".join(x) for part, x in held.items()}
    return {part: frozenset(plain(text).split()) for part, text in texts.items()}


OWN, PEOPLE = _lists(__package__, "words.toml"), _lists("findspot.extraction", "people.toml")
MONTHS, ABBREVIATIONS, LETTERED = OWN["months"], OWN["abbreviations"], OWN["lettered"]
DOCUMENTS = OWN["documents"]
PUBLIC_BODIES = frozenset(_read(__package__, "words.toml")["bodies"])
ALSO_NAMES = OWN["also_names"] | PEOPLE["surnames_like_things"] | PEOPLE["surnames_like_words"]
COMMON = OWN["common"].union(
    *_lists("findspot.record", "generic_words.toml").values(),
    files("findspot.extraction").joinpath("things.txt").read_text("utf-8").split(),
)
ENDINGS, SHORTEST_STEM = ("s", "es", "d", "ed", "ing", "ly"), 3
# Chinese, Japanese and Korean put no space after a name, so each of their signs is a word.
SIGNS = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
RUN = re.compile(rf"[{SIGNS}]|[^\W\d_{SIGNS}]+|\d+")
INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\u0300-\u036f]")


class Word(NamedTuple):
    """A run of letters or of digits, with its place in a text."""

    text: str
    start: int
    end: int
    key: str
    """The same in any case, with any accents, and for Müller as for Mueller."""

    @property
    def is_initial(self) -> bool:
        return len(self.text) == 1 and self.text.isupper()


def readable(text: str) -> str:
    """Return the text without the escapes and invisible marks that could break a name."""
    return INVISIBLE.sub("", unicodedata.normalize("NFKC", unescape(unquote(text))))


def words_in(text: str) -> list[Word]:
    """Return the words. A capital starts one even where the space was lost, as in FineArts."""
    found = []
    for run in RUN.finditer(text):
        own, start = run[0], run.start()
        cuts = () if own[1:].islower() else range(1, len(own))
        bounds = [0, *(n for n in cuts if own[n].isupper() and own[n - 1].islower()), len(own)]
        found += [
            Word(own[a:b], start + a, start + b, key_of(own[a:b])) for a, b in pairwise(bounds)
        ]
    return found


@lru_cache(maxsize=2**16)
def key_of(word: str) -> str:
    return re.sub(r"(?<=[aou])e|[^a-z\d]", "", plain(word))


@lru_cache(maxsize=2**16)
def is_common(word: str) -> bool:
    """Return whether a word, as it is written, is known to be no name."""
    own = plain(word)
    if word.isdigit() or (own in ABBREVIATIONS and word.isupper()):
        return True
    if not word.islower():
        # With a capital, an ending makes a surname: Fields, Manning.
        return not ALSO_NAMES & {own, own[:-1]} and bool(COMMON & {own, own.removesuffix("s")})
    stems = [own.removesuffix(ending) for ending in ENDINGS if own.endswith(ending)]
    stems = [x for stem in stems if stem[SHORTEST_STEM - 1 :] for x in (stem, f"{stem}e")]
    return len(word) == 1 or any(x in COMMON or x in ALSO_NAMES for x in (own, *stems))
