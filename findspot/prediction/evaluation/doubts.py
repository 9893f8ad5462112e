"""Known facts that the models found least plausible while those facts were hidden."""

from collections.abc import Sequence

import numpy as np

from findspot.kge.triples import IndexPairs
from findspot.prediction.budget import FOR_DOUBTS
from findspot.prediction.ensemble.ensemble import ScoreBatch
from findspot.prediction.ensemble.scoring import Model, log_total, masked
from findspot.prediction.evaluation.tuning import FittedFold
from findspot.record.graph import Flags, Floats, Ints


def find_doubts(folds: Sequence[FittedFold], model: Model) -> Floats:
    """Return rows of (subject, predicate, object, plausibility), least plausible first.

    Plausibility is the geometric mean of the chance of each end, given the other. A rank would not
    do: even a wrong town outranks all that is no town. Both ends must have other links.
    """

    def read(batch: ScoreBatch, answers: IndexPairs, negatives: Flags) -> tuple[Ints, Floats]:
        scores = model.score(batch).scores
        own, others = scores[answers], log_total(masked(scores, ~negatives))[answers.rows, 0]
        queries = batch.queries[answers.rows]
        edges = np.column_stack([queries.heads, queries.relations, answers.tails])
        return edges, own - np.logaddexp(own, others)

    found: dict[tuple[int, ...], list[float]] = {}
    for ensemble, evaluation in folds:
        asked = evaluation.on_fewer_facts(FOR_DOUBTS.on(ensemble.links) // len(folds))
        for edges, log_chances in FittedFold(ensemble, asked).ask(
            read, "Looking for doubtful facts"
        ):
            triples = ensemble.links.as_stored(edges).tolist()
            for triple, log_chance in zip(triples, log_chances, strict=True):
                found.setdefault(tuple(triple), []).append(log_chance)
    rows = [(*triple, np.exp(np.mean(ends))) for triple, ends in found.items() if len(ends) > 1]
    return np.array(sorted(rows, key=lambda row: row[3]), dtype=np.float64).reshape(-1, 4)
