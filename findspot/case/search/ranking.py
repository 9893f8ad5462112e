"""The best passages for a query: first those with its words, then those that come near."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypedDict

from findspot.case.search.names import Named
from findspot.case.search.terms import Query, spans_of
from findspot.cypher.reader import Reader

WORDS, SOME_WORDS, MEANING, NAMES = "words", "some words", "meaning", "names"
# Below this cosine, the encoder finds about as much in a passage for any words at all.
MIN_SIMILARITY = 0.25
# The constant of reciprocal rank fusion, as Cormack, Clarke and Büttcher chose it.
FUSION = 60
CANDIDATES, MAX_COMPARED = 50, 5000


class Hit(TypedDict):
    """A passage that a search found."""

    source: str
    locator: str
    quote: str
    """The passage, as its text has it."""
    match: str
    """`words` if it has them all, `some words`, `meaning` if it has none and only resembles the
    query, or `names` if only names were asked for."""
    probably: list[str]
    """Those asked for whom it does not name in full, but whom `extract` took a name in it for."""
    marks: list[list[int]]
    """The start and the end in `quote` of each word or name that was asked for."""
    kind: str
    """`document`, `message`, `draft`, `provenance` or `quotation`."""
    title: str
    key: str
    """The name and the key of the document, message or object, or of a quoting claim's subject."""
    place: str
    """What `read` opens, and `record_claim` cites."""


class Ranking:
    """One query's passages. Its phrases and names are required of them all."""

    def __init__(self, reader: Reader, query: Query, names: Sequence[Named]) -> None:
        self.reader, self.query, self.names = reader, query, names
        self._required = " ".join([query.required, *(each.required for each in names)]).strip()

    def exact(self, most: int) -> dict[str, str]:
        """Return the places of the passages that have every word, each with how it matches."""
        match = WORDS if self.query.words or self.query.phrases else NAMES
        return dict.fromkeys(self._having(self.query.all_words, most), match)

    def near(self, most: int, vector: Sequence[float] | None) -> dict[str, str]:
        """Return those that have some of the words, or a like meaning, by their fused ranks."""
        most = max(most, CANDIDATES)
        some = self._having(self.query.any_word, most) if self.query.words else []
        alike = [] if vector is None else self._like(vector, most)
        scores: dict[str, float] = defaultdict(float)
        for places in alike, some:
            for rank, place in enumerate(places):
                scores[place] += 1 / (FUSION + rank)
        ranked = sorted(scores, key=lambda place: -scores[place])
        return {place: SOME_WORDS if place in some else MEANING for place in ranked}

    def hits(self, matches: dict[str, str]) -> list[Hit]:
        rows = self.reader.database.read("passages_at", places=[*matches])
        found = {row["place"]: row for row in rows}
        return [self._hit(found[place], match) for place, match in matches.items()]

    def _hit(self, row: dict[str, str], match: str) -> Hit:
        quote = row["quote"]
        written = {each.name: spans_of(each.spellings, quote) for each in self.names}
        words = self.query.marks(quote)
        marks = {*words, *(span for spans in written.values() for span in spans)}
        return Hit(
            source=row["source"],
            locator=row["locator"],
            quote=quote,
            # One that is not among the best for its words may still have some.
            match=SOME_WORDS if match == MEANING and words else match,
            probably=[name for name, spans in written.items() if not spans],
            marks=[[*span] for span in sorted(marks)],
            kind=row["kind"],
            title=row["title"],
            key=self.reader.rules.merges.head(row["key"]),
            place=row["place"],
        )

    def _having(self, words: str, most: int) -> list[str]:
        return self._places("passages_having", query=f"{self._required} {words}", top=most)

    def _like(self, vector: Sequence[float], most: int) -> list[str]:
        # Neo4j gives a cosine as a score from 0 to 1.
        asked = {"vector": vector, "top": most, "least": (1 + MIN_SIMILARITY) / 2}
        if self._required:
            return self._places(
                "passages_like_among", query=self._required, of=MAX_COMPARED, **asked
            )
        return self._places("passages_like", **asked)

    def _places(self, statement: str, /, **parameters: object) -> list[str]:
        return [*self.reader.database.read(statement, **parameters)[0]["places"]]
