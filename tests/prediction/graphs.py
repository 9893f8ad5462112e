"""Small invented graphs whose right answers are known."""

from dataclasses import replace

import numpy as np

from findspot.extraction.corpus import corpus_of
from findspot.gnn.text import encode
from findspot.record.claim import Claim, Stance
from findspot.record.documents import Document
from findspot.record.keys import Mention
from findspot.record.snapshot import snapshot
from findspot.record.source import Source
from findspot.record.vocabulary import Vocabulary
from tests.support import claim

VOCABULARY = Vocabulary.from_toml(
    '[sold_to]\ninverses = ["bought_from"]\n[knows]\nsymmetric = true\n'
)
TOWNS = 8
PEOPLE = 80
# Each of these lives in the town of their gallery, and no claim says so.
HOMELESS = range(4)


def graph_of(*claims):
    """Claims, or tuples of subject, predicate, object and perhaps a date."""
    claims = [row if isinstance(row, Claim) else claim(*row) for row in claims]
    return snapshot(claims, vocabulary=VOCABULARY)


def encoded(texts):
    return encode(texts, None)


def text_of(graph):
    return encoded(graph.texts)


def numbered(graph, subject, predicate, target):
    return graph.names.index(subject), graph.predicates.index(predicate), graph.names.index(target)


def towns():
    """People live where their galleries are, and know and sell to those of their own town.

    Each town has its own decade, and its people were born thirty years before.
    """
    random, rows = np.random.default_rng(0), []
    for gallery in range(2 * TOWNS):
        rows.append((f"Gallery {gallery}", "located_in", f"Town {gallery % TOWNS}"))
    for person in range(PEOPLE):
        name, town = f"Dealer {person}", person % TOWNS
        year = 1900 + 10 * town
        rows.append(Claim(Mention.named(name), "born", value=year - 30 + person % 3))
        rows.append((name, "works_at", f"Gallery {person % (2 * TOWNS)}"))
        rows.append((name, "wrote", f"Letter {person}"))
        if person not in HOMELESS:
            rows.append((name, "lives_in", f"Town {town}"))
        neighbours = [other for other in range(town, PEOPLE, TOWNS) if other != person]
        friend, *buyers = random.choice(neighbours, 4, replace=False)
        rows.append((name, "knows", f"Dealer {friend}"))
        for buyer, when in zip(buyers, (f"{year + 3}", f"{year}s", f"c. {year + 5}"), strict=True):
            rows.append((name, "sold_to", f"Dealer {buyer}", when))
        if person % 5 == 0:
            rows.append((name, "sold_to", "Private collection"))
    rows.append(("Dealer 9", "lives_in", "Town 6"))
    rows.append(("Dealer 10", "knows", "Dealer 10"))
    rows.append(claim("Dealer 3", "lives_in", "Town 3", stance=Stance.DENIED))
    rows.append(Claim(Mention.named("Dealer Newcomer"), "born", value=1870))
    staff = (f"Dealer {n} works at Gallery {n % (2 * TOWNS)}." for n in range(20, PEOPLE, 2))
    graph = with_texts(graph_of(*rows), *staff, "Dealer 21 wrote to Gallery 6.")
    return with_looks(graph, {f"Letter {n}": random.normal(size=384) for n in range(12)})


def with_looks(graph, vectors):
    """The graph with these vectors for pictures, by their entities' names."""
    units = np.array([own / np.linalg.norm(own) for own in vectors.values()], np.float16)
    pictured = np.array([*map(graph.names.index, vectors)])
    return replace(graph, pictured=pictured, picture_vectors=units)


def with_texts(graph, *texts):
    source = Source("1", "articles.csv", "")
    documents = [Document(Mention(f"document:{n}", ""), x, source) for n, x in enumerate(texts)]
    return replace(graph, corpus=corpus_of(graph, documents))


def at_random(entities, facts, seed=0):
    random = np.random.default_rng(seed)
    ends, predicates = random.integers(entities, size=(facts, 2)), random.integers(3, size=facts)
    rows = zip(ends, predicates, strict=True)
    return graph_of(*((f"Item {a}", f"link {p}", f"Item {b}") for (a, b), p in rows))
