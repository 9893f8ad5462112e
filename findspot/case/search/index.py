"""The passages in Neo4j. They are derived from the claims when first needed, like a cache.

Every change to the case clears the mark that says they are current, and deletes the passages of
the sources that it drops. The next search cuts the texts of the sources that lack theirs.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from findspot.case.case import Case
from findspot.case.files import CACHE
from findspot.case.search.terms import terms, untouched
from findspot.cypher.database import Database, Row, statements
from findspot.cypher.reader import Reader
from findspot.extraction.sentences import Span, passages
from findspot.record.claim import Excerpt
from findspot.record.documents import MENTIONED_IN, PAGE_BREAK
from findspot.record.keys import digest, entity_id
from findspot.record.source import Cited
from findspot.record.texts import Text, place_of, texts_in
from findspot.util.progress import step, track

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Long enough to hold both ends of a deal, and short enough for the encoder to read it whole.
PASSAGE_LENGTH = 600
PASSAGES_PER_WRITE, VECTORS_PER_WRITE = 2000, 1024


@contextmanager
def searching(case: Case) -> Iterator[Reader]:
    """Hold the case for reading, once its passages are those of its sources."""
    while True:
        with case.reading() as reader:
            if is_current(reader):
                yield reader
                return
        with case.writing() as writer:
            update(writer.reader)


def is_current(reader: Reader) -> bool:
    return bool(reader.database.read("passages_state")[0]["is_current"])


def unencoded(case: Case, reader: Reader) -> tuple[int, int]:
    """Return how many passages lack a vector from the case's encoder, and how many there are."""
    [state] = reader.database.read("passages_state")
    if state["encoder"] != case.check().models.search:
        return state["passages"], state["passages"]
    return reader.database.read("count_unencoded")[0]["passages"], state["passages"]


def encode_passages(case: Case) -> None:
    """Give each passage its vector. The case is held only while a batch is read or written."""
    model = case.check().models.search
    # A model that does not load must not cost the vectors of the last one.
    vectors_of(case, [""])
    with case.writing() as writer:
        lacking, _ = unencoded(case, writer.reader)
        if writer.database.read("passages_state")[0]["encoder"] != model:
            _change_encoder(writer.database, model)
    for _ in track(range(0, lacking, VECTORS_PER_WRITE), "Reading passages for their meaning"):
        with case.reading() as reader:
            batch = reader.database.read("unencoded_passages", batch=VECTORS_PER_WRITE)
        vectors = vectors_of(case, [row["quote"] for row in batch], case.folder / CACHE).tolist()
        rows = [[row["id"], vector] for row, vector in zip(batch, vectors, strict=True)]
        with case.writing() as writer:
            writer.database.write("write_passage_vectors", rows=rows, encoder=model)


def vectors_of(
    case: Case, texts: Sequence[str], cache: Path | None = None
) -> "NDArray[np.float32]":
    from findspot.gnn.text import MODEL, encode

    model = case.check().models.search
    is_folder = model != MODEL and Path(model).is_dir()
    return encode(texts, cache, Path(model) if is_folder else model)


def spans_in(text: Text) -> Iterator[Span]:
    """Yield a text's passages. None runs over the end of a page, so each can be cited by one."""
    offset = 0
    for page in text.words.split(PAGE_BREAK):
        yield from ((offset + a, offset + b) for a, b in passages(page, PASSAGE_LENGTH))
        offset += len(page) + 1


def update(reader: Reader) -> None:
    """Cut the texts of the sources that lack their passages. The caller holds the write lock."""
    if is_current(reader):
        return
    database, sources, extracted = reader.database, reader.sources(), defaultdict(list)
    for source in sources:
        if source.origin and source.is_of_names:
            extracted[source.origin.id].append(source.id)
    # What is extracted only quotes its origin, but its names say whom those passages name.
    marks = {s.id: digest(s.title, *extracted[s.id]) for s in sources if not s.origin}
    held = dict(database.read("passage_marks")[0]["marks"])
    due = {id: mark for id, mark in marks.items() if held.get(id) != mark}
    with step("Finding the case's texts"):
        texts = texts_in(reader.prose_of([*due]))
        named = _named(reader.mentions_by([each for id in due for each in (id, *extracted[id])]))
        cut = [(text, span) for text in texts for span in spans_in(text)]
        for name in (name for name in statements() if name.startswith("passage_index_")):
            database.write(name)
        database.write("await_indexes")

    def as_row(passage: tuple[Text, Span]) -> Row:
        return _row(*passage, named.get(passage[0].id, []))

    database.write_batches("write_passages", cut, as_row, "Indexing passages", PASSAGES_PER_WRITE)
    database.write("mark_passages", rows=[*due.items()])


def _named(mentions: Sequence[Cited]) -> dict[str, list[tuple[int, str]]]:
    """Return where each document names an entity, in order, with that entity's id before merges."""
    found = defaultdict(list)
    for claim, _ in mentions:
        if claim.excerpt and claim.predicate == MENTIONED_IN:
            document, start, _ = claim.excerpt
            found[document].append((start, entity_id(claim.subject.key)))
    return {document: sorted(named) for document, named in found.items()}


def _row(text: Text, span: Span, named: Sequence[tuple[int, str]]) -> Row:
    quote, place = text.words[slice(*span)], place_of(Excerpt(text.id, *span))
    first, last = (bisect_left(named, (offset, "")) for offset in span)
    words = terms(quote)
    return {
        "id": digest(text.source.id, place),
        "source": text.source.id,
        "place": place,
        "kind": text.kind,
        "key": text.own.key,
        "title": text.own.name,
        "locator": text.locator_of(*span),
        "quote": quote,
        "words": " ".join(words),
        "exact": untouched(words),
        "named": untouched(dict.fromkeys(id for _, id in named[first:last])),
    }


def _change_encoder(database: Database, model: str) -> None:
    database.write("set_encoder", encoder=None)
    database.write("drop_vector_index")
    while database.write("remove_passage_vectors", batch=PASSAGES_PER_WRITE)[0]["removed"]:
        pass
    database.write("create_vector_index")
    database.write("await_indexes")
    database.write("set_encoder", encoder=model)
