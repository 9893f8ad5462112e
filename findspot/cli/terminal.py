"""Results go to stdout. Progress, notices and errors go to stderr."""

import codecs
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from io import TextIOWrapper
from typing import Annotated, Any, TypeVar

from anyascii import anyascii
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text
from typer import Option

from findspot.presentation.hints import for_terminal
from findspot.util.notices import Cut, notices_to, printable
from findspot.util.progress import progress_bars

T = TypeVar("T")

PIPED_WIDTH = 160

out, err = Console(), progress_bars().console
if not out.is_terminal:
    out.width = PIPED_WIDTH
_cuts: list[Cut] = []
_output: dict[str, Any] = {"as_json": False}


def choose_output(
    as_json: Annotated[bool, Option("--json", help="Print one JSON value.")] = False,
) -> None:
    """Set how `answer` prints a result."""
    _output.update(locals())


def answer(result: T, show: Callable[[T], object] | str) -> None:
    """Print a command's result as the user chose. For people, `show` prints it or is its words."""
    if _output["as_json"]:
        print(json.dumps(result, allow_nan=False), flush=True)
    elif isinstance(show, str):
        say(show)
    else:
        show(result)
    # These come last, as a long list would scroll them away.
    while _cuts:
        _notice(_cuts.pop(0))


def say(text: str = "", style: str = "", *, aside: bool = False) -> None:
    """Print a line. It goes to stderr if it is an aside, or if stdout is for data."""
    (err if aside or _output["as_json"] else out).print(_text(text, style), soft_wrap=True)


def table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "", empty: str = ""
) -> None:
    """Print a table or, if it has no rows, what `empty` says."""
    columns = (Column(_text(heading), overflow="fold") for heading in headings)
    grid = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for row in rows:
        cells = ("; ".join(x) if isinstance(x, list) else x for x in row)
        grid.add_row(*(_text("–" if cell is None else str(cell)) for cell in cells))
    if grid.rows:
        if title:
            say(f"\n{title}", "bold")
        out.print(grid)
    elif empty:
        say(empty)


def fail(message: str) -> None:
    say(f"Error: {for_terminal(message)}", "red", aside=True)


@contextmanager
def narrating() -> Iterator[None]:
    """Print the notices of this block as notes, each once, in any terminal's encoding."""
    codecs.register_error("transliterate", _transliterated)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="transliterate")
    with notices_to(_hear):
        yield


def _transliterated(error: UnicodeError) -> tuple[str, int]:
    """What a terminal's encoding lacks is spelt in ASCII."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(anyascii(letter) or "?" for letter in lacking), error.end


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _hear(notice: str) -> None:
    if isinstance(notice, Cut):
        _cuts.append(notice)
    else:
        _notice(notice)


@cache
def _notice(text: str) -> None:
    say(f"Note: {for_terminal(text)}", "yellow", aside=True)
