"""How a run's predicted edges would shift centrality."""

import json
from collections.abc import Sequence
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import numpy as np

from findspot.cypher.reader import Reader
from findspot.drafts import replace_text
from findspot.network.betweenness import affordable, betweenness
from findspot.network.centrality import Network, distinct, ranked
from findspot.notices import held_back, notify
from findspot.record.graph import Graph
from findspot.record.keys import digest
from findspot.record.prediction import Prediction, Run
from findspot.record.scope import Scope
from findspot.workflows.case import Case
from findspot.workflows.casebook import casebook
from findspot.workflows.centrality import SAMPLED, own_graph
from findspot.workflows.folders import CACHE
from findspot.workflows.lookup import entity_named
from findspot.workflows.shift_rows import Shift, shift_rows

CACHED_SHIFTS = 12
STEPS_WHILE_WAITING = 200_000_000


class Shifts(TypedDict):
    name: str | None
    model: str | None
    added: int
    shifts: list[Shift]


class Moved(NamedTuple):
    entity: str
    before: float
    after: float
    rank_before: int
    rank_after: int


class Compared(TypedDict):
    names: list[str]
    edges: list[int]
    shared_pairs: int
    entities: list["ComparedEntity"]


class ComparedEntity(TypedDict):
    entity: str
    key: str
    after: list[float]
    rank_after: list[int]


def shifts(case: Case, *, name: str | None = None, top: int | None = None) -> Shifts:
    """The shifts under a run, by default the newest, or under just its `top` edges."""
    with case.reading() as reader:
        if not (run := reader.run(name)):
            return Shifts(name=None, model=None, added=0, shifts=[])
        predictions = reader.predictions(run.name)
        sizes = {row["name"]: row["predicted"] for row in reader.database.read("run_sizes")}
        if settled := sizes[run.name] - len(predictions):
            notify(
                f"Of this run's {sizes[run.name]:,} predictions, {settled:,} no longer count: "
                "a source states or denies them, someone rejected them, or an end has gone."
            )
        predictions = predictions[:top]
        moved = shifts_of(case, reader, run, predictions)
    return Shifts(name=run.name, model=run.model, added=len(predictions), shifts=moved)


def shift_if_true(case: Case, subject: str, target: str, top: int = 5) -> list[Moved]:
    """Whose betweenness one more edge, between two keys, would change most."""
    with case.reading() as reader:
        graph = own_graph(casebook(case, reader), case.shelf.scope())
    if not {subject, target} <= {*graph.keys}:
        notify("One of the two has no claim within the limits of the training.")
        return []
    entities, pairs = Network.of(graph)
    edge = np.searchsorted(entities, [[entity_named(graph, key) for key in (subject, target)]])
    if sample := affordable(len(entities), pairs, STEPS_WHILE_WAITING):
        notify("The graph is large, so the effect of one edge is estimated from a sample of paths.")
    before, after = (
        betweenness(len(entities), own, sample)[0] for own in (pairs, distinct(np.r_[pairs, edge]))
    )
    ranks = ranked(before), ranked(after)
    return [
        Moved(
            graph.names[entities[n]],
            float(before[n]),
            float(after[n]),
            int(ranks[0][n]),
            int(ranks[1][n]),
        )
        for n in np.argsort(-abs(after - before))[:top]
        if abs(after[n] - before[n]) >= 1e-4
    ]


def compare_runs(case: Case, first: str, second: str) -> Compared:
    """What two runs share, and each entity under both, the largest differences first."""
    ours, theirs = ({s["key"]: s for s in shifts(case, name=n)["shifts"]} for n in (first, second))
    with case.reading() as reader:
        edges = [reader.predictions(name) for name in (first, second)]
    one, other = ({frozenset(edge.triple[::2]) for edge in found} for found in edges)
    entities = [
        ComparedEntity(
            entity=shift["entity"],
            key=key,
            after=[shift["after"], theirs[key]["after"]],
            rank_after=[shift["rank_after"], theirs[key]["rank_after"]],
        )
        for key, shift in ours.items()
        if key in theirs
    ]
    entities.sort(key=lambda row: -abs(row["after"][0] - row["after"][1]))
    return Compared(
        names=[first, second],
        edges=[*map(len, edges)],
        shared_pairs=len(one & other),
        entities=entities,
    )


def graph_behind(case: Case, reader: Reader, run: Run) -> Graph:
    return own_graph(casebook(case, reader), Scope.from_json(json.loads(run.scope)))


@lru_cache(maxsize=2)
def _read_shifts(path: Path) -> Any:
    """The file's name is a hash of all that decides its content."""
    return json.loads(path.read_text())


def shifts_of(
    case: Case,
    reader: Reader,
    run: Run,
    predictions: Sequence[Prediction],
) -> list[Shift]:
    """The test against chance is slow, so the last few results are cached, with their notices."""
    edges = sorted(prediction.triple for prediction in predictions)
    inputs = digest(
        case.revision(reader), run.scope, repr((run.replaces, edges, version("findspot")))
    )
    folder = case.folder / CACHE / "shifts"
    path = folder / f"{inputs}.json"
    if not path.is_file():
        folder.mkdir(parents=True, exist_ok=True)
        for old in sorted(folder.glob("*.json"), key=lambda f: -f.stat().st_mtime)[CACHED_SHIFTS:]:
            old.unlink(missing_ok=True)
        with held_back() as heard:
            graph = graph_behind(case, reader, run)
            rows = shift_rows(reader.database, graph, edges, run.replaces)
        replace_text(path, json.dumps({"shifts": rows, "notices": heard}))
    cached = _read_shifts(path)
    moved: list[Shift] = [*cached["shifts"]]
    for notice in cached["notices"]:
        notify(notice)
    if error := max((shift["error"] for shift in moved), default=0):
        notify(SAMPLED.format(error))
    return moved
