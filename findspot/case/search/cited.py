"""The case's own documents that the rows of a table cite."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from findspot.case.citations import CitedFact, ClaimRow
from findspot.case.search.index import spans_in
from findspot.case.search.terms import SMALL_WORDS, terms
from findspot.cypher.reader import Reader
from findspot.record.claim import Excerpt
from findspot.record.keys import fold
from findspot.record.scope import works_in
from findspot.record.texts import Text, place_of, texts_in


def place_citations(reader: Reader, facts: Iterable[CitedFact]) -> None:
    """Give each claim that cites a document a place in it: the passage with most of its names."""
    citing = [
        (claim, works_in(claim["citation"]))
        for fact in facts
        for claim in fact["claims"]
        if claim["citation"] and not claim["place"]
    ]
    keys = _documents_called(reader, {work for _, works in citing for work in works})
    documents = texts_in(reader.stated({*keys.values()}))
    texts = {text.own.key: text for text in documents if text.document}
    passages = {key: _passages(text) for key, text in texts.items()}
    for claim, works in citing:
        if work := next((work for work in works if keys.get(work) in passages), None):
            claim["place"] = _best(claim, passages[keys[work]], is_numbered=work.isdigit())


def _documents_called(reader: Reader, works: Collection[str]) -> dict[str, str]:
    """Return the key of the one document that has each name, id or file name."""
    whole, stems = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    starts = [work.partition(".")[0] for work in works]
    for row in reader.database.read("documents_called", starts=starts) if works else ():
        for label in map(fold, row["labels"]):
            whole[label].add(row["key"])
            stems[label.rpartition(".")[0]].add(row["key"])
    found = {work: whole[work] or stems[work] for work in works}
    return {work: min(keys) for work, keys in found.items() if len(keys) == 1}


def _passages(text: Text) -> dict[str, set[str]]:
    return {
        place_of(Excerpt(text.id, start, end)): {*terms(text.words[start:end])}
        for start, end in spans_in(text)
    }


def _best(claim: ClaimRow, passages: dict[str, set[str]], *, is_numbered: bool) -> str | None:
    ends = [{*terms(str(name))} - SMALL_WORDS for name in (claim["subject"], claim["object"])]
    quoted, held = {*terms(claim["quote"] or "")}, set[str]().union(*passages.values())
    # Two files may number their articles differently, so a bare number needs the text's support.
    if is_numbered and not (all(end & held for end in ends) and any(end <= held for end in ends)):
        return None

    def fit(place: str) -> tuple[int, int, int]:
        shared = [len(end & passages[place]) for end in ends]
        return len(quoted & passages[place]), sum(map(bool, shared)), sum(shared)

    return max(passages, key=fit, default=None)
