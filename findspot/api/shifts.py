"""How a run's predicted edges would shift centrality."""

import itertools
import json
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from findspot.api.centrality import SAMPLED, own_graph
from findspot.case.case import Case
from findspot.case.citations import NamedTriple
from findspot.case.files import CACHE
from findspot.case.names import entity_named
from findspot.case.scopes import say_left_out
from findspot.cypher.database import Database
from findspot.cypher.measures import Measures, has_gds, measures
from findspot.cypher.reader import Reader
from findspot.network.betweenness import adjacency, affordable, betweenness
from findspot.network.causes import effects
from findspot.network.centrality import Change, Network, distinct, ranked
from findspot.network.chance import TIE, p_values
from findspot.record.fact import Triple
from findspot.record.graph import Graph, Ints
from findspot.record.keys import digest
from findspot.record.prediction import Prediction, Run
from findspot.record.scope import Scope
from findspot.util.files import replace_text
from findspot.util.notices import held_back, notify
from findspot.util.progress import step
from findspot.util.words import count

CAUSES = 3
SIGNIFICANCE = 0.05


class Cause(NamedTriple):
    subject_key: str
    object_key: str
    effect: float


class Shift(TypedDict):
    entity: str
    key: str
    before: float
    after: float
    error: float
    rank_before: int
    rank_after: int
    p_value: float
    beyond_chance: bool
    predicted_edges: int
    causes: list[Cause]
    pagerank: list[float] | None
    """Before and after, as are the next two. None where the server has no GDS."""
    degree: list[int] | None
    community: list[int] | None


def shift_rows(
    database: Database, graph: Graph, edges: Sequence[Triple], replaces: bool
) -> list[Shift]:
    say_left_out(graph, "Centrality and paths")
    network = Network.of(graph)
    if not (size := network.size):
        return []
    names, keys = ([column[n] for n in network.entities] for column in (graph.names, graph.keys))
    place = {key: index for index, key in enumerate(keys)}
    given = len(edges)
    edges = [edge for edge in edges if edge.subject in place and edge.object in place]
    if left_out := given - len(edges):
        notify(
            f"Shifts leave out {count(left_out, 'predicted edge')} with an end outside the graph."
        )
    ends = [(place[edge.subject], place[edge.object]) for edge in edges]
    change = Change(network, np.array(ends, dtype=np.int64).reshape(-1, 2), replaces)
    with step("Comparing betweenness"):
        sample = affordable(size, np.concatenate([network.pairs, change.added]))
        before, after = (
            betweenness(size, pairs, sample) for pairs in (network.pairs, change.after)
        )
        parts = effects(change)
    moved = after.values - before.values
    direction = np.sign(moved) * (abs(moved) > TIE)
    chances = np.where(direction, p_values(change, moved > 0), 1)
    ranks = ranked(before.values), ranked(after.values)
    own_edges = np.bincount(change.added.ravel(), minlength=size).tolist()
    others = _other_measures(database, change)

    def causes(entity: int) -> list[Cause]:
        row = slice(*parts.indptr[entity : entity + 2])
        pulls = direction[entity] * parts.data[row]
        strongest = [n for n in np.argsort(-pulls, kind="stable")[:CAUSES] if pulls[n] > TIE]
        return [cause(edges[parts.indices[row][n]], parts.data[row][n]) for n in strongest]

    def cause(edge: Triple, effect: float) -> Cause:
        return Cause(
            subject=names[place[edge.subject]],
            predicate=edge.predicate,
            object=names[place[edge.object]],
            subject_key=edge.subject,
            object_key=edge.object,
            effect=float(effect),
        )

    rows = [
        Shift(
            entity=names[n],
            key=keys[n],
            before=float(before.values[n]),
            after=float(after.values[n]),
            error=float(max(before.errors[n], after.errors[n])),
            rank_before=int(ranks[0][n]),
            rank_after=int(ranks[1][n]),
            p_value=float(chances[n]),
            beyond_chance=bool(chances[n] <= SIGNIFICANCE),
            predicted_edges=own_edges[n],
            causes=causes(n),
            pagerank=others["pagerank"][n],
            degree=others["degree"][n],
            community=others["community"][n],
        )
        for n in range(size)
    ]
    return sorted(rows, key=lambda row: (row["rank_after"], row["entity"]))


def _other_measures(database: Database, change: Change) -> dict[str, list[Any]]:
    size = change.network.size
    if not has_gds(database):
        notify("PageRank, degree and communities need Graph Data Science, which the server lacks.")
        return dict.fromkeys(Measures._fields, [None] * size)
    with step("Measuring PageRank and communities"):
        before = measures(database, size, change.network.pairs)
        after = measures(database, size, distinct(change.after))
    after = after._replace(community=_renumbered(after.community, before.community))
    both = zip(Measures._fields, before, after, strict=True)
    return {name: np.column_stack(pair).tolist() for name, *pair in both}


def _renumbered(after: Ints, before: Ints) -> Ints:
    """A community takes the number of the old one that it overlaps most, if that is still free."""
    numbers: dict[int, int] = {}
    free = set(before.tolist())
    for (new, old), _ in Counter(zip(after.tolist(), before.tolist(), strict=True)).most_common():
        if new not in numbers and old in free:
            numbers[new] = old
            free.remove(old)
    spare = itertools.count(int(before.max()) + 1)
    numbers |= {new: next(spare) for new in sorted({*after.tolist()} - numbers.keys())}
    return np.array([numbers[new] for new in after.tolist()])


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
        graph = own_graph(case.record(reader), case.models.scope())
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
    return own_graph(case.record(reader), Scope.from_json(json.loads(run.scope)))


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


NEIGHBOURS = 12


class Surroundings(NamedTuple):
    names: dict[str, str]
    """By key."""
    facts: list[tuple[str, str]]
    predicted: list[tuple[str, str]]


def surroundings(case: Case, shift: Shift, name: str | None, top: int | None) -> Surroundings:
    """The entity, its busiest neighbours, the edges that moved it, and the ways to those."""
    with case.reading() as reader:
        if not (run := reader.run(name)):
            return Surroundings({}, [], [])
        graph, predictions = graph_behind(case, reader, run), reader.predictions(run.name)[:top]
    entities, facts = Network.of(graph)
    keys = [graph.keys[entity] for entity in entities]
    place = {key: index for index, key in enumerate(keys)}
    ends = [(a, b) for (a, _, b), *_ in predictions if a in place and b in place]
    guesses = np.array([(place[a], place[b]) for a, b in ends], dtype=np.int64).reshape(-1, 2)
    links, mover = adjacency(len(keys), np.r_[facts, guesses]), place[shift["key"]]
    _, parents = breadth_first_order(links, mover)
    around = links[[mover]].indices
    shown = {mover, *around[np.argsort(-np.diff(links.indptr)[around])[:NEIGHBOURS]].tolist()}
    for cause in shift["causes"]:
        for end in place[cause["subject_key"]], place[cause["object_key"]]:
            while end >= 0:
                shown.add(end)
                end = int(parents[end])

    def among(pairs: Ints) -> list[tuple[str, str]]:
        return [(keys[a], keys[b]) for a, b in pairs[np.isin(pairs, [*shown]).all(axis=1)]]

    names = {keys[n]: graph.names[entities[n]] for n in sorted(shown)}
    return Surroundings(names, among(facts), among(guesses))
