"""The top 100 leads, and the maps and gaps, of an invented graph of 100,000 entities.

python benchmarks/large_graph.py [--entities 100000]

These times do not depend on what the vectors hold. So the text is random numbers, the geometries
get a fiftieth of their training, and the combiner is fitted on few facts.
"""

import argparse
import resource

import numpy as np
from common import timed
from invented import CIRCLE, invented_links

from findspot.gnn.text import DIM
from findspot.kge.triples import Triples
from findspot.latent.clusters import find_clusters
from findspot.latent.gaps import find_gaps
from findspot.latent.layouts import LAYOUTS
from findspot.latent.space import Space
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.evaluation.backtest import model_names
from findspot.prediction.evaluation.evaluation_set import EvaluationSet
from findspot.prediction.evaluation.tuning import FittedFold, fit_models
from findspot.prediction.experts.catalogue import EXPERTS
from findspot.prediction.experts.expert import TrainingConfig
from findspot.prediction.folds import Fold
from findspot.prediction.ranking.candidates import CandidateQueries
from findspot.prediction.ranking.search import KnownTriples, search, selected
from findspot.record.claim import Claim
from findspot.record.keys import Mention
from findspot.record.snapshot import snapshot

HIDDEN = 400


def invented(size, random):
    names = [Mention.named(f"Item {n // CIRCLE} {n % CIRCLE}") for n in range(size)]
    rows = invented_links(size, random)
    return snapshot([Claim(names[a], f"link {p}", names[b]) for a, p, b in rows if a != b])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entities", type=int, default=100_000)
    random = np.random.default_rng(0)
    graph = invented(parser.parse_args().entities, random)
    hidden = random.permutation(len(graph.triples)) < HIDDEN
    fold = Fold(Triples(graph.with_rows(~hidden)), Triples(graph.with_rows(hidden)))
    text = random.standard_normal((len(graph.keys), DIM), np.float32)
    config = TrainingConfig(effort=0.02)
    ensemble = Ensemble.fit(
        fold.known, text, [n for n in model_names(graph) if n in EXPERTS], config
    )
    models = fit_models(
        ensemble, [FittedFold(ensemble, EvaluationSet.of(fold))], ["combined"], seed=0
    )

    def top_leads():
        known = KnownTriples.of(fold.known)
        ranking = search(ensemble, CandidateQueries.of(fold.known), models, known)["combined"]
        return selected(ranking, known, 100, include_linked=False)

    leads, seconds = timed(top_leads)
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"The top {len(leads.scores)} leads: {seconds:.0f} s, {gigabytes:.1f} GB", flush=True)
    space = Space.of("complex", ensemble.experts["complex"].vectors)
    for name, work in {**LAYOUTS, "clusters": find_clusters, "gaps": find_gaps}.items():
        print(f"{name}: {timed(work, space)[1]:.1f} s", flush=True)


if __name__ == "__main__":
    main()
