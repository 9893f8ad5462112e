"""The rows that a printed table repeats on each page: its title, its headings and a page number."""

import re
from collections.abc import Iterable, Sequence

NUMBER = r"(?:\d{1,4}[rv]?|[ivx]{1,6}|one|two|three|four|five|six|seven|eight|nine|ten)"
PAGE = re.compile(
    rf"\b(?:(?:page|seite|blatt|p[aá]gina|folio) |(?:p|pp|pg|pag|fol)\. ?|page(?=\d))(?:no\.? ?)?"
    rf"{NUMBER}(?: ?(?:of|von|sur|di|de|van|/) ?{NUMBER})?\b|^[-–—] ?\d{{1,4}} ?[-–—]$"
    r"|\b(?:continued|cont['’]?d|cont\.|fortsetzung)(?: overleaf| (?:on|from) \w+ page)?(?!\w)",
    re.IGNORECASE,
)
PADDING = " \t\r\n\f\xa0\ufeff\"'.:"


class PageFurniture:
    """The headings and titles that a printed table may repeat among its rows."""

    def __init__(self, header: Sequence[str], titles: Iterable[Sequence[str]]) -> None:
        self._header = [*map(_plain, header)]
        self._titles = {*map(_title, titles)} - {""}

    def echoes(self, cells: Iterable[str]) -> set[str]:
        """Return those of the cells that are a heading, in any case and with any padding."""
        headings = {heading for heading in self._header if heading and not heading.isdigit()}
        return {cell for cell in cells if cell.strip(PADDING).lower() in headings}

    def repeats_headings(self, cells: Sequence[str]) -> bool:
        """Return whether all of a row's cells are their own headings, or three and most of them."""
        words = [_plain(PAGE.sub("", cell).replace("()", "")) for cell in cells]
        same = sum(word == own != "" for word, own in zip(words, self._header, strict=False))
        filled = sum(map(bool, words))
        return same == filled > 1 or same > max(2, filled / 2)

    def reason(self, cells: Sequence[str]) -> str | None:
        """Return why a row of few cells is no data, if it is not."""
        rest, pages = PAGE.subn("", " ".join(" ".join(cells).split()))
        if pages and not _words(rest):
            return "It marks a new page, and is left out."
        return "It repeats the title, and is left out." if _title(cells) in self._titles else None


def _title(cells: Sequence[str]) -> str:
    """Return a row's words without its page number, which may stand bare in a cell of its own."""
    worded = [cell for cell in cells if not re.fullmatch(r"\s*\d{0,3}\s*", cell)]
    return _words(PAGE.sub("", " ".join(" ".join(worded).split())))


def _plain(cell: str) -> str:
    return cell.strip(PADDING).lower()


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
