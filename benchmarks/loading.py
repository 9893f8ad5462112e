"""`load`, from file to commit, beside a plain indexed UNWIND and MERGE on the same warm server.

python benchmarks/loading.py DATA [--claims 100000 1000000] [--repeats 3]
"""

import argparse
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from statistics import median

from common import scratch_case, timed

import findspot

BATCH = 10_000
MERGE = """
UNWIND $rows AS row
MERGE (a:Bare {name: row[0]})
MERGE (b:Bare {name: row[2]})
MERGE (a)-[:LINK {predicate: row[1]}]->(b)
"""


def triples(data, size):
    """fb15k-237's, then renamed copies of them, so that entities grow with claims."""
    lines = (data / "splits/fb15k-237/train.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines]
    copies = ([f"{s} {n}", p, f"{o} {n}"] for n in count() for s, p, o in rows)
    return list(islice(copies, size))


def run(case, cypher, **parameters):
    with case.connect().session() as session:
        session.run(cypher, parameters).consume()


def merge(case, rows):
    for start in range(0, len(rows), BATCH):
        run(case, MERGE, rows=rows[start : start + BATCH])


@contextmanager
def empty_afterwards(case):
    yield
    for pattern, variable in ("()-[r]->()", "r"), ("(n:!FindspotCase)", "n"):
        run(case, f"MATCH {pattern} CALL ({variable}) {{ DELETE {variable} }} IN TRANSACTIONS")


def compare(case, rows):
    file = case.folder / "triples.tsv"
    file.write_text("".join("\t".join(row) + "\n" for row in rows))
    with empty_afterwards(case):
        _, plain = timed(merge, case, rows)
    with empty_afterwards(case):
        return plain, timed(findspot.load, case, file)[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--claims", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--repeats", type=int, default=3, help="of the first size")
    options = parser.parse_args()
    with scratch_case() as case:
        run(case, "CREATE INDEX FOR (n:Bare) ON (n.name)")
        run(case, "CALL db.awaitIndexes()")
        # Once unmeasured, so that Java has compiled both ways of writing.
        compare(case, triples(options.data, options.claims[0]))
        loads = []
        for size in options.claims:
            rows = triples(options.data, size)
            runs = [compare(case, rows) for _ in range(1 if loads else options.repeats)]
            plain, load = map(median, zip(*runs, strict=True))
            loads.append(load)
            print(
                f"{size:,} claims: MERGE {plain:.1f} s, load {load:.1f} s, "
                f"{load / plain:.2f} × MERGE, {load / loads[0]:.1f} × the first size",
                flush=True,
            )


if __name__ == "__main__":
    main()
