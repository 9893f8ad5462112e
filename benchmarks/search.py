"""How long a warm search takes among 100 short invented documents, and among 10,000.

Both cases are open at once and are asked in turn, so that other work slows them alike.

    python benchmarks/search.py [--documents 10000] [--files]
"""

import argparse
import csv
import random
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

from common import scratch_case, timed

import findspot
from findspot.util.notices import held_back

GIVEN = ["Anna", "Dario", "Giulio", "Marta", "Otto", "Paul", "Rosa", "Vera"]
FAMILY = ["Amm", "Bell", "Cole", "Keller", "Lenz", "Pell", "Varro", "Zeller"]
VERBS = ["sold", "shipped", "lent", "restored", "photographed", "offered"]
THINGS = ["krater", "bronze", "mask", "stela", "fresco", "coin", "helmet", "textile"]
PLACES = ["Basel", "Genève", "Lima", "London", "Rome", "Tokyo"]
RARE = "Police found Polaroids in a store."
SEARCHES = {
    "A rare word": {"text": "polaroid"},
    "Two common words": {"text": "shipping kraters"},
    "A phrase": {"text": '"sold a mask"'},
    "A word and a name": {"text": "geneve", "naming": "Varro"},
    "By meaning": {"text": "ancient pottery dealer in Switzerland"},
    "By meaning, with a name": {"text": "ancient pottery dealer", "naming": "Varro"},
}
WARMING, REPEATS = 20, 30


def documents(number):
    draw = random.Random(0).choice
    for n in range(number):
        seller, buyer = (f"{draw(GIVEN)} {draw(FAMILY)}" for _ in range(2))
        deal = f"{seller} {draw(VERBS)} a {draw(THINGS)} for {buyer} in {draw(PLACES)}"
        yield f"{n}.txt", f"{deal}, as lot {n}." + f" {RARE}" * (n < 3)


def load(case, number, as_files):
    with tempfile.TemporaryDirectory() as folder:
        if as_files:
            for name, text in documents(number):
                Path(folder, name).write_text(text, "utf-8")
            findspot.load(case, folder)
        else:
            with (table := Path(folder, "a.csv")).open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("title", "text"), *documents(number)])
            findspot.load(case, table, text_column="text")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=10_000)
    parser.add_argument("--files", action="store_true", help="a file each, and not one table")
    asked = parser.parse_args()
    with ExitStack() as stack, held_back():
        cases = {size: stack.enter_context(scratch_case()) for size in (100, asked.documents)}
        for size, case in cases.items():
            load(case, size, asked.files)
            _, words = timed(findspot.search, case, "polaroid")
            _, meaning = timed(findspot.search, case, "pottery", meaning=True)
            print(f"{size:,} documents: the first search {words:.1f} s, vectors {meaning:.1f} s")
        for name, search in SEARCHES.items():
            seconds, hits = {size: [] for size in cases}, {}
            for _ in range(WARMING + REPEATS):
                for size, case in cases.items():
                    hits[size], taken = timed(findspot.search, case, **search)
                    seconds[size].append(taken)
            few, many = (statistics.median(own[WARMING:]) for own in seconds.values())
            found = " and ".join(str(len(own)) for own in hits.values())
            print(f"{name}: {few:.3f} s, {many:.3f} s, {many / few:.2f} times ({found} hits)")


if __name__ == "__main__":
    main()
