"""Prose in the record, and the names that were found in it.

A document is an entity with a `text`. A mention is a claim with a value, so it is no edge, and no
path leads through a document.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from findspot.errors import FindspotError
from findspot.record.claim import TYPE, Claim, Excerpt
from findspot.record.keys import ROW_KEY, Mention, digest, predicate_key
from findspot.record.source import Cited, Source
from findspot.util.limits import LONGEST_TEXT

DOCUMENT = "document"
# The namespace of an object that one document describes and does not name.
DESCRIBED = "described"
TEXT, PROVENANCE = "text", "provenance"
MENTIONED_IN, MENTIONS_DATE = "mentioned in", "mentions date"
BY_RECOGNISER = "names:"
PAGE_BREAK = "\f"
# OCR programs write ¬ for a hyphen that only ends a line.
SOFT, HARD = "\xad¬", "-‐‑"
LINE_END = re.compile(rf"[{HARD}{SOFT}][ \t]*+\r?\n[ \t]*+")
# The method of a scan's text is this, and the numbers of the pages.
BY_OCR = f"{DOCUMENT}, with OCR of page "


class Prose(NamedTuple):
    """A file's text, with the numbers of its pages that were read by OCR."""

    text: str
    scanned: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Document:
    """A text, with the entity that it is and the source that holds it."""

    own: Mention
    text: str
    source: Source
    scanned: frozenset[int] = frozenset()
    """The numbers of the pages that were read by OCR."""

    @cached_property
    def id(self) -> str:
        """The same for the same text, under any name and in any file."""
        return digest(self.text)

    def event_at(self, offset: int) -> str:
        return digest(self.id, str(offset))

    def cite(self, claim: Claim, start: int, end: int) -> Claim:
        """Return the claim, as read between these offsets."""
        return claim._replace(
            excerpt=Excerpt(self.id, start, end), locator=self.locator_of(start, end)
        )

    def words(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split())

    def locator_of(self, start: int, end: int) -> str:
        name = [self.own.name] * (self.own.name != self.source.title)
        first = self.text.count(PAGE_BREAK, 0, start) + 1
        last = first + self.text.count(PAGE_BREAK, start, end)
        mark = "" if self.scanned.isdisjoint(range(first, last + 1)) else " (OCR)"
        page = [f"page {first}{mark}"] * bool(mark or PAGE_BREAK in self.text)
        return ", ".join([*name, *page, f"characters {start}–{end}"])


def document_claims(name: str, text: str, locator: str, scanned: Iterable[int] = ()) -> list[Claim]:
    """Return the claims that record a document: its type and its text."""
    check_length(len(text))
    # One character for one, so that offsets in the record are offsets in the file.
    text = re.sub("[\x00\ud800-\udfff]", "\ufffd", text)
    own = Mention.keyed(DOCUMENT, digest(text), name)
    typed = Claim(own, TYPE, value="Document", locator=locator, method=DOCUMENT)
    whole = typed._replace(predicate=TEXT, value=text)
    if pages := sorted(scanned):
        whole = whole._replace(locator=f"{locator} (OCR)", method=BY_OCR + _runs(pages))
    return [typed, whole]


def _runs(pages: list[int]) -> str:
    """Return the numbers as "1–3, 7"."""
    runs = ([*run] for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0][1]}" + f"–{run[-1][1]}" * (len(run) > 1) for run in runs)


def scanned_pages(claim: Claim) -> frozenset[int]:
    """Return the numbers of the pages that were read by OCR, from the claim that holds a text."""
    runs = re.findall(r"(\d{1,5})(?:–(\d{1,5}))?", claim.method.partition(BY_OCR)[2])
    return frozenset(n for first, last in runs for n in range(int(first), int(last or first) + 1))


def check_length(characters: int) -> None:
    if characters > LONGEST_TEXT:
        raise FindspotError(f"A document may have {LONGEST_TEXT:,} characters. Split this one.")


def object_key(cells: Iterable[tuple[str, str]], twins: Counter[str]) -> str:
    """Return the key of the object in a row of provenance, from the row's headings and cells.

    Any museum may have a "Landscape" with the id 17, so no one cell will do. `twins` counts the
    file's rows so far by their content.
    """
    content = digest(*sorted({cell for heading, cell in cells if not _is_index(heading, cell)}))
    twins[content] += 1
    return f"object:{content}-{twins[content]}"


def is_catalogued(key: str) -> bool:
    """Return whether a key is that of an object in a table of provenance."""
    return key.startswith("object:") and bool(ROW_KEY.fullmatch(key))


def _is_index(heading: str, cell: str) -> bool:
    """Return whether it is the row's number, as pandas and R write it."""
    return cell.isdigit() and bool(re.fullmatch(r"column 1|unnamed: ?0|index", heading.casefold()))


def documents_in(claims: Iterable[Cited]) -> list[Document]:
    found = (
        Document(c.subject, str(c.value), source, scanned_pages(c))
        for c, source in claims
        if is_prose(c, TEXT)
    )
    return sorted(found, key=lambda each: (each.source.title, each.own.name, each.id))


def is_prose(claim: Claim, kind: str) -> bool:
    return isinstance(claim.value, str) and predicate_key(claim.predicate) == kind


def is_of_a_document(claim: Claim) -> bool:
    """Return whether a claim only records a document, or a mention in one."""
    return claim.method.startswith(BY_RECOGNISER) or claim.subject.key.startswith(f"{DOCUMENT}:")
