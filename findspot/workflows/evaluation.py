"""The back-test on a fixed split, with no database."""

from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from findspot.gnn.text import encode
from findspot.loaders.split import read_split


def evaluate_split(
    folder: Path,
    *,
    model: str | None = None,
    seed: int = 0,
    device: str = "cpu",
    cache: Path | None = None,
) -> dict[str, Any]:
    """The report on every model, or on one beside popularity, and the `seconds` that it took."""
    started = perf_counter()
    split = read_split(folder)
    # Imported late, so that a wrong folder is refused before torch loads.
    from findspot.leads.training import backtest_split

    report = backtest_split(
        split, partial(encode, cache=cache), model=model, seed=seed, device=device
    )
    return {**report.to_json(), "seconds": perf_counter() - started}
