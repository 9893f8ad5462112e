"""PyKEEN's TSV: head, relation and tail, with one row a fact."""

import csv
from collections import Counter
from pathlib import Path

from findspot.exporters.export import Export, marked
from findspot.record.claim import Stance
from findspot.record.exchange import PREDICTED, inert
from findspot.record.fact import Fact
from findspot.record.keys import fold
from findspot.util.notices import notify


def write_pykeen(export: Export, path: Path) -> None:
    # PyKEEN knows an entity by its label alone, so namesakes need their keys.
    bearers = Counter(map(fold, export.names.values()))
    labels = {
        key: name if bearers[fold(name)] == 1 else f"{name} ({key})"
        for key, name in export.names.items()
    }
    stated = [(fact.triple, _relation(fact)) for fact in export.facts]
    stated += [(x.triple, marked(x.triple.predicate, PREDICTED)) for x in export.predictions]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        for (subject, _, target), relation in stated:
            cells = (labels[subject], relation, labels[target])
            writer.writerow(inert(" ".join(cell.split())) for cell in cells)
    notify(
        "PyKEEN's three columns hold facts only. Sources, dates, values and denials are in the "
        "other formats, such as CSV."
    )


def _relation(fact: Fact) -> str:
    """Return the predicate, marked as an edge's label is in the formats of networks."""
    label = marked(fact.triple.predicate, "unread") if fact.unread else fact.triple.predicate
    return label if fact.stance is Stance.ASSERTED else marked(label, fact.stance)
