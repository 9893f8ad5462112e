"""The terminal screen: choose files, watch them being read, and review by keyboard."""

import sys
from collections import Counter
from pathlib import Path
from typing import TypedDict

import findspot
from findspot.errors import FindspotError


class ScreenSession(TypedDict):
    """How many reviews of each kind were given on the screen, and how many were undone."""

    accepted: int
    rejected: int
    corrected: int
    undone: int


def screen(case: "findspot.Case", *, by: str | None = None) -> ScreenSession:
    """Fill the terminal with a screen on which to choose files, read them, and review by keyboard.

    It opens at the queue if any claim waits. Each review is stored at once.

    Args:
        by: Who decides. The default is your user name.

    Returns:
        How many claims were reviewed one by one, once you quit.

    Raises:
        FindspotError: There is no terminal, as in a notebook or a pipe.

    Example:
        >>> findspot.screen(case, by="Kim")
    """
    # Textual reads the keys from stdin, and draws on stderr.
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise FindspotError("The screen needs a terminal. `findspot.review` works without one.")
    from multiprocessing import resource_tracker

    from findspot.tui.app import ScreenApp

    if sys.platform == "darwin":
        # A model's progress bar starts it there, which fails once Textual has replaced stderr.
        resource_tracker.ensure_running()
    (app := ScreenApp(case, Path.cwd(), by)).run()
    if app.return_code:
        raise FindspotError("The screen failed. Its own output says why.")
    done: Counter[str] = app.session.done
    return ScreenSession(
        accepted=done["accept"],
        rejected=done["reject"],
        corrected=done["correct"],
        undone=done["undo"],
    )
