"""Results go to stdout. Progress, notices and errors go to stderr."""

import codecs
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, TypeVar

from anyascii import anyascii
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text
from typer import BadParameter, Option

from findspot.presentation.hints import for_terminal
from findspot.util.notices import Cut, notices_to, printable
from findspot.util.progress import progress_bars

T = TypeVar("T")
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the file, whatever it holds.")]

PIPED_WIDTH = 160

out, err = Console(), progress_bars().console
if not out.is_terminal:
    out.width = PIPED_WIDTH
_cuts: list[Cut] = []


@dataclass
class Output:
    """The options that say how `answer` prints a result."""

    as_json: Annotated[bool, Option("--json", help="Print one JSON value.")] = False
    csv: Annotated[bool, Option("--csv", help="Print the whole table as CSV.")] = False
    csv_file: Annotated[Path | None, Option(metavar="FILE", help="Also save it for Excel.")] = None
    overwrite: Overwrite = False

    def choose(self) -> None:
        """Make this the command's output. What cannot be done is refused before any work."""
        if self.as_json and self.csv:
            raise BadParameter("Give either --json or --csv.")
        if self.csv_file:
            from findspot.presentation.tables import check_output

            check_output(self.csv_file, self.overwrite)
        vars(_output).update(vars(self))


_output = Output()


def answer(result: T, show: Callable[[T], object] | str, *tables: str) -> None:
    """Print a command's result as the user chose.

    For people, `show` prints it or is its words. CSV has the result if that is a list, and
    otherwise what it holds under the keys in `tables`.
    """
    if _output.csv or _output.csv_file:
        _write_csv(result, tables)
    if _output.as_json:
        print(json.dumps(result, allow_nan=False), flush=True)
    elif not _output.csv:
        say(show) if isinstance(show, str) else show(result)
    # These come last, as a long list would scroll them away.
    while _cuts:
        _notice(_cuts.pop(0))


def say(text: str = "", style: str = "", *, aside: bool = False) -> None:
    """Print a line. It goes to stderr if it is an aside, or if stdout is for data."""
    (err if aside or _output.as_json or _output.csv else out).print(
        _text(text, style), soft_wrap=True
    )


def say_marked(parts: Iterable[tuple[str, bool]]) -> None:
    """Print words, of which the marked ones stand out."""
    styled = (_text(words, "bold underline" * is_marked) for words, is_marked in parts)
    out.print(Text.assemble(*styled), soft_wrap=True)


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


def _write_csv(result: object, tables: Sequence[str]) -> None:
    from findspot.presentation.tables import as_csv, save_csv

    text = as_csv(result, tables)
    if _output.csv_file:
        save_csv(text, _output.csv_file, _output.overwrite)
    if _output.csv:
        shown = printable(text.replace("\r\n", "\n")) if out.is_terminal else text
        sys.stdout.buffer.write(shown.encode())
        sys.stdout.flush()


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
