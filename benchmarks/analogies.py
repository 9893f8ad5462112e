"""A - B + C by each geometry's own algebra, beside plain addition and beside C's own neighbours.

python benchmarks/analogies.py DATA/splits/codex-s

B has tail A in training, and C's tail under the same predicate is a test fact.
"""

import argparse
from pathlib import Path

import numpy as np
from common import trained_vectors

from findspot.kge.geometries import translated
from findspot.kge.triples import QueryBatch, Triples
from findspot.latent.space import Space
from findspot.loaders.split import read_split

MODELS = ["transe", "distmult", "complex", "rotate"]
MOST = 500


def questions(train, test):
    """Rows of A, B, C, the relation and the answer, in which the answer is not A."""
    random, rows = np.random.default_rng(0), []
    for head, relation, tail in random.permutation(test.edges):
        if len(pairs := train.by_relation[relation]):
            b, a = random.choice(pairs)
            if len({a, b, head, tail}) == 4 and train.degrees[[head, tail]].all():
                rows.append((a, b, head, relation, tail))
    return np.array(rows[:MOST])


def mrr(space, analogy, asked):
    reciprocals = []
    for *terms, relation, answer in asked:
        known = space.links.answers(QueryBatch.undated(np.r_[terms[2]], np.r_[relation])).tails
        places = np.searchsorted(space.entities, [*terms, *known])
        order, _ = space.nearest(analogy(*space.points[places[:3]]), len(space.points), places)
        reciprocals.append((1 / (1 + np.flatnonzero(space.entities[order] == answer))).sum())
    return np.mean(reciprocals)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    split = read_split(parser.parse_args().split)
    asked = questions(Triples(split.train), Triples(split.test))
    for name, vectors in trained_vectors(split.train, MODELS, None, seed=0).items():
        ways = {"own": vectors.geometry.analogy, "added": translated, "C alone": lambda a, b, c: c}
        space = Space.of(name, vectors)
        print(name, *(f"{way} {mrr(space, each, asked):.3f}" for way, each in ways.items()))


if __name__ == "__main__":
    main()
