import networkx as nx
import pytest

import findspot
from findspot import FindspotError
from findspot.api import shifts as shift_rows
from findspot.api.shifts import OUTDATED, surroundings
from tests.support import dump, edges, listed, run_cypher, triple


def network_of(case, *kinds):
    network = nx.Graph(fact[::2] for fact in edges(case, "!PREDICTED"))
    network.remove_node("Private collection")
    if "!PREDICTED" not in kinds:
        network.clear_edges()
    if "PREDICTED" in kinds:
        network.add_edges_from(guess[::2] for guess in edges(case, "PREDICTED"))
    return network


def test_rewiring_writes_the_models_leads_and_undo_restores_the_graph(trained, database):
    before, central = dump(database), findspot.centrality(trained)
    findspot.rewire(trained, top=30)
    rewired = findspot.rewire(trained, model="graphsage", top=10)
    assert (rewired["added"], rewired["removed"]) == (10, 30)
    assert edges(trained, "PREDICTED") == set(listed(trained, model="graphsage", top=10))
    assert findspot.centrality(trained) == central
    assert findspot.undo_rewiring(trained)["removed"] == 10
    assert dump(database) == before


def test_shifts_equal_networkx_before_and_after(trained, database):
    shifts = findspot.rewire(trained)["shifts"]
    networks = network_of(trained, "!PREDICTED"), network_of(trained, "!PREDICTED", "PREDICTED")
    for side, (name, network) in enumerate(zip(("before", "after"), networks, strict=True)):
        betweenness = {s["entity"]: s[name] for s in shifts}
        pagerank, degree, community = (
            {s["entity"]: s[measure][side] for s in shifts}
            for measure in ("pagerank", "degree", "community")
        )
        assert betweenness == pytest.approx(nx.betweenness_centrality(network), abs=1e-9)
        assert pagerank == pytest.approx(nx.pagerank(network, tol=1e-10), abs=1e-5)
        assert degree == dict(network.degree)
        assert nx.community.modularity(network, nx.utils.groups(community).values()) > 0.3
    assert sum(s["community"][0] == s["community"][1] for s in shifts) > len(shifts) / 2
    assert run_cypher(database, "CALL gds.graph.list()") == []


def test_a_mover_names_the_guesses_behind_it_and_they_are_drawn(trained):
    shifts = findspot.rewire(trained)["shifts"]
    mover = max(shifts, key=lambda shift: shift["after"] - shift["before"])
    assert mover["causes"]
    assert {*map(triple, mover["causes"])} <= edges(trained, "PREDICTED")
    assert all(cause["effect"] > 0 for cause in mover["causes"])
    around = surroundings(trained, mover, None, None)
    guesses = {(edge.subject, edge.object) for edge in around.edges if edge.kind == "predicted"}
    assert {(c["subject_key"], c["object_key"]) for c in mover["causes"]} <= guesses
    assert nx.is_connected(nx.Graph((edge.subject, edge.object) for edge in around.edges))
    assert not any(s["beyond_chance"] for s in shifts if s["after"] == s["before"])


def test_without_gds_only_its_measures_are_missing(trained, notices, monkeypatch):
    monkeypatch.setattr(shift_rows, "has_gds", lambda _: False)
    [top, *_] = findspot.rewire(trained, top=3)["shifts"]
    assert top["after"] > 0
    assert top["pagerank"] is top["community"] is None
    assert any("Graph Data Science" in notice for notice in notices)


def test_shifts_say_what_they_leave_out_each_time(trained, notices):
    findspot.rewire(trained, top=3)
    notices.clear()
    findspot.shifts(trained)
    assert any("Private collection" in notice for notice in notices)


def test_runs_are_named_listed_compared_and_undone(trained, database):
    before = dump(database)
    findspot.rewire(trained, name="ten", top=10)
    with_one = dump(database)
    four = findspot.rewire(trained, name="four `x`", top=4)
    assert [(r["name"], r["edges"]) for r in findspot.runs(trained)] == [
        ("ten", 10),
        ("four `x`", 4),
    ]
    assert findspot.shifts(trained, name="ten", top=4)["shifts"] == four["shifts"]
    compared = findspot.compare_runs(trained, "ten", "four `x`")
    assert (compared["edges"], compared["shared_pairs"]) == ([10, 4], 4)
    assert len(set(compared["entities"][0]["after"])) == 2
    with pytest.raises(FindspotError, match="No run is called “five”"):
        findspot.undo_rewiring(trained, name="five")
    findspot.undo_rewiring(trained)
    assert dump(database) == with_one
    findspot.undo_rewiring(trained, name="ten")
    assert dump(database) == before


