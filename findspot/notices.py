"""Things that the user should know about a result, such as that a model is stale."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_show: ContextVar[Callable[[str], object]] = ContextVar(
    "show", default=logging.getLogger("findspot").warning
)


def notify(text: str) -> None:
    _show.get()(text)


@contextmanager
def notices_to(show: Callable[[str], object]) -> Iterator[None]:
    token = _show.set(show)
    try:
        yield
    finally:
        _show.reset(token)


@contextmanager
def held_back() -> Iterator[list[str]]:
    """Collects notices instead of showing them, so that a cache can repeat them."""
    heard: list[str] = []
    with notices_to(heard.append):
        yield heard
