"""AUC on a random tenth of the message graph's edges against uniform non-edges, with baselines.

python benchmarks/mail_auc.py DATA [--float32] [--cache DIR]
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from common import mail_claims, message_graph, timed
from sentence_transformers import SentenceTransformer
from sklearn.metrics import roc_auc_score

from findspot.gnn.sage import GraphSage, sage_hyperparameters
from findspot.gnn.text import MODEL, encode
from findspot.kge.trainer import fit
from findspot.kge.triples import QueryBatch, Triples, count_pairs
from findspot.record.mail import posted

BLOCK = 500


def looked_up(rows_of, size, pairs):
    """The pairs' cells of a matrix that is made a block of rows at a time."""
    found = np.empty(len(pairs))
    for start in range(0, size, BLOCK):
        inside = pairs[:, 0] // BLOCK == start // BLOCK
        block = rows_of(np.arange(start, min(size, start + BLOCK)))
        found[inside] = block[pairs[inside, 0] - start, pairs[inside, 1]]
    return found


def graphsage(links, text, pairs):
    """The log chance of each end, given the other."""
    vectors = fit(GraphSage(links, text, sage_hyperparameters(links), seed=0)).vectors

    def under(relation):
        return lambda heads: vectors.scores(QueryBatch.undated(heads, 0 * heads + relation)).numpy()

    return looked_up(under(0), links.size, pairs) + looked_up(under(1), links.size, pairs[:, ::-1])


def baselines(known, claims, pairs):
    size, (first, second) = len(known.keys), pairs.T
    edges = count_pairs(known.triples[:, 0], known.triples[:, 2], (size, size))
    by_key = {message.message.key: message for message in posted(claims)}
    senders = np.array([by_key[key].sender.key for key in known.keys])
    recipients = np.array([by_key[key].to[0].key for key in known.keys])
    return {
        "product of degrees": edges.sum(axis=1)[first] * edges.sum(axis=0)[second],
        "three-step paths": looked_up(
            lambda r: (edges[r] @ edges.T).toarray() @ edges, size, pairs
        ),
        "matching addresses": recipients[first] == senders[second],
    }


def compare_encodings(texts):
    """Each way's time on the same texts, and its least cosine with the plain way's vectors."""
    model = SentenceTransformer(MODEL, device="cpu")
    int8 = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, torch.qint8)
    ways = {
        "unsorted": lambda: np.vstack([model.encode(p.tolist()) for p in np.split(texts, 10)]),
        "sorted by length": lambda: model.encode(texts.tolist(), batch_size=8),
        "sorted, int8": lambda: int8.encode(texts.tolist(), batch_size=8),
        "Findspot": lambda: encode(texts.tolist(), None),
    }
    encode(["warm"], None)
    results = {name: timed(way) for name, way in ways.items()}
    for name, (vectors, seconds) in results.items():
        least = (vectors * results["unsorted"][0]).sum(axis=1).min()
        print(f"{name}: {seconds:.1f} s, least cosine {least:.4f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--float32", action="store_true", help="also encode at full precision")
    parser.add_argument("--cache", type=Path, help="a folder for encoded text")
    options = parser.parse_args()
    claims, random = mail_claims(options.data), np.random.default_rng(0)
    graph = message_graph(claims)
    size, edges = len(graph.keys), graph.triples[:, [0, 2]]
    hidden = random.random(len(edges)) < 0.1
    drawn = random.integers(size, size=(2 * hidden.sum(), 2))
    drawn = drawn[(drawn[:, 0] != drawn[:, 1]) & ~np.isin(drawn @ [size, 1], edges @ [size, 1])]
    pairs = np.r_[edges[hidden], drawn[: hidden.sum()]]
    known = Triples(graph.with_rows(~hidden))
    scores = baselines(known.graph, claims, pairs)
    scores["graphsage"] = graphsage(known, encode(graph.texts, options.cache), pairs)
    if options.float32:
        text = SentenceTransformer(MODEL, device="cpu").encode(graph.texts, batch_size=8)
        scores["graphsage, float32 text"] = graphsage(known, text, pairs)
    print(f"{size:,} messages, {len(edges):,} edges")
    for name, values in scores.items():
        print(f"{name}: AUC {roc_auc_score(np.arange(len(pairs)) < hidden.sum(), values):.4f}")
    compare_encodings(random.choice(np.array(graph.texts, dtype=object), 320))


if __name__ == "__main__":
    main()
