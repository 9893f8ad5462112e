"""Readers of relations on short invented passages: plain, passive, denied and attributed.

python benchmarks/relations.py [--model NAME --endpoint URL]

The passages in relations.csv and their triples are model-labelled. The baseline joins each
passage's first two names by the commonest predicate, and asserts that.
"""

import argparse
import csv
import re
from collections import Counter
from pathlib import Path

from common import scratch_case, timed

import findspot

PASSAGES = Path(__file__).with_suffix(".csv")


def quad(row):
    return row["subject"], row["predicate"], row["object"], row["stance"]


def baseline(row):
    first, second, *_ = re.findall(r"(?!The )[A-Z]\w+ [A-Z]\w+", row["passage"])
    return first, "sold to", second, "asserted"


def print_row(reader, rows, is_right):
    """How many passages of each kind a reader got wholly right."""
    totals = Counter(row["kind"] for row in rows)
    right = Counter(row["kind"] for row in rows if is_right(row))
    print(f"{reader}:", ", ".join(f"{kind} {right[kind]} of {n}" for kind, n in totals.items()))


def measure(reader, rows, **options):
    """Read the passages in a new case, with these options of `extract`."""
    with scratch_case() as case:
        findspot.load(case, PASSAGES, text_column="passage")
        result, seconds = timed(findspot.extract, case, only=["relations"], **options)
        found = {*map(quad, findspot.unreviewed(case))}
        scored = findspot.score_extraction(case, PASSAGES, **options)
    print_row(reader, rows, lambda row: quad(row) in found)
    print(scored, f"in {seconds:.0f} s")
    print("Kept and wrong:", *sorted(found - {*map(quad, rows)}), sep="\n")
    print("Dropped:", Counter(row["reason"].rpartition(": ")[2] for row in result["rejected"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--endpoint")
    asked = parser.parse_args()
    rows = list(csv.DictReader(PASSAGES.read_text().splitlines()))
    print_row("baseline", rows, lambda row: quad(row) == baseline(row))
    measure("offline reader", rows)
    if asked.model:
        measure(asked.model, rows, model=asked.model, endpoint=asked.endpoint)


if __name__ == "__main__":
    main()
