"""What a query says of its own result: guesses, cuts, misspellings and limits."""

import pytest

import findspot
from findspot import FindspotError
from findspot.api import queries as querying
from findspot.api.queries import answer_to
from tests.support import findspot_command, findspot_json, run_cypher

LEDGER = [
    "subject,predicate,object,date,stance",
    "Giulio Varrò,sold_to,Ben,1965,",
    "Giulio Varrò,sold_to,Ben,,denied",
    "Ben,sold_to,Cy,1955,",
    "Cy,knows,Dora,1975,",
]
FACTS = "!PREDICTED&!UNREVIEWED"
BOTH, PREDICTED, UNREVIEWED = ["PREDICTED", "UNREVIEWED"], ["PREDICTED"], ["UNREVIEWED"]
PAIR = "MATCH (a:Entity), (b:Entity) WHERE a <> b"
CAN_MATCH = {
    "MATCH (a)--(b) RETURN a.name": BOTH,
    "MATCH ()-[r]->() RETURN count(r)": BOTH,
    "MATCH ()-[r:PREDICTED]->() RETURN count(r)": PREDICTED,
    "MATCH (a)-[r:!PREDICTED]-(b) RETURN a": UNREVIEWED,
    "MATCH (a)<-[r:SOLD_TO|PREDICTED]-(b) RETURN a": PREDICTED,
    "MATCH (a)-[r:!SOLD_TO]-(b) RETURN a": BOTH,
    "MATCH (a)-[r]-(b) WHERE type(r) <> 'UNREVIEWED' RETURN a": PREDICTED,
    "MATCH (a)-[r]-(b) WHERE r:SOLD_TO OR a.name = 'Ben' RETURN a": BOTH,
    "MATCH (a)-[r {stance: 'asserted'}]-(b) RETURN a": UNREVIEWED,
    "MATCH (a)-[r]->(b) WITH r LIMIT 2 WITH r WHERE r:SOLD_TO RETURN r": BOTH,
    "MATCH (a:Entity)-[*1..3]-(b) RETURN DISTINCT b": BOTH,
    "MATCH (a:Entity)-[rs*1..3]-(b) WHERE size(rs) > 1 RETURN b": BOTH,
    "MATCH (a:Entity)-[rs*1..3]-(b) WHERE any(r IN rs WHERE r:KNOWS) RETURN b": BOTH,
    f"MATCH (a:Entity)(()-[:{FACTS}]-()-->()){{1,2}}(b) RETURN a": BOTH,
    "MATCH p = SHORTEST 2 (:Entity {name: 'Ben'})--+(:Entity) RETURN p": BOTH,
    f"{PAIR} RETURN shortestPath((a)-[*]-(b))": BOTH,
    "MATCH (a:Entity) RETURN COUNT { (a)--() }": BOTH,
    "MATCH (a:Entity) WHERE NOT (a)-->() RETURN a": BOTH,
    "MATCH (a:Entity) RETURN [(a)-->(b) | b.name]": BOTH,
    "MATCH (a:Entity) RETURN CASE WHEN a.placeholder THEN [(a)-->(b) | b.name] END": BOTH,
    "MATCH (a:Entity) RETURN [x IN [a] | COUNT { (x)-[r]-() WHERE NOT r:PREDICTED }]": UNREVIEWED,
    f"MATCH ()-[r:{FACTS}]->() RETURN r UNION MATCH ()-[r]->() RETURN r": BOTH,
    f"MATCH (a)-[r]->() RETURN '[:{FACTS}]' // [:{FACTS}]": BOTH,
}
CANNOT = [
    "MATCH (e:Entity) RETURN e.name, '(a)--(b)' AS `(a)--(b)`, (1)--(1) // (a)-[:PREDICTED]-(b)",
    "MATCH (:Entity)-[r:SOLD_TO]->() RETURN count(r)",
    f"MATCH (a)-[:{FACTS}]-(b) RETURN a",
    "MATCH (`a b`)-[`r s`:!(PREDICTED|UNREVIEWED)]-(b) RETURN b",
    "MATCH (a)-[r]-(b) WHERE NOT type(r) IN ['PREDICTED', 'UNREVIEWED'] AND b.name > 'A' RETURN a",
    "MATCH (a)-[r]-(b) WHERE r.id IN $facts RETURN a",
    "MATCH (a)-[r]-(b) WHERE r.denials > 0 RETURN r.denials",
    "MATCH p = (a:Entity)-[:SOLD_TO*]-(b) RETURN p, length(p)",
    "MATCH p = (a:Entity)-[*..3]-(b) "
    "WHERE none(r IN relationships(p) WHERE r:PREDICTED OR r:UNREVIEWED) RETURN p",
    f"MATCH p = (a:Entity)-[:{FACTS}]-{{1,3}}(b) RETURN p",
    f"MATCH p = (a:Entity)(()-[:{FACTS}]-()-[:KNOWS]->()){{1,2}}(b) RETURN p",
    f"{PAIR} MATCH p = shortestPath((a)-[:SOLD_TO|KNOWS*]-(b)) RETURN p",
    f"MATCH (a:Entity) OPTIONAL MATCH (a)-[r:{FACTS}]->(b) RETURN a, r",
    f"MATCH (a:Entity) RETURN COUNT {{ (a)-[:{FACTS}]-() }}",
    f"MATCH (a:Entity) RETURN CASE WHEN a.placeholder THEN [(a)-[:{FACTS}]->(b) | b.name] END",
    "MATCH (c:Claim)-->(s) RETURN s.title",
    "MATCH (:Source)<--(c) RETURN count(*)",
    "MATCH ()-[r:SOLD_TO]->() WITH r MATCH (a)-[r]->(b) RETURN a",
]
GIVEN = {"object": "Cy", "one": "Giulio Varrò", "other": "Cy", "party": "Ben", "name": "Cy"}
GIVEN |= {"first_year": "1950", "last_year": "1970"}


