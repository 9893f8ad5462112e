"""The text at a place, and the names in it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, TypedDict

from findspot.case.lookup import find_entity
from findspot.case.search.quoting import span_of
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, NotFound
from findspot.extraction.gazetteer import MIN_NAME_LENGTH, WORD
from findspot.extraction.sentences import Span
from findspot.record.claim import Excerpt
from findspot.record.documents import MENTIONED_IN
from findspot.record.keys import Mention
from findspot.record.scope import View
from findspot.record.texts import Place, Text, place_of, texts_in
from findspot.util.limits import LONGEST_QUOTE

MAX_NAME_WORDS = 8


class NameInText(TypedDict):
    """A name in a text, with the entity that it stands for."""

    start: int
    end: int
    name: str
    key: str
    probably: bool
    """Whether the text has only a surname or another spelling."""


class Selection(NamedTuple):
    """Some words of a text."""

    text: Text
    start: int
    end: int

    @classmethod
    def at(cls, reader: Reader, typed: str) -> "Selection":
        """Return the words at a place. A text's id or a document's name is the whole text."""
        place = Place.parse(typed := str(typed))
        text = _text_with(reader, place.text) if place else _text_named(reader, typed)
        _, start, end = place or ("", 0, None)
        end = len(text.words) if end is None else end
        if not start < end <= len(text.words):
            raise BadArgument(
                f"“{typed}” is no place in that text, which has {len(text.words):,} characters."
            )
        return cls(text, start, end)

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(self.text.id, self.start, self.end)

    @property
    def place(self) -> str:
        return place_of(self.excerpt)

    @property
    def words(self) -> str:
        return self.text.words[self.start : self.end]

    @property
    def locator(self) -> str:
        return self.text.locator_of(self.start, self.end)

    def quoted(self, quote: str | None) -> "Selection":
        """Return the words that a claim is to quote: these, or some of them."""
        chosen = self.narrowed(quote) if quote and quote.strip() else self
        if not 0 < len(chosen.words.strip()) <= LONGEST_QUOTE:
            raise BadArgument(
                f"A quotation needs words, of {LONGEST_QUOTE:,} characters at most. "
                "Choose those that make the claim."
            )
        return chosen

    def narrowed(self, quote: str) -> "Selection":
        """Return where these words stand: here, or else anywhere in the text."""
        whole = self.text.words
        found = span_of(quote, whole, self.start, self.end) or span_of(quote, whole, 0, len(whole))
        if not found:
            raise BadArgument(f"The text does not have the words “{quote}”. Copy them exactly.")
        return Selection(self.text, *found)

    def names(self, reader: Reader) -> list[NameInText]:
        """Return the names that `extract` found or, failing that, entities' names in full."""
        head = reader.rules.merges.head
        found = {
            (claim.excerpt.start, claim.excerpt.end): (head(claim.subject.key), claim.certainty)
            for claim, _ in reader.read_in(self.text.id, self.start, self.end)
            if claim.excerpt and claim.predicate == MENTIONED_IN
        } or {span: (head(key), None) for span, key in self._capitalised()}
        entities, names = reader.entities(key for key, _ in found.values()), list[NameInText]()
        for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
            key, doubt = found[start, end]
            is_free = not names or start >= names[-1]["end"]
            if is_free and (own := entities.get(key)) and own.claims and not own.placeholder:
                names.append(
                    NameInText(start=start, end=end, name=own.name, key=key, probably=bool(doubt))
                )
        return names

    def _capitalised(self) -> Iterator[tuple[Span, str]]:
        """Yield each run of words that could be a name, with the key that its bearer would have."""
        whole = self.text.words
        words = [*WORD.finditer(whole, self.start, self.end)]
        common = {word[0] for word in words if word[0].islower()}
        for at, first in enumerate(words):
            for last in words[at : at + MAX_NAME_WORDS] if first[0][0].isupper() else ():
                written = whole[first.start() : last.end()]
                if len(written) >= MIN_NAME_LENGTH and written.lower() not in common:
                    yield (first.start(), last.end()), Mention.named(written).key


def _text_with(reader: Reader, id: str) -> Text:
    for row in reader.database.read("text_of_passages", start=f"{id}:"):
        held = [cited for cited in reader.stated([row["key"]]) if cited.source.id == row["source"]]
        for text in texts_in(held):
            if text.id == id:
                return text
    raise NotFound(
        "The case has no text at that place. Its file may have been corrected or withdrawn. "
        "`findspot.search` gives each passage's place."
    )


def _text_named(reader: Reader, name: str) -> Text:
    with suppress(NotFound):
        keys = reader.rules.merges.members(find_entity(reader, name, View.RECORD).key)
        for text in texts_in(reader.stated(keys)):
            if text.own.key in keys:
                return text
    raise NotFound(
        f"“{name}” is neither a place nor a document. `findspot.search` gives each passage's place."
    )
