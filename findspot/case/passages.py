"""The words around a claim that was read in a document."""

from typing import TypedDict

from findspot.case.cache import RecordCache
from findspot.record.claim import Claim

CONTEXT = 300


class Passage(TypedDict):
    document: str
    document_key: str
    start: int
    end: int
    before: str
    words: str
    after: str


def passage_of(record: RecordCache, claim: Claim) -> Passage | None:
    id, start, end = claim.excerpt or ("", 0, 0)
    if not (document := record.documents.get(id)):
        return None
    text = document.text
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    return Passage(
        document=document.own.name,
        document_key=document.own.key,
        start=start,
        end=end,
        before=f"…{before.partition(' ')[2]}" if start > CONTEXT else before,
        words=text[start:end],
        after=f"{after.rpartition(' ')[0]}…" if end + CONTEXT < len(text) else after,
    )
