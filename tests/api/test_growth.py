"""Work that must not grow faster than the case. It is counted, and never timed."""

import sys
from itertools import combinations, count
from pathlib import Path

import findspot

PACKAGE = str(Path(findspot.__file__).parent)


def lines_run(work):
    lines, earlier = count(), sys.gettrace()

    def trace(frame, *_):
        next(lines)
        return trace if frame.f_code.co_filename.startswith(PACKAGE) else None

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(earlier)
    return next(lines)


def test_reloading_costs_the_same_for_each_file_however_many_there_are(case, write, tmp_path):
    def cost_of_each(files):
        for n in range(files):
            write(f"box/{n}.csv", f"Dealer {n},sold_to,Buyer {n}")
        findspot.load(case, tmp_path / "box")
        return lines_run(lambda: findspot.load(case, tmp_path / "box")) / files

    few = cost_of_each(50)
    assert cost_of_each(500) < 1.1 * few


def test_a_clique_with_no_path_in_time_order_is_not_searched(case, write):
    sales = (f"Dealer {a},sold_to,Dealer {b},1950" for a, b in combinations(range(30), 2))
    rows = "subject,predicate,object,date", *sales, "Dealer 29,sold_to,Zeno Abt,1900"
    findspot.load(case, write("sales.csv", *rows))

    def search(top):
        assert findspot.paths(case, "Dealer 0", "Zeno Abt", top=top, in_time_order=True) == []

    one = lines_run(lambda: search(1))
    # Calls inside libraries count too, and vary a little from run to run.
    assert lines_run(lambda: search(50)) < 1.1 * one
