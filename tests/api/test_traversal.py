import networkx as nx
import pytest

import findspot
from findspot import FindspotError, limit_to


@pytest.fixture
def trade(case, write):
    ledger = write(
        "ledger.csv",
        "subject,predicate,object,date,stance,source",
        "Ada,sold_to,Ben,1965,,Stock book 2",
        "Ben,sold_to,Cy,1975,,Stock book 3",
        "Cy,sold_to,Dora,1969-71,,",
        "Dora,knows,Eli,,attributed,",
        "Ada,sold_to,Private collection,1960,,",
        "Eli,sold_to,Private collection,1961,,",
    )
    letters = write(
        "letters.csv",
        "subject,predicate,object,stance",
        "Ada,sold_to,Ben,denied",
        "Ada,knows,Eli,denied",
        "Ben,knows,Fay,",
    )
    findspot.load(case, ledger, letters)
    return case


def edges_within(case, **limits):
    rows = findspot.query(
        case,
        "MATCH (a:Entity)-[r]->(b {placeholder: false}) WHERE r.id IN $facts "
        "RETURN a.name + '>' + b.name AS edge ORDER BY edge",
        scope=limit_to(**limits),
    )
    return [row["edge"] for row in rows]


def test_a_query_can_be_limited_by_period_source_and_stance(trade):
    assert edges_within(trade, before="1970") == ["Ada>Ben"]
    assert edges_within(trade, after="1970") == ["Ben>Cy"]
    assert edges_within(trade, sources=["letters.csv"]) == ["Ben>Fay"]
    assert edges_within(trade, sources=["stock book 3"]) == ["Ben>Cy"]
    assert edges_within(trade, stances=["attributed"]) == ["Dora>Eli"]


def test_undated_and_straddling_claims_are_counted(trade, notices):
    edges_within(trade, before="1970")
    assert notices == ["3 claims are undated or straddle a limit of the period: left out."]


def test_a_limit_is_never_silently_ignored(trade):
    with pytest.raises(FindspotError, match=r"\$facts"):
        findspot.query(trade, "MATCH (e:Entity) RETURN e", scope=limit_to(before="1970"))
    with pytest.raises(FindspotError, match="No source is called"):
        edges_within(trade, sources=["leger.csv"])


def test_a_path_cites_each_step_and_crosses_no_placeholder_or_denial(trade, notices):
    [path] = findspot.paths(trade, "ada", "Eli")
    assert [step[0]["object"] for step in path] == ["Ben", "Cy", "Dora", "Eli"]
    assert [(c["stance"], c["source"], c["locator"]) for c in path[0][0]["claims"]] == [
        ("asserted", "ledger.csv", "row 2"),
        ("denied", "letters.csv", "row 2"),
    ]
    assert "Private collection" in notices[0]
    assert findspot.paths(trade, "Ada", "Eli", scope=limit_to(stances=["asserted"])) == []


def test_a_dossier_keeps_denials_apart_from_facts(trade):
    dossier = findspot.show(trade, "Ada")
    assert [fact["object"] for fact in dossier["facts"]] == ["Ben", "Private collection"]
    assert [fact["object"] for fact in dossier["denied"]] == ["Eli"]


def test_an_unknown_name_gets_a_suggestion(trade):
    with pytest.raises(FindspotError, match="Did you mean “Dora”"):
        findspot.show(trade, "Dorra")


def test_centrality_is_networkx_on_the_facts_without_placeholders(trade):
    ties = [("Ada", "Ben"), ("Ben", "Cy"), ("Cy", "Dora"), ("Dora", "Eli"), ("Ben", "Fay")]
    found = {row["entity"]: row["betweenness"] for row in findspot.centrality(trade)}
    assert found == pytest.approx(nx.betweenness_centrality(nx.Graph(ties)))


def test_the_list_of_placeholders_can_be_edited(trade):
    listed = findspot.placeholders(trade, add=["Cy"], keep=["Private collection"])
    assert listed["placeholders"] == [{"name": "Cy", "facts": 2}]
    [path] = findspot.paths(trade, "Ada", "Eli")
    assert path[0][0]["object"] == "Private collection"
    marked = findspot.query(trade, "MATCH (e:Entity {placeholder: true}) RETURN e.name AS name")
    assert marked == [{"name": "Cy"}]
