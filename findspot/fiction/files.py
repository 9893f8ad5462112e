"""The fictional trade as files: one to load, and one of links held back from it."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from findspot.fiction.trade import TradeLink, invent_trade

RECORD_FILE, WITHHELD_FILE = "fictional-antiquities-trade.csv", "fictional-withheld-links.csv"
WITHHELD_SHARE = 0.1


class Demo(NamedTuple):
    """The file to load, and the links that it lacks."""

    record: Path
    withheld: set[TradeLink]


def write_demo(folder: Path, seed: int) -> Demo:
    """Write the trade's files. A random tenth of its links is withheld from the record."""
    trade = invent_trade(seed)
    links = sorted({statement.link for statement in trade.statements})
    withheld = set(Random(seed).sample(links, round(len(links) * WITHHELD_SHARE)))
    header = [*TradeLink._fields, "date", "source", "subject_type", "object_type"]
    rows = [
        [*link, date, source, trade.types.get(link.subject, ""), trade.types[link.object]]
        for link, date, source in trade.statements
        if link not in withheld
    ]
    _write(folder / RECORD_FILE, header, rows)
    _write(folder / WITHHELD_FILE, TradeLink._fields, sorted(withheld))
    return Demo(folder / RECORD_FILE, withheld)


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
