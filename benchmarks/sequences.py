"""The tests' state machine, for many more steps.

python benchmarks/sequences.py [STEPS] [FIRST_SEED]
"""

import os
import sys
import time
from contextlib import closing
from dataclasses import asdict
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from findspot.cypher.database import Database

sys.path.append(str(Path(__file__).parents[1]))
from tests.sequences.machine import work_cases
from tests.support import separate_server


def main(wanted: int = 10_000, first_seed: int = 1) -> None:
    done, started = 0, time.monotonic()
    with (
        TemporaryDirectory() as folder,
        separate_server(Path(folder)) as address,
        closing(Database(address)) as database,
    ):
        os.environ.update({f"NEO4J_{name.upper()}": x for name, x in asdict(address).items()})
        for seed in count(first_seed):
            with TemporaryDirectory() as scratch:
                done += work_cases(Path(scratch), database, cases=10, steps=60, first_seed=seed)
            print(f"Seed {seed}: {done:,} steps in {time.monotonic() - started:.0f} s", flush=True)
            if done >= wanted:
                break


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
