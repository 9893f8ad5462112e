"""How many of the demo's withheld links the top 20 leads recover, beside popularity's top 20.

It also gives the back-test's MRR, and how high the story's lead and its doubt stand.

python benchmarks/demo_recovery.py [--seeds 5]
"""

import argparse
from statistics import mean

from common import scratch_case

import findspot
from findspot.kge.geometries import GEOMETRIES

LEAD = "Heron Krater", "excavated_at", "Necropolis of Sarvena"
DOUBT = "Otter Ewer", "restored", "Hanne Quellmar"


def rank_of(link, rows):
    links = [(row["subject"], row["predicate"], row["object"]) for row in rows]
    return links.index(link) + 1 if link in links else None


def measured(seed):
    with scratch_case() as case:
        job = findspot.demo(case, seed=seed)
        lead = rank_of(LEAD, findspot.leads(case, subject=LEAD[0]))
        doubt = rank_of(DOUBT, findspot.doubts(case))
    mrr = {name: figures["mrr"] for name, figures in job["train"]["models"].items()}
    figures = {f"recovered by {model}": n for model, n in job["recovered"].items()}
    figures |= {f"MRR of {model}": mrr[model] for model in ("combined", "graphsage", "popularity")}
    figures["MRR of the best geometry"] = max(mrr[name] for name in GEOMETRIES if name in mrr)
    print(f"seed {seed}: {job['withheld']} withheld, lead {lead}, doubt {doubt}", flush=True)
    show(figures)
    return figures


def show(figures):
    print(*(f"  {name}: {value:.3g}" for name, value in figures.items()), sep="\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    runs = [measured(seed) for seed in range(parser.parse_args().seeds)]
    print("On average:")
    show({name: mean(run[name] for run in runs) for name in runs[0]})


if __name__ == "__main__":
    main()
