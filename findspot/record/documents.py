"""Prose in the record, and the names that were found in it.

A document is an entity with a `text`. A mention is a claim with a value, so it is no edge, and no
path leads through a document.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from findspot.errors import FindspotError
from findspot.limits import LONGEST_TEXT
from findspot.record.claim import TYPE, Claim
from findspot.record.keys import Mention, digest, predicate_key
from findspot.record.source import Cited, Source

DOCUMENT = "document"
TEXT, PROVENANCE = "text", "provenance"
MENTIONED_IN, MENTIONS_DATE = "mentioned in", "mentions date"
BY_RECOGNISER = "names:"
PAGE_BREAK = "\f"


@dataclass(frozen=True)
class Document:
    own: Mention
    text: str
    source: Source

    @cached_property
    def id(self) -> str:
        """The `event` of its mentions, and the start of that of the relations read in it."""
        return digest(self.own.key, self.text)

    def event_at(self, offset: int) -> str:
        return f"{self.id}-{offset}"

    def words(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split())

    def locator_of(self, start: int, end: int) -> str:
        name = [self.own.name] * (self.own.name != self.source.title)
        page = [f"page {self.text.count(PAGE_BREAK, 0, start) + 1}"] * (PAGE_BREAK in self.text)
        return ", ".join([*name, *page, f"characters {start}–{end}"])


def document_claims(name: str, text: str, locator: str) -> list[Claim]:
    check_length(len(text))
    # One character for one, so that offsets in the record are offsets in the file.
    text = re.sub("[\x00\ud800-\udfff]", "\ufffd", text)
    own = Mention.keyed(DOCUMENT, digest(name, text), name)
    return [
        Claim(own, predicate, value=value, locator=locator, method=DOCUMENT)
        for predicate, value in ((TYPE, "Document"), (TEXT, text))
    ]


def check_length(characters: int) -> None:
    if characters > LONGEST_TEXT:
        raise FindspotError(f"A document may have {LONGEST_TEXT:,} characters. Split this one.")


def documents_in(claims: Iterable[Cited]) -> list[Document]:
    found = (Document(c.subject, str(c.value), source) for c, source in claims if is_prose(c, TEXT))
    return sorted(found, key=lambda each: (each.source.title, each.own.name, each.id))


def place_of(claim: Claim) -> tuple[str, int, int] | None:
    """The id of the document that a claim was read in, and its offsets there."""
    found = re.search(r"characters (\d+)–(\d+)$", claim.locator)
    if not (found and claim.event):
        return None
    return claim.event.partition("-")[0], int(found[1]), int(found[2])


def is_prose(claim: Claim, kind: str) -> bool:
    return isinstance(claim.value, str) and predicate_key(claim.predicate) == kind


def is_of_a_document(claim: Claim) -> bool:
    """Whether it records a document or a mention, neither of which says what anyone did."""
    return claim.method.startswith(BY_RECOGNISER) or claim.subject.key.startswith(f"{DOCUMENT}:")
