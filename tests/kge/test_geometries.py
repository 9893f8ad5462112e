import numpy as np
import pytest
import torch

from findspot.kge.geometries import GEOMETRIES, Time
from findspot.kge.timeline import Timeline
from findspot.kge.triples import QueryBatch, Triples
from findspot.kge.vectors import Vectors
from findspot.record.when import Day
from tests.prediction.graphs import graph_of

DIM = 16


def as_complex(vectors):
    return torch.complex(*vectors.chunk(2, dim=-1))


def trilinear(head, relation, tails):
    return (as_complex(head) * relation * as_complex(tails).conj()).real.sum(-1)


def timestamp(vector):
    """Its complex vector, which is stored as its difference from 1."""
    return 1 + as_complex(vector)


def tntcomplex(h, r, t, period, _):
    lasting, changing = map(as_complex, r.chunk(2))
    return trilinear(h, changing * timestamp(period), t) + trilinear(h, lasting, t)


def de_simple(h, r, t, _, time):
    """SimplE over diachronic vectors: fixed features, then `a * sin(w * time + b)` features.

    The paper learns `w` for each entity. Here all share it, and `a` and `b` are stored as the
    weights of a sine and a cosine.
    """
    frequency = torch.logspace(0, 2.5, DIM // 8).repeat(2)

    def as_head_and_tail(entity):
        fixed, sine, cosine = entity.split([DIM // 2, DIM // 4, DIM // 4], dim=-1)
        waves = sine.hypot(cosine) * (frequency * time + cosine.atan2(sine)).sin()
        halves = zip(fixed.chunk(2, dim=-1), waves.chunk(2, dim=-1), strict=True)
        return [torch.cat(half, dim=-1) for half in halves]

    fixed, moving, _ = r.split([DIM // 2, DIM // 4, DIM // 4])
    inverse, forward = map(torch.cat, zip(fixed.chunk(2), moving.chunk(2), strict=True))
    (h_head, h_tail), (t_head, t_tail) = as_head_and_tail(h), as_head_and_tail(t)
    return (h_head * forward * t_tail).sum(-1) + (t_head * inverse * h_tail).sum(-1)


PRODUCTS = {
    "distmult": lambda h, r, t, *_: (h * r * t).sum(-1),
    "complex": lambda h, r, t, *_: trilinear(h, as_complex(r), t),
    "tcomplex": lambda h, r, t, period, _: trilinear(h, as_complex(r) * timestamp(period), t),
    "tntcomplex": tntcomplex,
    "de-simple": de_simple,
}
# The papers' distances, under the Euclidean norm.
DISTANCES = {
    "transe": lambda h, r, t: torch.linalg.vector_norm(h + r - t, dim=-1),
    "rotate": lambda h, r, t: torch.linalg.vector_norm(
        as_complex(h) * torch.polar(torch.ones(DIM // 2), torch.pi * r[: DIM // 2]) - as_complex(t),
        dim=-1,
    ),
}


def scored(name):
    """Random vectors' scores for one dated query, and its head, relation, tails and time."""
    links = Triples(graph_of(*((f"A{y}", "met", f"A{y + 1}", str(y)) for y in range(1950, 1990))))
    geometry, timeline, day = GEOMETRIES[name], Timeline(links), np.r_[Day(1975, 1, 1).number]
    torch.manual_seed(0)
    entities, periods = torch.randn(links.size, DIM), torch.randn(timeline.undated + 1, DIM)
    relations = torch.randn(links.relations, DIM * geometry.relation_vectors)
    vectors, [period] = (
        Vectors(geometry, links, entities, relations, periods),
        timeline.periods(day),
    )
    scores = vectors.scores(QueryBatch(np.r_[0], np.r_[1], day))[0, 1:]
    return scores, (entities[0], relations[1], entities[1:], periods[period], period / len(periods))


def test_every_geometry_has_a_formula():
    assert {*PRODUCTS, *DISTANCES} == {*GEOMETRIES}


@pytest.mark.parametrize("name", PRODUCTS)
def test_scores_are_the_softmax_of_the_published_formula(name):
    scores, terms = scored(name)
    assert torch.allclose(scores, PRODUCTS[name](*terms).log_softmax(0), atol=1e-3)


@pytest.mark.parametrize("name", DISTANCES)
def test_tails_rank_by_the_published_distance(name):
    scores, terms = scored(name)
    distances = DISTANCES[name](*terms[:3])
    assert torch.equal(scores.argsort(descending=True), distances.argsort())
    # The chances, which the papers do not define, are those of a unit Gaussian.
    assert torch.allclose(scores, (-(distances**2) / 2).log_softmax(0), atol=1e-3)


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
