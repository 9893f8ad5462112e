"""The processor time of `train` beside an older release's, and again after ten new claims.

python benchmarks/training_time.py DATA OLD_CHECKOUT [antiquities egypt knoedler]

Each release runs in a process of its own, on one thread, with its text already encoded. The
database's time is not counted.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from samples import ROOT, SAMPLES, write_rows

import findspot


def new_claims(case):
    """Ten links, half of them from an entity that the case does not have."""
    graph = case.models.load(case.models.last()).graph
    rows = Random(0).sample(graph.triples.tolist(), 20)
    return [
        (f"Newcomer {n}" if n % 2 else graph.names[s], graph.predicates[p], graph.names[other[2]])
        for n, ((s, p, _), other) in enumerate(zip(rows[:10], rows[10:], strict=True))
    ]


def measure(name, data, again):
    """Print the seconds and the MRR of each training, with whichever Findspot is on the path."""

    def timed():
        started = time.process_time()
        figures = findspot.train(case)["models"]["combined"]
        return time.process_time() - started, figures["mrr"]

    os.environ.pop("NEO4J_URI", None)
    with tempfile.TemporaryDirectory() as folder, findspot.Case(Path(folder, "case")) as case:
        try:
            findspot.db_start(case)
            sample = SAMPLES[name](data, Path(folder), 0)
            findspot.load(case, sample.file, mapping=sample.mapping)
            # Encoding, compiling and importing are done before the clock starts.
            for model in "text", "rules":
                findspot.train(case, model=model)
            found = [timed()]
            if again:
                findspot.load(case, write_rows(Path(folder, "more.csv"), new_claims(case)))
                found.append(timed())
        finally:
            findspot.db_stop(case)
    print(json.dumps(found))


def measured(checkout, *arguments):
    settings = os.environ | {"PYTHONPATH": str(checkout), "OMP_NUM_THREADS": "1"}
    command = [sys.executable, __file__, "--measure", *arguments]
    done = subprocess.run(command, env=settings, check=True, stdout=subprocess.PIPE, text=True)
    return json.loads(done.stdout.splitlines()[-1])


def main(data, old, *names):
    print("| Graph | The old release | This one | After ten new claims |")
    for name in names or ("antiquities", "egypt", "knoedler"):
        runs = [*measured(old, name, data), *measured(ROOT, name, data, "again")]
        cells = [f"{took:.1f} s ({took / runs[0][0]:.2f}), MRR {mrr:.3f}" for took, mrr in runs]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "--measure":
        measure(sys.argv[2], Path(sys.argv[3]), again=len(sys.argv) > 4)
    else:
        main(*sys.argv[1:])
