"""A directed and an undirected tie of one pair are two facts."""

import pytest

import findspot
from findspot.presentation.wording import stated

EDGES = "Source,Target,Type,Label,Weight"
FACTS = (
    "MATCH (a:Entity)-[r]->(b) RETURN a.name AS subject, r.undirected AS undirected, "
    "r.weight AS weight, COUNT { (:Claim {fact: r.id}) } AS claims ORDER BY weight"
)
EITHER_WAY = pytest.mark.parametrize(("one", "other"), [("Ada", "Ben"), ("Ben", "Ada")])


def facts(case):
    return [tuple(row.values()) for row in findspot.query(case, FACTS)]


@EITHER_WAY
def test_each_keeps_its_direction_weight_and_claims(case, write, one, other):
    findspot.load(case, write("a.csv", EDGES, "Ben,Ada,Undirected,knows,2"))
    rows = f"{one},{other},Directed,knows,1", "Ada,Ben,Undirected,knows,3"
    findspot.load(case, write("b.csv", EDGES, *rows))
    assert facts(case) == [(one, None, 1, 1), ("Ada", True, 5, 2)]
    shown = {stated(fact): len(fact["claims"]) for fact in findspot.show(case, "Ada")["facts"]}
    assert shown == {f"{one} knows {other}": 1, "Ada knows Ben (either way)": 2}


def test_a_merge_does_not_fuse_them_but_a_symmetric_predicate_does(case, write):
    rows = "Ada,Ben,Directed,knows,1", "Ben,Mrs Ada,Undirected,knows,2"
    findspot.load(case, write("a.csv", EDGES, *rows))
    findspot.judge(case, "Ada", "Mrs Ada", "same")
    assert [fact[1:] for fact in facts(case)] == [(None, 1, 1), (True, 2, 1)]
    (case.folder / "vocabulary.toml").write_text("[knows]\nsymmetric = true")
    assert [fact[2:] for fact in facts(case)] == [(3, 2)]


@EITHER_WAY
def test_a_denial_in_either_direction_contests_an_undirected_tie(case, write, one, other):
    denial = write("b.csv", "subject,predicate,object,stance", f"{one},knows,{other},denied")
    findspot.load(case, write("a.csv", EDGES, "Ada,Ben,Undirected,knows,2"), denial)
    rows = findspot.query(case, "contradictions")
    assert [(row["stance"], row["source"]) for row in rows] == [
        ("asserted", "a.csv"),
        ("denied", "b.csv"),
    ]
    [[[step]]] = findspot.paths(case, "Ada", "Ben")
    [fact] = findspot.show(case, "Ada")["facts"]
    assert stated(step) == stated(fact) == "[contested] Ada knows Ben (either way)"
