"""Every model on a fixed split, with default settings, as `findspot evaluate --split` runs it.

python benchmarks/models_splits.py DATA/splits/codex-s [--documents FILE] [--ablate] [--cache DIR]
"""

import argparse
import resource
import time
from pathlib import Path

from findspot.case.learning import with_documents
from findspot.gnn.text import encode
from findspot.kge.geometries import GEOMETRIES
from findspot.kge.hyperparameters import EFFORT
from findspot.loaders.split import read_split
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.evaluation.backtest import (
    TrainingSetup,
    backtest,
    model_names,
    rank_answers,
)
from findspot.prediction.evaluation.tuning import FittedFold, fit_models
from findspot.prediction.experts.catalogue import EXPERTS
from findspot.prediction.experts.expert import TrainingConfig
from findspot.prediction.folds import plan_given

GROUPS = {
    "geometries": set(GEOMETRIES),
    "graphsage": {"graphsage"},
    "rules": {"rules"},
    "walks and lookalikes": {"walks", "lookalikes"},
    "text and words": {"text", "words"},
    "numbers": {"numbers"},
    "recency": {"recency"},
    "nearness and wording": {"nearness", "wording"},
}


def print_report(report):
    print("| Model | MRR | 95% interval | Hits@1 | Hits@10 | Unlinked MRR | Precision@100 |")
    for name, found in report.models.items():
        low, high = found["mrr_interval"]
        rest = found["hits@1"], found["hits@10"], found["unlinked"]["mrr"], found["precision@100"]
        cells = " | ".join("none" if value is None else f"{value:.3f}" for value in rest)
        print(f"| {name} | {found['mrr']:.3f} | {low:.3f} to {high:.3f} | {cells} |")


def mrr_without(left_out, rounds, text):
    """The combiner, fitted again on the other experts."""

    def reduced(ensemble, questions):
        learnt = {name: arrays for name, arrays in ensemble.learnt.items() if name not in left_out}
        return FittedFold(Ensemble(ensemble.links, text, learnt), questions)

    *tuning, test = (reduced(*each) for each in rounds)
    models = fit_models(test.ensemble, tuning, ["combined"], seed=0)
    return (1 / rank_answers(test, models)["combined"]).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    parser.add_argument("--ablate", action="store_true", help="also leave out each kind of expert")
    parser.add_argument("--documents", type=Path, help="texts that name the entities")
    parser.add_argument("--cache", type=Path, help="a folder for encoded text")
    options = parser.parse_args()
    started = time.perf_counter()
    split = read_split(options.split)
    if options.documents:
        split = split._replace(train=with_documents(split.train, options.documents))
    text, names = encode(split.train.texts, options.cache), model_names(split.train)
    experts = [name for name in names if name in EXPERTS]
    outcome = backtest(
        plan_given(*split, seed=0),
        TrainingSetup(names, experts, text, TrainingConfig(effort=EFFORT)),
    )
    print_report(outcome.report)
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{time.perf_counter() - started:.0f} s, {gigabytes:.1f} GB", flush=True)
    for group, members in GROUPS.items():
        if options.ablate and members & {*experts}:
            print(f"without {group}: {mrr_without(members, outcome.fitted, text):.3f}", flush=True)


if __name__ == "__main__":
    main()
