"""Centrality by predicate, type, weight and period, beside NetworkX."""

import random
from collections import Counter
from fractions import Fraction

import networkx as nx
import pytest

import findspot
from findspot import BadArgument, NotFound, limit_to
from tests.cli.support import printed
from tests.support import findspot_command, findspot_json

HEADER = "subject,predicate,object,date,subject_type"


def values(case, **asked):
    return {row["entity"]: row["betweenness"] for row in findspot.centrality(case, **asked)}


def expected(pairs, without=(), weight=False):
    network = nx.Graph()
    for pair, times in Counter(map(frozenset, pairs)).items():
        network.add_edge(*pair, length=Fraction(1, times))
    network.remove_nodes_from(without)
    return pytest.approx(nx.betweenness_centrality(network, weight="length" if weight else None))


def test_every_option_gives_what_networkx_does(case, write, notices):
    chance = random.Random(0)
    sales = [
        (
            f"Dealer {chance.randrange(6)}",
            f"Buyer {chance.randrange(14)}",
            chance.randrange(1900, 1930),
        )
        for _ in range(70)
    ]
    friends = [(f"Buyer {n}", f"Friend {n % 3}") for n in range(8)]
    rows = [f"{a},sold to,{b},{year},Dealer" for a, b, year in sales]
    rows += [f"{a},knew,{b},{'1905-1915' if a == 'Buyer 0' else ''}," for a, b in friends]
    findspot.load(case, write("a.csv", HEADER, *rows, "Dealer 0,sold to,Private collection,1901,"))
    # A second source for the same sales makes no tie stronger.
    findspot.load(case, write("b.csv", HEADER, *rows[:20]))
    pairs = [sale[:2] for sale in sales]
    assert values(case, predicate="SOLD_TO") == expected(pairs)
    assert values(case, predicate=["sold to", "knew"]) == expected(pairs + friends)
    assert values(case, weight=True) == expected(pairs + friends, weight=True) != values(case)
    gone = ["Dealer 0", "Buyer 1"]
    assert values(case, without=gone, weight=True) == expected(pairs + friends, gone, weight=True)
    dealers = findspot.centrality(case, type="dealer")
    assert {row["entity"]: row["betweenness"] for row in dealers} == {
        name: value for name, value in values(case).items() if name.startswith("Dealer")
    }
    assert [row["rank"] for row in dealers] == [1, 2, 3, 4, 5, 6]
    for weight in False, True:
        ranked = findspot.centrality(case, by="decade", without="Dealer 1", weight=weight)
        assert [*dict.fromkeys(row["period"] for row in ranked)] == ["1900s", "1910s", "1920s"]
        assert "7 with no date and 1 whose date could fall in more than one decade" in notices[-1]
        for start in 1900, 1910, 1920:
            own = {row["entity"]: row["betweenness"] for row in ranked if row["year"] == start}
            within = [(a, b) for a, b, year in sales if start <= year < start + 10]
            assert own == expected(within, ["Dealer 1"], weight)
    year = [row for row in findspot.centrality(case, by="year") if row["period"] == "1911"]
    scoped = findspot.centrality(case, scope=limit_to(after=1910, before=1912))
    assert [row | {"period": None, "year": None} for row in year] == scoped != []


def test_a_files_weights_are_strengths(case, write, notices):
    rows = "A,B,9", "B,C,9", "A,C,1", "C,D,-2"
    findspot.load(case, write("ties.csv", "Source,Target,Weight", *rows))
    assert values(case) == pytest.approx({"A": 0, "B": 0, "C": 2 / 3, "D": 0})
    assert values(case, weight=True) == pytest.approx({"A": 0, "B": 1 / 3, "C": 0, "D": 0})
    assert "below 0 is no strength: 1 link" in notices[-1]


def test_the_terminal_names_the_firm_that_hides_the_rest(case, write):
    rows = [f"Firm,sold to,Buyer {n},1901," for n in range(6)]
    rows += [f"Lenz,sold to,Buyer {n},1902," for n in range(3)]
    findspot.load(case, write("books.csv", HEADER, *rows))
    shown = findspot_command("centrality", "--case", case.folder).stdout
    assert shown.startswith("Firm is the first broker, on 78.6% of the shortest paths.")
    assert "Try --without Firm." in shown
    asked = "--without", "firm", "--by", "decade", "--weight", "--predicate", "sold to", "--top", 1
    [first] = findspot_json("centrality", *asked, "--case", case.folder)
    assert (first["entity"], first["period"], first["neighbours"]) == ("Lenz", "1900s", 3)
    assert first["betweenness"] == pytest.approx(3 / 15)
    for wrong in {"predicate": "bought"}, {"type": "Dealer"}, {"without": "Nobody"}:
        with pytest.raises(NotFound):
            findspot.centrality(case, **wrong)
    with pytest.raises(BadArgument, match="year or decade"):
        findspot.centrality(case, by="month")


def test_brokers_that_tie_are_all_named_and_so_is_a_period_with_none(case, write):
    rows = "Ada,knew,Bo,1901,", "Bo,knew,Cy,1902,", "Ada,knew,Cy,1911,", "Cy,knew,Bo,1912,"
    findspot.load(case, write("a.csv", HEADER, *rows, "Ada,knew,Bo,1921,"))
    shown = " ".join(printed(case, "centrality", "--by", "decade").split())
    assert shown.startswith("Each of these is the first broker in 1 of 3 periods: Bo; Cy.")
    assert "No one stands between two others in: 1920s." in shown and "Ada" not in shown
