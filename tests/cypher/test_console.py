import pytest

import findspot
from findspot import FindspotError
from findspot.cypher import guard
from findspot.cypher.database import statements
from findspot.cypher.measures import has_gds
from tests.support import dump, run_cypher

CHANGING = [
    "CREATE (:Note)",
    "MATCH (e:Entity) SET e.name = 'x'",
    "MATCH (e:Entity) DETACH DELETE e",
    "MATCH (e:Entity) CALL (e) { SET e.seen = true } RETURN e",
    "FOREACH (n IN [1] | CREATE (:Note))",
    "CREATE INDEX extra FOR (n:Note) ON (n.text)",
    "CREATE USER guest SET PASSWORD 'long-enough'",
    "LOAD CSV FROM 'file:///rows.csv' AS row RETURN row",
    "LOAD /* and */ CSV FROM 'file:///rows.csv' AS row RETURN row",
    "RETURN COLLECT { LOAD CSV FROM 'file:///rows.csv' AS row RETURN row } AS rows",
    "CALL gds.graph.project('g', '*', '*')",
    "CALL `gds`.`graph`.`project`('g', '*', '*')",
    "CALL gds . graph . drop('g', false)",
    "MATCH (a)-->(b) RETURN gds.graph.project('g', a, b)",
    "MATCH (a)-->(b) RETURN \\u0067ds.graph.project('g', a, b)",
    "CALL gds.pageRank.mutate('g', {mutateProperty: 'rank'})",
    "CALL gds.graph.export('g', {dbName: 'copy'})",
    "CALL db.clearQueryCaches()",
    "TERMINATE TRANSACTIONS 'neo4j-transaction-1'",
]


@pytest.fixture
def loaded(case, write):
    rows = ["subject,predicate,object,date", "Krater,made_in,Athens,5th century BC"]
    findspot.load(case, write("vases.csv", *rows))
    return case


def test_nothing_that_changes_or_reaches_out_runs(loaded, database):
    before = dump(database)
    for statement in CHANGING:
        with pytest.raises(FindspotError, match="read-only"):
            findspot.query(loaded, statement)
    assert dump(database) == before
    assert run_cypher(database, "CALL gds.graph.list()") == []


def test_the_plan_refuses_what_the_text_check_might_miss(loaded, monkeypatch):
    monkeypatch.setattr(guard, "check_text", lambda _: None)
    for statement in ("CALL gds.graph.project('g', '*', '*')", CHANGING[7]):
        with pytest.raises(FindspotError, match="read-only"):
            findspot.query(loaded, statement)


def test_a_second_statement_does_not_run(loaded, database):
    with pytest.raises(FindspotError):
        findspot.query(loaded, "RETURN 1; CREATE (:Note)")
    assert run_cypher(database, "MATCH (n:Note) RETURN n") == []


def test_reading_queries_run_whatever_their_strings_say(loaded):
    answers = {
        "RETURN 'LOAD CSV gds.graph.drop()' AS x;": "LOAD CSV gds.graph.drop()",
        "// CALL gds.graph.drop('g')\nRETURN 1 AS x": 1,
        "RETURN date.truncate('year', date('1972-05-01')) AS x": "1972-01-01",
        "RETURN gds.similarity.cosine([1, 0], [1, 0]) AS x": 1.0,
        "CALL db.labels() YIELD label WHERE label = 'Entity' RETURN label AS x": "Entity",
        "MATCH (e:Entity) WHERE e.name IN (['Athens']) RETURN e.name AS x": "Athens",
        "MATCH p = SHORTEST 1 (:Entity {name: 'Athens'})-[:!PREDICTED]-+({name: 'Krater'}) "
        "RETURN length(p) AS x": 1,
    }
    for statement, value in answers.items():
        assert findspot.query(loaded, statement) == [{"x": value}]


def test_dates_before_year_one_compare_and_come_back(loaded):
    [row] = findspot.query(
        loaded,
        "MATCH (:Entity)-[r]->() WHERE r.latest < date('0001-01-01') "
        "RETURN r, r.earliest AS day, [r.latest] AS list, {day: r.latest} AS map",
    )
    assert row["day"] == row["r"]["earliest"] == "-0499-01-01"
    assert row["list"] == [row["map"]["day"]] == ["-0400-12-31"]


def test_the_row_limit_cuts_and_says_so(loaded, notices):
    rows = findspot.query(loaded, "UNWIND range(1, 1000000) AS n RETURN n", limit=3)
    assert rows == [{"n": 1}, {"n": 2}, {"n": 3}]
    assert "only the first 3" in notices[-1]


def test_the_time_limit_ends_a_query(loaded):
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"
    with pytest.raises(FindspotError, match="time limit"):
        findspot.query(loaded, endless, seconds=0.5)


def test_a_mistake_is_shown_where_the_user_typed_it(loaded):
    with pytest.raises(FindspotError, match=r"line 1, column 10") as raised:
        findspot.query(loaded, "MATCH (e RETURN e")
    assert "EXPLAIN" not in str(raised.value)


def test_the_list_and_string_functions_of_newer_servers_only_read():
    guard.check_text("RETURN coll.sort([2, 1]), string.join(['a'], ',')")
    with pytest.raises(FindspotError, match="read-only"):
        guard.check_text("CALL coll.sort([2, 1])")


def test_a_gds_that_is_listed_and_fails_counts_as_none(database, monkeypatch):
    assert has_gds(database)
    # AuraDB cannot be had here. This call is listed too, and fails as its gds.version does.
    monkeypatch.setitem(statements(), "has_gds", "RETURN gds.util.asNode('none')")
    assert not has_gds(database)
