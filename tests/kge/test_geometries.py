import numpy as np
import pytest
import torch

from findspot.kge.geometries import GEOMETRIES, Time
from findspot.kge.timeline import Timeline
from findspot.kge.triples import QueryBatch, Triples
from findspot.kge.vectors import Vectors
from findspot.record.when import Day
from tests.prediction.graphs import at_random, graph_of


def as_complex(vectors):
    return torch.complex(*vectors.chunk(2, dim=-1))


FORMULAS = {
    "transe": lambda h, r, t: -(h + r - t).square().sum(-1) / 2,
    "distmult": lambda h, r, t: (h * r * t).sum(-1),
    "complex": lambda h, r, t: (as_complex(h) * as_complex(r) * as_complex(t).conj()).real.sum(-1),
    "rotate": lambda h, r, t: (
        -(as_complex(h) * (1j * torch.pi * r[:4]).exp() - as_complex(t)).abs().square().sum(-1) / 2
    ),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_scores_follow_the_published_formula(name):
    links = Triples(at_random(10, 40))
    torch.manual_seed(0)
    entities, relations = torch.randn(links.size, 8), torch.randn(links.relations, 8)
    vectors = Vectors(GEOMETRIES[name], links, entities, relations, torch.zeros(1, 8))
    scores = vectors.scores(QueryBatch.undated(np.array([0]), np.array([2])))[0, 1:]
    expected = FORMULAS[name](entities[0], relations[2], entities[1:]).log_softmax(0)
    assert torch.allclose(scores, expected, atol=1e-4)


@pytest.mark.parametrize("name", GEOMETRIES)
def test_only_temporal_geometries_change_with_time(name):
    geometry = GEOMETRIES[name]
    torch.manual_seed(0)
    head, periods = torch.randn(1, 16), torch.randn(5, 16)
    relation = torch.randn(1, 16 * geometry.relation_vectors)
    early, late = (
        geometry.interaction(head, relation, Time.of(periods, torch.tensor([period])))
        for period in (0, 3)
    )
    assert torch.equal(early, late) != geometry.temporal


def test_a_head_is_its_own_tail_only_where_the_relation_has_loops():
    rows = [(name, predicate, name) for name in "ABC" for predicate in ["is"]]
    links = Triples(graph_of(*rows, ("A", "met", "B"), ("B", "met", "C")))
    zeros = torch.zeros(4, 2)
    vectors = Vectors(GEOMETRIES["distmult"], links, zeros[:3], zeros, zeros[:1])
    loops, others = vectors.scores(QueryBatch.undated(np.array([0, 0]), np.array([0, 1])))
    assert loops.argmax() == 0
    assert others.argmin() == 0


def test_a_vague_date_teaches_every_period_that_it_covers():
    years = range(1950, 1990)
    timeline = Timeline(Triples(graph_of(*((f"A{y}", "met", "B", str(y)) for y in years))))
    first, last = Day(1950, 1, 1).number, Day(1989, 12, 31).number
    random = np.random.default_rng(0)

    def drawn(*span):
        return set(timeline.draw(np.tile(span, (200, 1)), random).tolist())

    assert drawn(first, last) == set(range(timeline.undated))
    assert drawn(np.nan, last) == {timeline.undated - 1}
    assert drawn(np.nan, np.nan) == {timeline.undated}
