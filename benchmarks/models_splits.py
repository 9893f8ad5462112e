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
from findspot.prediction.evaluation.backtest import (
    TrainingSetup,
    fit_folds,
    model_names,
    try_models,
)
from findspot.prediction.evaluation.tuning import fit_models
from findspot.prediction.experts.catalogue import EXPERTS
from findspot.prediction.experts.expert import TrainingConfig
from findspot.prediction.folds import plan_given

# They say whether a pair is linked already, or how many links a tail has.
SPLIT_SIGNALS = {"walks/linked", "roles/unseen", "roles/degree", "roles/good-turing"}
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
    print("| Model | MRR | Interval | Hits@10 | Unlinked | Stated | Unstated | Precision@100 |")
    for name, found in report.models.items():
        low, high = found["mrr_interval"]
        parts = (found[part]["mrr"] for part in ("unlinked", "stated", "unstated"))
        rest = found["hits@10"], *parts, found["precision@100"]
        cells = " | ".join("none" if value is None else f"{value:.3f}" for value in rest)
        print(f"| {name} | {found['mrr']:.3f} | {low:.3f} to {high:.3f} | {cells} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path)
    parser.add_argument("--ablate", action="store_true", help="also leave out each kind of expert")
    parser.add_argument("--documents", type=Path, help="texts that name the entities")
    parser.add_argument("--cache", type=Path, help="a folder for encoded text")
    options = parser.parse_args()
    split = read_split(options.split)
    if options.documents:
        split = split._replace(train=with_documents(split.train, options.documents))
    text, names = encode(split.train.texts, options.cache), model_names(split.train)
    experts = [name for name in names if name in EXPERTS]
    plan = plan_given(*split, seed=0)
    setup = TrainingSetup(names, experts, text, TrainingConfig(effort=EFFORT))
    fitted, ensemble = fit_folds(plan, setup)
    models = fit_models(ensemble, fitted, names, seed=0)
    groups = {name: own for name, own in GROUPS.items() if options.ablate and own & {*experts}}
    for name, own in {"the split's signals": SPLIT_SIGNALS, **groups}.items():
        reduced = fit_models(ensemble, fitted, ["combined"], seed=0, without=own)
        models[f"without {name}"] = reduced["combined"]
    print_report(try_models(plan, fitted, ensemble, models).report)
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{time.process_time():.0f} s of processor time, {gigabytes:.1f} GB")


if __name__ == "__main__":
    main()
