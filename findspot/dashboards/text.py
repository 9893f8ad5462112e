"""Users' words on a page.

Streamlit reads most strings as Markdown, in which a name could become a link, an image or a
colour. So all text from a case goes through here, or into a table.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from typing import Any, Literal, NoReturn

import streamlit as st

from findspot.case.case import Case
from findspot.case.citations import CitedFact
from findspot.dashboards import markup
from findspot.exporters.spreadsheets import csv_text
from findspot.presentation.hints import reworded
from findspot.presentation.page import Report
from findspot.presentation.reports import finished
from findspot.util.notices import Cut, cuts_held_back

MOST_CITATIONS = 3
GROWTH = 5
# Messages name commands. Here, the page that does the same stands in for one.
PAGE_OF_COMMAND = {
    "placeholders": ("Sources", "sources"),
    "sources": ("Sources", "sources"),
    "decisions": ("Sources", "sources"),
    "load": ("Add files", "files"),
    "extract": ("Claims from text", "review"),
    "runs": ("Centrality shifts", "shifts"),
}


def style() -> None:
    st.html(f"<style>{files(__package__).joinpath('style.css').read_text()}</style>")


def line(words: str, kind: Literal["plain", "strong", "quiet"] = "plain") -> None:
    st.html(f'<div class="fs-{kind}">{escape(words)}</div>')


def box(words: str, kind: Literal["notice", "problem", "guess", "gap"], code: bool = False) -> None:
    words = words.summary if isinstance(words, Cut) else words
    body = reworded(escape(words, quote=False), _in_place_of, lambda name, _: name)
    st.html(f'<div class="fs-box fs-{kind}{" fs-code" * code}">{body}</div>')


def _in_place_of(call: str) -> str:
    if page := PAGE_OF_COMMAND.get(call):
        return markup.link(*page)
    return f"<code>findspot {call}</code>"


def conclude(words: str) -> NoReturn:
    """Start the page afresh, where `outcome` says what was done."""
    st.session_state["outcome"] = words
    st.rerun()


def outcome() -> None:
    if words := st.session_state.pop("outcome", None):
        box(words, "notice")


@contextmanager
def paging(name: str, first: int) -> Iterator[int]:
    """How many items to list. If the block cuts a list, it says so below, and offers more."""
    slot = f"length of {name}"
    most = st.session_state.get(slot, first)
    with cuts_held_back() as cuts:
        yield most
    if cuts:
        with st.container(horizontal=True, vertical_alignment="center"):
            line(cuts[-1].summary, "quiet")
            longer = {slot: GROWTH * most}
            st.button("Show more", f"more {name}", on_click=lambda: st.session_state.update(longer))


def facts(cited: Sequence[CitedFact]) -> None:
    lines = (f"<div>{markup.statement(f)}</div>{markup.cited(f, MOST_CITATIONS)}" for f in cited)
    st.html(f'<div class="fs-facts">{"".join(lines)}</div>')


def entries(items: Sequence[tuple[str, Sequence[str]]], kind: Literal["plain", "facts"]) -> None:
    """Lines, each above its small print."""
    blocks = (f"<div>{escape(heading)}</div>{markup.small(notes)}" for heading, notes in items)
    st.html(f'<div class="fs-{kind}">{"".join(blocks)}</div>')


def table_height(rows: int, most: int = 20) -> int:
    """Pixels that show this many rows without scrolling."""
    return 38 + 35 * min(rows, most)


def part_of(parts: Sequence[str], key: str | None = None) -> str:
    """Tabs, of which only the open one is worked out. Their titles must not be users' words."""
    return st.segmented_control(
        "Part", parts, default=parts[0], required=True, label_visibility="collapsed", key=key
    )


def choose_row(
    rows: Sequence[Mapping[str, object]], most: int = 14, widths: Mapping[str, int] | None = None
) -> int:
    if len(rows) > most:
        line(f"{len(rows):,} rows. Scroll the table for the rest.", "quiet")
    picked = st.dataframe(
        rows,
        height=table_height(len(rows), most),
        hide_index=True,
        column_config={
            name: st.column_config.Column(width=w) for name, w in (widths or {}).items()
        },
        on_select="rerun",
        selection_mode="single-row-required",
        # A new list gets a new key, so that a selection never slides on to another row.
        key=f"rows {hash(repr(rows))}",
    )
    return next(iter(picked["selection"]["rows"]), 0)


def label_visibility(is_shown: bool) -> Literal["visible", "collapsed"]:
    return "visible" if is_shown else "collapsed"


def download(
    rows: Sequence[Any], file_name: str, as_row: Callable[[Any], Mapping[str, object]] = dict
) -> None:
    """The file is made only when it is asked for."""
    st.download_button(
        "Download as CSV",
        lambda: csv_text([*map(as_row, rows)]).encode("utf-8-sig"),
        file_name,
        "text/csv",
        on_click="ignore",
    )


def report(case: Case, write: Callable[[], Report], file_name: str) -> None:
    st.download_button(
        "Download a report",
        lambda: finished(case, write()),
        file_name,
        "text/html",
        on_click="ignore",
    )
