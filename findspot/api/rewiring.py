"""Named runs of predicted edges: writing, listing and undoing them."""

import json
from datetime import UTC, datetime
from typing import TypedDict

import numpy as np

from findspot.api.shifts import Shifts, shifts_of
from findspot.case.case import Case
from findspot.case.predictor import LeadPredictor
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, Conflict
from findspot.network.centrality import Network
from findspot.network.resemblance import resembling
from findspot.prediction.names import GRAPHSAGE
from findspot.record.fact import Triple
from findspot.record.graph import Graph
from findspot.record.prediction import Prediction, Run
from findspot.util.notices import checked_top, notify
from findspot.util.results import Results
from findspot.util.words import count

DEFAULT_NAME = "default"
FACTS_PER_PREDICTION = 20
MAX_PREDICTIONS = 2000
RESEMBLES = "resembles"
# A threshold may give as many pairs as the graph has, within these bounds. More is a flood.
FLOOD_BOUNDS = 1000, 100_000


class Rewired(Shifts):
    """The run that was written or removed, and its number of predicted edges."""

    removed: int


class RunRow(TypedDict):
    """A run of predicted edges. `at` is when it was made, and `edges` how many still stand."""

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
    """Write the best leads into the graph as predicted edges, and see whose place they change.

    The edges form a named run. They are marked as guesses, and never count as facts.

    Args:
        model: The model whose leads or vectors to use.
        top: How many leads to write. By default, one for every twenty facts, up to 2,000.
        name: The run's name. The run called `default` is replaced each time.
        cosine: In place of leads, join each pair whose vectors are more alike than this.
        replace: With `cosine`, measure the graph of those pairs alone, without the facts.
        overwrite: Whether to replace a run that you had given this name.

    Returns:
        The numbers of edges added and removed, and each entity's shift in betweenness.

    Raises:
        NoModels: The case has not been trained.
        Conflict: A run has that name, and `overwrite` is not set.

    Example:
        >>> findspot.rewire(case, top=50, name="cautious")["shifts"].to_frame()
    """
    if not name.strip():
        raise BadArgument("A run needs a name that is not blank.")
    if cosine is not None and (top or not -1 < cosine < 1):
        raise BadArgument("A cosine lies between -1 and 1, and takes the place of `top=…`.")
    if replace and cosine is None:
        raise BadArgument("`replace=True` goes only with `cosine=…`.")
    # The slow part only reads, so pages stay usable. A change meanwhile starts it again.
    while True:
        with case.reading() as reader:
            if name != DEFAULT_NAME and not overwrite and name in (r.name for r in reader.runs()):
                raise Conflict(
                    f"There is a run called “{name}”. Choose another name, "
                    "or replace it with `overwrite=True`."
                )
            predictor, seen = LeadPredictor(case, reader), _basis(case, reader)
            used = model or (predictor.training.best if cosine is None else GRAPHSAGE)
            scope, now = predictor.scope, datetime.now(UTC).isoformat()
            limits = json.dumps(scope.to_json())
            run = Run(name, now, used, scope.view.value, limits, cosine, replace)
            graph = case.view(reader, scope).graph
            if cosine is None:
                edges = _best(predictor, graph, run, top)
            else:
                edges = _alike(predictor, graph, run, cosine)
            moved = shifts_of(case, reader, run, edges)
        with case.writing() as writer:
            if _basis(case, writer.reader) == seen:
                removed = sum(n for old, n in writer.reader.runs().items() if old.name == name)
                writer.change(runs={run: edges})
                return Rewired(**moved, removed=removed)


def undo_rewiring(case: Case, *, name: str | None = None) -> Rewired:
    """Remove a run and its predicted edges.

    Args:
        name: The run. By default, the newest.

    Returns:
        Its name, and the number of edges removed.

    Example:
        >>> findspot.undo_rewiring(case, name="cautious")
    """
    with case.writing() as writer:
        run = writer.reader.run(name)
        removed = writer.reader.runs()[run] if run else 0
        writer.change(drop_runs=[run.name] if run else [])
    name = run.name if run else None
    return Rewired(
        name=name, model=None, added=0, expected_true=None, removed=removed, shifts=Results()
    )


def runs(case: Case) -> Results[RunRow]:
    """Return the runs of predicted edges that the graph holds.

    Returns:
        Each run's name, model and number of edges, the oldest first.

    Example:
        >>> findspot.runs(case)
    """
    with case.reading() as reader:
        held = reader.runs()
    return Results(
        RunRow(name=name, at=at, model=model, view=view, cosine=cosine, replaces=replaces, edges=n)
        for (name, at, model, view, _, cosine, replaces), n in held.items()
    )


def _basis(case: Case, reader: Reader) -> tuple[object, ...]:
    return case.revision(reader), reader.history, reader.runs(), case.models.last().id


def _best(predictor: LeadPredictor, graph: Graph, run: Run, top: int | None) -> list[Prediction]:
    budget = min(MAX_PREDICTIONS, max(1, len(graph.facts) // FACTS_PER_PREDICTION))
    return [
        Prediction(predictor.triple(lead.triple), lead.score, lead.hit_rate, run.model, run.name)
        for lead in predictor.leads(checked_top(top or budget), run.model, explained=False)
    ]


def _alike(predictor: LeadPredictor, graph: Graph, run: Run, cosine: float) -> list[Prediction]:
    network = Network.of(graph)
    learnt = dict(zip(predictor.graph.keys, predictor.trained.embeddings(run.model), strict=True))
    keys = [graph.keys[entity] for entity in network.entities]
    # An entity that came after the training has no vector, and resembles nothing.
    unknown = np.nan * learnt[predictor.graph.keys[0]]
    vectors = np.array([learnt.get(key, unknown) for key in keys]).reshape(-1, len(unknown))
    place = {key: index for index, key in enumerate(keys)}
    ruled_out = predictor.rules.rejected.values()
    rejected = [(place[a], place[b]) for a, _, b in ruled_out if {a, b} <= place.keys()]
    linked = [*([] if run.replaces else network.pairs.tolist()), *rejected]
    most = int(np.clip(len(network.pairs), *FLOOD_BOUNDS))
    found = resembling(vectors, cosine, np.array(linked, dtype=np.int64).reshape(-1, 2), most)
    summary = (
        f"A cosine over {cosine} gives {count(found.total, 'pair')}, "
        f"beside the {len(network.pairs):,} that facts join."
    )
    if found.total > most:
        raise BadArgument(
            f"{summary} That is a flood, so nothing was written. The limit is {most:,}, "
            f"which a cosine of {found.cosines[-1] + 1e-5:.5f} would keep to."
        )
    notify(summary)
    return [
        Prediction(Triple(keys[a], RESEMBLES, keys[b]), score, None, run.model, run.name)
        for (a, b), score in zip(found.pairs.tolist(), found.cosines.tolist(), strict=True)
    ]
