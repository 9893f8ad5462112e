"""Reading articles and training, on this machine alone and on one and two one-core workers.

python benchmarks/cluster.py DATA [--articles N]

Each run has a new case, so nothing is cached. The workers have loaded the models beforehand, as
those of a long job have. The serial part is what remains of the time with one worker once the
time for which that worker computed is taken away.
"""

import argparse
import csv
import hashlib
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from common import scratch_case, timed

import findspot
from findspot.util.notices import held_back

sys.path.append(str(Path(__file__).parents[1]))
from tests.clusters import cluster

ARTICLES, CORES = 100_000, 64


def busy(client):
    """Return the seconds for which the workers have computed so far."""

    def computed(dask_scheduler):
        return sum(own.all_durations["compute"] for own in dask_scheduler.task_prefixes.values())

    return client.run_on_scheduler(computed) if client else 0


def job(files, client):
    """Return the seconds and the workers' seconds of each step, and hashes of what it made."""
    where, seconds = {"cluster": client and client.scheduler.address}, {}
    with scratch_case() as case:
        findspot.load(case, files)
        for step in findspot.extract, findspot.train:
            before = busy(client)
            seconds[step.__name__] = timed(step, case, **where)[1], busy(client) - before
        claims = sorted(repr(claim) for claim, _ in case.record().stated)
        [models] = (case.folder / "models").rglob("*.safetensors")
        made = "".join(claims).encode(), models.read_bytes()
    return seconds, [hashlib.sha256(own).hexdigest()[:12] for own in made]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int)
    asked = parser.parse_args()
    with (asked.data / "antiquities/articles.csv").open(encoding="utf-8", newline="") as file:
        head, *rows = csv.reader(file)
    rows, found = rows[: asked.articles], {}
    with tempfile.TemporaryDirectory() as folder, held_back():
        files = [Path(folder, name) for name in ("all.csv", "few.csv")]
        for path, own in zip(files, (rows, rows[:4]), strict=True):
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([head, *own])
        triples = asked.data / "antiquities/triples.csv"
        for workers in 0, 1, 2:
            with cluster(workers) if workers else nullcontext() as client:
                with scratch_case() as case:
                    findspot.load(case, files[1], triples)
                    where = {"cluster": client and client.scheduler.address}
                    findspot.extract(case, **where)
                    findspot.train(case, model="graphsage", **where)
                found[workers], hashes = job([files[0], triples], client)
            times = ", ".join(f"{step} {own[0]:.1f} s" for step, own in found[workers].items())
            print(f"{workers or 'No'} workers: {times}. Claims and models: {hashes}", flush=True)
    for step, (whole, shared) in found[1].items():
        ratio, serial = whole / found[2][step][0], 1 - shared / whole
        print(f"{step}: two workers are {ratio:.2f} times as fast as one. Serial: {serial:.1%}")
    whole, shared = found[1]["extract"]
    hours = (whole - shared + shared / CORES) * ARTICLES / len(rows) / 3600
    print(
        f"From {len(rows)} articles, an estimate for {ARTICLES:,} on {CORES} cores: {hours:.1f} h"
    )


if __name__ == "__main__":
    main()
