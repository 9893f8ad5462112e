"""A name taken apart: its words, and the marks that set near-namesakes apart."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from anyascii import anyascii

WORDS = tomllib.loads(files(__package__).joinpath("name_words.toml").read_text("utf-8"))
TITLES, PARTICLES, OPENERS, WIVES, LEGAL = (
    frozenset(WORDS[part]) for part in ("titles", "particles", "openers", "wives", "legal")
)
GENERATIONS, BODIES = (
    {word: usual for usual, others in WORDS[part].items() for word in (usual, *others)}
    for part in ("generations", "bodies")
)
MAX_NAME_LENGTH, MAX_WORDS = 300, 16
LIFE = re.compile(r"[(\[,]\s*(?:ca?\.? ?)?(1\d{3}|20\d\d) ?- ?(?:ca?\.? ?)?(\d{4})?\s*(?:[)\]]|$)")
ASIDE = re.compile(r'\(([^()]*)\)|\[([^\[\]]*)\]|"([^"]*)"(?=\s+\w)')
ROMAN = re.compile(r"(?=[ivx]{2})x{0,3}(?:ix|iv|v?i{0,3})")
ACRONYM = re.compile(r"(?:[A-Z]\.?){2,7}|[A-Z][a-z]?[A-Z]{2,5}")


class Name(NamedTuple):
    """One parse of a name."""

    words: tuple[str, ...]
    main: str
    """The surname, or the noun that says what the thing is."""
    numerals: frozenset[str]
    generation: frozenset[str]
    is_wife: bool
    bodies: frozenset[str]
    has_legal_form: bool
    is_acronym: bool
    aside: tuple[str, ...] = ()
    """Words in brackets: a nickname, or the town that tells two museums apart."""
    is_aside: bool = False

    @property
    def initials(self) -> set[str]:
        """Return each acronym that could stand for the name."""
        weighty = [word for word in self.words if word not in PARTICLES]
        found = {"".join(word[0] for word in words) for words in (self.words, weighty)}
        return {letters for letters in found if len(letters) > (1 if self.bodies else 2)}


@lru_cache(maxsize=2**18)
def parse_name(text: str) -> tuple[Name, ...]:
    """Return the parses of a name, and of any other in its brackets. A URI has none."""
    if "://" in text and " " not in text:
        return ()
    text = LIFE.sub(" ", plain(text))
    asides = [*filter(None, map("".join, ASIDE.findall(text)))]
    outer = _name(ASIDE.sub(" ", text))
    inner = [*map(_name, asides)]
    if not outer.words:
        return tuple(name for name in [*inner, outer] if name.words or name.numerals)[:1]
    # Its own acronym adds nothing to a name.
    inner = [name for name in inner if not (name.is_acronym and name.words[0] in outer.initials)]
    outer = outer._replace(
        aside=tuple(word for name in inner for word in name.words),
        numerals=outer.numerals.union(*(name.numerals for name in inner)),
        generation=outer.generation.union(*(name.generation for name in inner)),
    )
    others = [name._replace(is_aside=True) for name in inner if name.words[1:]]
    return (outer, *(() if outer.bodies else others))


def life_in(text: str) -> tuple[int | None, int | None]:
    """Return the years of birth and death in a name such as "Varro, Giulio (1901-1975)"."""
    found = LIFE.search(plain(text))
    return (int(found[1]), int(found[2]) if found[2] else None) if found else (None, None)


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z]+|\d+", re.sub("['`]", "", anyascii(text).lower()))


def plain(text: str) -> str:
    """Return the name in ASCII, with no mail domain, and a space where a line break was lost."""
    text = re.sub(r"@\S+", "", anyascii(text[:MAX_NAME_LENGTH])).replace("&", " and ")
    return re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])", " ", text)


def _name(text: str) -> Name:
    everything = [BODIES.get(word, word) for word in words_of(text)][:MAX_WORDS]
    numerals = {word for word in everything if word.isdigit() or ROMAN.fullmatch(word)}
    marks = numerals | TITLES | WIVES | LEGAL | GENERATIONS.keys()
    words = [word for word in everything if word not in marks]
    # "Elder" and "Baron" are surnames too.
    if len(words) < 2 and not numerals:
        words = [word for word in everything if len(word) > 3 and word in marks - LEGAL] + words
    bare = re.sub(r"(?i)^the ", "", text.strip())
    is_acronym = bool(ACRONYM.fullmatch(bare))
    words = ["".join(words_of(bare))] if is_acronym else words
    stated = set(everything) - set(words)
    return Name(
        words=tuple(words),
        main=_main(text, words),
        numerals=frozenset(word.lstrip("0") or "0" for word in numerals),
        generation=frozenset(GENERATIONS[word] for word in stated & GENERATIONS.keys()),
        is_wife=bool(stated & WIVES),
        bodies=frozenset(BODIES.keys() & words),
        has_legal_form=bool(stated & LEGAL),
        is_acronym=is_acronym,
    )


def _main(text: str, words: list[str]) -> str:
    """Return the last word before any comma, or before "of"."""
    main = ""
    for word in words_of(text.partition(",")[0]):
        word = BODIES.get(word, word)
        if main and word in OPENERS:
            break
        if word in words and word not in PARTICLES and (len(word) > 1 or not main):
            main = word
    return main or (words[-1] if words else "")
