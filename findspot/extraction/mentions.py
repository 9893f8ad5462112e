"""Each name and date in some documents, as a claim that quotes its sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from findspot.extraction.dates import IN_PROSE, when_of
from findspot.extraction.gazetteer import Gazetteer, combined
from findspot.extraction.known import KnownEntities
from findspot.extraction.recogniser import NameSpan, recognise
from findspot.extraction.sentences import around, sentences
from findspot.extraction.short_names import in_full
from findspot.extraction.things import is_thing
from findspot.extraction.tidying import tidied
from findspot.extraction.wrapping import unwrapped
from findspot.record.claim import TYPE, Claim
from findspot.record.documents import BY_RECOGNISER, MENTIONED_IN, MENTIONS_DATE, Document
from findspot.record.keys import Mention
from findspot.record.kinds import OBJECT

PROBABLY = "probably"


class LinkedName(NamedTuple):
    """Where a name stands in a text, and the entity that it stands for."""

    start: int
    end: int
    kind: str | None
    entity: Mention
    is_sure: bool
    """Whether it is the entity's very name, and neither a surname nor another spelling."""


def names_in(
    texts: Sequence[str], gazetteer: Gazetteer, model: str, memo_file: Path | None
) -> list[list[NameSpan]]:
    """Return the names in each text. One that the model is sure of anywhere is found in all."""
    found = [*map(tidied, texts, recognise(texts, model, memo_file))]
    for text, names in zip(texts, found, strict=True):
        gazetteer.learn(text, names)
    return [*map(combined, found, map(gazetteer.names_in, texts))]


def linked_names(
    documents: Sequence[Document], known: KnownEntities, model: str, memo_file: Path | None
) -> list[list[LinkedName]]:
    """Return each document's names, with the entities that they stand for."""
    found = names_in([each.text for each in documents], known.gazetteer(), model, memo_file)
    meant = [*map(in_full, documents, found)]
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    for names, full_names in zip(found, meant, strict=True):
        for name, full in zip(names, full_names, strict=True):
            kinds[full].update(filter(None, [name.kind]))
    exact = {full: entity for full in kinds if (entity := known.exactly(full))}
    likely = known.probably(kinds.keys() - exact)

    def linked(document: Document, name: NameSpan, full: str) -> LinkedName:
        entity = exact.get(full) or likely.get(full) or Mention.named(full)
        kind = kinds[full].most_common(1)[0][0] if kinds[full] else None
        stated = known.entities[entity.key].types if entity.key in known.entities else ()
        # The model knows no objects, and takes "the Selk Mask" for a person or a place.
        is_titled = document.text[max(0, name.start - 4) : name.start].lower() == "the "
        if any(map(is_thing, stated)) or (is_titled and not stated and is_thing(full)):
            kind = OBJECT
        is_sure = full not in likely and full == unwrapped(document.text, name.start, name.end)
        return LinkedName(name.start, name.end, kind, entity, is_sure)

    return [
        [linked(document, *pair) for pair in zip(names, full_names, strict=True)]
        for document, names, full_names in zip(documents, found, meant, strict=True)
    ]


def mentions(
    document: Document, names: Sequence[LinkedName], known: KnownEntities, model: str
) -> Iterator[Claim]:
    """Yield a document's claims. A link that is not by the very name is marked probable."""
    spans, typed = sentences(document.text), set()

    def cited(subject: Mention, predicate: str, start: int, end: int) -> Claim:
        quote = document.text[slice(*around(spans, start, end))]
        claim = Claim(subject, predicate, event=document.id, quote=quote)
        return document.cite(claim, start, end)._replace(method=BY_RECOGNISER + model)

    for start, end, kind, entity, is_sure in names:
        claim = cited(entity, MENTIONED_IN, start, end)
        yield claim._replace(value=document.own.name, certainty=None if is_sure else PROBABLY)
        if entity.key not in known.listed and kind and entity.key not in typed:
            typed.add(entity.key)
            yield claim._replace(predicate=TYPE, value=kind, certainty=PROBABLY)
    for date in IN_PROSE.finditer(document.text):
        claim = cited(document.own, MENTIONS_DATE, *date.span())
        yield claim._replace(value=date[0], when=when_of(date[0]))
