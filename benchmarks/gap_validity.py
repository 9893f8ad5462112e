"""How often the gap finder finds a planted void, and how often it reports one where there is none.

python benchmarks/gap_validity.py DATA [--seeds 10]
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from clouds import SHAPES, cloud
from common import trained_spaces
from sklearn.decomposition import PCA

from findspot.gnn.text import encode
from findspot.kge.parallel import parallel_map
from findspot.latent.gaps import LEVEL, find_gaps, passing_together, tested_voids
from findspot.loaders.split import read_split

MODELS = ["transe", "distmult", "complex", "rotate", "graphsage"]


def searched(shape, with_void, seed):
    """Whether the best void holds the planted centre, and whether it passes."""
    points, centre = cloud(shape, seed, with_void=with_void)
    components = PCA(3).fit(points)
    void, p_value = tested_voids(components.transform(points), np.random.default_rng(0))[0]
    is_planted = np.linalg.norm(void.centre - components.transform([centre])[0]) < void.radius
    return is_planted, p_value <= LEVEL


def uniformly_random(graph, random):
    limits = len(graph.keys), len(graph.predicates), len(graph.keys)
    return replace(graph, triples=random.integers(limits, size=graph.triples.shape))


def shuffled(graph, random):
    """Every entity keeps its number of links under each predicate, and so hubs their leaves."""
    triples = graph.triples.copy()
    for predicate in np.unique(triples[:, 1]):
        rows = triples[:, 1] == predicate
        triples[rows, 2] = random.permutation(triples[rows, 2])
    return replace(graph, triples=triples)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    seeds = range(options.seeds)
    for shape in SHAPES:
        top, passed = np.transpose([*parallel_map(partial(searched, shape, True), seeds)])
        false = sum(passed for _, passed in parallel_map(partial(searched, shape, False), seeds))
        print(
            f"{shape}: void on top in {top.sum()} and also passes in {(top & passed).sum()}; "
            f"without it, {false} of {len(seeds)} report a gap",
            flush=True,
        )
    graph = read_split(options.data / "splits/antiquities").train
    text = encode(graph.texts, None)
    for make in uniformly_random, shuffled:
        false = 0
        for seed in seeds:
            spaces = trained_spaces(make(graph, np.random.default_rng(seed)), MODELS, text, seed)
            false += any(passing_together([*parallel_map(find_gaps, spaces)]))
        print(f"{make.__name__} graphs: {false} of {len(seeds)} report a gap", flush=True)


if __name__ == "__main__":
    main()
