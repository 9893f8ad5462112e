"""Finding a graph's names in documents, and reading what is said of them."""

from dataclasses import replace

import pytest

from findspot.extraction.kinds import with_kinds
from tests.prediction.graphs import graph_of, numbered, with_texts

GRAPH = with_kinds(
    graph_of(
        ("Giulio Varro", "sold_to", "Otto Lenz"),
        ("Anna Keller", "bought_from", "Private collection"),
        ("Anna Keller", "knows", "José Peña"),
        ("Otto Lenz", "lives_in", "New York"),
        ("Mara Stone", "lives_in", "York"),
        ("The Ambry Museum of Art (AMA)", "located_in", "US"),
        ("Mara Stone", "born_in", "1950"),
    )
)


def named(*texts, graph=GRAPH):
    """The names found in each sentence."""
    corpus = with_texts(graph, *texts).corpus
    return [
        {graph.names[entity] for at, entity, _, _ in corpus.mentions if at == sentence}
        for sentence in range(len(corpus.sentences))
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("GIULIO VARRO met Jose Pena.", {"Giulio Varro", "José Peña"}),
        ("It was Otto Lenz's vase.", {"Otto Lenz"}),
        ("She left for New York.", {"New York"}),
        ("She left York for New York.", {"York", "New York"}),
        ("An Ambry Museum of Art guard saw it.", {"The Ambry Museum of Art (AMA)"}),
        ("The AMA bought it.", {"The Ambry Museum of Art (AMA)"}),
        ("They told us of it.", set()),
        ("They left the US.", {"US"}),
        ("In 1950 it went to a private collection.", set()),
        ("Giulio Varronese and Marotto Lenz met.", set()),
    ],
)
def test_a_name_is_found_by_its_whole_words(text, names):
    assert named(text) == [names]


def test_a_surname_means_one_whom_the_same_document_names_in_full():
    texts = "Otto Lenz was a dealer. Later Lenz retired. Maria Lenz did not.", "Then Lenz died."
    graph = with_kinds(graph_of(("Otto Lenz", "knows", "Paul Lenz")))
    assert named(*texts, graph=graph) == [{"Otto Lenz"}, {"Otto Lenz"}, set(), set()]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("It was sold by Varro to Keller.", {"Giulio Varro", "Anna Keller"}),
        ("Varro left.", {"Giulio Varro"}),
        ("Maria Keller came, and then Keller left.", set()),
        ("She lived in Keller Street and owned a Varro.", set()),
        ("Young collectors came when Sterling fell.", set()),
        ("Stone was scarce in London.", set()),
    ],
)
def test_a_surname_that_only_one_bears_needs_no_full_name(text, names):
    people = (
        "Giulio Varro",
        "Anna Keller",
        "Paul Young",
        "Anna Sterling",
        "Ann Stone",
        "Paul London",
    )
    graph = with_kinds(graph_of(*((name, "knows", "Otto Lenz") for name in people)))
    assert named(text, graph=graph) == [names]


def test_a_surname_that_is_a_common_word_means_no_one():
    text = "Mara Stone was a dealer. Stone was scarce, so she sold no stone."
    assert named(text) == [{"Mara Stone"}, set()]


def test_another_name_of_an_entity_is_found():
    aliases = tuple(["Il Conte"] * (name == "Giulio Varro") for name in GRAPH.names)
    assert named("They knew Il Conte.", graph=replace(GRAPH, aliases=aliases)) == [{"Giulio Varro"}]


def test_sentences_keep_their_places_in_their_documents():
    texts = "Otto Lenz left. Anna Keller stayed.", "", "Nobody came."
    sentences = with_texts(GRAPH, *texts).corpus.sentences
    found = [texts[document][start:end].strip() for document, start, end in sentences]
    assert found == ["Otto Lenz left.", "Anna Keller stayed.", "Nobody came."]


def test_a_dealing_is_read_in_the_graphs_own_words_as_stated_or_denied():
    text = "Anna Keller bought a vase from Otto Lenz. Giulio Varro never sold a vase to Mara Stone."
    readings = with_texts(GRAPH, text).corpus.readings.tolist()
    assert [*numbered(GRAPH, "Otto Lenz", "sold_to", "Anna Keller"), 0, False] in readings
    assert [*numbered(GRAPH, "Giulio Varro", "sold_to", "Mara Stone"), 1, True] in readings
    assert len(readings) == 2


@pytest.mark.parametrize("texts", [(), ("",), ("…",), ("售予。",), ("Nothing of note.",)])
def test_documents_that_name_no_one_give_an_empty_corpus(texts):
    corpus = with_texts(GRAPH, *texts).corpus
    assert len(corpus.documents) == len(texts)
    assert (len(corpus.mentions), len(corpus.readings), len(corpus.echoes)) == (0, 0, 0)
