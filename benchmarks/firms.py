"""Spellings of dealers and collectors, against the names that the Getty's editors gave them.

python benchmarks/firms.py DATA [--errors]

The stock books of Knoedler and Goupil have each seller, buyer and earlier owner as it was written,
beside its name in the Getty's authority file. Two spellings are a true pair if they have one such
name. Only the names are compared, among those of Knoedler's sales, which stand by as strangers.
"""

import argparse
import csv
import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from findspot.identity.matcher import Matcher
from findspot.identity.profile import Profile
from findspot.record.keys import fold
from findspot.record.placeholders import is_generic

BOOKS = "knoedler/stockbook", "formats/goupil"
# The heading of a name as written, and that of its authority name.
COLUMNS = {
    r"(purchase_seller|sale_buyer)_name_(\d)": r"\1_auth_name_\2",
    r"prev_own_(\d)": r"prev_own_auth_\1",
    r"(sell|buy)er_name_(\d)": r"\1_auth_name_\2",
}
FIRM = re.compile(
    r"(?i)&|\b(?:and|et|co|cie|inc|ltd|gal+er\w+|sons?|bro\w*s|fr[eè]res|museum)\b|'s$"
)


def rows_of(path, headings=None):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, headings))


def spellings(data):
    """Return the authority names of each spelling, which include those names themselves."""
    found = defaultdict(set)
    for book in BOOKS:
        headings = (data / f"{book}-header.csv").read_text("utf-8-sig").strip().lower().split(",")
        columns = [
            (heading, own.expand(authority))
            for heading in headings
            for written, authority in COLUMNS.items()
            if (own := re.fullmatch(written, heading))
        ]
        for row in rows_of(data / f"{book}-rows.csv", headings):
            for written, authority in ((row[a], row[b]) for a, b in columns if row[a] and row[b]):
                for name in (written, authority) if not is_generic(authority) else ():
                    found[name].add(fold(authority))
    return {name: found[name] for name in {fold(name): name for name in sorted(found)}.values()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the errors on firms")
    options = parser.parse_args()
    known = spellings(options.data)
    sales = rows_of(options.data / "knoedler/sales.csv")
    taken = {*map(fold, known)}
    others = {
        row[end] for row in sales for end in ("seller", "buyer") if fold(row[end]) not in taken
    }
    found = Matcher([Profile.of(name, [name], {}) for name in sorted({*known, *others})]).matches()
    true = {frozenset(pair) for pair in combinations(known, 2) if known[pair[0]] & known[pair[1]]}
    firms = {name for name in known if any(map(FIRM.search, known[name]))}
    for part, names in ("firms", firms), ("all", {*known}):
        real = {pair for pair in true if pair & names}
        for least in 0.5, 0.1:
            pairs = (frozenset((m.left.key, m.right.key)) for m in found if m.probability >= least)
            said = {pair for pair in pairs if pair <= known.keys() and pair & names}
            hits = len(said & real)
            figures = f"precision {hits / len(said):.2f} of {len(said)}"
            print(f"{part}, from {least}: {figures}, recall {hits / len(real):.2f} of {len(real)}")
            for pair in (
                sorted(map(sorted, said ^ real)) if options.errors and names is firms else ()
            ):
                print("   ", "missed" if frozenset(pair) in real else "wrong", *pair, sep=" | ")


if __name__ == "__main__":
    main()