@pytest.fixture
def trade(case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    return case


@pytest.fixture
def guessed(trade, database):
    run_cypher(
        database,
        "MATCH (a:Entity {name: 'Ben'}), (b:Entity {name: 'Dora'}) "
        "CREATE (a)-[:PREDICTED {predicate: 'knows', score: 0.5, run: 'default'}]->(b), "
        "(b)-[:UNREVIEWED {id: 'x', predicate: 'paid', stance: 'asserted', denials: 0}]->(a)",
    )
    return trade


def test_a_query_says_which_guesses_it_can_match(guessed, notices):
    expected = CAN_MATCH | {cypher: [] for cypher in CANNOT}
    assert {cypher: answer_to(guessed, cypher).guesses for cypher in expected} == expected
    assert len(notices) == len(CAN_MATCH)
    assert "can match PREDICTED edges" in notices[0]


def test_a_case_with_no_guesses_has_no_warning(trade, notices):
    assert len(findspot.query(trade, "MATCH (a:Entity)--(b) RETURN a.name")) == 6
    assert notices == []


def test_ready_queries_count_only_facts_unless_they_are_about_guesses(guessed, notices):
    warned = [
        query["name"]
        for query in findspot.queries(guessed)
        if answer_to(guessed, query["name"], GIVEN).guesses
    ]
    assert (warned, len(notices)) == (["predictions"], 1)


def test_an_intermediary_s_links_are_facts(guessed):
    [between] = findspot.query(guessed, "intermediaries", GIVEN)
    assert (between["intermediary"], between["links"]) == ("Ben", 2)


def test_ready_queries_have_no_limit_of_their_own(case, write, notices):
    sales = (f"Hub,sold_to,Buyer {n},1900" for n in range(1100))
    steps = (f"Step {n},knew,Step {n + 1}," for n in range(9))
    findspot.load(case, write("sales.csv", "subject,predicate,object,date", *sales, *steps))
    given = {"name": "Hub", "first_year": "1870", "last_year": "1900"}
    sizes = {"in-period": 1100, "one-source": 1109, "neighbourhood": 1100, "busiest": 1111}
    assert {name: len(findspot.query(case, name, given)) for name in sizes} == sizes
    [row] = findspot.query(case, "shortest-chain", {"one": "Step 0", "other": "Step 9"})
    assert len(row["chain"]["relationships"]) == 9
    assert notices == []


def test_ready_queries_keep_namesakes_apart(case, write):
    nodes = ["s1,John Smith", "s2,John Smith", *(f"{name},{name}" for name in "ABCDE")]
    edges = ["s1,A", "s1,B", "s1,C", "s2,D", "s2,E"]
    findspot.load(
        case, write("nodes.csv", "Id,Label", *nodes), write("edges.csv", "Source,Target", *edges)
    )
    first, second, *_ = findspot.query(case, "busiest")
    assert [(x["entity"], x["facts"]) for x in (first, second)] == [
        ("John Smith", 3),
        ("John Smith", 2),
    ]
    with pytest.raises(FindspotError, match="2 entities are called “John Smith”"):
        findspot.query(case, "neighbourhood", {"name": "John Smith"})
    assert len(findspot.query(case, "neighbourhood", {"name": second["key"]})) == 2


def test_ready_queries_take_names_as_find_does(trade):
    for typed in ("giulio varro", "VARRÒ"):
        [row] = findspot.query(trade, "neighbourhood", {"name": typed})
        assert row["b"]["name"] == "Ben"
    with pytest.raises(FindspotError, match="Did you mean “Dora”"):
        findspot.query(trade, "neighbourhood", {"name": "Dorra"})


def test_no_rows_come_with_the_likely_reason(trade, notices):
    findspot.query(trade, "MATCH (e:Entity {name: $who}) RETURN e", {"who": "giulio varro"})
    findspot.query(trade, "MATCH (:Entty)-[:SOLD_TOO]->(b) RETURN b")
    assert "from “Giulio Varrò”" in notices[0]
    assert sorted(notice.partition(".")[0] for notice in notices[1:]) == [
        "This case has no label called “Entty”",
        "This case has no type of edge called “SOLD_TOO”",
    ]
    for cypher, message in {" // ": "is empty", "busyest": "No query is called"}.items():
        with pytest.raises(FindspotError, match=message):
            findspot.query(trade, cypher)


def test_edges_read_as_statements_and_a_contested_one_is_marked(trade):
    answer = answer_to(trade, "MATCH (a {name: 'Giulio Varrò'})-[r]->() RETURN a, r")
    assert querying.as_table(answer.rows) == [
        {"a": "Giulio Varrò", "r": "[contested] Giulio Varrò sold to Ben"}
    ]
    assert [edge.kind for edge in answer.diagram.edges] == ["contested"]


def test_a_query_is_never_saved_over_another_without_leave(trade):
    def kept(name):
        return [x["cypher"] for x in findspot.queries(trade) if x["name"] == name]

    name, ready = "Varrò's sales (1965)", kept("contradictions")
    findspot.save_query(trade, name, "RETURN 1 AS n")
    for taken in (name, name.upper(), "contradictions"):
        with pytest.raises(FindspotError, match="Choose another name, or replace it"):
            findspot.save_query(trade, taken, "RETURN 2 AS n")
    assert (findspot.query(trade, name), kept("contradictions")) == ([{"n": 1}], ready)
    for taken in (name, "contradictions"):
        findspot.save_query(trade, taken, "RETURN 2 AS n", replace=True)
        assert kept(taken) == ["RETURN 2 AS n"]
        findspot.delete_query(trade, taken)
    assert (kept(name), kept("contradictions")) == ([], ready)
    with pytest.raises(FindspotError, match="No saved query"):
        findspot.delete_query(trade, "contradictions")


def test_a_name_that_is_taken_keeps_its_query(trade):
    findspot.save_query(trade, "Mine", "RETURN 1 AS n")
    with pytest.raises(FindspotError, match="There is a saved query"):
        findspot.save_query(trade, "Mine", "RETURN 2 AS n")
    assert findspot.query(trade, "Mine") == [{"n": 1}]


def test_the_terminal_saves_runs_and_deletes_a_query(trade):
    cypher = "MATCH (a)-[r]->() WHERE r.earliest.year >= $year RETURN a.name AS a ORDER BY a"
    given = "--param", "year=1960", "--case", trade.folder
    findspot_json("query", cypher, "--save", "Late", *given)
    done = findspot_command("query", "Late", "--limit", 1, "--json", *given)
    assert done.stdout == '[{"a": "Cy"}]\n'
    assert "only the first 1 of the rows. A larger --limit gives more." in done.stderr
    left = findspot_json("queries", "--delete", "Late", "--case", trade.folder)
    assert not any(query["saved"] for query in left)


@pytest.mark.parametrize(
    ("cypher", "message"),
    [
        ("RETURN range(1, 1000000000)", "more memory than the server has"),
        ("RETURN range(1, 5000000)", "one row is over 8 MB"),
        (
            "UNWIND range(1, 5000) AS n WITH collect('Dealer number ' + n) AS all "
            "UNWIND all AS one RETURN one, all",
            "rows are over 20 MB",
        ),
    ],
)
def test_a_huge_result_is_refused_and_the_server_goes_on(trade, cypher, message):
    with pytest.raises(FindspotError, match=message):
        findspot.query(trade, cypher)
    assert findspot.query(trade, "MATCH (e:Entity) RETURN count(e) AS n") == [{"n": 4}]


def test_the_time_limit_holds_where_the_server_ignores_it(tmp_path, write):
    endless = (
        "RETURN reduce(s = 0, a IN range(1, 2000000000) | reduce(t = s, b IN range(1, a) | b))"
    )
    with findspot.Case(tmp_path / "own") as case:
        try:
            findspot.load(case, write("ledger.csv", *LEDGER))
            with pytest.raises(FindspotError, match="time limit"):
                findspot.query(case, endless, seconds=0.5)
            states = findspot.query(case, "SHOW TRANSACTIONS YIELD status")
            assert states == [{"status": "Running"}]
            assert len(findspot.query(case, "MATCH (e:Entity) RETURN e")) == 4
        finally:
            case.server.stop()


def test_a_period_s_claims_are_facts_and_the_denials_that_contest_them(case, write):
    rows = "A,owned,Urn,50 BC,", "A,owned,Urn,1872,denied", "B,owned,Urn,1873,denied"
    findspot.load(case, write("urn.csv", LEDGER[0], *rows, "C,owned,Urn,101 BC,"))
    found = findspot.query(case, "in-period", {"first_year": "100 BC", "last_year": "1900"})
    assert [(row["subject"], row["stance"]) for row in found] == [
        ("A", "asserted"),
        ("A", "denied"),
    ]
    with pytest.raises(FindspotError, match="compared with a year, so write it as 1871"):
        findspot.query(case, "in-period", {"first_year": "1871-05", "last_year": "1900"})
    with pytest.raises(FindspotError, match="A ready query reads the whole case"):
        findspot.query(case, "busiest", scope=findspot.limit_to(before="1872"))
