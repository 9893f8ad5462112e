"""The calls that the screen makes: one at a time, in the order of the keys, and off its thread."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any, TypeVar

from textual.app import App
from textual.content import Content

from findspot import Case, FindspotError
from findspot.presentation.hints import for_terminal
from findspot.util.notices import Cut, notices_to, printable
from findspot.util.progress import Advance, reporting_to

T = TypeVar("T")
Progress = Callable[[str, int, int | None], object]
"""Hears a step's description, the parts that are done, and their total."""

SECONDS_FOR_A_PROBLEM = 20


class Stopped(BaseException):
    """The user stopped the call. As after Ctrl-C, the next call undoes any half-made change."""


def as_text(words: str, style: str = "") -> Content:
    """Return words that Textual cannot take for markup, nor the terminal for a command."""
    return Content.styled(printable(words), style) if style else Content(printable(words))


class Session:
    """A case on the screen, and who is deciding."""

    def __init__(self, app: App[Any], case: Case, by: str | None) -> None:
        self.case, self.by, self._app = case, by, app
        self.done: Counter[str] = Counter()
        self._turn, self._stop = asyncio.Lock(), Event()

    async def call(
        self,
        work: Callable[[], T],
        progress: Progress | None = None,
        tell: Callable[[str], object] | None = None,
    ) -> T | None:
        """Return what `work` returns, or None if it failed, after saying why.

        A call whose `progress` is watched can be stopped. Notices go to `tell`, or pop up.
        """
        loop = asyncio.get_running_loop()

        def hear(notice: str) -> None:
            if not isinstance(notice, Cut):
                loop.call_soon_threadsafe(tell or self._pop_up, for_terminal(notice))

        @contextmanager
        def listen(description: str, total: int | None) -> Iterator[Advance]:
            parts = -1

            def advance() -> None:
                nonlocal parts
                parts += 1
                if progress and self._stop.is_set():
                    raise Stopped
                if progress:
                    loop.call_soon_threadsafe(progress, description, parts, total)

            advance()
            yield advance

        def attempt() -> T | None:
            try:
                with notices_to(hear), reporting_to(listen):
                    return work()
            except Stopped:
                hear("Stopped. Start again to go on.")
            except (FindspotError, OSError) as error:
                hear(f"Error: {error}")
            return None

        async with self._turn:
            self._stop.clear()
            return await asyncio.to_thread(attempt)

    def stop(self) -> None:
        """Stop the watched call, if one is running, at the next part of its step."""
        self._stop.set()

    async def finish(self) -> None:
        """Wait until every review that was keyed is stored."""
        self.stop()
        async with self._turn:
            pass

    def _pop_up(self, notice: str) -> None:
        self._app.notify(
            printable(notice), severity="warning", timeout=SECONDS_FOR_A_PROBLEM, markup=False
        )
