"""A name read as a firm's or an institution's: its own words, its legal form and its place."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from findspot.identity import names
from findspot.identity.names import ACRONYM, ASIDE, BODIES, MAX_WORDS, PARTICLES, plain, words_of
from findspot.record.places import PLACE_LISTS

WORDS = tomllib.loads(files(__package__).joinpath("firm_words.toml").read_text("utf-8"))
COMMON, UNITS = frozenset([*WORDS["common"], *names.WORDS["synonyms"]]), frozenset(WORDS["units"])
SMALL = PARTICLES | {"the"}
IDLE = SMALL | {*WORDS["idle"]}
LEGAL, CLOSING, TRADE = (
    {phrase: usual for usual, others in WORDS[part].items() for phrase in (usual, *others)}
    for part in ("legal", "closing", "trade")
)
FORMS = LEGAL | CLOSING | TRADE
INSTITUTIONS = frozenset(BODIES.values()) - FORMS.keys()
PLACES = frozenset(
    " ".join(words_of(place)) for places in PLACE_LISTS.values() for place in places
) - {*PARTICLES, "or", "me"}
LEADING_PLACES = PLACES - {*WORDS["given_names"]}
MAX_PLACE_WORDS = 3
JOINERS = frozenset(("and", "et", "und"))


def _any_of(phrases: Iterable[str]) -> str:
    return "|".join(sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))


FORM = re.compile(rf"\b(?:{_any_of(LEGAL | TRADE)})\b|(?<= )(?:{_any_of(CLOSING)})$")
DOTTED = re.compile(r"(?<=[^,.] )(?:[A-Za-z][./] ?){1,3}[A-Za-z]\b\.?(?=$|,| \()")
POSSESSIVE = re.compile(r"(?<=\w\w)['`][sS]\b|(?<=s)'(?!\w)")
# Catalogues put a founder's surname first: "Varro, (Giulio), and Co."
INVERTED = re.compile(r"^([^,()]+),? \(([^()]+)\)(?=,? \w)")
TWO_FIRMS = re.compile(r"\| (?:and|or) (?!\|)\w| or ")
LOWER_CASE = re.compile(r"(?<![\w'-])[a-z]{4,}")


class Firm(NamedTuple):
    """A name read as a body's. Any can be read so, and `is_body` says if it looks like one."""

    words: tuple[str, ...]
    """Those that say which body it is, in order, with a founder's given names first."""
    forms: frozenset[str]
    """Legal forms and words of trade, each by its usual word."""
    place: frozenset[str]
    is_possessive: bool
    is_partnership: bool
    is_one_word: bool
    """Whether its own words are written as one, as a surname is."""
    acronym: str
    """The one that it is, or that it has in brackets."""
    remark: frozenset[str]
    """Any other words in brackets, which may be a place that is not listed."""
    is_description: bool
    """Whether it has a word in lower case, such as "curator", which is no part of a name."""
    whole: str
    """All of its words, but those in brackets."""

    @property
    def kinds(self) -> frozenset[str]:
        return INSTITUTIONS.intersection(self.words)

    @property
    def is_institution(self) -> bool:
        return not self.kinds.issubset(WORDS["businesses"])

    @property
    def all_words(self) -> set[str]:
        return {*self.whole.split(), *self.place, *self.remark} - SMALL

    @property
    def is_body(self) -> bool:
        return bool(self.forms or self.is_possessive or self.kinds)

    @property
    def is_closed(self) -> bool:
        """Whether it ends as a firm's name does, so that any words after it name a branch."""
        return self.is_possessive or any(
            x.end() == len(self.whole) for x in FORM.finditer(self.whole)
        )

    @property
    def is_acronym(self) -> bool:
        return self.words == (self.acronym,)

    @property
    def initials(self) -> set[str]:
        """Return each acronym that could stand for it, with or without its small words."""
        everything = self.whole.split()
        weighty = [word for word in everything if word not in SMALL]
        spelt = (self.words, weighty, [word for word in weighty if word not in self.place])
        found = {"".join(word[0] for word in words) for words in spelt}
        return {letters for letters in (*found, self.acronym) if len(letters) > 2}


