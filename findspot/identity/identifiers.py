"""Ids of authorities, as they stand in fields, notes and URLs."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

WIKIDATA, ULAN, VIAF, WIKIPEDIA = "wikidata", "ulan", "viaf", "wikipedia"
URIS = {
    WIKIDATA: "http://www.wikidata.org/entity/",
    ULAN: "http://vocab.getty.edu/ulan/",
    VIAF: "http://viaf.org/viaf/",
}
BARE = {WIKIDATA: r"Q[1-9]\d*", ULAN: r"500\d{6}", VIAF: r"[1-9]\d{1,21}"}
HEADINGS = {WIKIDATA: r"wikidata|\bqid\b|wiki ?qid", ULAN: r"\bulan", VIAF: r"\bviaf"}
IN_TEXT = {
    WIKIDATA: r"wikidata(?:\.org/(?:wiki|entity)/|\W{1,3}(?:id\W{1,3})?)|\bwd:",
    ULAN: r"\bulan(?:\W{1,3}(?:id\W{1,3})?|FullDisplay\S*subjectid=)",
    VIAF: r"\bviaf(?:\.org/(?:\w\w/)?viaf/|\W{1,3}(?:id\W{1,3})?)",
}
WRITTEN = {s: re.compile(rf"(?:{IN_TEXT[s]})({BARE[s]})\b", re.IGNORECASE) for s in BARE}
ARTICLE = re.compile(r"\b([a-z-]{2,12})\.(?:m\.)?wikipedia\.org/wiki/([^\s#?<>\"]+)")


class Identifier(NamedTuple):
    """An id in one authority, which is its `scheme`."""

    scheme: str
    value: str
    """For Wikipedia, the language and the title: `en:Giulio Varro`."""

    @property
    def uri(self) -> str:
        if self.scheme == WIKIPEDIA:
            language, _, title = self.value.partition(":")
            return f"https://{language}.wikipedia.org/wiki/{quote(title.replace(' ', '_'))}"
        return URIS[self.scheme] + self.value


def is_heading_of_ids(heading: str) -> bool:
    return any(re.search(pattern, heading) for pattern in HEADINGS.values())


def identifiers_in(text: str, heading: str = "") -> Iterator[Identifier]:
    """Yield the ids in a text. A bare id counts only under its authority's heading."""
    for scheme, pattern in WRITTEN.items():
        found = pattern.findall(text)
        if not found and re.search(HEADINGS[scheme], heading):
            found = re.findall(rf"\b{BARE[scheme]}\b", text, re.IGNORECASE)
        yield from (Identifier(scheme, value.upper()) for value in found)
    for language, title in ARTICLE.findall(text):
        title = title.rstrip(".,;:]")
        title = title.rstrip(")") if "(" not in unquote(title) else title
        yield Identifier(WIKIPEDIA, f"{language}:{unquote(title).replace('_', ' ')}")
