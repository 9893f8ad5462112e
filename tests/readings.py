"""Claims stored as the offline reader stores them, for tests that need to choose what it read."""

import findspot
from findspot.case.sources import store
from findspot.record.claim import BY_MODEL, OFFLINE_READER
from findspot.record.source import Reading
from tests.support import claim


def read_as(case, file, *statements, **more):
    """Load an article with a sentence for each (subject, predicate, object, confidence).

    `more` are further fields of every claim.
    """
    lines = [f"Item {n}: {a} {verb} {b}." for n, (a, verb, b, _) in enumerate(statements)]
    file.write_text("\n".join(lines), encoding="utf-8")
    findspot.load(case, file)
    [document] = [d for d in case.record().documents.values() if d.source.title == file.name]
    claims, start = [], 0
    for line, (*triple, confidence) in zip(lines, statements, strict=True):
        own = claim(*triple, quote=line, event=document.event_at(start), confidence=confidence)
        own = own._replace(method=BY_MODEL + OFFLINE_READER, needs_review=True, **more)
        claims.append(document.cite(own, start, start + len(line)))
        start += len(line) + 1
    store(case, [Reading.extracted(document.source, OFFLINE_READER, claims)])


def links(predicate, number, first=0):
    """Distinct links, the surest first."""
    places = range(first, first + number)
    return [(f"Dealer {n}", predicate, f"Buyer {n}", 0.95 - n / 1000) for n in places]


def ids(claims):
    return [each["id"] for each in claims]
