"""Invented names and graphs of any size."""

import csv
import random

import numpy as np

CIRCLE, LINKS_EACH, PREDICATES = 50, 3, 12


def invented_name(number):
    letters = random.Random(number)
    words = ("".join(map(letters.choice, ["bdgklmnprstv", "aeiou"] * 3)) for _ in range(2))
    return " ".join(words).title()


def invented_links(size, chance):
    """Rows of numbers. Most links stay within a small circle, and the rest go to hubs."""
    subjects = np.repeat(np.arange(size), LINKS_EACH)
    near = subjects // CIRCLE * CIRCLE + chance.integers(CIRCLE, size=len(subjects))
    hubs = (size ** chance.random(len(subjects))).astype(int)
    objects = np.where(chance.random(len(subjects)) < 0.8, near, hubs) % size
    return np.column_stack([subjects, chance.integers(PREDICATES, size=len(subjects)), objects])


def write_claims(path, claims, seed=0):
    """A file of dated triples, with one entity for every three."""
    chance, size = np.random.default_rng(seed), -(-claims // LINKS_EACH)
    names, links = [*map(invented_name, range(size))], invented_links(size, chance)[:claims]
    dated = zip(links.tolist(), chance.integers(1900, 2000, claims).tolist(), strict=True)
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["subject", "predicate", "object", "date"])
        table.writerows([names[a], f"link {p}", names[b], year] for (a, p, b), year in dated)
    return path
