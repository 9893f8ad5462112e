"""The options of a load as controls."""

from collections.abc import Collection
from typing import Any

import streamlit as st

from findspot.api.uploads import DELIMITERS, FORMATS, LoadOptions, checked
from findspot.dashboards import suggesting
from findspot.dashboards.contents import LABELS, LOAD_OPTIONS

UNSET = "As the file shows"
ORDERS = {
    "dmy": "Day, month, year",
    "mdy": "Month, day, year",
    "ymd": "Year, month, day",
    "ydm": "Year, day, month",
}
CENTURIES = (1400, 1500, 1600, 1700, 1800, 1850, 1900, 1930, 1950, 2000)
WORDED = ORDERS | {year: f"{year} to {year + 99}" for year in CENTURIES}
ENCODINGS = (
    *("utf-8", "utf-16", "windows-1252", "mac-roman", "windows-1250", "windows-1251"),
    *("windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257"),
    *("cp850", "gb18030", "big5", "shift-jis", "euc-kr"),
)


def ask_options() -> LoadOptions:
    slot = f"options {st.session_state['loads']}"
    row = st.expander(LOAD_OPTIONS).container(horizontal=True, vertical_alignment="bottom")

    def ask(option: str, choices: Collection[Any]) -> Any:
        return row.selectbox(
            LABELS[option],
            choices,
            None,
            lambda choice: WORDED.get(choice, choice),
            key=f"{slot} {option}",
            placeholder=UNSET,
            width=200,
        )

    def ask_any(option: str, offered: Collection[str]) -> str:
        with row:
            return suggesting.text_input(LABELS[option], offered, f"{slot} {option}", UNSET, 200)

    return checked(
        date_order=ask("date_order", ORDERS),
        century=ask("century", CENTURIES),
        format=ask("format", FORMATS),
        delimiter=ask_any("delimiter", DELIMITERS),
        encoding=ask_any("encoding", ENCODINGS),
        text_column=row.text_input(
            LABELS["text_column"], key=f"{slot} text", placeholder="Its heading", width=200
        ),
    )
