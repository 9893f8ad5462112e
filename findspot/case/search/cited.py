"""The case's own documents that the rows of a table cite."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from findspot.case.citations import CitedFact, ClaimRow
from findspot.case.search.index import spans_in
from findspot.case.search.terms import SMALL_WORDS, terms
from findspot.cypher.reader import Reader
from findspot.record.claim import BY_RECORDING, Excerpt
from findspot.record.keys import entity_id, fold
from findspot.record.scope import works_in
from findspot.record.texts import Text, place_of, texts_in

# Guessing a number's document reads every document.
MAX_COMPARED = 2000
# A guess needs this many of the rows' names, and this many times as many as any other document.
MIN_NAMES, MIN_LEAD = 3, 1.5
MIN_SHARE = 1 / 3


class CitedDocument(NamedTuple):
    """The document that a citation means."""

    key: str
    is_guess: bool = False


def place_citations(reader: Reader, facts: Iterable[CitedFact]) -> None:
    """Give each claim that cites a document a place in it: the passage with most of its names."""
    citing = defaultdict(list)
    for claim in (claim for fact in facts for claim in fact["claims"]):
        if claim["citation"] and not claim["place"] and claim["method"] != BY_RECORDING:
            citing[claim["source"], claim["citation"]].append(claim)
    cited = _documents(reader, citing) if citing else {}
    texts = texts_in(reader.stated({document.key for document in cited.values()}))
    passages = {text.own.key: _passages(text) for text in texts if text.document}
    for citation, (key, is_guess) in cited.items():
        for claim in citing[citation] if passages.get(key) else ():
            claim["place"] = _best(claim, passages[key])
            claim["place_is_guess"] = is_guess


def _documents(
    reader: Reader, citations: Collection[tuple[str, str]]
) -> dict[tuple[str, str], CitedDocument]:
    """Return the document for each source's citation that has one."""
    if not (held := reader.database.read("count_documents")[0]["documents"]):
        return {}
    called = _called(reader, {work for _, citation in citations for work in works_in(citation)})
    found = {
        (source, citation): CitedDocument(called[work])
        for source, citation in citations
        for work in reversed(works_in(citation))
        if work in called and not citation.isdigit()
    }
    numbered = {(source, citation) for source, citation in citations if citation.isdigit()}
    asked = {"titles": [title for title, _ in numbered], "numbers": [n for _, n in numbered]}
    for row in reader.database.read("names_citing", **asked) if numbered else ():
        citation, own = (row["source"], row["number"]), called.get(row["number"])
        if citation in numbered and (document := _by_number(reader, own, row["names"], held)):
            found[citation] = document
    return found


def _called(reader: Reader, works: Collection[str]) -> dict[str, str]:
    """Return the key of the one document that has each name, id or file name."""
    whole, stems = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    starts = [work.partition(".")[0] for work in works]
    for row in reader.database.read("documents_called", starts=starts):
        for label in map(fold, row["labels"]):
            whole[label].add(row["key"])
            stems[label.rpartition(".")[0]].add(row["key"])
    found = {work: whole[work] or stems[work] for work in works if work}
    return {work: min(keys) for work, keys in found.items() if len(keys) == 1}


def _by_number(
    reader: Reader, own: str | None, names: Sequence[str], documents: int
) -> CitedDocument | None:
    """Two files may number their articles differently, so the names in a number's rows decide."""
    read = reader.database.read
    if 1 < documents <= MAX_COMPARED:
        best, second = read("documents_naming", names=names)
        if best["names"] >= max(MIN_NAMES, MIN_LEAD * second["names"]):
            return CitedDocument(best["key"], is_guess=best["key"] != own)
    if own is None:
        return None
    [found] = read("names_in_document", id=entity_id(own), names=names)
    return CitedDocument(own) if found["names"] >= MIN_SHARE * len(names) else None


def _passages(text: Text) -> dict[str, set[str]]:
    return {
        place_of(Excerpt(text.id, start, end)): {*terms(text.words[start:end])}
        for start, end in spans_in(text)
    }


def _best(claim: ClaimRow, passages: dict[str, set[str]]) -> str:
    ends = [{*terms(str(name))} - SMALL_WORDS for name in (claim["subject"], claim["object"])]
    quoted = {*terms(claim["quote"] or "")}

    def fit(place: str) -> tuple[int, int, int]:
        shared = [len(end & passages[place]) for end in ends]
        return len(quoted & passages[place]), sum(map(bool, shared)), sum(shared)

    return max(passages, key=fit)