@lru_cache(maxsize=2**18)
def parse_firm(written: str) -> Firm:
    """Return a name without what the sources add to a firm's name and leave out at will."""
    text = INVERTED.sub(r"\2 \1", " ".join(plain(written).split()))
    asides = [*map("".join, ASIDE.findall(text))]
    text, possessives = POSSESSIVE.subn("", DOTTED.sub(_undotted, ASIDE.sub("", text).strip()))
    everything = [BODIES.get(word, word) for word in words_of(text)[:MAX_WORDS]]
    named, place = _without_place(everything)
    forms = frozenset(FORMS[found] for found in FORM.findall(" ".join(named)))
    marked = FORM.sub("|", " ".join(named))
    if forms:
        named, inner = _without_place(marked.replace("|", " ").split(), leading=True)
        place += inner
    place += [word for aside in asides if _is_place(aside) for word in words_of(aside)]
    remarks = [x for x in asides if not (_is_place(x) or _is_acronym(x))]
    idle = IDLE if INSTITUTIONS.isdisjoint(named) else SMALL
    words = [] if TWO_FIRMS.search(marked) else [word for word in named if word not in idle]
    # "Dr." is no given name, but "Baron" before one word may be a partner's surname.
    if len(untitled := [word for word in words if word not in names.TITLES]) > 1:
        words = untitled
    is_partnership = not JOINERS.isdisjoint(" ".join(named).removesuffix(" and").split()[1:-1])
    # "Varro, Giulio & Co."
    opening = words_of(text.partition(",")[0])
    if forms and not is_partnership and words[: len(opening)] == opening:
        words = words[len(opening) :] + opening
    tokens = [token.strip(",") for token in text.split() if {*words_of(token)} & {*words}]
    capitals = [x for x in (*tokens[: len(tokens) == 1], *asides) if _is_acronym(x)]
    acronym = "".join(words_of(capitals[0])) if capitals else ""
    return Firm(
        words=(acronym,) if acronym == "".join(words) != "" else tuple(words),
        forms=forms,
        place=frozenset(place) - PARTICLES,
        is_possessive=bool(possessives) and _is_owner_last(written, words),
        is_partnership=is_partnership,
        is_one_word=len(tokens) == 1,
        acronym=acronym,
        remark=frozenset(word for x in remarks for word in words_of(x) if word.isalpha()),
        is_description=not text.islower() and not {*words}.isdisjoint(LOWER_CASE.findall(text)),
        whole=" ".join(everything),
    )


def is_telling(word: str) -> bool:
    """Return whether a word can say which body is meant."""
    return len(word) > 1 and not any(word in x for x in (IDLE, COMMON, INSTITUTIONS, FORMS))


def _undotted(found: re.Match[str]) -> str:
    letters = "".join(words_of(found[0]))
    return letters if letters in FORMS else found[0]


def _is_acronym(text: str) -> bool:
    return bool(ACRONYM.fullmatch(text)) or (text.isalpha() and text.isupper())


def _is_place(text: str) -> bool:
    return all(" ".join(words_of(part)) in PLACES for part in text.split(","))


def _is_owner_last(written: str, words: list[str]) -> bool:
    """Return whether it is "Varro's", or "Varro's East", and not "Varro's widow"."""
    return not {*LOWER_CASE.findall(POSSESSIVE.split(plain(written))[-1])} & {*words}


def _without_place(words: list[str], leading: bool = False) -> tuple[list[str], list[str]]:
    """Return the words before the places at the end, and those. "Museum of Lima" keeps its own."""
    end = len(words)
    while True:
        last = end - (end > 0 and words[end - 1] in PARTICLES)
        starts = range(max(1, last - MAX_PLACE_WORDS), last)
        found = next((n for n in starts if " ".join(words[n:last]) in PLACES), None)
        if found is None or not any(map(_is_own, words[:found])):
            break
        end = found
    sizes = range(min(MAX_PLACE_WORDS, end - 1), 0, -1) if leading else ()
    start = next((n for n in sizes if " ".join(words[:n]) in LEADING_PLACES), 0)
    start *= any(map(_is_own, words[start:end]))
    end -= end < len(words) and words[end - 1] in PARTICLES
    return words[start:end], words[:start] + words[end:]


def _is_own(word: str) -> bool:
    return is_telling(word) and word not in PLACES
