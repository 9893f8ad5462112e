"""Paths in Neo4j, against every route in the graph of the whole record."""

import random
from itertools import combinations, pairwise
from math import e, inf, prod

import networkx as nx
import numpy as np
import pytest

import findspot
from findspot import limit_to
from findspot.case import regions
from findspot.cypher.database import Database
from tests.support import run_cypher

HEADING = "subject,predicate,object,date,stance"
NAMES = [*(f"{name}@{'ab'[n % 2]}.test" for n, name in enumerate("abcdefgh")), "Private collection"]
QUESTIONS = [
    {},
    {"in_time_order": True},
    {"avoid": "c@a.test"},
    {"scope": limit_to(before="1996")},
    {"scope": limit_to(sources=["mail.csv"], most_recipients=2), "in_time_order": True},
    {"scope": limit_to(stances=["asserted"], domains=["a.test"])},
    {"scope": limit_to(most_recipients=1)},
    {"scope": limit_to(view="record"), "top": 5},
]


def load_at_random(case, write, draw):
    """Mail, and a ledger about the same people."""

    def year():
        return draw.randrange(1990, 2000)

    mail = [
        f'{sender},"{", ".join(to)}",Letter {n},{year()}-03-04,Hello'
        for n, sender in enumerate(NAMES[:-1])
        for to in [draw.sample(NAMES[:-1], draw.choice([1, 1, 2, 3]))]
    ]
    stances = ["", "", "", "attributed", "denied"]
    ledger = [
        f"{one},{draw.choice(['knew', 'sold_to'])},{other},{when},{draw.choice(stances)}"
        for one, other in [*pairwise(draw.sample(NAMES, 9)), draw.sample(NAMES, 2)]
        for when in [draw.choice(["", f"by {year()}", year(), year()])]
    ]
    files = write("mail.csv", "From,To,Subject,Date,Body", *mail), write("a.csv", HEADING, *ledger)
    findspot.load(case, *files)
    for name in NAMES[:-1]:
        if findspot.query(case, "MATCH (e:Entity {key: $key}) RETURN 1", {"key": f"name:{name}"}):
            findspot.judge(case, f"mail:{name}", f"name:{name}", "same")


def every_route(case, start, end, scope=None, avoid=None, in_time_order=False, top=None):
    graph, links = case.record().view(scope).graph.without_placeholders(), nx.MultiGraph()
    links.add_nodes_from(graph.keys)
    for (one, _, other), span in zip(graph.triples, graph.spans, strict=True):
        if not (in_time_order and np.isnan(span).all()):
            links.add_edge(
                graph.keys[one], graph.keys[other], span=np.where(np.isnan(span), [-inf, inf], span)
            )
    links.remove_nodes_from([f"mail:{avoid}"])

    def is_in_order(route):
        now = -inf
        for one, other in pairwise(route):
            spans = (edge["span"] for edge in links[one][other].values())
            now = min((max(now, first) for first, last in spans if last >= now), default=inf)
        return now < inf

    routes = nx.all_simple_paths(nx.Graph(links), start, end)
    return {tuple(route) for route in routes if not in_time_order or is_in_order(route)}


def route_of(path, start):
    route = [start]
    for step in path:
        [ends] = {frozenset((fact["subject_key"], fact["object_key"])) for fact in step}
        [onward] = ends - {route[-1]}
        route.append(onward)
    return tuple(route)


@pytest.mark.parametrize("graph_seed", range(2))
def test_paths_are_the_cheapest_routes_of_the_view(case, write, notices, monkeypatch, graph_seed):
    monkeypatch.setattr(regions, "MIN_BATCH", 5)
    draw = random.Random(graph_seed)
    load_at_random(case, write, draw)
    facts = "MATCH (e:Entity)-[r]-() RETURN e.key AS key, count(r) AS degree"
    degrees = {row["key"]: row["degree"] for row in run_cypher(case.connect(), facts)}

    def cost(route):
        return prod(e * degrees[key] for key in route)

    sizes = set()
    for question in QUESTIONS * 2:
        start, end = (f"mail:{name}" for name in draw.sample(NAMES[:2] + NAMES[3:-1], 2))
        every = every_route(case, start, end, **question)
        notices.clear()
        found = [route_of(path, start) for path in findspot.paths(case, start, end, **question)]
        assert len({*found} & every) == len(found)
        cheapest = sorted(map(cost, every))[: question.get("top", 3)]
        assert [*map(cost, found)] == pytest.approx(cheapest, rel=1e-4)
        assert any("The list is cut" in notice for notice in notices) == (len(every) > len(found))
        sizes.add(len(found))
    assert len(sizes) > 2


