"""`resolve` on a large invented case, beside loading it.

python benchmarks/resolving.py DATA [--entities 100000]

Names pair the given names and surnames of real people at random, so that they repeat as real ones
do. One in fifty has a second spelling: inverted, without accents and capitals, or with a slip.
"""

import argparse
import csv
import random
import resource
from pathlib import Path

from common import scratch_case, timed

import findspot


def respelt(name, chance):
    given, surname = name.split(" ", 1)
    slip = chance.randrange(1, len(name))
    return chance.choice([f"{surname}, {given}", f"Dr. {name}", name[:slip] + name[slip - 1 :]])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--entities", type=int, default=100_000)
    options, chance = parser.parse_args(), random.Random(0)
    with (options.data / "people/nga.csv").open(encoding="utf-8") as file:
        parts = [row["name"].split(", ") for row in csv.DictReader(file)]
    surnames, given = zip(*(part for part in parts if len(part) == 2), strict=True)
    names = set()
    while len(names) < options.entities * 50 // 51:
        names.add(f"{chance.choice(given)} {chance.choice(surnames)}")
    names = sorted(names)
    planted = {frozenset((name, respelt(name, chance))) for name in names[::50]}
    everyone = sorted({*names}.union(*planted))
    with scratch_case() as case:
        with (case.folder / "links.csv").open("w", encoding="utf-8", newline="") as file:
            rows = ((name, "knows", chance.choice(names)) for name in everyone)
            csv.writer(file).writerows([("subject", "predicate", "object"), *rows])
        _, loading = timed(findspot.load, case, case.folder / "links.csv")
        found, resolving = timed(findspot.resolve, case, top=None)
        keys = found[0]["left_key"], found[0]["right_key"]
        _, merging = timed(findspot.judge, case, *keys, "same")
    likely = {frozenset((x["left"], x["right"])) for x in found if x["probability"] >= 0.5}
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(
        f"{len(everyone):,} entities: {resolving:.0f} s, {resolving / loading:.1f} times the load"
    )
    print(f"{memory:.1f} GB at most in Python; one merge {merging:.1f} s")
    print(f"Planted pairs at 0.5 or more: {len(likely & planted) / len(planted):.3f}")


if __name__ == "__main__":
    main()
