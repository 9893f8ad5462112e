"""Three-dimensional clouds of points, set in 64 noisy dimensions, with or without a void."""

import numpy as np
from scipy.stats import ortho_group

POINTS, WIDTH, NOISE, REMOVED = 2000, 64, 0.1, 0.03


def gaussian(random):
    return random.normal(size=(POINTS, 3)) * [1.3, 1, 0.8], np.zeros(3), 0.8


def uniform(random):
    return random.uniform(-1.7, 1.7, (POINTS, 3)), np.zeros(3), 0.8


def clustered(random):
    middles = 3 * random.normal(size=(random.integers(3, 9), 3))
    spread = 0.8 * random.normal(size=(POINTS, 3))
    return middles[random.integers(len(middles), size=POINTS)] + spread, middles[0], 0.4


SHAPES = {shape.__name__: shape for shape in (gaussian, uniform, clustered)}


def cloud(shape, seed, *, with_void):
    """The points, and the void's centre, which is near enough to a middle to be enclosed."""
    random = np.random.default_rng(seed)
    points, middle, reach = SHAPES[shape](random)
    way = random.normal(size=3)
    centre = middle + way / np.linalg.norm(way) * random.uniform(0, reach)
    if with_void:
        by_distance = np.argsort(np.linalg.norm(points - centre, axis=1))
        points = points[np.sort(by_distance[round(REMOVED * POINTS) :])]
    basis = ortho_group.rvs(WIDTH, random_state=random)[:3]
    return points @ basis + NOISE * random.normal(size=(len(points), WIDTH)), centre @ basis
