"""Text features from what each entity wrote."""

import numpy as np

from findspot.kge.links import count_pairs
from findspot.leads.experts.spreading import shares
from findspot.record.graph import Floats, Graph


def entity_vectors(graph: Graph, text: Floats) -> Floats:
    """Each entity's own vector, plus the mean of its passages'. `text` encodes `graph.texts`.

    Only the graph's own statements count, so a hidden message's words stay hidden with it.
    """
    own, passages = np.split(text, [len(graph.keys)])
    if not passages.size:
        return own
    written = np.isin(graph.events, [n for n, words in enumerate(graph.passages) if words])
    shape = len(own), len(passages)
    authors = count_pairs(graph.triples[written, 0], graph.events[written], shape).sign()
    both = own + 2 * (shares(authors) @ passages)
    vectors: Floats = both / np.linalg.norm(both, axis=1, keepdims=True)
    return vectors
