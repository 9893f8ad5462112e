"""Long steps report here. Nothing shows unless an interface is listening."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Advance = Callable[[], object]
Listener = Callable[[str, int | None], AbstractContextManager[Advance]]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def step(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Show a step while it runs. Call what it yields after each of its `total` parts."""
    listener = _listener.get()
    return listener(description, total) if listener else nullcontext(lambda: None)


def track(items: Collection[T], description: str) -> Iterator[T]:
    with step(description, len(items)) as advance:
        for item in items:
            yield item
            advance()
