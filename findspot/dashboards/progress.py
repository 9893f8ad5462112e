"""The progress of a long call, on the page that made it."""

import itertools
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import streamlit as st

from findspot.dashboards import text
from findspot.util.progress import Advance, reporting_to


@contextmanager
def showing_progress(beginning: str = "") -> Iterator[None]:
    """Show a bar for each step of the block whose description has this beginning.

    A click stops the page at its next drawing, so no step that writes to the case should show.
    """
    place = st.container()

    @contextmanager
    def bar(description: str, total: int | None) -> Iterator[Advance]:
        slot, counter = place.empty(), itertools.count()

        def draw() -> None:
            done = next(counter)
            # A hundred drawings are enough for any number of parts.
            if not total or done % (total // 100 + 1) == 0:
                with slot.container():
                    text.quiet(f"{description}: {done:,} of {total:,}" if total else description)
                    st.progress(done / (total or 1))

        draw()
        try:
            yield draw
        finally:
            slot.empty()

    def listen(description: str, total: int | None) -> AbstractContextManager[Advance]:
        is_shown = description.startswith(beginning)
        return bar(description, total) if is_shown else nullcontext(lambda: None)

    with reporting_to(listen):
        yield