def test_a_flood_is_refused_and_the_cosine_that_it_suggests_is_not(trained, database, notices):
    before = dump(database)
    with pytest.raises(FindspotError, match=r"gives [\d,]+ pairs.*nothing was written") as refusal:
        findspot.rewire(trained, cosine=0.1)
    assert dump(database) == before
    cosine = float(str(refusal.value).partition("a cosine of ")[2].split()[0])
    added = findspot.rewire(trained, cosine=cosine)["added"]
    assert f"gives {added:,} pairs" in " ".join(notices)
    guesses = edges(trained, "PREDICTED")
    assert len(guesses) == added > 900
    assert {predicate for _, predicate, _ in guesses} == {"resembles"}
    assert not any(network_of(trained, "!PREDICTED").has_edge(a, b) for a, _, b in [*guesses][:5])

    facts = edges(trained, "!PREDICTED")
    shifts = findspot.rewire(trained, cosine=(1 + cosine) / 2, replace=True)["shifts"]
    assert edges(trained, "!PREDICTED") == facts
    assert {s["entity"]: s["after"] for s in shifts} == pytest.approx(
        nx.betweenness_centrality(network_of(trained, "PREDICTED"))
    )


def test_predictions_stay_out_of_paths_and_exports_unless_asked_for(trained, tmp_path):
    [(subject, _, target)] = listed(trained, top=1)
    findspot.export(trained, tmp_path / "before.csv")
    findspot.rewire(trained, top=3)
    findspot.export(trained, tmp_path / "after.csv")
    assert all(len(path) > 1 for path in findspot.paths(trained, subject, target))
    assert (tmp_path / "after.csv").read_text() == (tmp_path / "before.csv").read_text()
    findspot.export(trained, tmp_path / "guesses.csv", predictions=True)
    lines = (tmp_path / "guesses.csv").read_text().splitlines()
    assert sum("predicted" in line.lower() for line in lines[1:]) == 3


def test_a_lead_that_is_rejected_during_a_rewiring_is_not_written(case, write, monkeypatch):
    findspot.load(case, write("a.csv", *(f"Dealer {n % 3},sold_to,Buyer {n}" for n in range(9))))
    findspot.train(case, model="transe")
    [best], writing = listed(case, top=1), case.writing

    def after_a_verdict():
        monkeypatch.setattr(case, "writing", writing)
        findspot.reject(case, *best)
        return writing()

    monkeypatch.setattr(case, "writing", after_a_verdict)
    findspot.rewire(case, top=1)
    assert edges(case, "PREDICTED") == {*listed(case, top=1)} != {best}


def test_shifts_are_drawn_at_the_hit_rates_and_a_budget_reaches_the_comparison(trained):
    result = findspot.rewire(trained, name="ten", top=10)
    rates = findspot.query(trained, "MATCH ()-[r:PREDICTED]->() RETURN r.hit_rate AS rate")
    assert result["expected_true"] == pytest.approx(sum(row["rate"] for row in rates))
    assert all(s["beyond_chance"] == (s["p_value"] <= 0.05) for s in result["shifts"])
    one = findspot.shifts(trained, name="ten", top=1)
    mover = max(one["shifts"], key=lambda shift: shift["after"] - shift["before"])
    [cause] = mover["causes"]
    assert mover["probability"] == pytest.approx(cause["hit_rate"], abs=0.0051)
    gain = mover["probability"] * (mover["after"] - mover["before"])
    assert mover["expected"] == pytest.approx(mover["before"] + gain)
    findspot.rewire(trained, name="four", top=4)
    compared = findspot.compare(trained, "ten", "four", top=1)
    assert compared["edges"] == [1, 1]
    assert {row["key"]: row["rank_after"][0] for row in compared["entities"]} == {
        shift["key"]: shift["rank_after"] for shift in one["shifts"]
    }


def test_a_run_says_what_it_has_lost_and_that_its_models_are_old(case, write, notices):
    findspot.load(case, write("a.csv", *(f"Dealer {n % 3},sold_to,Buyer {n}" for n in range(9))))
    findspot.train(case, model="popularity")
    findspot.rewire(case, top=3)

    def heard():
        notices.clear()
        added = findspot.shifts(case)["added"]
        return added, any("1 no longer count" in x for x in notices), OUTDATED in notices

    first, second, _ = sorted(edges(case, "PREDICTED"))
    findspot.reject(case, *first)
    assert heard() == (2, True, False)
    findspot.undo(case)
    assert heard() == (3, False, False)
    findspot.load(case, write("b.csv", ",".join(second)))
    assert heard() == (2, True, True)
    findspot.train(case, model="popularity")
    assert heard() == (2, True, True)
    findspot.rewire(case, top=3)
    assert heard() == (3, False, False)
