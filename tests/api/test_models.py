"""What is kept of a training, and what the calls on it cost after a decision."""

import json
from collections import Counter

import networkx as nx
import numpy as np
import pytest

import findspot
from findspot.api import shifts
from findspot.api.leads import choices, leads_about
from findspot.cypher.database import Database
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.record import fact
from tests.support import listed

HEADER = "subject,predicate,object,stance"
STEPS = ("sold to", 1), ("knows", 3), ("sold to", 5), ("knows", 4)


def circles(first, last):
    """Circles of ten dealers, so that every entity has as many links in a case of any size.

    The first of each has two partners, or a second partner would be no lead.
    """
    return [
        f"Dealer {circle}-{n},{predicate},Dealer {circle}-{(n + step) % 10}"
        for circle in range(first, last)
        for n in range(10)
        for predicate, step in STEPS[: 2 if n else 4]
    ]


@pytest.fixture
def small(case, write):
    findspot.load(case, write("circles.csv", *circles(0, 4)))
    findspot.train(case, model="common-neighbours")
    return case


@pytest.fixture
def work(monkeypatch):
    """Counts the characters to and from Neo4j, the facts hashed and the queries scored."""
    done = Counter()

    def count(owner, name, amount):
        real = getattr(owner, name)

        def counted(*given, **named):
            result = real(*given, **named)
            done[name] += amount(named, result)
            return result

        monkeypatch.setattr(owner, name, counted)

    count(Database, "read_as", lambda parameters, rows: len(repr((parameters, rows))))
    count(fact, "digest", lambda *_: 1)
    count(Ensemble, "score_batch", lambda _, batch: len(batch.queries))
    return done


def test_leads_after_a_decision_cost_the_same_in_a_larger_case(case, write, work):
    def click(circle):
        findspot.overview(case), choices(case), leads_about(case, f"Dealer {circle}-0")
        return listed(case), listed(case, predicate="knows")

    def costs(circle, size):
        findspot.load(case, write(f"{circle}.csv", *circles(circle, circle + size)))
        findspot.train(case, model="common-neighbours")
        shown, found = click(circle), []
        for decide in (
            lambda lead: findspot.confirm(case, *lead, source=f"Invoice {circle}"),
            lambda lead: findspot.reject(case, *lead),
            lambda lead: findspot.note(case, *lead, "Ask the archive"),
            lambda lead: findspot.judge(case, lead[0], lead[2], "same"),
        ):
            # A lead that left the open dossier would make room for one that is yet to be scored.
            decide(next(x for x in shown[0] if not x[0].startswith(f"Dealer {circle}-")))
            work.clear()
            shown = click(circle)
            found.append(work.copy())
        return found

    for few, many in zip(costs(0, 15), costs(15, 300), strict=True):
        assert few["score_batch"] == many["score_batch"] == 0
        assert 0 < many["read_as"] < 1.5 * few["read_as"]
        assert 0 < many["digest"] < 1.5 * few["digest"]


@pytest.mark.parametrize("stance", ["asserted", "denied"])
def test_a_later_claim_settles_its_own_lead_and_links_the_pair(small, write, stance):
    [(subject, predicate, target)] = listed(small, top=1)
    findspot.load(small, write("later.csv", HEADER, f"{target},met,{subject},{stance}"))
    asked = {"subject": subject, "predicate": predicate, "object": target}
    assert listed(small, **asked) == []
    assert listed(small, **asked, include_linked=True) == [(subject, predicate, target)]
    findspot.load(small, write("last.csv", HEADER, f"{subject},{predicate},{target},{stance}"))
    assert listed(small, **asked, include_linked=True) == []


def test_a_merge_removes_the_leads_that_it_settles(small, write):
    [(subject, _, target)] = listed(small, top=1)
    findspot.load(small, write("later.csv", f"Alias,met,{target}"))
    assert listed(small, subject=subject, object=target)
    findspot.judge(small, subject, "Alias", "same")
    assert listed(small, subject=subject, object=target) == []
    findspot.judge(small, "Dealer 3-0", "Dealer 3-5", "same")
    assert not [lead for lead in listed(small, top=99) if "Dealer 3-5" in lead]


def test_a_later_message_either_way_links_two_correspondents(case, write):
    def message(name, sender, recipient):
        return write(name, f"From: {sender}", f"To: {recipient}", f"Subject: {name}", "", "Hello")

    people = [f"p{n}@example.org" for n in range(6)]
    findspot.load(case, *(message(f"{n}.eml", people[n - 1], people[n]) for n in range(6)))
    findspot.train(case, model="common-neighbours")
    asked = {"subject": people[0], "object": people[2]}
    assert listed(case, **asked)
    findspot.load(case, message("new.eml", people[2], people[0]))
    assert listed(case, **asked) == []
    assert listed(case, **asked, include_linked=True)


def test_a_list_stays_full_however_many_leads_are_settled(small, write):
    settled = listed(small, top=12)
    findspot.load(small, write("later.csv", *map(",".join, settled)))
    found = listed(small, top=2)
    assert len(found) == 2
    assert {*found}.isdisjoint(settled)


def test_a_name_that_came_later_has_no_leads_and_a_wrong_one_is_refused(small, write):
    findspot.load(small, write("later.csv", "Newcomer,met,Dealer 0-0"))
    assert listed(small, subject="Newcomer") == listed(small, predicate="met") == []
    with pytest.raises(findspot.NotFound, match="Did you mean “Newcomer”"):
        listed(small, subject="Newcomar")


