"""Exact betweenness beside igraph's and GDS's, on the message graph and on one with no twins.

python benchmarks/betweenness.py DATA
"""

import argparse
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
from common import mail_claims, message_graph, scratch_case, timed

from findspot.cypher.measures import projected
from findspot.network.betweenness import betweenness
from findspot.network.centrality import Network

GDS = "CALL gds.betweenness.stats($graph, {concurrency: 2}) YIELD computeMillis RETURN *"


def compare(title, size, pairs, database):
    ours, our_time = timed(betweenness, size, pairs)
    theirs, their_time = timed(igraph.Graph(size, pairs).betweenness)
    difference = abs(ours.values - 2 * np.array(theirs) / ((size - 1) * (size - 2))).max()
    with projected(database, size, pairs) as graph, database.session() as session:
        gds_time = session.run(GDS, graph=graph).single()["computeMillis"] / 1000
    print(
        f"{title}, {size:,} entities and {len(pairs):,} edges: Findspot {our_time:.2f} s, "
        f"igraph {their_time:.1f} s ({their_time / our_time:.1f} ×), GDS {gds_time:.1f} s. "
        f"Largest difference from igraph: {difference:.0e}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    network = Network.of(message_graph(mail_claims(parser.parse_args().data)))
    twinless = np.array(nx.barabasi_albert_graph(10_000, 5, seed=0).edges)
    # Once unmeasured, so that the search is compiled.
    betweenness(3, np.array([[0, 1], [1, 2]]))
    with scratch_case() as case:
        compare("Messages", network.size, network.pairs, case.connect())
        compare("No twins", 10_000, twinless, case.connect())


if __name__ == "__main__":
    main()
