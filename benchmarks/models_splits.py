"""Every model on fixed splits, with default settings, as `findspot evaluate --split` runs them.

Usage: python benchmarks/models_splits.py DATA SPLIT [--cache DIR]
"""

import argparse
import resource
import time
from pathlib import Path

from findspot.workflows.evaluation import evaluate_split


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds splits/")
    parser.add_argument("split")
    parser.add_argument("--cache", type=Path, help="a folder for encoded text")
    options = parser.parse_args()
    report = evaluate_split(options.data / "splits" / options.split, cache=options.cache)
    print("| Model | MRR | 95% interval | Hits@1 | Hits@10 | Unlinked MRR | Precision@100 |")
    for name, found in report["models"].items():
        low, high = found["mrr_interval"]
        rest = found["hits@1"], found["hits@10"], found["unlinked"]["mrr"], found["precision@100"]
        cells = " | ".join("none" if value is None else f"{value:.3f}" for value in rest)
        print(f"| {name} | {found['mrr']:.3f} | {low:.3f} to {high:.3f} | {cells} |")
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{report['seconds']:.0f} s, {time.process_time():.0f} CPU s, {gigabytes:.1f} GB")


if __name__ == "__main__":
    main()
