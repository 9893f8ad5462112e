"""`findspot run` on ever larger invented cases: its time and memory, beside the smallest case's.

python benchmarks/scale.py [--claims 10000 100000 1000000]

Memory is the highest sum of the command's and its server's. The command reports its slow steps.
"""

import argparse
import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil
from common import scratch_case, servers
from invented import write_claims


def measure(claims):
    with scratch_case() as case:
        file, answer = write_claims(case.folder / "links.csv", claims), case.folder / "run.json"
        options = ["--no-dashboard", "--json", "--case", case.folder]
        started, peak = time.perf_counter(), 0
        with answer.open("w") as output:
            job = psutil.Popen(
                [sys.executable, "-m", "findspot", "run", file, *options], stdout=output
            )
            watched = {job, *servers(case)}
            while job.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, sum(process.memory_info().rss for process in watched))
                time.sleep(0.1)
        if job.returncode:
            raise subprocess.CalledProcessError(job.returncode, job.args)
        return time.perf_counter() - started, peak / 2**30, json.loads(answer.read_text())["train"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    first = None
    for claims in parser.parse_args().claims:
        seconds, gigabytes, report = measure(claims)
        first = first or seconds
        combined, popularity = (
            report["models"][name]["mrr"] for name in ("combined", "popularity")
        )
        print(
            f"{claims:,} claims: {seconds:,.0f} s, {seconds / first:.1f} × the first size, "
            f"{gigabytes:.1f} GB. On {report['tested']:,} hidden facts the MRR is {combined:.3f}, "
            f"and popularity's {popularity:.3f}.",
            flush=True,
        )


if __name__ == "__main__":
    main()
