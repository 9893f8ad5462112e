"""The passages in Neo4j. They are derived from the claims when first needed, like a cache.

Every change to the case clears the mark that says they are current, and deletes the passages of
the sources that it drops. The next search cuts the texts of the sources that lack theirs.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from findspot.case.case import Case
from findspot.case.files import CACHE
from findspot.case.search.headings import heading_of, objects_of
from findspot.case.search.names import spellings_of
from findspot.case.search.terms import BREAK, apart, readings, terms, untouched
from findspot.cypher.database import Database, Row, statements
from findspot.cypher.reader import Reader
from findspot.extraction.sentences import Span, passages, sentences
from findspot.record.claim import Excerpt
from findspot.record.documents import MENTIONED_IN, PAGE_BREAK
from findspot.record.entity import EntitySummary
from findspot.record.keys import digest, entity_id
from findspot.record.source import Cited
from findspot.record.texts import Text, place_of, texts_in
from findspot.util.progress import step, track

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Long enough to hold both ends of a deal.
PASSAGE_LENGTH = 600
PASSAGES_PER_WRITE, VECTORS_PER_WRITE = 2000, 256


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
    """Return how many passages lack vectors from the case's encoder, and how many there are."""
    [state] = reader.database.read("passages_state")
    if state["encoder"] != case.check().models.search:
        return state["passages"], state["passages"]
    return reader.database.read("count_unencoded")[0]["passages"], state["passages"]


def encode_passages(case: Case) -> None:
    """Give each sentence its vector. The case is held only while a batch is read or written.

    In one vector for a whole passage, a short sentence would be lost.
    """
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
        cut = [(row, sentences(row["quote"])) for row in batch]
        words = [re.sub(BREAK, "", row["quote"][a:b]) for row, spans in cut for a, b in spans]
        vectors = iter(vectors_of(case, words, case.folder / CACHE).tolist())
        rows = [
            {"id": row["id"], "sentences": [{"span": [*x], "vector": next(vectors)} for x in spans]}
            for row, spans in cut
        ]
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
        objects = objects_of(reader, texts)
        cut = [(text, span) for text in texts for span in spans_in(text)]
        for name in (name for name in statements() if name.startswith("passage_index_")):
            database.write(name)
        database.write("await_indexes")

    def as_row(passage: tuple[Text, Span]) -> Row:
        text, span = passage
        return _row(text, span, named.get(text.id, []), objects.get(text.own.key))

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


def _row(
    text: Text, span: Span, named: Sequence[tuple[int, str]], thing: EntitySummary | None
) -> Row:
    """A passage also counts as naming its statement's object, or its message's people."""
    quote, place = text.words[slice(*span)], place_of(Excerpt(text.id, *span))
    first, last = (bisect_left(named, (offset, "")) for offset in span)
    labels = dict.fromkeys([text.own.name, thing.name, *thing.numbers] if thing else [])
    words = apart([*readings(quote), *map(terms, labels)])
    people = text.envelope.people
    ids = [(entity_id(each.key),) for each in ([text.own] if thing else people)]
    # The words of an address would name everyone at its domain.
    names = [*labels, *(each.name for each in people if "@" not in each.name)]
    own = [*ids, *spellings_of(names)]
    return {
        **heading_of(text, thing),
        "id": digest(text.source.id, place),
        "source": text.source.id,
        "place": place,
        "locator": text.locator_of(*span),
        "quote": quote,
        "words": " ".join(words),
        "exact": untouched(words),
        "own": untouched(apart(own)),
        "named": untouched(apart([*own, *dict.fromkeys((id,) for _, id in named[first:last])])),
    }


def _change_encoder(database: Database, model: str) -> None:
    database.write("set_encoder", encoder=None)
    database.write("drop_vector_index")
    while database.write("remove_passage_vectors", batch=PASSAGES_PER_WRITE)[0]["removed"]:
        pass
    database.write("create_vector_index")
    database.write("await_indexes")
    database.write("set_encoder", encoder=model)
