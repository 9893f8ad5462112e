"""Keeping Python's garbage collector from searching millions of new objects for cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

SELDOM = 200_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Collect garbage less often, which saves a third of the time on a whole record."""
    if (usual := gc.get_threshold())[0] in range(1, SELDOM):
        gc.set_threshold(SELDOM)
    try:
        yield
    finally:
        # A call that began inside another, in any thread, leaves it to that one.
        if usual[0] != SELDOM:
            gc.set_threshold(*usual)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause garbage collection, which would double the time to read claims or models."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This moves them to the oldest generation, or the first collection would search them all.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()
