"""Ways to draw a space. Each gives a row of coordinates for every place."""

from collections.abc import Callable

import numpy as np
from sklearn.manifold import TSNE
from sklearn.neighbors import KNeighborsRegressor

from findspot.latent.atlas import CORNERS
from findspot.latent.space import Space
from findspot.record.graph import Floats

LANDMARKS = 2500


def triangle(space: Space) -> Floats:
    """Place each entity between three corners, by how far out it is on each component."""
    pulls = abs(space.projected) + 1e-12
    positions: Floats = pulls / pulls.sum(axis=1, keepdims=True) @ np.array(CORNERS)
    return positions


def neighbourhoods(space: Space) -> Floats:
    """Lay out by t-SNE. In a large space it places a sample, and the rest go by their nearest."""
    points = space.reduced
    chosen = np.sort(np.random.default_rng(0).permutation(len(points))[:LANDMARKS])
    perplexity = min(30, (len(chosen) - 1) / 3)
    embedding = TSNE(perplexity=perplexity, max_iter=500, angle=0.7, random_state=0)
    positions: Floats = embedding.fit_transform(points[chosen])
    if len(chosen) < len(points):
        placing = KNeighborsRegressor(3, weights=lambda apart: (apart + 1e-3) ** -4.0)
        positions = placing.fit(points[chosen], positions).predict(points)
    return positions


LAYOUTS: dict[str, Callable[[Space], Floats]] = {
    "pca": lambda space: space.projected[:, :2],
    "pca-3d": lambda space: space.projected,
    "triangle": triangle,
    "neighbours": neighbourhoods,
}
