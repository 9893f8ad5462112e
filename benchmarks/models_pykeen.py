"""PyKEEN beside Findspot, on one protocol. PyKEEN takes the settings that do best on valid.

python benchmarks/models_pykeen.py DATA/splits/codex-s complex rotate
python benchmarks/models_pykeen.py DATA/splits/antiquities complex rotate --resplit 5
"""

import argparse
import logging
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.models import model_resolver
from pykeen.training import LCWATrainingLoop, SLCWATrainingLoop
from pykeen.triples import CoreTriplesFactory

from findspot.gnn.text import encode
from findspot.kge.embedding import Embedding
from findspot.kge.geometries import GEOMETRIES
from findspot.kge.hyperparameters import hyperparameters_for, inits_for
from findspot.kge.trainer import fit, reciprocal_ranks
from findspot.kge.triples import Triples
from findspot.loaders.split import Split, read_split
from findspot.prediction.training import backtest_split

# Cross-entropy with inverse relations, which on small graphs is far above PyKEEN's defaults.
# A query faces all tails, or a sample for distances, where all would take far longer.
DIM, PASSES, RATES, NEGATIVES = 64, 15, (0.01, 0.03), 32
BUDGET_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)


class Result(NamedTuple):
    valid: float
    test: float
    seconds: float

    def __str__(self):
        return f"MRR {self.test:.3f} (valid {self.valid:.3f}) in {self.seconds:.1f} s"


def pykeen(split, name, rate):
    triples = [torch.tensor(part.triples) for part in split]
    sizes = len(split.train.keys), len(split.train.predicates)
    factory = CoreTriplesFactory.create(triples[0], *sizes, create_inverse_triples=True)
    options = {"embedding_dim": DIM, "loss": "crossentropy", "random_seed": 0}
    if name == "complex":
        options |= {"regularizer": None, "entity_initializer": torch.nn.init.xavier_normal_}
    model = model_resolver.make(name, options, triples_factory=factory)
    optimiser = torch.optim.Adam(model.get_grad_params(), lr=rate)
    parts = {"model": model, "triples_factory": factory, "optimizer": optimiser}
    if GEOMETRIES[name].by_distance:
        sampling = {"num_negs_per_pos": NEGATIVES, "corruption_scheme": ["tail"]}
        loop = SLCWATrainingLoop(
            **parts, negative_sampler_kwargs=sampling, automatic_memory_optimization=False
        )
    else:
        loop = LCWATrainingLoop(**parts, automatic_memory_optimization=False)
    started = time.perf_counter()
    loop.train(
        factory,
        PASSES,
        batch_size=256,
        label_smoothing=0 if GEOMETRIES[name].by_distance else 0.1,
        pin_memory=False,
        use_tqdm=False,
    )
    seconds = time.perf_counter() - started
    mrr = (
        RankBasedEvaluator()
        .evaluate(model, part, batch_size=32, additional_filter_triples=triples, use_tqdm=False)
        .get_metric("both.realistic.inverse_harmonic_mean_rank")
        for part in triples[1:]
    )
    return Result(*mrr, seconds)


def ours(split, name, share):
    train, valid, test = map(Triples, split)
    hparams = hyperparameters_for(GEOMETRIES[name], train, inits_for(train)[0])
    hparams = replace(hparams, steps=round(hparams.steps * share))
    started = time.perf_counter()
    vectors = fit(Embedding(GEOMETRIES[name], train, hparams, seed=0)).vectors
    seconds = time.perf_counter() - started
    true = Triples(whole(split))
    mrr = (reciprocal_ranks(vectors, true, part, len(part.days)).mean() for part in (valid, test))
    return Result(*mrr, seconds)


def whole(split):
    columns = ("triples", "spans", "events")
    joined = {name: np.concatenate([getattr(part, name) for part in split]) for name in columns}
    return replace(split.train, **joined)


def resplit(split, seed):
    """Parts of the same sizes, drawn afresh, with every entity still in train."""
    graph = whole(split)
    ends = graph.triples[:, [0, 2]]
    left, held = np.bincount(ends.ravel()), []
    for row in np.random.default_rng(seed).permutation(len(ends)):
        if ends[row, 0] != ends[row, 1] and left[ends[row]].min() > 1:
            left[ends[row]] -= 1
            held.append(row)
    part_of, valid = np.zeros(len(ends), dtype=int), len(split.valid.triples)
    part_of[held[:valid]], part_of[held[valid : valid + len(split.test.triples)]] = 1, 2
    return Split(*(graph.with_rows(part_of == part) for part in range(3)))


def race(split, name, theirs):
    """Ours at growing shares of its budget, marked once it matches PyKEEN on valid."""
    for share in BUDGET_SHARES:
        found = ours(split, name, share)
        ratio = f"{found.seconds / theirs.seconds:.2f} × PyKEEN's time"
        mark = ", and as good" if found.valid >= theirs.valid else ""
        print(f"Findspot {name}, {share:.0%} of its budget: {found}, {ratio}{mark}", flush=True)


def compare_on_new_splits(split, name, rate, count):
    text, rows = encode(split.train.texts, None), []
    for seed in range(count):
        drawn = resplit(split, seed)
        report = backtest_split(drawn, lambda _: text, model="combined").models
        theirs = pykeen(drawn, name, rate).test
        rows.append((report["combined"]["mrr"], theirs, report["popularity"]["mrr"]))
        print(f"split {seed}:", *(f"{value:.3f}" for value in rows[-1]), flush=True)
    combined, theirs, popularity = map(mean, zip(*rows, strict=True))
    print(f"combined {combined:.3f}, PyKEEN {name} {theirs:.3f}, popularity {popularity:.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    parser.add_argument("models", nargs="+", choices=["transe", "distmult", "complex", "rotate"])
    parser.add_argument("--resplit", type=int, default=0, help="compare `combined` on new splits")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    split, results = read_split(options.split), {}
    for name in options.models:
        for rate in RATES:
            results[name, rate] = pykeen(split, name, rate)
            print(f"PyKEEN {name}, rate {rate}: {results[name, rate]}", flush=True)
        race(split, name, max(results[name, rate] for rate in RATES))
    if options.resplit:
        compare_on_new_splits(split, *max(results, key=results.get), options.resplit)


if __name__ == "__main__":
    main()
