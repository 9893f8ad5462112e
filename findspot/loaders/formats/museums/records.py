"""An object's record from a museum's own API, such as Cleveland's, Chicago's or the Met's."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from findspot.loaders.formats.html import visible_text
from findspot.loaders.formats.json_records import (
    Item,
    Located,
    in_words,
    listed,
    note_unread,
    texts,
)
from findspot.loaders.formats.museums.makers import Attribution, qualifiers_in
from findspot.loaders.tables.object_headings import PARTIES, STATEMENTS
from findspot.loaders.tables.table import rejecting
from findspot.loaders.text import heading_key
from findspot.record.claim import ALIAS, NAME, TYPE, Claim
from findspot.record.documents import PROVENANCE, object_key
from findspot.record.keys import Mention
from findspot.record.kinds import OBJECT
from findspot.record.numbers import NUMBER
from findspot.record.source import Reading
from findspot.util.words import count
from findspot.vision.decoding import SUFFIXES

METHOD = "museum record"
# These match keys in lower case, without spaces or marks. Of several, the first counts.
TITLES = ("titles?", "objecttitle", "primarytitle", "objectname", "objecttype", "name")
NUMBERS = (NUMBER.pattern, "mainreferencenumber")
MAKERS = (
    r"creators?|constituents|people|(?:principal)?makers?|artistmaker(?:person|organisations)|artists?",
    r"artisttitles",
    r"(?:artist|maker|creator)(?:title|(?:display)?name)|attribution",
)
MAKER_NAMES = ("(?:display|full)?name|title", "description|text")
QUALIFIERS = r"(?:artist)?(?:qualif\w+|prefix|suffix)|attribution\w*"
ROLES = r"(?:artist)?roles?|association"
CAPTIONS = r"tombstone|artistdisplay|caption|attribution"
PREDICATES = {
    r"alt(?:ernat(?:e|ive))?titles?": ALIAS,
    r"type": "object type",
    r"text|name|picture|price": "stated {}",
    r"creditline": "credit line",
}
# What a website needs, and says nothing of the object.
TECHNICAL = re.compile(
    r"(?<!^object )\bids?$|\b(?:api link|(?:updated|created) at)$|"
    r"^(?:api|is|has|max|share|suggest)\b|"
    r"^(?:timestamp|color(?:fulness)?|boost rank|score|metadata date|sortable date|publishing.*)$"
)
TABLES = ("nodes", "edges", "claims", "triples", "rows", "data", "items", "objects", "records")
PICTURES = re.compile("image|thumbnail")
LOCAL_PICTURE = re.compile(rf"(?is)(?!https?:).+\.(?:{'|'.join(SUFFIXES)})")
MARKUP = re.compile(r"</?[a-z]+\b[^<>]*>")


def is_record(item: Item) -> bool:
    """Return whether it is an object, by its title and its number or its provenance."""
    # A file's own title and "provenance" may stand beside its tables.
    return _are_of_an_object((*item,)) and not any(isinstance(item.get(x), list) for x in TABLES)


@lru_cache(maxsize=256)
def _are_of_an_object(headings: tuple[str, ...]) -> bool:
    def has(*patterns: str) -> bool:
        return any(re.fullmatch("|".join(patterns), heading_key(own)) for own in headings)

    is_dealing = has(f".*(?:{PARTIES}).*", "predicate")
    return has(*NUMBERS, STATEMENTS) and has(*TITLES[:-1]) and not is_dealing


def are_rows(records: Sequence[Located]) -> bool:
    """Return whether they are a plain table saved as JSON, or one with its own pictures."""
    values = [value for _, item in records for value in item.values()]
    if any(isinstance(value, str) and LOCAL_PICTURE.fullmatch(value) for value in values):
        return True
    is_listed = all(re.fullmatch(r"(?:item|line) \d+", locator) for locator, _ in records)
    return is_listed and not any(isinstance(value, dict | list) for value in values)


def read(records: Sequence[Located], reading: Reading) -> None:
    """Add each record's object, with its makers, its provenance statement and its other fields."""
    twins, unread = Counter[str](), set[str]()
    for locator, item in records:
        with rejecting(reading, locator):
            fields = Fields(item)
            reading.claims += [*_claims(fields, locator, twins)]
            unread.update(name for name, value in fields.left.items() if listed(value))
    stated = {claim.subject for claim in reading.claims if claim.predicate == PROVENANCE}
    reading.notes.append(
        f"It was read as {count(len(records), 'object')} of a museum, "
        f"{len(stated):,} with a provenance statement."
    )
    technical = {name for name in unread if TECHNICAL.search(in_words(name))}
    note_unread(reading, unread - technical)
    if technical:
        reading.notes.append(f"Left out: {count(len(technical), 'field')} of ids and settings.")


