"""A page of HTML that needs nothing else: no script, no font and no picture from elsewhere."""

from collections.abc import Iterable, Sequence
from html import escape

from findspot.presentation.diagrams import svg
from findspot.record.diagram import Diagram

POLICY = "default-src 'none'; style-src 'unsafe-inline'"

Line = tuple[str, Sequence[str]]
"""Words, and their footnotes."""


class Report:
    """All text is escaped here."""

    def __init__(self, title: str) -> None:
        self.title, self._parts = title, [f"<h1>{escape(title)}</h1>"]
        self._notes: dict[str, int] = {}

    def heading(self, words: str, level: int = 2) -> None:
        self._parts.append(f"<h{level}>{escape(words)}</h{level}>")

    def paragraph(self, words: str, kind: str = "plain") -> None:
        self._parts.append(f'<p class="{kind}">{escape(words)}</p>')

    def lines(self, lines: Iterable[Line], *, numbered: bool = False) -> None:
        items = "".join(f"<li>{escape(words)}{self._marks(notes)}</li>" for words, notes in lines)
        self._parts.append(f"<ol>{items}</ol>" if numbered else f"<ul>{items}</ul>")

    def figure(self, diagram: Diagram, caption: str) -> None:
        if diagram.edges:
            drawn = f"{svg(diagram)}<figcaption>{escape(caption)}</figcaption>"
            self._parts.append(f"<figure>{drawn}</figure>")

    def html(self, style: str) -> str:
        notes = "".join(f'<li id="note-{n}">{escape(note)}</li>' for note, n in self._notes.items())
        return (
            '<!doctype html><html lang="en"><head><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
            '<meta name="viewport" content="width=device-width">'
            f"<title>{escape(self.title)}</title><style>{style}</style></head><body>\n"
            + "\n".join(self._parts)
            + (f'\n<h2>Notes</h2><ol class="notes">{notes}</ol>' if notes else "")
            + "</body></html>\n"
        )

    def _marks(self, notes: Sequence[str]) -> str:
        numbers = (self._notes.setdefault(note, len(self._notes) + 1) for note in notes)
        links = ",".join(f'<a href="#note-{n}">{n}</a>' for n in numbers)
        return f"<sup>{links}</sup>" if links else ""
