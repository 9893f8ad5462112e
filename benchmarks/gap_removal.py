"""With a coherent group of entities removed before training, does a gap or a hole point at it?

python benchmarks/gap_removal.py DATA/splits/codex-s [--groups 10] [--models complex transe]

A group is all who share one link, such as an occupation. Chance is the same test against the
groups that were left in.
"""

import argparse
from pathlib import Path

import numpy as np
from common import trained_spaces
from scipy.stats import hypergeom

from findspot.kge.parallel import parallel_map
from findspot.kge.triples import Triples
from findspot.latent.gaps import find_gaps, passing_together
from findspot.latent.holes import find_holes
from findspot.latent.traits import Traits
from findspot.loaders.split import read_split

SMALLEST, LARGEST = 0.02, 0.05
KIN_EACH, HOLES_READ = 3, 50


def coherent_groups(traits, relations, count):
    """The groups of the right size whose members are most alike, and which hardly overlap."""
    held = traits.held[:, relations:].tocsc()
    unit = held.multiply(1 / np.sqrt(held.sum(axis=1) + 1e-9)[:, None]).tocsr()
    likeness, size = (unit @ unit.T).toarray(), held.shape[0]
    groups = np.split(held.indices, held.indptr[1:-1])
    groups = [group for group in groups if SMALLEST <= len(group) / size <= LARGEST]
    chosen = []
    for group in sorted(groups, key=lambda group: -likeness[np.ix_(group, group)].mean()):
        if all(np.isin(group, other).mean() < 0.2 for other in chosen):
            chosen.append(group)
    return chosen[:count], likeness


def kin_of(group, likeness):
    """Those outside the group who are most like its members."""
    rows = likeness[group].copy()
    rows[:, group] = 0
    return np.unique(np.argsort(-rows, axis=1)[:, :KIN_EACH])


def surrounds(space, gap, kin):
    rim, kin = space.entities[gap.rim], np.intersect1d(kin, space.entities)
    return hypergeom.sf(np.isin(rim, kin).sum() - 1, len(space.entities), len(kin), len(rim)) < 0.01


def holes_left_by(group, holes, whole):
    """The holes of entities that have such a link to the group in the whole graph."""
    filled = {
        (head, relation) for head, relation, _ in whole.edges[np.isin(whole.edges[:, 2], group)]
    }
    return sum((hole.place, hole.relation) in filled for hole in holes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    parser.add_argument("--groups", type=int, default=10)
    parser.add_argument("--models", nargs="+", default=["complex", "transe"])
    options = parser.parse_args()
    graph = read_split(options.split).train
    whole, everyone = Triples(graph), np.arange(len(graph.keys))
    groups, likeness = coherent_groups(Traits(whole, everyone), whole.relations, options.groups)
    kin = [kin_of(group, likeness) for group in groups]
    by_gap, by_hole = np.zeros((2, len(groups), len(groups)), dtype=bool)
    reported = 0
    for number, group in enumerate(groups):
        rest = graph.with_rows(~np.isin(graph.triples[:, [0, 2]], group).any(axis=1))
        spaces = trained_spaces(rest, options.models, None, seed=0)
        found = zip(spaces, passing_together([*parallel_map(find_gaps, spaces)]), strict=True)
        gaps = [(space, gap) for space, passing in found for gap in passing]
        holes = find_holes(Traits(Triples(rest), everyone), whole.relations)[:HOLES_READ]
        by_gap[number] = [any(surrounds(*gap, each) for gap in gaps) for each in kin]
        by_hole[number] = [holes_left_by(each, holes, whole) > 0 for each in groups]
        reported += bool(gaps)
        print(
            f"{len(group)} removed: {len(gaps)} gaps",
            by_gap[number, number],
            by_hole[number, number],
            flush=True,
        )
    print(f"{reported} of {len(groups)} runs report a gap")
    for kind, pointed in ("gap", by_gap), ("hole", by_hole):
        chance = pointed[~np.eye(len(groups), dtype=bool)].mean()
        print(
            f"A {kind} points at the group in {pointed.diagonal().mean():.0%}; chance {chance:.0%}"
        )


if __name__ == "__main__":
    main()
