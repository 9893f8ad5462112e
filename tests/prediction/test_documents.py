"""What the experts that read documents make of a passage, before any weight is learnt."""

import tracemalloc
from itertools import product

import numpy as np
import pytest

from findspot.kge.triples import QueryBatch, Triples
from findspot.prediction.experts.documents import NearnessExpert, WordingExpert
from findspot.prediction.mentions import stating
from tests.prediction.graphs import graph_of, numbered, with_texts

FILLER = " It rained." * 8 + " "
FACTS = [
    ("Ana Voss", "advised", "Ben Roke"),
    ("Cy Lenz", "knows", "Dora Marr"),
    ("Eli Quill", "knows", "Flo Tarn"),
]


def scorer(expert, facts, *texts):
    graph = with_texts(graph_of(*facts), *texts)
    reader = expert(Triples(graph), np.zeros((len(graph.keys), 1)), {})

    def score(feature, *link):
        head, relation, tail = numbered(graph, *link)
        queries = QueryBatch.undated(np.array([head]), np.array([relation]))
        return reader.features(queries)[feature][0, tail]

    return score


def test_a_fact_is_placed_where_its_ends_stand_together_or_else_nowhere():
    texts = "Ana Voss left.", "Ana Voss wrote to Ben Roke.", "Cy Lenz left." + FILLER + "Dora Marr."
    links = Triples(with_texts(graph_of(*FACTS), *texts))
    edges, sentences = stating(links).nonzero()
    assert {links.graph.names[head] for head in links.edges[edges, 0]} == {"Ana Voss", "Ben Roke"}
    assert {*sentences} == {1}


def test_one_who_is_listed_with_another_may_share_their_link():
    text = "The guests were Ben Roke, Cy Lenz and Eli Quill. Then Flo Tarn met Ben Roke."
    score = scorer(WordingExpert, FACTS, text)
    assert score("listed with a known tail", "Ana Voss", "advised", "Cy Lenz") == 1
    assert score("listed with a known tail", "Ana Voss", "advised", "Flo Tarn") == 0
    assert score("tails of those listed with it", "Ben Roke", "knows", "Dora Marr") > 0
    assert score("tails of those listed with it", "Ana Voss", "knows", "Dora Marr") == 0


@pytest.mark.parametrize(
    ("feature", "text"),
    [
        ("in such words", "{} Ana Voss and {} spoke."),
        ("near such words", "Ana Voss left. {} {} spoke."),
    ],
)
def test_words_outside_the_two_names_tell_which_link_is_meant(feature, text):
    scenes = {"advised": "At the board meeting,", "knows": "On holiday by a lake,"}
    people = [(f"Ana Vo{x}s", f"Ben Ro{x}e") for x in "bcdfghkl"]
    facts = [(a, [*scenes][n % 2], b) for n, (a, b) in enumerate(people)]
    texts = [f"{scenes[predicate]} {a} and {b} spoke." for a, predicate, b in facts]
    for predicate, other in ("advised", "Dora Marr"), ("knows", "Flo Tarn"):
        texts.append(text.format(scenes[predicate], other))
    score = scorer(WordingExpert, [*facts, *FACTS], *texts)
    meeting, holiday = (
        score(feature, "Ana Voss", "advised", other) for other in ("Dora Marr", "Flo Tarn")
    )
    assert meeting > holiday > 0


def test_a_name_counts_most_where_a_document_introduces_it():
    text = "Cy Lenz left." + FILLER + "Ana Voss met Cy Lenz and Eli Quill."
    score = scorer(NearnessExpert, FACTS, text)
    assert score("near the tail's first mention", "Ana Voss", "knows", "Eli Quill") > 0
    assert score("near the tail's first mention", "Ana Voss", "knows", "Cy Lenz") == 0
    assert score("near the head's first mention", "Cy Lenz", "knows", "Ana Voss") == 0


def test_a_passing_mention_does_not_put_an_entitys_facts_in_a_document():
    first = "Ana Voss wrote to Ben Roke. Cy Lenz wrote to Dora Marr. Eli Quill left."
    score = scorer(NearnessExpert, FACTS, first, "Eli Quill wrote to Flo Tarn.")
    assert score("facts in one document", "Ana Voss", "knows", "Cy Lenz") > 0
    assert score("facts in one document", "Ana Voss", "knows", "Eli Quill") == 0


def test_asking_about_a_busy_name_takes_memory_in_step_with_its_sentences():
    words = ["".join(own) for own in product("bcdfg", "aeiou", repeat=3)]
    texts = [f"Ana Voss {' '.join(words[n::1500])} Ben Roke." for n in range(1500)]
    score = scorer(WordingExpert, FACTS, " ".join(texts))
    link = "Ana Voss", "advised", "Ben Roke"
    score("score", *link)
    tracemalloc.start()
    score("score", *link)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000 * len(texts)
