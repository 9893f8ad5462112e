"""Named runs of predicted edges: writing, listing and undoing them."""

import json
from datetime import UTC, datetime
from typing import TypedDict

import numpy as np

from findspot.api.shifts import Shift, shifts_of
from findspot.case.case import Case
from findspot.case.predictor import LeadPredictor
from findspot.cypher.reader import Reader
from findspot.errors import FindspotError
from findspot.network.centrality import Network
from findspot.network.resemblance import resembling
from findspot.record.fact import Triple
from findspot.record.prediction import Prediction, Run
from findspot.util.notices import notify
from findspot.util.words import count

DEFAULT_NAME = "default"
FACTS_PER_PREDICTION = 20
MAX_PREDICTIONS = 2000
RESEMBLES = "resembles"
# A threshold may give as many pairs as the graph has, within these bounds. More is a flood.
FLOOD_BOUNDS = 1000, 100_000


class Rewired(TypedDict):
    name: str | None
    model: str | None
    added: int
    removed: int
    shifts: list[Shift]
    """Every entity but the placeholders, by betweenness after."""


class RunRow(TypedDict):
    name: str
    at: str
    model: str
    view: str
    cosine: float | None
    replaces: bool
    edges: int


def rewire(
    case: Case,
    *,
    model: str | None = None,
    top: int | None = None,
    name: str = DEFAULT_NAME,
    cosine: float | None = None,
    replace: bool = False,
    overwrite: bool = False,
) -> Rewired:
    """Write the best leads, or the pairs over a `cosine`, as a run of predicted edges.

    It replaces the run called `default`, but one that you named only with `overwrite`.
    """
    if not name.strip():
        raise FindspotError("A run needs a name that is not blank.")
    if cosine is not None and (top or not -1 < cosine < 1):
        raise FindspotError("A cosine lies between -1 and 1, and takes the place of `top=…`.")
    if replace and cosine is None:
        raise FindspotError("`replace=True` goes only with `cosine=…`.")
    # The slow part only reads, so pages stay usable. A change meanwhile starts it again.
    while True:
        with case.reading() as reader:
            if name != DEFAULT_NAME and not overwrite:
                _check_name_is_free(reader, name)
            predictor, seen = LeadPredictor(case, reader), _basis(case, reader)
            used = model or (predictor.training.best if cosine is None else "graphsage")
            scope, now = predictor.scope, datetime.now(UTC).isoformat()
            limits = json.dumps(scope.to_json())
            run = Run(name, now, used, scope.view.value, limits, cosine, replace)
            edges = _best(predictor, run, top) if cosine is None else _alike(predictor, run, cosine)
            moved = shifts_of(case, reader, run, edges)
        with case.writing() as writer:
            if _basis(case, writer.reader) == seen:
                removed = sum(n for old, n in writer.reader.runs().items() if old.name == name)
                writer.change(runs={run: edges})
                return Rewired(
                    name=name, model=used, added=len(edges), removed=removed, shifts=moved
                )


def undo_rewiring(case: Case, *, name: str | None = None) -> Rewired:
    """Remove one run and its edges: by default, the newest."""
    with case.writing() as writer:
        run = writer.reader.run(name)
        removed = writer.reader.runs()[run] if run else 0
        writer.change(drop_runs=[run.name] if run else [])
    return Rewired(name=run.name if run else None, model=None, added=0, removed=removed, shifts=[])


def runs(case: Case) -> list[RunRow]:
    """The runs that the graph holds, oldest first."""
    with case.reading() as reader:
        held = reader.runs()
    return [
        RunRow(name=name, at=at, model=model, view=view, cosine=cosine, replaces=replaces, edges=n)
        for (name, at, model, view, _, cosine, replaces), n in held.items()
    ]


def _check_name_is_free(reader: Reader, name: str) -> None:
    if any(run.name == name for run in reader.runs()):
        raise FindspotError(
            f"There is a run called “{name}”. Choose another name, "
            "or replace it with `overwrite=True`."
        )


def _basis(case: Case, reader: Reader) -> tuple[object, ...]:
    return case.revision(reader), reader.history, reader.runs(), case.models.last().id


def _best(predictor: LeadPredictor, run: Run, top: int | None) -> list[Prediction]:
    budget = min(MAX_PREDICTIONS, max(1, len(predictor.current.facts) // FACTS_PER_PREDICTION))
    return [
        Prediction(predictor.triple(lead), lead.score, lead.hit_rate, run.model, run.name)
        for lead in predictor.leads(top or budget, run.model, explained=False)
    ]


def _alike(predictor: LeadPredictor, run: Run, cosine: float) -> list[Prediction]:
    graph, network = predictor.current, Network.of(predictor.current)
    learnt = dict(zip(predictor.graph.keys, predictor.trained.vectors(run.model)[0], strict=True))
    keys = [graph.keys[entity] for entity in network.entities]
    # An entity that came after the training has no vector, and resembles nothing.
    unknown = np.nan * learnt[predictor.graph.keys[0]]
    vectors = np.array([learnt.get(key, unknown) for key in keys]).reshape(-1, len(unknown))
    place = {key: index for index, key in enumerate(keys)}
    rejected = [(place[a], place[b]) for a, _, b in predictor.rejected if {a, b} <= place.keys()]
    linked = [*([] if run.replaces else network.pairs.tolist()), *rejected]
    most = int(np.clip(len(network.pairs), *FLOOD_BOUNDS))
    found = resembling(vectors, cosine, np.array(linked, dtype=np.int64).reshape(-1, 2), most)
    summary = (
        f"A cosine over {cosine} gives {count(found.total, 'pair')}, "
        f"beside the {len(network.pairs):,} that facts join."
    )
    if found.total > most:
        raise FindspotError(
            f"{summary} That is a flood, so nothing was written. The limit is {most:,}, "
            f"which a cosine of {found.cosines[-1] + 1e-5:.5f} would keep to."
        )
    notify(summary)
    return [
        Prediction(Triple(keys[a], RESEMBLES, keys[b]), score, None, run.model, run.name)
        for (a, b), score in zip(found.pairs.tolist(), found.cosines.tolist(), strict=True)
    ]
