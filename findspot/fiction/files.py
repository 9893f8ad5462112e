"""The fictional case as files: those to load, and one of links held back from them."""

import csv
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from findspot.fiction.trade import TradeLink, invent_trade

RECORD_FILE, WITHHELD_FILE = "fictional-antiquities-trade.csv", "fictional-withheld-links.csv"
WITHHELD_SHARE = 0.1
STORY, MAPPING = Path(__file__).with_name("story"), "mapping.toml"
WATCHED = "Renzo Maldavi"


class WrittenTrade(NamedTuple):
    """The file to load, and the links that it lacks."""

    record: Path
    withheld: set[TradeLink]


def write_story(folder: Path) -> Path:
    """Write the story's tables, their mapping, its articles and its pictures, and return where."""
    from findspot.fiction.photographs import write_photographs

    story = folder / "fictional-sources"
    # Copied one by one, as an installed package's files and folders may be read-only.
    for file in (path for path in STORY.rglob("*") if path.is_file()):
        copy = story / file.relative_to(STORY)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    write_photographs(story / "pictures")
    return story


def write_trade(folder: Path, seed: int) -> WrittenTrade:
    """Write the trade's files. A random tenth of its dated links is withheld from the record."""
    trade = invent_trade(seed)
    links = sorted({statement.link for statement in trade.statements if statement.date})
    withheld = set(Random(seed).sample(links, round(len(links) * WITHHELD_SHARE)))
    header = [*TradeLink._fields, "date", "source", "subject_type", "object_type"]
    rows = [
        [*link, date, source, trade.types.get(link.subject, ""), trade.types[link.object]]
        for link, date, source in trade.statements
        if link not in withheld
    ]
    _write(folder / RECORD_FILE, header, rows)
    _write(folder / WITHHELD_FILE, TradeLink._fields, sorted(withheld))
    return WrittenTrade(folder / RECORD_FILE, withheld)


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