class Fields:
    """The fields of a record, and those of them that nothing has read yet."""

    def __init__(self, item: Item) -> None:
        self.item, self.left = item, dict(item)

    def values(self, *patterns: str, keep: bool = False) -> list[Any]:
        """Return the values under the first pattern that has any."""
        for pattern in patterns:
            names = [name for name in self.item if re.fullmatch(pattern, heading_key(name))]
            if found := [value for name in names for value in listed(self.item[name])]:
                self.left = {k: own for k, own in self.left.items() if keep or k not in names}
                return found
        return []

    def words(self, *patterns: str, keep: bool = False) -> list[str]:
        """Return those values as text. A value may be an object that only wraps its text."""
        found = self.values(*patterns, keep=keep)
        inner = (
            Fields(x).values("title|text|name|value") if isinstance(x, dict) else [x] for x in found
        )
        return [text for text in texts([x for own in inner for x in own]) if text != "NULL"]


def _claims(fields: Fields, locator: str, twins: Counter[str]) -> Iterator[Claim]:
    numbers, titles = fields.words(*NUMBERS), fields.words(*TITLES)
    values = [(NAME, title) for title in titles[:1]] + [(ALIAS, title) for title in titles[1:]]
    values += [("accession number", number) for number in numbers]
    if statement := _statement(fields.values(STATEMENTS)):
        values.append((PROVENANCE, statement))
    makers = [*_makers(fields)]
    for name, given in [*fields.left.items()]:
        heading, key = in_words(name), heading_key(name)
        is_technical = TECHNICAL.search(heading) or PICTURES.search(heading)
        if (found := texts(given)) and (key == "id" or not is_technical):
            renamed = (own for form, own in PREDICATES.items() if re.fullmatch(form, key))
            predicate = next(renamed, "{}").format(heading)
            values += [(predicate, _plain(text)) for text in found if _plain(text)]
            del fields.left[name]
    title = [*titles, *numbers, f"Untitled, {locator}"][0]
    base = Claim(Mention(object_key(values, twins), title), TYPE, locator=locator, method=METHOD)
    yield base._replace(value=OBJECT)
    yield from (base._replace(predicate=predicate, value=value) for predicate, value in values)
    for maker, quote in dict(makers).items():
        if maker.names_someone:
            yield from maker.claims(base._replace(quote=quote), Mention.named(maker.name))


def _statement(parts: list[Any]) -> str:
    """Return a provenance statement. A list of entries stays JSON, which its parser reads."""
    if all(isinstance(part, str) for part in parts):
        return "\n".join(texts(parts))
    return "".join(texts(json.dumps(parts, ensure_ascii=False)))


def _makers(record: Fields) -> Iterator[tuple[Attribution, str]]:
    """Yield each maker, with the words that the record has for them."""
    captions = [*map(_plain, record.words(CAPTIONS, keep=True))]
    given = record.values(*MAKERS)
    # A name in a field of its own would show as the maker's, with none of its qualifiers.
    shared = record.words(QUALIFIERS), record.words(ROLES)
    first = record.words(MAKERS[-1])[:1]
    record.values("artistalphasort")
    shown = record.words("artistdisplay", keep=True)
    for entry in given or [caption.split("\n")[0] for caption in shown]:
        own = Fields(entry if isinstance(entry, dict) else {"name": entry})
        for written in own.words(*MAKER_NAMES)[:1]:
            qualifiers, roles = own.words(QUALIFIERS), own.words(ROLES)
            if not given[1:] or any(name in written for name in first):
                qualifiers, roles = qualifiers + shared[0], roles or shared[1]
            if not given[1:] and not any(written in caption for caption in shown):
                qualifiers += (words for caption in shown for words in qualifiers_in(caption))
            quote = " ".join([*(own for own in qualifiers if own not in written), written])
            yield (
                Attribution.of(written, qualifiers, captions, roles),
                ": ".join([*roles[:1], quote]),
            )


def _plain(text: str) -> str:
    return visible_text(text).strip() if MARKUP.search(text) else text
