"""A language model on short invented passages: plain, passive, denied and attributed.

python benchmarks/relations.py --model NAME --endpoint URL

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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--endpoint", required=True)
    asked = vars(parser.parse_args())
    rows = list(csv.DictReader(PASSAGES.read_text().splitlines()))
    with scratch_case() as case:
        findspot.load(case, PASSAGES, text_column="passage")
        result, seconds = timed(findspot.extract, case, only=["relations"], **asked)
        found = {*map(quad, findspot.unreviewed(case))}
        print(findspot.score_extraction(case, PASSAGES, **asked), f"in {seconds:.0f} s")
    for kind, total in Counter(row["kind"] for row in rows).items():
        own = [row for row in rows if row["kind"] == kind]
        ours = sum(quad(row) in found for row in own)
        plain = sum(quad(row) == baseline(row) for row in own)
        print(f"{kind}: {ours} of {total} wholly right; baseline {plain}")
    print("Kept and wrong:", *sorted(found - {*map(quad, rows)}), sep="\n")
    print("Dropped:", Counter(row["reason"].rpartition(": ")[2] for row in result["rejected"]))


if __name__ == "__main__":
    main()
