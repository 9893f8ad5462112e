"""The options of a load as controls, and messages that name those and not the terminal's flags."""

import re
from collections.abc import Mapping
from typing import Any

import streamlit as st

from findspot.loaders.formats import FORMATS, MAIL
from findspot.loaders.options import DELIMITERS, checked
from findspot.record.source import LoadOptions

TITLE = "How to read the files"
LABELS = {
    "date_order": "Dates such as 03/04/71",
    "century": "Years such as 21",
    "format": "Format",
    "delimiter": "Delimiter",
    "encoding": "Encoding",
    "text_column": "Column of prose",
}
DECIMAL = "Decimal mark"
ORDERS = {
    "dmy": "Day, month, year",
    "mdy": "Month, day, year",
    "ymd": "Year, month, day",
    "ydm": "Year, day, month",
}
CENTURIES = (1400, 1500, 1600, 1700, 1800, 1850, 1900, 1930, 1950, 2000)
ENCODINGS = (
    *("utf-8", "utf-16", "windows-1252", "mac-roman", "windows-1250", "windows-1251"),
    *("windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257"),
    *("cp850", "gb18030", "big5", "shift-jis", "euc-kr"),
)
FLAG = re.compile(
    rf"(?:([Gg]ive|load the file with|as with) (?:another )?)?`({'|'.join(LABELS)})=[^`]+`"
    r"(?: or `\2=[^`]+`)*"
)


def ask_options() -> LoadOptions:
    slot = f"options {st.session_state['loads']}"
    row = st.expander(TITLE).container(horizontal=True, vertical_alignment="bottom")

    def ask(flag: str, choices: Mapping[Any, str], *, is_open: bool = False) -> Any:
        return row.selectbox(
            LABELS[flag],
            choices,
            None,
            lambda choice: choices.get(choice, str(choice)),
            key=f"{slot} {flag}",
            placeholder="As the file shows",
            accept_new_options=is_open,
            width=200,
        )

    return checked(
        date_order=ask("date_order", ORDERS),
        century=ask("century", {year: f"{year} to {year + 99}" for year in CENTURIES}),
        format=ask("format", {name: name for name in (*FORMATS, *MAIL)}),
        delimiter=ask("delimiter", {name: name for name in DELIMITERS}, is_open=True),
        encoding=ask("encoding", {name: name for name in ENCODINGS}, is_open=True),
        text_column=row.text_input(
            LABELS["text_column"], key=f"{slot} text", placeholder="Its heading", width=200
        ),
    )


def reworded(message: str) -> str:
    """The message with this page's controls in place of flags and settings."""

    def control(flag: re.Match[str]) -> str:
        verb = {None: "", "as with": "in ", "Give": "Set "}.get(flag[1], "set ")
        return f"{verb}“{LABELS[flag[2]]}” under “{TITLE}”"

    message = re.sub(r"put decimal = .* of a mapping", f"set “{DECIMAL}” in the form", message)
    return FLAG.sub(control, message)
