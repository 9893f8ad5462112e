"""Does word2vec over exhibitions learn art history? Later company, birth years and nationality.

python benchmarks/exhibitions.py DATA
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

import numpy as np
from common import claims_of

from findspot.case.cache import RecordCache
from findspot.kge.triples import Triples
from findspot.latent.groups import Groups, backtest_cooccurrence
from findspot.latent.word2vec import METHODS, fit_word2vec
from findspot.prediction.folds import learnable
from findspot.record.rules import Rules

MAPPING = Path(__file__).parents[1] / "examples/exhibitions.toml"
NEIGHBOURS, FEWEST_SHOWS = 10, 3


def exhibitions(data):
    graph = (
        RecordCache([], claims_of(data / "exhibitions/people.csv", MAPPING), Rules()).view().graph
    )
    links = Triples(learnable(graph))
    return graph, Groups.of(links, [links.inverse[graph.predicates.index("Artist in")]])


def biographies(data):
    """Birth year and nationality, by each name that only one person has."""
    with (data / "people/moma-as-published.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    bearers = Counter(row["DisplayName"] for row in rows)
    return {
        row["DisplayName"]: (int(row["BeginDate"]), row["Nationality"])
        for row in rows
        if bearers[row["DisplayName"]] == 1 and int(row["BeginDate"]) and row["Nationality"]
    }


def dealt_at_random(groups):
    """The same sizes of exhibition, and as many for each artist."""
    everyone = np.random.default_rng(0).permutation(np.concatenate(groups.members))
    return np.split(everyone, np.cumsum([len(group) for group in groups.members])[:-1])


def cosines(company, artists):
    points = company.points[np.searchsorted(company.members, artists)]
    points = points / np.linalg.norm(points, axis=1, keepdims=True)
    return points @ points.T


def agreement(likeness, years, nations):
    likeness = likeness + 1e-6 * np.random.default_rng(0).random(likeness.shape)
    np.fill_diagonal(likeness, -np.inf)
    nearest = np.argsort(-likeness, axis=1)[:, :NEIGHBOURS]
    apart, same = abs(years[nearest] - years[:, None]), nations[nearest] == nations[:, None]
    return f"{apart.mean():.1f} years apart, {same.mean():.0%} of the same nationality"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    graph, groups = exhibitions(data)
    known, hidden = groups.split(seed=0)
    figures, pairs = backtest_cooccurrence(known, hidden, METHODS, seed=0)
    since = np.datetime64(int(hidden.days.min()), "D")
    print(
        f"{len(known.members)} exhibitions, then {len(hidden.members)} from {since}: {pairs} pairs"
    )
    for name, found in figures.items():
        print(name, *(f"{key} {value:.3f}" for key, value in found.items()), flush=True)

    lives, shows = biographies(data), np.bincount(np.concatenate(groups.members))
    artists = np.array(
        [n for n in np.flatnonzero(shows >= FEWEST_SHOWS) if graph.names[n] in lives]
    )
    years, nations = map(np.array, zip(*(lives[graph.names[n]] for n in artists), strict=True))
    incidence = groups.incidence(artists)
    likenesses = {
        **{way: cosines(fit_word2vec(groups.members, way, 0), artists) for way in METHODS},
        "co-counts": (incidence @ incidence.T).toarray(),
        "shuffled": cosines(fit_word2vec(dealt_at_random(groups), METHODS[0], 0), artists),
    }
    print(f"The {NEIGHBOURS} nearest to each of {len(artists)} artists:")
    for name, likeness in likenesses.items():
        print(f"{name}: {agreement(likeness, years, nations)}")


if __name__ == "__main__":
    main()
