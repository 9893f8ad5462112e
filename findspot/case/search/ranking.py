"""The best passages for a query: first those with its words, then those that come near."""

from collections import defaultdict
from collections.abc import Sequence

from findspot.case.search.headings import Heading
from findspot.case.search.names import Named
from findspot.case.search.terms import Query, spans_of
from findspot.cypher.database import Row
from findspot.cypher.reader import Reader
from findspot.extraction.sentences import Span

WORDS, SOME_WORDS, MEANING, NAMES = "words", "some words", "meaning", "names"
# A paraphrase that shares no word with its sentence often has a cosine only just above this.
MIN_SIMILARITY = 0.2
# The constant of reciprocal rank fusion, as Cormack, Clarke and Büttcher chose it.
FUSION = 60
CANDIDATES, MAX_COMPARED = 50, 5000
# Several of the nearest sentences may be in one passage.
SENTENCES_A_PASSAGE = 3


class Hit(Heading):
    """A passage that a search found."""

    source: str
    locator: str
    quote: str
    """The passage, as its text has it."""
    match: str
    """`words` if it has them all, `some words`, `meaning` if it has none and only resembles the
    query, or `names` if only names were asked for."""
    probably: list[str]
    """Those asked for whom it does not name in full, but whom a name in it may mean."""
    or_else: list[str]
    """The case's other people whom such a surname fits as well."""
    marks: list[list[int]]
    """The start and the end in `quote` of each word or name that was asked for, and of the
    sentence with a like meaning."""
    place: str
    """What `read` opens, and `record_claim` cites."""


class Ranking:
    """One query's passages. Its phrases and names are required of them all."""

    def __init__(self, reader: Reader, query: Query, names: Sequence[Named]) -> None:
        self.reader, self.query, self.names = reader, query, names
        self._required, self._required_in_full = (
            " ".join([query.required, *(x.required(by_surname=flag) for x in names)]).strip()
            for flag in (True, False)
        )
        self._alike: dict[str, Span] = {}
        """The nearest sentence of each passage that `near` found by its meaning."""

    def exact(self, most: int) -> dict[str, str]:
        """Return the places of the passages that have every word, each with how it matches."""
        match = WORDS if self.query.words or self.query.phrases else NAMES
        return dict.fromkeys(self._having(self.query.all_words, most), match)

    def near(self, most: int, vector: Sequence[float] | None) -> dict[str, str]:
        """Return those that have some of the words, or a like meaning, by their fused ranks."""
        most = max(most, CANDIDATES)
        some = self._having(self.query.any_word, most) if self.query.words else []
        self._alike = {} if vector is None else self._like(vector, most)
        scores: dict[str, float] = defaultdict(float)
        for places in some, self._alike:
            for rank, place in enumerate(places):
                scores[place] += 1 / (FUSION + rank)
        ranked = sorted(scores, key=lambda place: -scores[place])
        return {place: SOME_WORDS if place in some else MEANING for place in ranked}

    def hits(self, matches: dict[str, str]) -> list[Hit]:
        rows = self.reader.database.read("passages_at", places=[*matches])
        found = {row["place"]: row for row in rows}
        return [self._hit(found[place], match) for place, match in matches.items()]

    def _hit(self, row: Row, match: str) -> Hit:
        quote = row["quote"]
        written = {each.name: spans_of(each.spellings, quote) for each in self.names}
        words = self.query.marks(quote)
        marks = {*words, *(span for spans in written.values() for span in spans)}
        if match == MEANING and not words:
            marks.add(self._alike[row["place"]])
        guessed = [x for x in self.names if not (written[x.name] or x.is_in(row["own"]))]
        return Hit(
            source=row["source"],
            locator=row["locator"],
            quote=quote,
            # One that is not among the best for its words may still have some.
            match=SOME_WORDS if match == MEANING and words else match,
            probably=[each.name for each in guessed],
            or_else=[other for each in guessed for other in each.others_meant(row["named"])],
            marks=[[*span] for span in sorted(marks)],
            kind=row["kind"],
            title=row["title"],
            key=self.reader.rules.merges.head(row["key"]),
            number=row["number"],
            sender=row["sender"],
            recipients=row["recipients"],
            date=row["date"],
            place=row["place"],
        )

    def _having(self, words: str, most: int) -> list[str]:
        """Those that have only a short form of a name come last."""
        places: list[str] = []
        for required in dict.fromkeys([self._required_in_full, self._required]):
            if len(places) < most:
                asked = {"query": f"{required} {words}", "top": most}
                places += self.reader.database.read("passages_having", **asked)[0]["places"]
        return [*dict.fromkeys(places)][:most]

    def _like(self, vector: Sequence[float], most: int) -> dict[str, Span]:
        # Neo4j gives a cosine as a score from 0 to 1.
        least, read = (1 + MIN_SIMILARITY) / 2, self.reader.database.read
        asked = {"vector": vector, "top": SENTENCES_A_PASSAGE * most, "least": least}
        if self._required:
            [found] = read("passages_like_among", query=self._required, of=MAX_COMPARED, **asked)
        else:
            [found] = read("passages_like", **asked)
        nearest: dict[str, Span] = {}
        for place, (start, end) in found["sentences"]:
            nearest.setdefault(place, (start, end))
        return nearest
