import numpy as np
import pytest
from sklearn.decomposition import PCA

from benchmarks.clouds import SHAPES, cloud
from findspot.kge.triples import Triples
from findspot.latent import gaps
from findspot.latent.gaps import LEVEL, find_gaps, passing_together, point_in, recurs
from findspot.latent.space import Space
from tests.prediction.graphs import graph_of


@pytest.fixture(scope="module", autouse=True)
def fewer_draws():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gaps, "MAX_DRAWS", 59)
        patch.setattr(gaps, "EXCEEDANCES", 4)
        yield


def best_void(points, seed):
    return gaps.tested_voids(PCA(3).fit_transform(points), np.random.default_rng(seed))[0]


def space_of(points, tails=None):
    """Each point is an entity with one link, by default to a tail of its own."""
    tails = range(len(points)) if tails is None else tails
    graph = graph_of(*((f"a {n:05}", "has", f"b {tail}") for n, tail in enumerate(tails)))
    return Space("test", Triples(graph), np.arange(len(points)), points, by_distance=True)


@pytest.fixture(scope="module")
def planted(seed):
    points, centre = cloud("uniform", 50, with_void=True)
    space = space_of(points)
    return space, centre, find_gaps(space, seed)


def test_a_planted_void_is_the_one_sure_gap_and_has_about_its_size(planted):
    space, centre, [gap, *others] = planted
    assert np.linalg.norm(point_in(space, gap) - centre) < gap.void.radius / 2
    assert 20 < gap.void.expected < 90
    assert gap.p_value == 1 / 60
    # This cloud also has a void by chance, at about the level that a test at 5% lets through.
    assert all(other.p_value > gap.p_value for other in others)


def test_the_entities_named_for_a_gap_lie_on_all_sides_of_it(planted):
    space, _, [gap, *_] = planted
    offsets = space.projected[gap.sides] - gap.void.centre
    assert (offsets.min(axis=0) < 0).all() and (offsets.max(axis=0) > 0).all()
    assert set(gap.sides) < set(gap.rim)


def test_a_gap_recurs_only_where_the_same_entities_surround_one(planted):
    _, _, [gap, *_] = planted
    assert recurs(gap, [gap._replace(rim=gap.rim[::2])])
    assert not recurs(gap, [gap._replace(rim=np.arange(len(gap.rim)))])


def test_searching_several_spaces_raises_the_p_value(planted):
    _, _, [gap, *_] = planted
    [[strong], weak] = passing_together([[gap], [gap._replace(p_value=0.03)]])
    assert (strong.p_value, weak) == (2 * gap.p_value, [])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_cloud_without_a_void_has_no_gap(shape, seed):
    assert best_void(cloud(shape, 50, with_void=False)[0], seed).p_value > LEVEL


def test_the_hollow_of_a_thin_shell_is_found():
    points = np.random.default_rng(4).uniform(-1, 1, (9000, 3))
    shell = points[abs(np.linalg.norm(points, axis=1) - 0.8) < 0.2][:399]
    void, p_value = gaps.tested_voids(shell, np.random.default_rng(0))[0]
    assert p_value <= LEVEL and void.radius > 0.5


def test_neither_a_bay_nor_a_valley_is_a_gap(seed):
    points = np.random.default_rng(0).uniform(-1, 1, (2000, 3))
    bay = points[np.linalg.norm(points - [1, 0, 0], axis=1) > 0.6]
    valley = points[abs(points[:, 0]) > 0.4]
    assert min(best_void(bay, seed).p_value, best_void(valley, seed).p_value) > LEVEL


def test_clumps_of_entities_with_the_same_links_make_no_gap(seed):
    random = np.random.default_rng(0)
    tails = np.repeat(np.arange(250), 8)
    points = random.uniform(-1, 1, (250, 3))[tails] + 0.01 * random.normal(size=(len(tails), 3))
    assert best_void(points, seed).p_value <= LEVEL
    assert find_gaps(space_of(points, tails), seed) == []


@pytest.mark.parametrize("points", [np.zeros((200, 3)), np.outer(np.arange(200), [1.0, 0, 0])])
def test_a_cloud_with_no_volume_has_no_gap(points):
    assert all(p > LEVEL for _, p in gaps.tested_voids(points, np.random.default_rng(0)))
