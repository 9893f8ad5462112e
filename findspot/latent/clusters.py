"""Regions of a space, by k-means, with the number of them chosen by silhouette."""

from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_samples

from findspot.kge.triples import evenly
from findspot.latent.space import Space
from findspot.record.graph import Floats, Ints

# No more than a map can tell apart by colour.
COUNTS = (3, 5, 7, 9)
FITTED, JUDGED = 5000, 1500
TOLERANCE = 0.05


class Cluster(NamedTuple):
    places: Ints
    """Its members. The best connected of those near its middle come first."""
    silhouette: float
    """From 1, for a cluster that stands well apart, to 0 or less for one that does not."""


def find_clusters(space: Space) -> list[Cluster]:
    """Return a space's k-means clusters, the largest first."""
    points = space.reduced
    fitted, judged = (points[evenly(len(points), most)] for most in (FITTED, JUDGED))
    counts = [count for count in COUNTS if 3 * count <= len(points)] or [2]
    tried = [KMeans(count, n_init=3, random_state=0).fit(fitted) for count in counts]
    silhouettes = [silhouette_samples(judged, each.predict(judged)) for each in tried]
    means = np.array([each.mean() for each in silhouettes])
    # Where it hardly matters, finer regions say more.
    best = int(np.flatnonzero(means >= means.max() - TOLERANCE)[-1])
    apart, of_judged = tried[best].transform(points), tried[best].predict(judged)
    labels = apart.argmin(axis=1)
    found = []
    for label in np.unique(labels):
        places, own = np.flatnonzero(labels == label), silhouettes[best][of_judged == label]
        ordered = places[_typical_first(apart[places, label], space.degrees[places])]
        found.append(Cluster(ordered, float(own.sum() / max(len(own), 1))))
    return sorted(found, key=lambda cluster: -len(cluster.places))


def _typical_first(apart: Floats, degrees: Ints) -> Ints:
    return np.lexsort((apart, -degrees, apart > np.quantile(apart, 0.75)))
