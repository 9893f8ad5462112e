"""Exports of a few claims, made without a database."""

from findspot import exporters
from findspot.record.entity import count_mentions, derive_entities
from findspot.record.fact import derive_facts
from findspot.record.placeholders import Placeholders
from findspot.record.source import Cited, Source
from findspot.record.vocabulary import Vocabulary
from findspot.util.files import atomic_write

LEDGER = Source("s1", "ledger.csv", "0" * 64)


def written(folder, format, claims, predictions=()):
    export = exporters.Export(
        claims=[Cited(claim, LEDGER) for claim in claims],
        entities=derive_entities(count_mentions(claims), claims, Placeholders()),
        facts=derive_facts(claims, Vocabulary()),
        predictions=predictions,
    )
    path = folder / f"case.{'tsv' if format == 'pykeen' else format}"
    writer = exporters.writer_for(path)
    with atomic_write(path) as draft:
        writer(export, draft)
    return path
