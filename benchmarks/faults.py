"""Kills commands, and then their server, at random moments. Each case must open as before or after.

python benchmarks/faults.py [--kills 100] [--seed 0] [--small-disk DIR]

With --small-disk, which must be an empty disk of about 100 MB, a load also runs out of space.
"""

import argparse
import random
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from common import scratch_case

sys.path.append(str(Path(__file__).parents[1]))
from tests.faults.trials import TRIALS, VICTIMS, Bench


def kills(count, chance):
    outcomes = Counter()
    with scratch_case() as case:
        bench = Bench(case)
        for name in TRIALS:
            for victim in VICTIMS:
                for _ in range(count // len(TRIALS) // len(VICTIMS)):
                    outcomes[name, victim, bench.kill(name, victim, chance.random())] += 1
                found = {key[2]: n for key, n in outcomes.items() if key[:2] == (name, victim)}
                print(f"{name}, killing the {victim}: {found}", flush=True)
    return Counter(outcome for *_, outcome in outcomes.elements())


def full_disk(disk, chance):
    """Another program takes all the space at a random moment, and gives it back a second later."""

    def fill():
        with (disk / "filler").open("wb", buffering=0) as filler, suppress(OSError):
            while True:
                filler.write(bytes(2**22))
        time.sleep(1)
        (disk / "filler").unlink()

    with scratch_case(disk) as case:
        bench = Bench(case)
        return Counter(
            bench.interrupt("load", lambda _: fill(), chance.random()) for _ in range(10)
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--small-disk", type=Path)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    outcomes = kills(options.kills, chance) if options.kills else Counter()
    print(f"Kills: {dict(outcomes)}", flush=True)
    if options.small_disk:
        outcomes += (filled := full_disk(options.small_disk, chance))
        print(f"A full disk: {dict(filled)}")
    sys.exit(bool(outcomes["between"]))


if __name__ == "__main__":
    main()
