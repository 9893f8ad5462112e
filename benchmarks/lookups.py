"""Whether everyday commands cost more in a larger case, beside direct Cypher.

python benchmarks/lookups.py [--cases DIR] [--terminal] [CLAIMS…]

Each case is invented, and is made unless DIR has it already. Every call is on other entities, which
have six claims each, and through a newly opened Case, so that nothing is cached. The sizes take
turns, so a busy machine slows all alike. A time is the median, in milliseconds.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np
from common import timed
from invented import CIRCLE, LINKS_EACH, invented_links, invented_name, write_claims

import findspot
from findspot.record.keys import Mention, entity_id
from findspot.util.notices import held_back

DEGREE, WARM_UP, ROUNDS = 6, 3, 9
CYPHER = {
    "Cypher: a name": "MATCH (e:Entity) WHERE e.findspot_names CONTAINS $words RETURN e.name",
    "Cypher: its claims": "MATCH (c:Claim {subject_key: $key}) RETURN c "
    "UNION MATCH (c:Claim {object_key: $key}) RETURN c",
    "Cypher: one unweighted path": "MATCH (a:Entity {id: $id}), (b:Entity {id: $far}) "
    "RETURN length(shortestPath((a)-[*]-(b)))",
}


def commands(one, near, far, folder):
    """Each command's call, and the same words at a terminal."""
    lead, report = (one, "link 1", far), folder / f"{one}.html"
    return {
        "find": (lambda c: findspot.find(c, one[2:]), ["find", one[2:]]),
        "show": (lambda c: findspot.show(c, one), ["show", one]),
        "paths, within a circle": (lambda c: findspot.paths(c, one, near), ["paths", one, near]),
        "paths, across the case": (lambda c: findspot.paths(c, one, far), ["paths", one, far]),
        "report": (lambda c: findspot.report(c, report, one), ["report", report, one]),
        "note": (lambda c: findspot.note(c, *lead, "Ask"), ["note", *lead, "Ask"]),
        "confirm": (
            lambda c: findspot.confirm(c, *lead, source="Letter"),
            ["confirm", *lead, "--source", "Letter"],
        ),
        "judge": (lambda c: findspot.judge(c, one, near, "same"), ["judge", one, near, "same"]),
    }


def trios(claims):
    """Names of like degree: one, another in its circle, and a third from anywhere else."""
    size = -(-claims // LINKS_EACH)
    ends = invented_links(size, np.random.default_rng(0))[:claims, [0, 2]]
    circles = defaultdict(list)
    for number in np.flatnonzero(np.bincount(ends.ravel()) == DEGREE).tolist():
        circles[number // CIRCLE].append(number)
    groups = [group for group in circles.values() if len(group) >= 3]
    groups = [groups[n] for n in np.random.default_rng(1).permutation(len(groups))]
    for own, other in pairwise(groups):
        yield tuple(map(invented_name, (*own[:2], other[2])))


def prepared(folder, claims):
    case = findspot.Case(folder / str(claims))
    if not case.exists:
        findspot.load(case, write_claims(folder / f"{claims}.csv", claims))
    return case


def one_round(case, names, folder, at_terminal):
    seconds, driver = {}, case.connect().driver
    one, _, far = map(Mention.named, names)
    values = {"words": one.name[2:].lower(), "key": one.key}
    values |= {"id": entity_id(one.key), "far": entity_id(far.key)}
    for title, cypher in CYPHER.items():
        seconds[title] = timed(driver.execute_query, cypher, values)[1]
    for title, (call, words) in commands(*names, folder).items():
        if at_terminal:
            line = [sys.executable, "-m", "findspot", *words, "--case", case.folder]
            seconds[title] = timed(subprocess.run, line, capture_output=True, check=True)[1]
        else:
            with findspot.Case(case.folder) as opened, held_back():
                seconds[title] = timed(call, opened)[1]
    for _ in "judge", "confirm", "note":
        findspot.undo(case)
    return seconds


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("claims", nargs="*", type=int, default=[3_000, 300_000, 1_000_000])
    parser.add_argument("--cases", type=Path)
    parser.add_argument("--terminal", action="store_true")
    asked = parser.parse_args()
    os.environ.pop("NEO4J_URI", None)
    times = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cases = {size: prepared(asked.cases or scratch, size) for size in asked.claims}
        for case in cases.values():
            stack.callback(findspot.db_stop, case)
        names = {size: trios(size) for size in cases}
        for number in range(WARM_UP + ROUNDS):
            for size, case in cases.items():
                is_timed = number >= WARM_UP
                own = one_round(case, next(names[size]), scratch, asked.terminal and is_timed)
                for title in own if is_timed else ():
                    times[title][size].append(1000 * own[title])
    print("| |", " | ".join(f"{size:,}" for size in cases), "| Largest / smallest |")
    for title, by_size in times.items():
        middle = [*map(median, by_size.values())]
        cells = " | ".join(f"{each:.0f}" for each in middle)
        print(f"| {title} | {cells} | {middle[-1] / middle[0]:.1f} |")


if __name__ == "__main__":
    main()
