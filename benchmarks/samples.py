"""Real graphs as files to load, each with some true links left out."""

import csv
import re
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
OBJECTS, PER_ACQUISITION, WITHOUT_FINDSPOT = 1500, 6, 200
EGYPT_COLUMNS = {
    "type": "is a",
    "culture": "of culture",
    "production_place": "made in",
    "materials": "made of",
    "excavator": "excavated by",
    "acquisition_name": "acquired from",
    "previous_owner": "owned by",
    "findspot": "found at",
}
# Nearly half of the findspots say only "Egypt", which is no guess worth making.
SITE = re.compile(r"[^:]+: (?!Egypt\b)")
SALES = 800


class Sample(NamedTuple):
    file: Path
    withheld: set = frozenset()
    """Triples of names."""
    mapping: Path | None = None
    predicate: str | None = None
    """The only one that is withheld, if there is one."""


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return [*csv.DictReader(file)]


def write_rows(path, rows, header=("subject", "predicate", "object")):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def antiquities(data, folder, seed):
    return Sample(data / "antiquities/triples.csv")


def egypt(data, folder, seed):
    """Objects under names that tell nothing. Some acquisitions lose all their findspots."""
    random, acquisitions = Random(seed), defaultdict(list)
    objects = read_rows(data / "british-museum/egypt.csv")
    objects = [row for row in objects if row["acquisition_name"] and SITE.match(row["findspot"])]
    random.shuffle(objects)
    for row in objects:
        acquisitions[row["acquisition_name"], row["acquisition_date"]].append(row)
    lots = [rows[:PER_ACQUISITION] for rows in acquisitions.values()]
    random.shuffle(lots)
    numbers, rows, withheld = random.sample(range(10**5, 10**6), OBJECTS), [], set()
    for lot in lots:
        is_withheld = OBJECTS - len(numbers) < WITHOUT_FINDSPOT
        for row in lot[: len(numbers)]:
            name = f"Object {numbers.pop()}"
            for column, predicate in EGYPT_COLUMNS.items():
                values = [own.rpartition(":")[2].strip() for own in row[column].split("|")]
                date = row["acquisition_date"][:4] if column == "acquisition_name" else ""
                for value in filter(None, values):
                    if is_withheld and column == "findspot":
                        withheld.add((name, predicate, value))
                    else:
                        rows.append((name, predicate, value, date if date.isdigit() else ""))
    file = write_rows(
        folder / "egypt.csv", sorted(rows), ("subject", "predicate", "object", "date")
    )
    return Sample(file, withheld, predicate="found at")


def knoedler(data, folder, seed):
    """A sample of sales. A tenth of the rows are left out."""
    sales = Random(seed).sample(read_rows(data / "knoedler/sales.csv"), SALES * 10 // 9)
    withheld = {
        triple
        for sale in sales[SALES:]
        for artist in sale["artists"].split(";")
        for triple in [
            (sale["seller"], "sold through Knoedler to", sale["buyer"]),
            (sale["buyer"], "bought work by", artist.strip()),
            (sale["seller"], "sold work by", artist.strip()),
        ]
    }
    file = write_rows(folder / "sales.csv", (x.values() for x in sales[:SALES]), [*sales[0]])
    return Sample(file, withheld, ROOT / "examples/knoedler-sales.toml")


def codex(data, folder, seed):
    """All three files of CoDEx-S, without a random tenth."""
    files = (data / f"splits/codex-s/{part}.tsv" for part in ("train", "valid", "test"))
    rows = [(*x.split("\t"),) for file in files for x in file.read_text("utf-8").splitlines()]
    Random(seed).shuffle(rows)
    cut = len(rows) // 10
    return Sample(write_rows(folder / "codex.csv", rows[cut:]), {*rows[:cut]})


SAMPLES = {"antiquities": antiquities, "egypt": egypt, "knoedler": knoedler, "codex-s": codex}
