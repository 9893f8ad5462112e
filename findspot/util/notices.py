"""Things that the user should know about a result, such as that a model is stale."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Integral
from typing import Self, TypeVar

from findspot.errors import BadArgument
from findspot.util.results import Results

T = TypeVar("T")

# Unicode's controls, but for tab and newline, and those that reorder or break a line.
_CONTROLS = dict.fromkeys(
    [*range(9), *range(11, 32), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x2070)],
    "\ufffd",
)
# Names in Arabic and Hebrew often carry these marks of direction innocently.
_MARKS = dict.fromkeys([0x061C, 0x200E, 0x200F], "")
_UNPRINTABLE = _CONTROLS | _MARKS


class Cut(str):
    """The notice that a list is cut. Each interface adds its own way to get the rest."""

    summary: str

    def __new__(cls, summary: str, option: str = "top", total: int | None = None) -> Self:
        way = f"`{option}={total}` gives them all" if total else f"A larger `{option}=…` gives more"
        notice = super().__new__(cls, f"{summary} {way}.")
        notice.summary = summary
        return notice


def printable(text: str) -> str:
    """Return text that cannot move a terminal's cursor, recolour it or turn its words round."""
    return text.translate(_UNPRINTABLE)


def _log(text: str) -> None:
    logging.getLogger("findspot").warning(printable(text))


_show: ContextVar[Callable[[str], object]] = ContextVar("show", default=_log)


def notify(text: str) -> None:
    _show.get()(text)


def checked_top(most: int, option: str = "top") -> int:
    """Return how long a list may be, if that is a length."""
    if not isinstance(most, Integral) or most < 0:
        raise BadArgument(f"`{option}=…` must be a whole number, 0 or more, and not {most!r}.")
    return int(most)


def cut(
    items: Sequence[T],
    most: int | None,
    nouns: str,
    *,
    option: str = "top",
    whole: bool = True,
    total: int | None = None,
) -> Results[T]:
    """Return the first `most` items, with a notice if there are more.

    Where the whole list is too dear to make, give one item more than `most`, and `whole=False`;
    or give its `total`.
    """
    if most is not None and (total or len(items)) > checked_top(most, option):
        total = total or (len(items) if whole else None)
        among = f"{total:,}" if total else "the"
        notify(Cut(f"The list is cut: only the first {most:,} of {among} {nouns}.", option, total))
    return Results(items[:most])


@contextmanager
def notices_to(show: Callable[[str], object]) -> Iterator[None]:
    """Send notices to this function while the block lasts."""
    token = _show.set(show)
    try:
        yield
    finally:
        _show.reset(token)


@contextmanager
def held_back() -> Iterator[list[str]]:
    """Collect notices instead of showing them, so that a cache can repeat them."""
    heard: list[str] = []
    with notices_to(heard.append):
        yield heard


@contextmanager
def cuts_held_back() -> Iterator[list[Cut]]:
    """Collect the notices of cut lists, and show the others."""
    cuts: list[Cut] = []
    show = _show.get()
    with notices_to(lambda text: cuts.append(text) if isinstance(text, Cut) else show(text)):
        yield cuts


@contextmanager
def each_once() -> Iterator[None]:
    """Show each notice only the first time, in a call that is made of others."""
    with notices_to(cache(_show.get())):
        yield
