"""The best hypotheses on the antiquities graph, uncleaned, to read against its articles.

python benchmarks/real_leads.py DATA [--top 40]

It also ranks one link that a study of this graph found, first without the articles and then with.
"""

import argparse
from pathlib import Path

from common import scratch_case

import findspot

DEALER, MUSEUM = "Leonardo Patterson", "Brooklyn Museum"
GROUPS = "hypotheses", "stated", "tidying"


def rank_of_museum(case):
    """Its place among the entities in the dealer's first thousand leads on each list."""
    leads = [
        (lead["score"], lead[other])
        for group in GROUPS
        for own, other in (("subject", "object"), ("object", "subject"))
        for lead in findspot.leads(case, top=1000, group=group, **{own: DEALER})
    ]
    names = [*dict.fromkeys(name for _, name in sorted(leads, reverse=True))]
    return f"{names.index(MUSEUM) + 1 if MUSEUM in names else 'none'} of {len(names)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--top", type=int, default=40)
    asked = parser.parse_args()
    with scratch_case() as case:
        for file in "triples.csv", "articles.csv":
            findspot.load(case, asked.data / "antiquities" / file)
            figures = findspot.train(case)["models"]["combined"]
            print(f"With {file}: MRR {figures['mrr']:.3f}, expected {figures['expected@20']:.1f}")
            print(f"  {MUSEUM} for {DEALER}: {rank_of_museum(case)}", flush=True)
        for number, lead in enumerate(findspot.leads(case, top=asked.top), start=1):
            print(number, " | ".join(lead[part] for part in ("subject", "predicate", "object")))
            for passage in lead["passages"][:1]:
                print("   ", " ".join(passage["quote"].split()))


if __name__ == "__main__":
    main()
