"""Known facts that the models found least plausible while those facts were hidden."""

from collections.abc import Sequence

import numpy as np

from findspot.kge.links import Cells
from findspot.kge.ranks import ranks
from findspot.leads.budget import FOR_DOUBTS
from findspot.leads.panel import Opinions
from findspot.leads.scoring import Model
from findspot.leads.tuning import Round
from findspot.record.graph import Flags, Floats, Ints


def find_doubts(rounds: Sequence[Round], model: Model) -> Floats:
    """Rows of (subject, predicate, object, plausibility), least plausible first.

    A fact is judged by the end from which it looks better, and only if both ends have other links.
    """

    def read(block: Opinions, answers: Cells, rivals: Flags) -> tuple[Ints, Floats]:
        above = ranks(model.judge(block).scores, answers, rivals) - 1
        below = 1 - above / np.maximum(rivals.sum(axis=1), 1)[answers.rows]
        queries = block.queries[answers.rows]
        return np.column_stack([queries.heads, queries.relations, answers.tails]), below

    found: dict[tuple[int, ...], list[float]] = {}
    for panel, questions in rounds:
        asked = questions.on_fewer_facts(FOR_DOUBTS.on(panel.links) // len(rounds))
        for edges, shares in Round(panel, asked).ask(read, "Looking for doubtful facts"):
            triples = panel.links.as_stored(edges).tolist()
            for triple, share in zip(triples, shares, strict=True):
                found.setdefault(tuple(triple), []).append(share)
    rows = [(*triple, max(shares)) for triple, shares in found.items() if len(shares) > 1]
    return np.array(sorted(rows, key=lambda row: row[3]), dtype=np.float64).reshape(-1, 4)
