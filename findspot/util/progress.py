"""Long steps report their progress here.

Unless an interface is listening, a terminal or a notebook shows a bar once a step has taken a
while. Anywhere else, such as in a pipe, nothing shows.
"""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, partial
from threading import Event, Thread, current_thread, main_thread
from typing import TYPE_CHECKING, TypeVar

from findspot.util.notices import printable

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")
Advance = Callable[[], object]
Listener = Callable[[str, int | None], AbstractContextManager[Advance]]

QUIET_SECONDS = 1.0
SECONDS_PER_FRAME = 0.5

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class Wait(str):
    """The description of a step that only waits for another command."""


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """Send the steps of this block to the listener, in place of the bars."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def step(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Show a step while it runs. Call what it yields after each of its `total` parts."""
    return (_listener.get() or _bar)(description, total)


def track(items: Collection[T], description: str) -> Iterator[T]:
    """Yield the items as the parts of one step."""
    with step(description, len(items)) as advance:
        for item in items:
            yield item
            advance()


@cache
def progress_bars() -> "Progress":
    """Return the bars on stderr. What their console prints goes above them."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)


@contextmanager
def _bar(description: str, total: int | None) -> Iterator[Advance]:
    bars, description = progress_bars(), printable(description)
    is_watched = bars.console.is_terminal or bars.console.is_jupyter
    is_outermost = not bars.tasks and current_thread() is main_thread()
    task = bars.add_task(description, total=total)
    try:
        with _drawing(bars, description) if is_watched and is_outermost else nullcontext():
            yield partial(bars.advance, task)
    finally:
        bars.remove_task(task)


@contextmanager
def _drawing(bars: "Progress", description: str) -> Iterator[None]:
    """Draw the bars if the block takes long, and leave one line that says how long."""
    from rich.text import Text

    started, over = time.monotonic(), Event()

    def summary() -> Text:
        return Text(f"{description}: {time.monotonic() - started:.0f} s", "dim")

    def draw() -> None:
        if over.wait(QUIET_SECONDS):
            return
        if bars.console.is_jupyter:
            # Rich's own live display needs ipywidgets there.
            from IPython.display import display

            cell = display(bars, display_id=True)  # type: ignore[no-untyped-call]
            while not over.wait(SECONDS_PER_FRAME):
                cell.update(bars)
            cell.update(summary())
        else:
            with bars:
                over.wait()
            bars.console.print(summary())

    drawer = Thread(target=draw, daemon=True)
    drawer.start()
    try:
        yield
    finally:
        over.set()
        drawer.join()
