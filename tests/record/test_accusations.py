"""Which guesses would accuse someone, and what the vocabulary may say of that."""

from dataclasses import replace

import numpy as np
import pytest

from findspot.errors import BadFile
from findspot.extraction.kinds import with_kinds
from findspot.record.accusations import Bars, is_accusing_name, may_predict
from findspot.record.vocabulary import Vocabulary
from tests.prediction.graphs import graph_of, numbered


@pytest.mark.parametrize(
    "predicate",
    [
        *("arrested", "arrested_in", "was arrested at", "CONVICTED_OF", "convicted in", "accuses"),
        *("looted", "looted_by", "smuggled", "smuggled to", "stole from", "steals_from", "forged"),
        *("bribed", "laundered money in", "legal_status_change", "suspected of being stolen from"),
        *("fenced", "cut leaves from", "tore pages out of", "broke up", "vandalised", "mutilated"),
        *("defaced", "embezzled from", "indicted", "destroyed", "falsified", "conspired with"),
        *("poached fossils from", "trespassed on", "doctored", "lied to", "passed copies off as"),
        *("mislabelled", "abused", "violated", "was sued by", "dug without a valid permit at"),
    ],
)
def test_a_predicate_that_accuses_is_barred_until_it_is_allowed(predicate):
    assert not may_predict(predicate, None)
    assert may_predict(predicate, True)


@pytest.mark.parametrize(
    "predicate",
    [
        *("sold_to", "stolen from", "was looted in", "prosecutor of", "forgot", "afraid of"),
        *("brokered", "defined", "cut gems for", "was cut from"),
        *("doctoral adviser of", "doctor of", "repatriated to", "executed", "testified for"),
        *("was poached from", "wrecked off", "pledged to", "connected to", "lies in", "duplicates"),
    ],
)
def test_any_other_is_allowed_until_it_is_barred(predicate):
    assert may_predict(predicate, None)
    assert not may_predict(predicate, False)


def test_a_name_accuses_only_if_it_is_no_proper_name():
    accusing = ["looters", "Thieves", "convicted dealer", "Organised crime", "tombaroli"]
    proper = [
        "Art Crime Team",
        "Ann Forger",
        "Crimea",
        "Robert",
        "Steele",
        "prosecutor",
        "damaged vase",
        "",
    ]
    assert [name for name in accusing + proper if is_accusing_name(name)] == accusing


def test_predict_holds_for_synonyms_and_inverses():
    vocabulary = Vocabulary.from_toml(
        '[sold_to]\nsynonyms = ["sells to"]\ninverses = ["bought_from"]\npredict = false\n'
        "[looted]\npredict = true\n"
    )
    asked = ["Sold to", "sells_to", "bought from", "LOOTED", "knows"]
    assert [*map(vocabulary.predicts, asked)] == [False, False, False, True, None]
    with pytest.raises(BadFile, match="true or false"):
        Vocabulary.from_toml('[looted]\npredict = "yes"\n')


def test_bars_weigh_the_predicate_the_names_and_who_did_the_taking():
    rows = [
        ("Anna Keller", "smuggled", "bronze vase"),
        ("Anna Keller", "works_with", "looters"),
        ("looters", "sold_to", "Anna Keller"),
        ("Anna Keller", "looted at", "Ambry"),
        ("bronze vase", "looted at", "Ambry"),
        ("Ambry", "sold_to", "Anna Keller"),
    ]
    graph = with_kinds(graph_of(*rows))
    triples = np.array([numbered(graph, *row) for row in rows])
    assert Bars(graph).on(triples).tolist() == [True, True, True, True, False, False]
    text = "[smuggled]\npredict = true\n[works_with]\npredict = true\n[sold_to]\npredict = false\n"
    vocabulary, changed = Vocabulary.from_toml(text), [False, False, True, True, False, True]
    assert Bars(graph, vocabulary).on(triples).tolist() == changed
    trained = replace(graph, predicted=tuple(map(vocabulary.predicts, graph.predicates)))
    assert Bars(trained).on(triples).tolist() == changed
    assert Bars(trained, Vocabulary()).on(triples).tolist() == Bars(graph).on(triples).tolist()
