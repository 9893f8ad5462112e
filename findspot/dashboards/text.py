"""Users' words on a page.

Streamlit reads most strings as Markdown, in which a name could become a link, an image or a
colour. So all text from a case goes through here, or into a table.
"""

import re
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import Literal

import streamlit as st

from findspot.exporters.spreadsheets import csv_text
from findspot.workflows.citations import CitedFact
from findspot.workflows.wording import citations, stated

MOST_CITATIONS = 3
# Blue and orange stay apart for colour-blind readers. Guesses are also always dashed or open.
FACT_COLOUR, GUESS_COLOUR = "#0b5c8a", "#c8660a"


def style() -> None:
    st.html(f"<style>{files(__package__).joinpath('style.css').read_text()}</style>")


def line(words: str, kind: Literal["plain", "strong", "quiet"] = "plain") -> None:
    st.html(f'<div class="fs-{kind}">{escape(words)}</div>')


def box(words: str, kind: Literal["notice", "problem", "guess"]) -> None:
    body = re.sub(r"`(findspot [a-z ]+)`", r"<code>\1</code>", escape(words))
    st.html(f'<div class="fs-box fs-{kind}">{body}</div>')


def facts(cited: Sequence[CitedFact]) -> None:
    entries([(stated(fact), citations(fact, MOST_CITATIONS)) for fact in cited], "facts")


def entries(items: Sequence[tuple[str, Sequence[str]]], kind: Literal["plain", "facts"]) -> None:
    """Lines, each above its small print."""
    blocks = (
        f"<div>{escape(heading)}</div>"
        + "".join(f'<div class="fs-quiet fs-indent">{escape(note)}</div>' for note in notes)
        for heading, notes in items
    )
    st.html(f'<div class="fs-{kind}">{"".join(blocks)}</div>')


def table_height(rows: int, most: int = 20) -> int:
    """Pixels that show this many rows without scrolling."""
    return 38 + 35 * min(rows, most)


def download(rows: Sequence[Mapping[str, object]], file_name: str) -> None:
    st.download_button("Download as CSV", csv_text(rows).encode("utf-8-sig"), file_name, "text/csv")
