"""The top 100's promised hit rate beside its real one, with some true links never loaded.

python benchmarks/hit_rates.py DATA [egypt codex-s knoedler] [--draws 5] [--plot FILE.png]

On the Egypt sample it also compares the first guess at each findspot with a logistic regression's.
"""

import argparse
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

from common import claims_of
from samples import SAMPLES, read_rows
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from findspot.case.cache import RecordCache
from findspot.case.files import user_cache
from findspot.case.learning import for_training
from findspot.gnn.text import encode
from findspot.prediction.lead import Group, LeadFilter
from findspot.prediction.training import train
from findspot.record.rules import Rules
from findspot.record.scope import Scope


def rates(leads, graph, sample):
    """Promised and real."""
    triples = (lead.triple for lead in leads)
    named = [(graph.names[s], graph.predicates[p], graph.names[o]) for s, p, o in triples]
    return mean(x.hit_rate or 0 for x in leads), mean(x in sample.withheld for x in named)


def regression(sample):
    """How often a logistic regression on an object's other links gives a withheld findspot."""
    features, known = defaultdict(dict), []
    for name, predicate, value, date in (row.values() for row in read_rows(sample.file)):
        if predicate == sample.predicate:
            known.append((name, value))
        else:
            features[name] |= {f"{predicate} {value}": 1, f"{predicate} {date}": 1}
    asked, table = sorted({name for name, _, _ in sample.withheld}), DictVectorizer()
    inputs = table.fit_transform([features[name] for name, _ in known]).toarray()
    model = LogisticRegression(max_iter=300).fit(inputs, [value for _, value in known])
    guesses = model.predict(table.transform([features[name] for name in asked]))
    pairs = zip(asked, guesses, strict=True)
    return mean((name, sample.predicate, guess) in sample.withheld for name, guess in pairs)


def first_guesses(trained, wanted, sample):
    graph, wanted = trained.graph, wanted._replace(include_linked=True, groups=(*Group,))
    asked = sorted({graph.names.index(name) for name, _, _ in sample.withheld})
    leads = [
        lead
        for subject in asked
        for lead in trained.leads(1, wanted=wanted._replace(subject=subject), explained=False)
    ]
    promised, real = (rate * len(leads) / len(asked) for rate in rates(leads, graph, sample))
    rated = sum(lead.hit_rate is not None for lead in leads) / len(asked)
    print(
        f"  first guess: right {real:.3f}, promised {promised:.3f}, rated {rated:.2f}; "
        f"the regression: {regression(sample):.3f}"
    )


def draw(name, data, seed):
    with tempfile.TemporaryDirectory() as folder:
        sample = SAMPLES[name](data, Path(folder), seed)
        record = RecordCache([], claims_of(sample.file, sample.mapping), Rules())
        graph = for_training(record, Scope(), ())
        trained = train(graph, partial(encode, cache=user_cache() / "text"))
        wanted = LeadFilter(predicate=sample.predicate and graph.predicates.index(sample.predicate))
        promised, real = rates(trained.leads(100, wanted=wanted, explained=False), graph, sample)
        print(f"{name}, draw {seed}: promised {promised:.3f}, real {real:.3f}", flush=True)
        if sample.predicate:
            first_guesses(trained, wanted, sample)
    return promised, real


def plot(found, file):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.6, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.fill_between([0, 1], [-0.1, 0.9], [0.1, 1.1], color="0.92", label="Within .10")
    axes.plot([0, 1], [0, 1], color="0.6", linewidth=0.8)
    for (name, draws), marker in zip(found.items(), "os^D", strict=False):
        axes.scatter(*zip(*draws, strict=True), marker=marker, label=name, clip_on=False, zorder=3)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Promised", ylabel="Really withheld")
    axes.legend(title="The top 100 of each draw")
    figure.savefig(file, dpi=130)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=["egypt", "codex-s", "knoedler"])
    parser.add_argument("--draws", type=int, default=5)
    parser.add_argument("--plot", type=Path)
    options = parser.parse_args()
    seeds = range(options.draws)
    found = {name: [draw(name, options.data, seed) for seed in seeds] for name in options.names}
    for name, draws in found.items():
        print(f"{name}: out by {mean(abs(a - b) for a, b in draws):.3f} on average")
    if options.plot:
        plot(found, options.plot)


if __name__ == "__main__":
    main()
