"""Known facts that the models found least plausible while those facts were hidden."""

from collections.abc import Sequence

import numpy as np

from findspot.kge.links import Cells
from findspot.prediction.budget import FOR_DOUBTS
from findspot.prediction.panel import Opinions
from findspot.prediction.scoring import Model, log_total, opened
from findspot.prediction.tuning import Round
from findspot.record.graph import Flags, Floats, Ints


def find_doubts(rounds: Sequence[Round], model: Model) -> Floats:
    """Rows of (subject, predicate, object, plausibility), least plausible first.

    Plausibility is the geometric mean of the chance of each end, given the other. A rank would not
    do: even a wrong town outranks all that is no town. Both ends must have other links.
    """

    def read(block: Opinions, answers: Cells, rivals: Flags) -> tuple[Ints, Floats]:
        scores = model.judge(block).scores
        own, others = scores[answers], log_total(opened(scores, ~rivals))[answers.rows, 0]
        queries = block.queries[answers.rows]
        edges = np.column_stack([queries.heads, queries.relations, answers.tails])
        return edges, own - np.logaddexp(own, others)

    found: dict[tuple[int, ...], list[float]] = {}
    for panel, questions in rounds:
        asked = questions.on_fewer_facts(FOR_DOUBTS.on(panel.links) // len(rounds))
        for edges, log_chances in Round(panel, asked).ask(read, "Looking for doubtful facts"):
            triples = panel.links.as_stored(edges).tolist()
            for triple, log_chance in zip(triples, log_chances, strict=True):
                found.setdefault(tuple(triple), []).append(log_chance)
    rows = [(*triple, np.exp(np.mean(ends))) for triple, ends in found.items() if len(ends) > 1]
    return np.array(sorted(rows, key=lambda row: row[3]), dtype=np.float64).reshape(-1, 4)