def test_what_is_read_does_not_grow_with_the_rest_of_the_case(case, write, notices, monkeypatch):
    near = [
        f"{end},knew,Dealer {n},{year},"
        for n in range(4)
        for end, year in (("Ada", 1950), ("Ben", 1960))
    ]
    near += ["Ada,lived_in,Italy,1950,", "Ben,lived_in,Italy,1960,", "Cy,lived_in,Italy,1950,"]
    near += [
        "Dora,sold_to,Private collection,,",
        "Ada,sold_to,Private collection,,",
        "Eli,knew,Fay,,",
    ]
    near += ["Dealer 0,knew,Buyer 0,1955,"]
    findspot.load(case, write("near.csv", HEADING, *near))
    read_as, read = Database.read_as, []

    def counting(self, convert, name, /, **parameters):
        def counted(row):
            read.append(repr(row).count(","))
            return convert(row)

        return read_as(self, convert if name == "sources" else counted, name, **parameters)

    def values_read(buyers):
        far = [f"Buyer {n},knew,Buyer {n + 1},1955," for n in buyers]
        far += [f"Buyer {n},sold_to,Private collection,," for n in buyers[20:]]
        far += [f"Buyer {n},lived_in,Italy,1955," for n in buyers[20:]]
        findspot.load(case, write(f"from {buyers[0]}.csv", HEADING, *far))
        with monkeypatch.context() as patched:
            patched.setattr(Database, "read_as", counting)
            read.clear()
            case.close()
            assert len(findspot.paths(case, "Ada", "Ben")) == 3
            assert len(findspot.paths(case, "Ada", "Ben", in_time_order=True)) == 3
            assert len(findspot.paths(case, "Ada", "Cy", top=1, scope=limit_to(before="1970"))) == 1
            assert findspot.paths(case, "Ben", "Dora") == []
            assert "only through the placeholder" in notices[-1]
            assert findspot.paths(case, "Ada", "Eli") == []
        return sum(read)

    at_first = values_read(range(300))
    assert values_read(range(300, 1500)) <= 1.1 * at_first


def test_a_guess_makes_no_entity_busier(case, write):
    rows = [f"{end},knew,{between},," for between in ("Kim", "Lee") for end in ("Ada", "Ben")]
    findspot.load(case, write("a.csv", HEADING, *rows, "Lee,knew,Cy,,"))
    guesses = "MATCH (a:Entity {name: 'Kim'}), (b:Entity) CREATE (a)-[:PREDICTED]->(b)"
    run_cypher(case.connect(), guesses)
    table = findspot.paths(case, "Ada", "Ben").to_frame()
    assert table[["path", "step", "object"]].to_numpy().tolist() == [
        [1, 1, "Kim"],
        [1, 2, "Kim"],
        [2, 1, "Lee"],
        [2, 2, "Lee"],
    ]


MAIL = [
    "From,To,Subject,Date,Body",
    "ada@a.test,ben@a.test,Crates,2001-01-01,Two",
    "ben@a.test,cy@a.test,Export,2001-02-01,A licence",
    "cy@a.test,dee@a.test,Offer,,A krater",
    'ada@a.test,"cy@a.test, dee@a.test",Notice,2001-03-01,Closed',
]


def test_mail_that_makes_no_tie_is_counted(case, write, notices):
    findspot.load(case, write("mail.csv", *MAIL))
    for limits in {}, {"before": "2002"}:
        notices.clear()
        scope = limit_to(most_recipients=1, **limits)
        [path] = findspot.paths(case, "ada@a.test", "cy@a.test", scope=scope)
        assert len(path) == 2
        assert "more than 1 person make no ties: 1 message near these two" in notices[0]
    assert notices[1].startswith("1 claim is undated or straddles a limit of the period")


def test_mail_joins_its_people_whatever_the_vocabulary_calls_it(case, write):
    findspot.load(case, write("mail.csv", *MAIL))
    (case.folder / "vocabulary.toml").write_text('[received]\ninverses = ["sent_to"]')
    assert findspot.query(case, "MATCH ()-[r:RECEIVED]->(:Message) RETURN r")
    found = findspot.paths(case, "ada@a.test", "cy@a.test")
    assert [len(path) for path in found] == [1, 2, 2]


def test_the_messages_view_has_paths_between_messages(case, write, notices):
    findspot.load(case, write("mail.csv", *MAIL))
    scope = limit_to(view="messages")
    [path] = findspot.paths(case, "Crates", "Offer", scope=scope)
    assert [fact["object"] for [fact] in path] == [
        "ben@a.test to cy@a.test: Export",
        "cy@a.test to dee@a.test: Offer",
    ]
    assert findspot.paths(case, "Crates", "Offer", scope=scope, avoid="Export") == []
    assert "“ben@a.test to cy@a.test: Export”, which you asked to avoid" in notices[-1]


def test_a_search_for_very_many_paths_says_that_it_was_cut_off(case, write, notices, monkeypatch):
    monkeypatch.setattr("findspot.network.paths.MAX_WORK", 0)
    ties = (f"Dealer {a},knew,Dealer {b},," for a, b in combinations(range(6), 2))
    findspot.load(case, write("a.csv", HEADING, *ties))
    assert len(findspot.paths(case, "Dealer 0", "Dealer 1", top=50)) == 10
    assert notices[-1].startswith("The search was cut off after 10 paths")


def test_an_edge_that_no_claim_of_the_view_bears_out_is_no_step(case, write):
    findspot.load(case, write("a.csv", HEADING, "Ada,knew,Kim,,", "Kim,knew,Ben,,"))
    run_cypher(
        case.connect(),
        "MATCH (a:Entity {name: 'Ada'}), (b:Entity {name: 'Ben'}) "
        "CREATE (a)-[:KNEW {id: 'copied', by_findspot: true}]->(b)",
    )
    assert [*map(len, findspot.paths(case, "Ada", "Ben"))] == [2]
