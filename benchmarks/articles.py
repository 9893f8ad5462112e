"""Names and relations in the 129 antiquities articles: their time, and samples to read.

python benchmarks/articles.py DATA [--seed 0] [--no-peer] [--cache DIR]

The peer is the plain pipeline of transformers, with the same model of names, on the same passages.
Times are processor seconds of this process, so other work on the machine does not count.
"""

import argparse
import csv
import random
import shutil
import time
from pathlib import Path

from common import scratch_case

import findspot
from findspot.extraction.recogniser import PASSAGE_LENGTH
from findspot.extraction.sentences import passages
from findspot.util.hub import NAMES_MODEL


def processor_seconds(action, *arguments, **options):
    started = time.process_time()
    action(*arguments, **options)
    return time.process_time() - started


def plain_pipeline(file):
    import torch
    from transformers import pipeline

    csv.field_size_limit(2**30)
    with file.open(encoding="utf-8") as rows:
        texts = [row["full-text"] for row in csv.DictReader(rows)]
    find = pipeline("token-classification", NAMES_MODEL, aggregation_strategy="first")
    # With one thread, none of its time goes on waiting for another.
    torch.set_num_threads(1)
    find([text[start:end] for text in texts for start, end in passages(text, PASSAGE_LENGTH)])


def show(title, claims):
    print(f"\n{title}")
    for number, row in enumerate(claims, start=1):
        parts = row["subject"], row["predicate"], row["object"], row["stance"], row["when"]
        print(number, " | ".join(filter(None, parts)), f"({row['confidence']:.2f})")
        print("   ", " ".join(row["quote"].split()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-peer", action="store_true")
    parser.add_argument(
        "--cache", type=Path, help="keeps the models' answers, and spoils the times"
    )
    asked = parser.parse_args()
    folder = asked.data / "antiquities"
    with scratch_case() as case:
        findspot.load(case, folder / "articles.csv")
        if asked.cache and asked.cache.exists():
            shutil.copytree(asked.cache, case.folder / "cache", dirs_exist_ok=True)
        names = processor_seconds(findspot.extract, case, only="names")
        relations = processor_seconds(findspot.extract, case, only="relations")
        again = processor_seconds(findspot.extract, case)
        claims = findspot.unreviewed(case)
        print(f"Names {names:.0f} s, relations {relations:.0f} s, both again {again:.0f} s")
        show(f"100 of {len(claims):,}", random.Random(asked.seed).sample([*claims], 100))
        findspot.load(case, folder / "triples.csv")
        findspot.extract(case)
        show("The best new, beside the triples", findspot.unreviewed(case, top=50, support=False))
        if asked.cache:
            shutil.copytree(case.folder / "cache", asked.cache, dirs_exist_ok=True)
    if not asked.no_peer:
        peer = processor_seconds(plain_pipeline, folder / "articles.csv")
        ratios = f"names take {names / peer:.2f} of that, and both {(names + relations) / peer:.2f}"
        print(f"\nThe plain pipeline {peer:.0f} s: {ratios}")


if __name__ == "__main__":
    main()
