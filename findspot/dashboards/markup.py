"""Facts and passages as HTML, with every name escaped and linked to its dossier."""

from collections.abc import Iterable, Sequence
from html import escape
from urllib.parse import urlencode

from findspot.case.citations import CitedFact, ClaimRow, citation
from findspot.case.passages import Passage
from findspot.presentation.wording import arrow, citations, mark_of
from findspot.util.words import count

MOST_CITATIONS = 20


def link(words: str, page: str, **parameters: str) -> str:
    return f'<a href="{page}?{escape(urlencode(parameters))}">{escape(words)}</a>'


def entity(name: str, key: str) -> str:
    return link(name, "entity", key=key)


def small(lines: Iterable[str]) -> str:
    return "".join(f'<div class="fs-quiet fs-indent">{escape(line)}</div>' for line in lines)


def statement(fact: CitedFact, own: str | None = None) -> str:
    """The entity whose key is `own` is the page's subject, and needs no link."""
    mark = f'<span class="fs-mark">{escape(mark_of(fact))}</span> ' if mark_of(fact) else ""
    ends = (fact["subject"], fact["subject_key"]), (fact["object"], fact["object_key"])
    subject, target = (escape(name) if key == own else entity(name, key) for name, key in ends)
    return f"{mark}{subject} {escape(arrow(fact))} {target}"


def folded(fact: CitedFact, own: str) -> str:
    """A line that opens on its claims."""
    number = len(fact["claims"])
    claims = f' <span class="fs-quiet">{count(number, "claim")}</span>' * (number > 1)
    return disclosure(statement(fact, own) + claims, cited(fact, MOST_CITATIONS))


def cited(fact: CitedFact, most: int) -> str:
    return shortlist(citations(fact, len(fact["claims"])), most)


def shortlist(lines: Sequence[str], most: int) -> str:
    """Small print, of which all but the first lines open on a click."""
    if len(lines) <= most:
        return small(lines)
    rest = disclosure(f"and {len(lines) - most:,} more", small(lines[most:]))
    return f'{small(lines[:most])}<div class="fs-quiet fs-indent">{rest}</div>'


def disclosure(summary: str, inside: str) -> str:
    return f"<details><summary>{summary}</summary>{inside}</details>"


def framed(*parts: str) -> str:
    return f'<div class="fs-facts">{"".join(parts)}</div>'


def passage(around: Passage) -> str:
    before, words, after = (escape(around[part]) for part in ("before", "words", "after"))
    return f'<blockquote class="fs-passage">{before}<mark>{words}</mark>{after}</blockquote>'


def side_by_side(sides: Sequence[tuple[str, Sequence[ClaimRow]]]) -> str:
    cells = (
        f"<div><b>{escape(words)}</b>{small(map(citation, claims))}</div>"
        for words, claims in sides
    )
    return f'<div class="fs-sides">{"".join(cells)}</div>'
