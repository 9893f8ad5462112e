"""Dossiers, diagrams, kept queries and reports."""

import re
from html import unescape

import pytest

import findspot
from findspot.api.neighbourhoods import Explorer, Filters
from findspot.api.queries import answer_to
from findspot.record.diagram import PREDICTED

ODD = '<img src="x"> *Ben*'
LEDGER = [
    "subject,predicate,object,date,stance,event",
    "Giulio Varrò,sold,Krater,1965,,a",
    f"Giulio Varrò,sold_to,{ODD},1965,,a",
    f"{ODD},bought,Krater,1965,,a",
    "Cy,bought,Krater,1980,,",
    f"{ODD},sold_to,Cy,1960,,",
    f"{ODD},sold_to,Cy,1960,,",
    f"{ODD},knows,Dora,1970,attributed,",
    "Dora,sold_to,Cy,1975,,",
    "Dora,sold_to,Cy,,denied,",
    "Dora,sold_to,Private collection,1990,,",
    "Cy,sold_to,Private collection,1991,,",
]


@pytest.fixture
def trade(case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    return case


def routes(case, *ends, **options):
    found = findspot.paths(case, *ends, **options)
    return [[step[0]["predicate"] for step in path] for path in found]


def test_a_name_is_found_by_a_part_without_accents(trade):
    assert [row["name"] for row in findspot.find(trade, "varro giu")] == ["Giulio Varrò"]
    assert findspot.find(trade, " ") == []


def test_a_dossier_has_the_chain_with_its_gaps_and_the_contradictions(trade, write):
    chain = findspot.show(trade, "Krater")["chain"]
    assert [link["holder"] for link in chain] == [None, "Giulio Varrò", ODD, None, "Cy"]
    assert "1965–1980" in chain[3]["question"]
    findspot.load(trade, write("more.csv", "Eli,owned,Krater"))
    *_, undated, last = findspot.show(trade, "Krater")["chain"]
    assert ("order is unknown" in undated["question"], last["holder"]) == (True, "Eli")
    [sides] = findspot.show(trade, "Dora")["contradictions"]
    assert [claim["stance"] for claim in sides] == ["asserted", "denied"]


def test_paths_keep_time_order_and_avoid_whom_they_are_told_to(trade):
    assert ["sold_to", "sold_to"] in routes(trade, "Giulio Varrò", "Cy")
    assert routes(trade, "Giulio Varrò", "Cy", avoid=["Krater"], in_time_order=True) == [
        ["sold_to", "knows", "sold_to"]
    ]
    assert routes(trade, "Cy", "Giulio Varrò", in_time_order=True)[0] == ["sold_to", "sold_to"]


def test_a_diagram_filters_and_never_joins_through_a_placeholder(trade):
    def drawn(**filters):
        return Explorer(trade, Filters(**filters)).diagram({"name:cy": 1, "name:dora": 1})

    assert [node.name for node in drawn().nodes.values()].count("Private collection") == 2
    assert {edge.predicate for edge in drawn(predicates=["Knows"]).edges} == {"knows"}
    assert [e[:3:2] for e in drawn().edges if e.kind == "contested"] == [("name:dora", "name:cy")]
    assert len(drawn(scope=findspot.limit_to(before="1970")).edges) == 1
    assert [edge.kind for edge in drawn(scope=findspot.limit_to(stances=["denied"])).edges] == [
        "denied"
    ]
    findspot.train(trade, model="popularity")
    findspot.rewire(trade, top=20)
    assert [PREDICTED in {e.kind for e in drawn(predicted=on).edges} for on in (0, 1)] == [
        False,
        True,
    ]


def test_a_filter_on_types_keeps_the_lines_into_the_start(case, write):
    heading = "subject,predicate,object,subject_type,object_type"
    rows = "Ada,sold_to,Orsolo,Person,Gallery", "Orsolo,owned,Krater,Gallery,Object"
    findspot.load(case, write("sales.csv", heading, *rows))
    diagram = Explorer(case, Filters(types=["Person"])).diagram({"name:orsolo": 1})
    assert [edge[:3] for edge in diagram.edges] == [("name:ada", "sold_to", "name:orsolo")]


def test_each_ready_query_finds_something_in_any_tool(trade, database):
    findspot.train(trade, model="popularity")
    findspot.rewire(trade)
    given = {"object": "Krater", "one": "Giulio Varrò", "other": "Cy", "party": "Cy", "name": "Cy"}
    given |= {"first_year": "1960", "last_year": "1970"}
    ready = findspot.queries(trade)
    assert len(ready) == 12
    for query in ready:
        own = {name: given[name] for name in query["parameters"]}
        rows = findspot.query(trade, query["name"], own)
        assert len(rows) == len(database.driver.execute_query(query["cypher"], own).records) > 0


def test_a_saved_query_runs_by_name_and_is_in_a_backup(trade, database, tmp_path):
    findspot.save_query(trade, "My sellers", "MATCH (a)-[r:SOLD]->() RETURN r // $not")
    with pytest.raises(findspot.FindspotError, match="letters"):
        findspot.save_query(trade, "../out", "RETURN 1")
    diagram = answer_to(trade, "My sellers").diagram
    assert {node.name for node in diagram.nodes.values()} == {"Giulio Varrò", "Krater"}
    findspot.backup(trade, tmp_path / "backup")
    database.driver.execute_query("MATCH (n) DETACH DELETE n")
    with findspot.Case(tmp_path / "restored") as restored:
        findspot.restore(restored, tmp_path / "backup")
        first = findspot.queries(restored)[0]
    assert (first["name"], first["parameters"], first["saved"]) == ("My sellers", [], True)


@pytest.mark.parametrize("names", [[], [ODD], ["Giulio Varrò", "Dora"]])
def test_a_report_is_whole_cited_and_inert(trade, tmp_path, names):
    findspot.train(trade, model="popularity", seed=7)
    findspot.report(trade, tmp_path / "report.html", *names)
    page = (tmp_path / "report.html").read_text()
    assert ODD in unescape(page)
    assert not re.search(r"<img|<script|<link| src=\"|href=\"[^#]", page)
    assert (
        {*re.findall(r'href="#(note-\d+)"', page)}
        == {*re.findall(r'id="(note-\d+)"', page)}
        != set()
    )
    for words in ("<svg", "ledger.csv, row", "data hash", "seed 7", "back-test", "Findspot 0."):
        assert words in page
    assert ("Hypothesis 1:" in page) == (not names)
