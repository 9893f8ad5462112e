"""Totals beside pandas, and brokers beside NetworkX, on Knoedler's sales.

python benchmarks/totals.py DATA

The mapping is the example's, with Knoedler added as the party to every purchase and sale.
"""

import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

import networkx as nx
import pandas as pd
from common import scratch_case, timed

import findspot
from findspot.record.keys import Mention

FIRM, DIRECT = "M. Knoedler & Co.", "sold through Knoedler to"
AS_A_PARTY = f"""
[entities.firm]
name = "{FIRM}"
type = "Dealer"

[[claims]]
subject = "seller"
predicate = "sold to"
object = "firm"
event = "sale"
date = "{{purchase_date}}"

[[claims]]
subject = "firm"
predicate = "resold to"
object = "buyer"
event = "sale"
"""


def key_of(name):
    return Mention.named(name).key


def keyed(sales):
    """Names that differ only in capitals or spacing are one entity."""
    return sales.assign(seller=sales.seller.map(key_of), buyer=sales.buyer.map(key_of))


def check_totals(case, sales):
    for predicate, party, side in ("sold", "seller", "purchase"), ("bought", "buyer", "sale"):
        asked = {"by": ["party", "year"], "predicate": predicate, "role": "subject"}
        result, seconds = timed(findspot.totals, case, **asked)
        ours = result["totals"].to_frame().set_index(["key", "year"])[["count", "sum"]]
        years = sales[f"{side}_date"].str[:4].astype(int).rename("year")
        groups = sales.groupby([sales[party].rename("key"), years])
        theirs = groups[f"{side}_price"].agg(["count", "sum"])
        gaps = ours.sub(theirs, fill_value=0).abs()
        print(
            f"{party} by year: {len(ours):,} cells, pandas {len(theirs):,}. Counts differ in "
            f"{(gaps['count'] > 0).sum()}, sums by at most {gaps['sum'].max():.4f}. {seconds:.1f} s"
        )


def check_brokers(case, sales):
    nobodies = [key_of(row["name"]) for row in findspot.placeholders(case)["placeholders"]]
    for weight in False, True:
        ranked = findspot.centrality(case, predicate=DIRECT, by="decade", weight=weight)
        gaps = []
        for decade, own in sales.groupby(sales.sale_date.str[:3] + "0s"):
            network = nx.Graph()
            pairs = map(sorted, zip(own.seller, own.buyer, strict=True))
            for pair, times in Counter(map(tuple, pairs)).items():
                network.add_edge(*pair, length=Fraction(1, times))
            network.remove_nodes_from(nobodies)
            theirs = nx.betweenness_centrality(network, weight="length" if weight else None)
            gaps += (
                abs(x["betweenness"] - theirs[x["key"]]) for x in ranked if x["period"] == decade
            )
        print(f"Weighted {weight}: {len(gaps):,} values, at most {max(gaps):.1e} from NetworkX's.")


def show_the_firm(case):
    own = ["sold to", "resold to"]
    for predicates in own, [*own, "sold", "bought"]:
        for without in [], [FIRM]:
            ranked = findspot.centrality(case, predicate=predicates, without=without)
            first = "; ".join(f"{row['entity']} {row['betweenness']:.3f}" for row in ranked[:4])
            print(f"{', '.join(predicates)}; without {without}: {first}")


def main(data):
    file = data / "knoedler/sales.csv"
    with scratch_case() as case:
        mapping = case.folder / "sales.toml"
        example = Path(__file__).parents[1] / "examples/knoedler-sales.toml"
        mapping.write_text(example.read_text("utf-8") + AS_A_PARTY, "utf-8")
        findspot.load(case, file, mapping=mapping)
        sales = keyed(pd.read_csv(file))
        check_totals(case, sales)
        check_brokers(case, sales)
        show_the_firm(case)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