def test_embeddings_are_a_frame_by_name_that_the_caller_may_change(case, write):
    rows = [
        f"{n},{'Ada' if n < 2 else n},knows,{n + 1},{'Ada' if n < 1 else n + 1}" for n in range(8)
    ]
    findspot.load(case, write("a.csv", "subject_id,subject,predicate,object_id,object", *rows))
    findspot.train(case, model="transe")
    frame = findspot.embeddings(case, "transe")
    assert {*frame.index} == {*findspot.to_networkx(case)}
    assert sum(name.startswith("Ada (") for name in frame.index) == 2
    trained = case.models.load(case.models.last())
    assert np.array_equal(
        frame.loc["5"], trained.vectors("transe")[0][trained.graph.names.index("5")]
    )
    kept, frame.iloc[:] = frame.copy(), 0
    assert findspot.embeddings(case).equals(kept)
    findspot.judge(case, "4", "5", "same")
    assert len(findspot.embeddings(case)) == len(kept) - 1
    with pytest.raises(findspot.BadArgument, match="these do: transe"):
        findspot.embeddings(case, "popularity")
    with pytest.raises(findspot.NotFound, match="no model “rotate”"):
        findspot.embeddings(case, "rotate")


def test_models_of_another_version_ask_for_training_and_block_nothing(small):
    current = small.models.folder / "current.json"
    current.write_text(json.dumps(json.loads(current.read_text()) | {"format": 1}))
    with pytest.raises(findspot.NoModels, match="train again"):
        findspot.leads(small)
    findspot.note(small, "Dealer 0-0", "knows", "Dealer 1-1", "Perhaps")
    findspot.train(small, model="common-neighbours")
    assert findspot.leads(small)


def test_the_shift_of_one_edge_is_that_of_networkx(small):
    network = nx.Graph(findspot.to_networkx(small))
    before = nx.betweenness_centrality(network)
    network.add_edge("Dealer 0-0", "Dealer 1-0")
    after = nx.betweenness_centrality(network)
    moved = findspot.shift_if_true(small, "dealer 0-0", "Dealer 1-0", top=3)
    assert {row["entity"] for row in moved[:2]} == {"Dealer 0-0", "Dealer 1-0"}
    for row in moved:
        assert (row["before"], row["after"]) == pytest.approx(
            (before[row["entity"]], after[row["entity"]])
        )
    with pytest.raises(findspot.NotFound):
        findspot.shift_if_true(small, "Nobody", "Dealer 1-0")


def test_cached_shifts_follow_gds_survive_damage_and_are_the_callers_own(small, monkeypatch):
    with monkeypatch.context() as without:
        without.setattr(shifts, "has_gds", lambda _: False)
        assert findspot.rewire(small, top=3)["shifts"][0]["pagerank"] is None
    whole = findspot.shifts(small)
    assert whole["shifts"][0]["pagerank"]
    findspot.shifts(small)["shifts"][0]["causes"].append("mine")
    assert findspot.shifts(small) == whole
    for junk in ('{"shifts": [{', "[]"):
        files = [*small.folder.glob("*/shifts/*.json")]
        assert files
        for file in files:
            file.write_text(junk)
        again = findspot.shifts(small)["shifts"]
        assert [row["after"] for row in again] == [row["after"] for row in whole["shifts"]]


def test_evaluate_takes_a_split_or_a_date(case, write, tmp_path):
    rows = [f"{row},{1900 + n % 50}" for n, row in enumerate(circles(0, 1))]
    findspot.load(case, write("a.csv", "subject,predicate,object,date", *rows))
    assert "lie before 1910-01-01" in findspot.evaluate(case, before="1910")["notes"][0]
    for part, (start, end) in {"train": (0, 16), "valid": (16, 18), "test": (18, 20)}.items():
        write(f"split/{part}.tsv", *(row.replace(",", "\t") for row in circles(0, 1)[start:end]))
    assert findspot.evaluate(split=tmp_path / "split", model="walks")["tested"] == 2
    for asked in ({}, {"split": "split", "before": "1910"}, {"before": "1910", "model": "walks"}):
        with pytest.raises(findspot.BadArgument, match="either"):
            findspot.evaluate(case, **asked)


def test_leads_stay_with_an_entity_that_a_newcomer_absorbs(small, write):
    [first, *_] = before = listed(small, subject="Dealer 0-0")
    findspot.load(small, write("more.csv", *(f"Daeler 0-0,knows,Clerk {n}" for n in range(9))))
    findspot.judge(small, "Daeler 0-0", "Dealer 0-0", "same")
    assert listed(small, subject="Daeler 0-0") == listed(small, subject="Dealer 0-0") == before
    findspot.reject(small, "Daeler 0-0", *first[1:])
    assert first not in listed(small, subject="Dealer 0-0")


def test_one_who_was_parted_since_the_training_has_not_the_others_leads(small, write, notices):
    findspot.load(small, write("more.csv", "D. 0-0,knows,Clerk"))
    findspot.judge(small, "D. 0-0", "Dealer 0-0", "same")
    findspot.train(small, model="common-neighbours")
    assert listed(small, subject="D. 0-0")
    findspot.undo(small)
    assert listed(small, subject="D. 0-0") == []
    assert "did not learn that name" in notices[-1]


def test_the_scores_show_as_a_table_in_a_notebook(small):
    scores = findspot.scores(small)
    assert "<table" in scores._repr_html_()
    assert "common-neighbours" in scores._repr_html_()
    assert json.loads(json.dumps(scores)).keys() == scores.keys()
