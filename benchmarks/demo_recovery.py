"""How many of the demo's withheld links the top 20 leads recover, beside popularity's top 20.

python benchmarks/demo_recovery.py [--seeds 5]
"""

import argparse
from statistics import mean

from common import scratch_case

import findspot


def recovered(seed):
    with scratch_case() as case:
        job = findspot.run_demo(case, seed=seed)
    print(f"seed {seed}: {job['withheld']} withheld, {job['recovered']}", flush=True)
    return job["recovered"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    runs = [recovered(seed) for seed in range(parser.parse_args().seeds)]
    for model in runs[0]:
        print(f"{model}: {mean(run[model] for run in runs):.1f} of 20")


if __name__ == "__main__":
    main()
