"""`match` on MoMA's and the NGA's people, beside equal sets of words and Splink.

python benchmarks/matching.py DATA [--errors]

Only pairs whose two rows both have a Wikidata id are judged. Those whose left id is even were
looked at while the prior was set, and --errors lists only them. The odd ones are held out.
"""

import argparse
import csv
import logging
from collections import defaultdict
from pathlib import Path

import pandas as pd
from common import timed

import findspot
from findspot.identity.names import words_of

TABLES = ("moma", "nga")


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def ours(folder):
    found = findspot.match(*(folder / f"{name}.csv" for name in TABLES))
    return {(row["left"], row["right"]) for row in found if row["decision"] == "same"}


def equal_words(folder):
    left, right = (rows_of(folder / f"{name}.csv") for name in TABLES)
    bearers = defaultdict(list)
    for row in right:
        bearers[frozenset(words_of(row["name"]))].append(row["id"])
    return {(row["id"], id) for row in left for id in bearers[frozenset(words_of(row["name"]))]}


def splink(folder):
    """Its usual recipe for people: split names, term frequencies, and weights fitted by EM."""
    import splink.comparison_library as compare
    from splink import DuckDBAPI, Linker, SettingsCreator, block_on

    def prepared(row):
        surname, comma, given = row["name"].partition(",")
        words = words_of(f"{given} {surname}" if comma else surname) or [None]
        years = {name: int(row[name] or 0) or None for name in ("born", "died")}
        return {"unique_id": row["id"], "first": words[0], "last": words[-1], **years}

    def year(name):
        levels = [f"{name}_l = {name}_r", f"abs({name}_l - {name}_r) <= 2", "ELSE"]
        unknown = {"sql_condition": f"{name}_l IS NULL OR {name}_r IS NULL", "is_null_level": True}
        return compare.CustomComparison([unknown, *({"sql_condition": x} for x in levels)], name)

    rules = [block_on("last"), block_on("first", "born"), block_on("born", "died")]
    settings = SettingsCreator(
        link_type="link_only",
        comparisons=[*map(compare.NameComparison, ("first", "last")), year("born"), year("died")],
        blocking_rules_to_generate_predictions=rules,
    )
    database = DuckDBAPI()
    tables = [
        database.register(
            pd.DataFrame(map(prepared, rows_of(folder / f"{name}.csv"))), dataset_display_name=name
        )
        for name in TABLES
    ]
    linker = Linker(tables, settings, log_level=logging.ERROR)
    linker.training.estimate_probability_two_random_records_match([block_on("first", "last")], 0.8)
    linker.training.estimate_u_using_random_sampling(1e7, seed=0)
    for rule in block_on("first", "last"), block_on("born", "died"):
        linker.training.estimate_parameters_using_expectation_maximisation(rule)
    found = linker.inference.predict(threshold_match_probability=0.5).as_pandas_dataframe()
    return set(zip(found["unique_id_l"], found["unique_id_r"], strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the errors on even ids")
    options = parser.parse_args()
    folder, gold = options.data / "people", {name: {} for name in TABLES}
    for row in rows_of(folder / "gold.csv"):
        gold[row["file"]][row["id"]] = row["wikidata"]
    left, right = gold.values()
    true = {(a, b) for b, qid in right.items() for a, own in left.items() if own == qid}
    for method in [ours] if options.errors else [ours, equal_words, splink]:
        found, seconds = timed(method, folder)
        judged = {(a, b) for a, b in found if a in left and b in right}
        halves = {"even": {0}} if options.errors else {"all": {0, 1}, "held out": {1}}
        for half, parities in halves.items():
            said, real = ({p for p in part if int(p[0]) % 2 in parities} for part in (judged, true))
            hits = len(said & real)
            figures = f"precision {hits / len(said):.3f}, recall {hits / len(real):.3f}"
            print(f"{method.__name__}, {half}: {figures} of {len(real):,}, in {seconds:.0f} s")
    if options.errors:
        tables = [{row["id"]: row for row in rows_of(folder / f"{name}.csv")} for name in TABLES]
        for a, b in sorted(said ^ real, key=real.__contains__):
            print(
                "missed" if (a, b) in real else "wrong",
                *tables[0][a].values(),
                "|",
                *tables[1][b].values(),
            )


if __name__ == "__main__":
    main()
