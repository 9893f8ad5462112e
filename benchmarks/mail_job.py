"""From mail to shifts on the message graph, beside the steps of the study that proposed it.

python benchmarks/mail_job.py DATA

The study's encoding, its loop over all pairs and its NetworkX betweenness would take hours, so
each is timed on a random part and scaled up.
"""

import argparse
import email
import os
import resource
import tarfile
from pathlib import Path

import networkx as nx
import numpy as np
import torch
from common import STUDY, mail_claims, message_graph, scratch_case, servers, timed

import findspot
from findspot.gnn.text import MODEL, encode

COSINE, EPOCHS, DIM = 0.95, 100, 16


def ours(case, archive):
    _, load = timed(findspot.load, case, archive)
    _, train = timed(findspot.train, case, scope=STUDY)
    _, rewire = timed(findspot.rewire, case)
    server = sum(child.memory_info().rss for child in servers(case)) / 2**30
    python = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"Findspot's memory: {python:.1f} GB at most in Python, {server:.1f} GB in Neo4j")
    return {"load": load, "encode, back-test and train": train, "rewire and shifts": rewire}


def parse(archive):
    with tarfile.open(archive) as members:
        return [
            email.message_from_binary_file(members.extractfile(m)) for m in members if m.isfile()
        ]


def plain_graphsage(edges, text):
    """Two layers, a dot product and uniform negatives, on the whole graph in every epoch."""
    os.environ["DGLBACKEND"] = "pytorch"
    import dgl

    edges, text = torch.tensor(edges.T), torch.tensor(text)
    graph = dgl.graph(tuple(edges), num_nodes=len(text))
    layers = torch.nn.ModuleList(dgl.nn.SAGEConv(n, DIM, "mean") for n in (text.shape[1], DIM))
    optimiser = torch.optim.Adam(layers.parameters(), lr=0.01)
    pairs = torch.cat([edges, torch.randint_like(edges, len(text))], dim=1)
    truth = (torch.arange(pairs.shape[1]) < edges.shape[1]).float()
    for _ in range(EPOCHS):
        vectors = layers[1](graph, layers[0](graph, text).relu())
        scores = (vectors[pairs[0]] * vectors[pairs[1]]).sum(dim=1)
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(scores, truth).backward()
        optimiser.step()
    return torch.nn.functional.normalize(vectors.detach())


def one_by_one(cosines, rows):
    return [(a, b) for a in rows for b in range(a) if cosines[a][b].numpy() > COSINE]


def scaled_betweenness(pairs, sources):
    network = nx.Graph(pairs.tolist())
    return timed(nx.betweenness_centrality, network, sources, seed=0)[1] * len(network) / sources


def study(data, cache):
    from sentence_transformers import SentenceTransformer

    graph, random = message_graph(mail_claims(data)), np.random.default_rng(0)
    size, edges = len(graph.keys), graph.triples[:, [0, 2]]
    sample = random.choice(size, 500, replace=False)
    texts, model = np.array(graph.texts, dtype=object), SentenceTransformer(MODEL, device="cpu")
    vectors, training = timed(plain_graphsage, edges, encode(graph.texts, cache))
    cosines = vectors @ vectors.T
    flood = (cosines > COSINE).triu(1).nonzero().numpy()
    print(f"The study's cosine gives {len(flood):,} pairs")
    rows = sample[:50].tolist()
    return {
        "parse": timed(parse, data / "mail/enron.tar.gz")[1],
        "encode": timed(model.encode, texts[sample].tolist())[1] * size / len(sample),
        "train": training,
        "pairs": timed(one_by_one, cosines, rows)[1] * size * (size - 1) / 2 / sum(rows),
        "betweenness before": scaled_betweenness(edges, 30),
        "betweenness after": scaled_betweenness(flood, 4),
    }


def total(title, stages):
    parts = ", ".join(f"{name} {seconds:,.0f} s" for name, seconds in stages.items())
    print(f"{title}: {sum(stages.values()):,.0f} s ({parts})", flush=True)
    return sum(stages.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with scratch_case() as case:
        our_time = total("Findspot", ours(case, data / "mail/enron.tar.gz"))
        their_time = total("The study", study(data, case.folder / "cache"))
    print(f"{their_time / our_time:.1f} times as fast")


if __name__ == "__main__":
    main()
