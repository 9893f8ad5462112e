"""Each entity's text as features: its own words, and what it wrote."""

import numpy as np

from findspot.kge.triples import count_pairs
from findspot.prediction.experts.spreading import row_normalised
from findspot.record.graph import Floats, Graph

# Several experts each keep a copy of the table, and read all of it for every query.
MAX_TABLE, MIN_DIM = 40_000_000, 64


def main_directions(text: Floats) -> Floats | None:
    """Return the directions to reduce the text vectors to, if there are too many to keep whole."""
    if text.size <= MAX_TABLE:
        return None
    dim = max(MAX_TABLE // len(text) // 32 * 32, MIN_DIM)
    directions: Floats = np.linalg.eigh(text.T @ text)[1][:, -dim:]
    return directions


def narrowed(text: Floats, directions: Floats | None) -> Floats:
    if directions is None:
        return text
    kept = text @ directions
    kept /= np.linalg.norm(kept, axis=1, keepdims=True)
    return kept


def entity_vectors(graph: Graph, text: Floats) -> Floats:
    """Return each entity's text vector, plus the mean of its passages'.

    `text` encodes `graph.texts`. Only the graph's own statements count, so a hidden message's words
    stay hidden with it.
    """
    own, passages = np.split(text, [len(graph.keys)])
    if not passages.size:
        return own
    written = np.isin(graph.events, [n for n, words in enumerate(graph.passages) if words])
    shape = len(own), len(passages)
    authors = count_pairs(graph.triples[written, 0], graph.events[written], shape).sign()
    both = own + 2 * (row_normalised(authors) @ passages)
    vectors: Floats = both / np.linalg.norm(both, axis=1, keepdims=True)
    return vectors
