"""Ctrl-C during a load, the recovery from it, and a load of many small files.

python benchmarks/interruptions.py [--claims 300000] [--files 3000]
"""

import argparse
import signal
import subprocess
import sys
import time

from common import scratch_case, timed

import findspot


def write_sales(file, numbers):
    rows = (f"Dealer {n % 50_000},sold to,Buyer {n // 3},{1900 + n % 97}\n" for n in numbers)
    file.write_text("".join(rows))
    return file


def ask(case, cypher):
    with case.connect().session() as session:
        return session.run(cypher).value()[0]


def interrupted(case, file, after):
    """The seconds to stop and to recover, for Ctrl-C `after` seconds into the writing."""
    command = [sys.executable, "-m", "findspot", "load", file, "--case", case.folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as loading:
        while not ask(case, "RETURN EXISTS { (:Source {pending: true}) }"):
            assert loading.poll() is None, "The load ended before it could be interrupted."
        time.sleep(after)
        loading.send_signal(signal.SIGINT)
        return timed(loading.wait)[1], timed(findspot.sources, case)[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=300_000)
    parser.add_argument("--files", type=int, default=3000)
    given = parser.parse_args()
    with scratch_case() as case:
        large = write_sales(case.folder / "large.csv", range(given.claims))
        for after in 0.5, 3, 8:
            stop, recovery = interrupted(case, large, after)
            print(f"Ctrl-C at {after} s: stops in {stop:.1f} s, recovers in {recovery:.1f} s")
        whole = timed(findspot.load, case, large)[1]
        print(f"{given.claims:,} claims load in {whole:.1f} s")
        _, recovery = interrupted(case, write_sales(case.folder / "row.csv", [10**7]), 0)
        print(f"One more row recovers in {recovery:.2f} s, {recovery / whole:.3f} of that")
    with scratch_case() as case:
        (folder := case.folder.joinpath("small")).mkdir()
        for n in range(given.files):
            write_sales(folder / f"{n}.csv", [n])
        one = write_sales(case.folder / "one.csv", range(10**6, 10**6 + 7 * given.files))
        findspot.load(case, write_sales(case.folder / "warm.csv", range(10**7, 10**7 + 5000)))
        single, many, again = (timed(findspot.load, case, x)[1] for x in (one, folder, folder))
        print(f"{given.files:,} files of one claim: {many:.1f} s, and {again:.1f} s again")
        print(f"One file with seven times their claims: {single:.1f} s")


if __name__ == "__main__":
    main()
