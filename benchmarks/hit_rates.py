"""The top 100's promised hit rate beside its real one, with a tenth of the facts never loaded.

python benchmarks/hit_rates.py DATA/splits/codex-s [--seed 0]
"""

import argparse
import random
from pathlib import Path
from statistics import mean, median

from common import scratch_case, timed

import findspot


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="chooses the tenth")
    options = parser.parse_args()
    split = options.split
    parts = [(split / f"{part}.tsv").read_text() for part in ("train", "valid", "test")]
    lines = [line for part in parts for line in part.splitlines()]
    random.Random(options.seed).shuffle(lines)
    withheld = set(lines[: len(lines) // 10])
    with scratch_case() as case:
        file = case.folder / "facts.tsv"
        file.write_text("\n".join(lines[len(withheld) :]))
        findspot.load(case, file)
        findspot.train(case)
        for linked in False, True:
            leads = findspot.find_leads(case, top=100, include_linked=linked)
            real = mean("{subject}\t{predicate}\t{object}".format(**x) in withheld for x in leads)
            promised = mean(lead["hit_rate"] or 0 for lead in leads)
            print(
                f"{'All' if linked else 'Unlinked'} pairs: promised {promised:.2f}, real {real:.2f}"
            )
        questions = [{part: lead[part] for part in ("subject", "predicate")} for lead in leads[:21]]
        seconds = [timed(findspot.find_leads, case, top=10, **asked)[1] for asked in questions]
        print(f"Ten leads for a subject and predicate, with evidence: {median(seconds):.2f} s")


if __name__ == "__main__":
    main()
