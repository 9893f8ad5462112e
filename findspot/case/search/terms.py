"""Words as the full-text index holds them, and what a user typed as a Lucene query.

The index has Lucene's English analyser, which stems and drops small words but keeps accents. So
all text reaches it in plain letters, and twice: as `words`, and as `exact` terms. Those end in a
digit, which keeps the analyser from touching them, so that "sold to" is not "sold by".
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from findspot.errors import BadArgument
from findspot.extraction.sentences import Span
from findspot.record.documents import LINE_END
from findspot.record.keys import plain

Phrase = tuple[str, ...]

# Lucene refuses a query of over 1,024 terms.
MAX_TERMS = 200
# In Chinese, Japanese and Thai no space shows where a word ends, so each character is a term.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
MARKS = "\u00ad\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
LETTER = rf"[^\W_{UNSPACED}]|[{MARKS}]"
TERM = re.compile(rf"[{UNSPACED}]|(?:{LETTER})+")
# The same, but a word that is broken at the end of a line is one term.
BREAK = rf"(?<=[^\W\d_]){LINE_END.pattern}(?=[^\W\d_])"
WHOLE_TERM = re.compile(rf"[{UNSPACED}]|(?:{BREAK}|{LETTER})+")
# No word has this term, so no phrase runs over it.
GAP = "_"
QUOTED = re.compile(r'["“„«]([^"“”„«»]*)["”“»]')
POSSESSIVE = re.compile(r"(?<=\w)['’]s\b", re.IGNORECASE)
ENDING = re.compile(r"(?<=...)(?:(?<=(.))\1?(?:ing|ed)s?|ations?|ions?|ers?|ies|ied|es|ly|[sey])$")
MAX_ENDING = 5
SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at be but by did do does for from had has have how if in into is it no "
        "not of on or such that the their then there these they this to was were what when where "
        "which who whom why will with",
    )
)


class Query(NamedTuple):
    """What a user typed. None of it is ever Lucene's syntax."""

    phrases: list[Phrase]
    """What stood in quotation marks."""
    words: list[Phrase]
    """The rest. A word such as "red-figure" has several terms."""

    @classmethod
    def parse(cls, typed: str) -> "Query":
        if len(terms(typed)) > MAX_TERMS:
            raise BadArgument(f"A search may have {MAX_TERMS} words at most.")
        phrases = [*filter(None, map(terms, QUOTED.findall(typed)))]
        loose = [*filter(None, map(terms, POSSESSIVE.sub("", QUOTED.sub(" ", typed)).split()))]
        words = [word for word in dict.fromkeys(loose) if not SMALL_WORDS.issuperset(word)]
        return cls(phrases if words or phrases else loose, words)

    @property
    def required(self) -> str:
        return " ".join(f"+{exactly(phrase)}" for phrase in self.phrases)

    @property
    def all_words(self) -> str:
        return " ".join(f"+{_stemmed(word)}" for word in self.words)

    @property
    def any_word(self) -> str:
        return either(map(_stemmed, self.words))

    def marks(self, text: str) -> list[Span]:
        """Return where a text has the phrases, and words that start as the others do."""
        roots = {ENDING.sub("", term) for word in self.words for term in word} - SMALL_WORDS

        def is_like(term: str, root: str) -> bool:
            return term.startswith(root) and len(term) - len(root) <= MAX_ENDING * (len(root) > 2)

        located = (each for pattern in (TERM, WHOLE_TERM) for each in _located(text, pattern))
        alike = (span for term, span in located if any(is_like(term, r) for r in roots))
        return sorted({*alike, *spans_of(self.phrases, text)})


def terms(text: str, pattern: re.Pattern[str] = TERM) -> Phrase:
    return tuple(filter(None, map(_plain, pattern.findall(text))))


def readings(text: str) -> list[Phrase]:
    """Return a text's terms, both ways if a hyphen at a line's end may break a word or join two."""
    return [*dict.fromkeys([terms(text), terms(text, WHOLE_TERM)])]


def apart(phrases: Iterable[Phrase]) -> Phrase:
    """Return these phrases as the terms of one field."""
    return tuple(term for phrase in phrases for term in (GAP, *phrase))[1:]


def untouched(phrase: Iterable[str]) -> str:
    """Return terms in the form that the analyser neither stems nor drops."""
    return " ".join(f"{term}0" for term in phrase)


def exactly(phrase: Phrase, field: str = "exact") -> str:
    return f'{field}:"{untouched(phrase)}"'


def either(clauses: Iterable[str]) -> str:
    """Return the clause that requires one of these."""
    return f"+({' '.join(clauses)})"


def spans_of(phrases: Sequence[Phrase], text: str) -> list[Span]:
    """Return where these phrases stand in a text."""
    found = []
    for pattern in (TERM, WHOLE_TERM) if phrases else ():
        located = [*_located(text, pattern)]
        held = tuple(term for term, _ in located)
        found += [
            (located[first][1][0], located[first + len(phrase) - 1][1][1])
            for phrase in phrases
            for first in range(len(held))
            if held[first : first + len(phrase)] == phrase
        ]
    return [*dict.fromkeys(found)]


def _stemmed(word: Phrase) -> str:
    return f'words:"{" ".join(word)}"'


def _located(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[str, Span]]:
    return ((term, found.span()) for found in pattern.finditer(text) if (term := _plain(found[0])))


@lru_cache(maxsize=2**16)
def _plain(term: str) -> str:
    return term if re.match(f"[{UNSPACED}]", term) else re.sub("[^a-z0-9]", "", plain(term))
