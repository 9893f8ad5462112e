"""Known names, and where they stand in a text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from findspot.extraction.recogniser import NameSpan
from findspot.record.keys import fold
from findspot.record.placeholders import is_generic

Words = tuple[str, ...]

WORD = re.compile(r"\w+|&")
JOINING = re.compile(r"[ \t.,'’()-]*(?:\r?\n)?[ \t]*")
MAX_WORDS, MIN_NAME_LENGTH = 12, 3
SURE = 0.9


class Gazetteer:
    """The names that the case lists, and those that the recogniser was sure of."""

    def __init__(self) -> None:
        self._listed: dict[Words, str | None] = {}
        self._seen: dict[Words, Counter[str | None]] = defaultdict(Counter)
        self._openings: set[Words] = set()

    def add(self, name: str, kind: str | None) -> None:
        if words := self._admitted(name):
            self._listed[words] = kind or self._listed.get(words)

    def learn(self, text: str, found: Iterable[NameSpan]) -> None:
        """Add the names in a text that the recogniser was sure of."""
        for start, end, kind, score in found:
            if score >= SURE and (words := self._admitted(text[start:end])):
                self._seen[words][kind] += 1

    def names_in(self, text: str) -> Iterator[NameSpan]:
        """Yield the longest known name at each place. The case's type outweighs the model's."""
        tokens, free_from = list(WORD.finditer(text)), 0
        common = {token[0] for token in tokens if token[0].islower()}
        for first, token in enumerate(tokens):
            if first < free_from or token[0].islower():
                continue
            words, end = self._longest(text, tokens[first : first + MAX_WORDS])
            if words and (words[1:] or words[0] not in common):
                free_from = first + len(words)
                if kind := self._listed.get(words):
                    yield NameSpan(token.start(), end, kind)
                else:
                    usual = self._seen.get(words, Counter([None])).most_common(1)[0][0]
                    yield NameSpan(token.start(), end, usual, SURE if usual else 0)

    def _admitted(self, name: str) -> Words | None:
        """Return a name's words, unless it would match plain prose, as "gold objects" would."""
        words = words_of(name)
        is_proper = name != name.lower() and len(name) >= MIN_NAME_LENGTH and not is_generic(name)
        if not (is_proper and 0 < len(words) <= MAX_WORDS):
            return None
        self._openings.update(words[:length] for length in range(1, len(words) + 1))
        return words

    def _longest(self, text: str, tokens: Sequence[re.Match[str]]) -> tuple[Words, int]:
        best: tuple[Words, int] = (), 0
        words, end = best[0], tokens[0].start()
        for token in tokens:
            words += (fold(token[0]),)
            if words not in self._openings or not JOINING.fullmatch(text, end, token.start()):
                break
            end = token.end()
            best = (words, end) if words in self._listed or words in self._seen else best
        return best


def words_of(name: str) -> Words:
    words = tuple(map(fold, WORD.findall(name)))
    return words[1:] if words[:1] == ("the",) else words


def combined(recognised: Sequence[NameSpan], listed: Iterable[NameSpan]) -> list[NameSpan]:
    """Return the names in order. Of those that overlap the longer stays, or else the surer.

    One of no known kind takes the kind of any that makes up most of it.
    """
    both = sorted([*recognised, *listed], key=lambda name: (name.start - name.end, -name.score))
    kept: list[NameSpan] = []
    taken: dict[int, int] = {}
    for name in both:
        places = range(name.start, name.end)
        if (rival := next((taken[at] for at in places if at in taken), None)) is None:
            taken |= dict.fromkeys(places, len(kept))
            kept.append(name)
        # A person's name is most of Elena Marchetti-Lund, but not of the Lenz Bronze Hoard.
        elif not kept[rival].kind and 2 * len(places) > kept[rival].end - kept[rival].start:
            kept[rival] = kept[rival]._replace(kind=name.kind)
    return sorted(kept, key=lambda name: name.start)
