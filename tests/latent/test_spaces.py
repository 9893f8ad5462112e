"""Maps, clusters, neighbours and holes, on points and graphs whose answers are known."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from findspot.errors import FindspotError
from findspot.kge.triples import Triples
from findspot.latent import layouts
from findspot.latent.atlas import CORNERS
from findspot.latent.clusters import find_clusters
from findspot.latent.components import components
from findspot.latent.holes import find_holes
from findspot.latent.space import Space
from findspot.latent.traits import Traits
from tests.prediction.graphs import graph_of

SITES = np.arange(300) % 5


@pytest.fixture(scope="module")
def pots():
    """Pots that lie together by their findspots."""
    graph = graph_of(*((f"Pot {n:03}", "found_at", f"Site {site}") for n, site in enumerate(SITES)))
    points = 8 * np.eye(16)[SITES] + np.random.default_rng(0).normal(size=(len(SITES), 16))
    return Space("test", Triples(graph), np.arange(len(SITES)), points, by_distance=True)


def test_clusters_are_found_and_named_by_what_sets_them_apart(pots):
    found = find_clusters(pots)
    assert len(found) == 5
    for places, silhouette in found:
        [site] = set(SITES[places])
        [(trait, inside, outside)] = pots.traits.setting_apart(places, 3)
        assert (pots.traits.words(trait), inside, outside) == (f"X found_at “Site {site}”", 1, 0)
        assert silhouette > 0.4


def test_neighbours_come_with_the_rarest_thing_that_they_share(pots):
    places, distances = pots.nearest(pots.points[0], 5, without=np.array([0]))
    assert (SITES[places] == 0).all() and 0 not in places
    assert 0 < distances[0] <= distances[-1] < 0.5
    shared = [*map(pots.traits.words, pots.traits.shared(0, places[0], 3))]
    assert shared == ["X found_at “Site 0”", "X found_at …"]


def test_nearness_is_by_direction_where_the_model_scores_by_a_product(pots):
    points = np.array([[1, 0], [9, 0], [1, 1], [0, 1.0]])
    for by_distance, nearest in (True, 2), (False, 1):
        space = Space("test", pots.links, np.arange(4), points, by_distance)
        assert space.nearest(points[0], 1, np.array([0]))[0] == [nearest]


def test_a_large_map_keeps_neighbourhoods_beyond_its_sample(pots, monkeypatch):
    monkeypatch.setattr(layouts, "LANDMARKS", 100)
    positions = layouts.neighbourhoods(pots)
    guesser = KNeighborsClassifier().fit(positions[::2], SITES[::2])
    assert guesser.score(positions[1::2], SITES[1::2]) > 0.97


def test_components_have_their_variance_poles_and_corners(pots):
    points = np.r_[np.diag([3.0, 2, 1]), -np.diag([3.0, 2, 1])]
    space = Space("test", pots.links, np.arange(6), points, by_distance=True)
    found = components(space)
    assert [each["variance"] for each in found] == pytest.approx([9 / 14, 4 / 14, 1 / 14])
    poles = [{each["low"][0], each["high"][0]} for each in found]
    assert poles == [{*space.names([n, n + 3])} for n in range(3)]
    assert layouts.triangle(space) == pytest.approx(np.array(CORNERS * 2), abs=1e-6)


@pytest.mark.parametrize("signs", [(1, 1), (1, -1)])
def test_a_component_that_tracks_degree_says_so_even_with_hubs_at_both_poles(signs):
    degrees = 1 + np.arange(40) // 2
    rows = ((f"a {n:02}", "has", f"b {m}") for n in range(40) for m in range(degrees[n]))
    points = np.random.default_rng(0).normal(size=(40, 3))
    points[:, 0] = degrees * np.tile(signs, 20)
    space = Space("test", Triples(graph_of(*rows)), np.arange(40), points, by_distance=True)
    assert [each["tracks_degree"] for each in components(space)] == [True, False, False]


def test_small_islands_are_told_from_the_main_network():
    links = Triples(
        graph_of(*((f"Pot {n}", "in", "Rome") for n in range(30)), ("Ada", "in", "Lima"))
    )
    traits = Traits(links, np.arange(links.size))
    [(trait, _, _)] = traits.setting_apart(np.array([0, 1]), top=1)
    assert traits.words(trait) == "X is on a small island"


def test_too_few_entities_are_refused(pots):
    with pytest.raises(FindspotError, match="at least 4"):
        Space("test", pots.links, np.arange(3), pots.points[:3], by_distance=True)


def test_a_hole_is_what_nearly_all_peers_have_and_not_what_half_have():
    rows = [(f"Pot {n}", "held_by", "Museum") for n in range(20)]
    rows += [(f"Pot {n}", "found_at", f"Site {n}") for n in range(1, 20)]
    rows += [(f"Pot {n}", "painted_by", f"Painter {n}") for n in range(10)]
    graph = graph_of(*rows)
    links = Triples(graph)
    traits = Traits(links, np.arange(links.size))
    [(place, relation, trait, peers, having)] = find_holes(traits, links.relations)
    assert (graph.names[place], traits.words(relation)) == ("Pot 0", "X found_at …")
    assert (traits.words(trait), peers, having) == ("X held_by …", 19, 19)
