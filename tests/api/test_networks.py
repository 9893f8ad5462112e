import json

import networkx as nx

import findspot
from findspot.record.fact import Triple
from findspot.record.prediction import Prediction, Run

LEDGER = (
    "subject,predicate,object,date,stance",
    "Ada,sold to,Ben,1965,",
    "Ada,sold to,Ben,1967,",
    "Ada,sold to,Ben,,denied",
    "Ben,sold to,Private collection,1975,attributed",
    "Cy,knows,Ada,,denied",
)


def test_a_graph_has_the_facts_of_a_scope_with_their_stances_and_dates(case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    graph = findspot.to_networkx(case)
    assert sorted(graph.edges(data="stance")) == [
        ("Ada", "Ben", "asserted"),
        ("Ben", "Private collection", "attributed"),
    ]
    assert [name for name, is_it in graph.nodes(data="placeholder") if is_it] == [
        "Private collection"
    ]
    early = findspot.to_networkx(case, scope=findspot.limit_to(before=1970))
    [(_, _, sale)] = early.edges(data=True)
    assert (sorted(early), nx.shortest_path(early, "Ada", "Ben")) == (["Ada", "Ben"],) * 2
    assert sale == {
        "predicate": "sold to",
        "stance": "asserted",
        "claims": 2,
        "denials": 1,
        "earliest": "1965-01-01",
        "latest": "1967-12-31",
    }


def test_namesakes_have_their_keys_after_their_names(case, write):
    rows = "Landscape,Kim Vey,Oil", "Landscape,Lee Roke,Ink", "Jug,Lee Roke,Clay"
    findspot.load(case, write("objects.csv", "title,provenance,medium", *rows))
    nodes = findspot.to_networkx(case).nodes
    media = {own["medium"]: label.replace(own["key"], "KEY") for label, own in nodes.items()}
    assert media == {"Oil": "Landscape (KEY)", "Ink": "Landscape (KEY)", "Clay": "Jug"}


def test_a_prediction_comes_only_on_request_and_is_marked(case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    run = Run("first", "2001-01-01", "transe", "people", json.dumps(findspot.Scope().to_json()))
    made = Prediction(Triple("name:ben", "knows", "name:ada"), 0.5, 0.25, run.model, run.name)
    with case.writing() as writer:
        writer.change(runs={run: [made]})
    assert not findspot.to_networkx(case).has_edge("Ben", "Ada")
    [guess] = findspot.to_networkx(case, predictions=True)["Ben"]["Ada"].values()
    assert (guess["predicate"], guess["stance"]) == ("[predicted] knows", "predicted")
    assert (guess["claims"], guess["score"]) == (0, 0.5)
