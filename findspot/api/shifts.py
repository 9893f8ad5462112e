"""How a run's predicted edges would shift centrality."""

import itertools
import json
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, NamedTuple, TypedDict

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from findspot.api.centrality import SAMPLED, own_graph
from findspot.case.case import Case
from findspot.case.citations import NamedTriple
from findspot.case.files import CACHE
from findspot.case.lookup import key_in_view
from findspot.case.scopes import say_left_out
from findspot.cypher.database import Database
from findspot.cypher.measures import Measures, has_gds, measures
from findspot.cypher.reader import Reader
from findspot.network.betweenness import adjacency, affordable, betweenness
from findspot.network.causes import effects
from findspot.network.centrality import Network, NetworkChange, distinct, ranked
from findspot.network.chance import TIE, likelihood, p_values
from findspot.record.diagram import PREDICTED, Diagram, Edge, Node
from findspot.record.fact import Triple
from findspot.record.graph import Floats, Graph, Ints
from findspot.record.keys import digest
from findspot.record.prediction import Prediction, Run
from findspot.record.scope import Scope
from findspot.util.files import replace_text
from findspot.util.notices import checked_top, held_back, notify
from findspot.util.progress import step
from findspot.util.results import Results
from findspot.util.words import count

CAUSES = 3
SIGNIFICANCE = 0.05
MIN_CHANGE = 1e-4
CACHED_SHIFTS = 12
STEPS_WHILE_WAITING = 200_000_000
NEIGHBOURS = 12
OUTDATED = (
    "The case or its models have changed since this run's edges were predicted. "
    "The shifts use today's facts. To renew the edges, train if need be, and rewire."
)


class Moved(TypedDict):
    """An entity's betweenness and rank, on the facts alone and if the guesses were true."""

    entity: str
    key: str
    before: float
    after: float
    rank_before: int
    rank_after: int


class Cause(NamedTriple):
    """A predicted edge, and about how much of an entity's shift it makes."""

    subject_key: str
    object_key: str
    effect: float
    hit_rate: float | None


class Shift(Moved):
    """How a run's predicted edges would change an entity's place in the network."""

    error: float
    """The standard error of the betweenness. It is 0 unless the graph is too large to be exact."""
    p_value: float
    """How often as many random edges move any entity as far beyond its usual shift."""
    beyond_chance: bool
    probability: float | None
    """How often half of the shift or more comes about, if each edge is true at its hit rate.

    It is None if the edges have no hit rates, as are the next two.
    """
    expected: float | None
    """Its mean betweenness in those outcomes."""
    likely_ranks: list[int] | None
    """Its best and its worst rank, in the middle nine outcomes of ten."""
    predicted_edges: int
    causes: list[Cause]
    pagerank: list[float] | None
    """Before and after, as are the next two. None where the server has no GDS."""
    degree: list[int] | None
    community: list[int] | None


class Shifts(TypedDict):
    """A run, its number of predicted edges, and every entity by its betweenness under them."""

    name: str | None
    model: str | None
    added: int
    expected_true: float | None
    """How many of the edges should be true, by their hit rates."""
    shifts: Results[Shift]
    """Every entity but the placeholders, by betweenness after."""


class ComparedEntity(TypedDict):
    """An entity's betweenness and rank under the first run, and under the second."""

    entity: str
    key: str
    after: list[float]
    rank_after: list[int]


class Compared(TypedDict):
    """Two runs, with the number of edges in each and the pairs that both predict."""

    names: list[str]
    edges: list[int]
    shared_pairs: int
    entities: Results[ComparedEntity]


def shifts(case: Case, *, name: str | None = None, top: int | None = None) -> Shifts:
    """Return how each entity's betweenness would change if a run's predicted edges were true.

    Betweenness is the share of shortest paths between others that pass through an entity.

    Args:
        name: The run. By default, the newest.
        top: Count only this many of its best edges.

    Returns:
        The run's name and model, and its `shifts`: every entity but the placeholders, the most
        central first. A shift is a guess too. With no run there are none.

    Raises:
        NotFound: No run has that name.

    Example:
        >>> [row["entity"] for row in findspot.shifts(case)["shifts"] if row["beyond_chance"]]
    """
    with case.reading() as reader:
        if not (run := reader.run(name)):
            return Shifts(name=None, model=None, added=0, expected_true=None, shifts=Results())
        predictions = reader.predictions(run.name)
        sizes = {row["name"]: row["predicted"] for row in reader.database.read("run_sizes")}
        if settled := sizes[run.name] - len(predictions):
            notify(
                f"Of this run's {sizes[run.name]:,} predictions, {settled:,} no longer count: "
                "a source states or denies them, someone rejected them, or an end has gone."
            )
        predictions = predictions[: top and checked_top(top)]
        if is_outdated(case, reader, run):
            notify(OUTDATED)
        return shifts_of(case, reader, run, predictions)


def shift_if_true(case: Case, subject: str, object: str, *, top: int = 5) -> Results[Moved]:
    """Return who would matter more, or less, as a go-between if two entities were linked.

    It measures the part of the case that was last trained on, or all of it, and changes nothing.

    Args:
        subject: The name or key of one entity.
        object: The name or key of the other.
        top: How many entities to return.

    Returns:
        Each one's betweenness and rank, now and with the link. The largest change comes first, and
        changes below 0.0001 are left out.

    Raises:
        NotFound: No entity has that name.

    Example:
        >>> lead = findspot.leads(case)[0]
        >>> findspot.shift_if_true(case, lead["subject"], lead["object"])
    """
    with case.reading() as reader:
        scope = case.models.scope()
        ends = [key_in_view(case, reader, name, scope) for name in (subject, object)]
        graph = own_graph(case, reader, scope)
    network, names, place = _named_network(graph)
    if not place.keys() >= {*ends}:
        notify("One of the two is a placeholder, or has no claim within the training's limits.")
        return Results()
    if sample := affordable(network.size, network.pairs, STEPS_WHILE_WAITING):
        notify("The graph is large, so the effect of one edge is estimated from a sample of paths.")
    added = distinct(np.r_[network.pairs, [[place[key] for key in ends]]])
    before, after = (betweenness(network.size, own, sample)[0] for own in (network.pairs, added))
    moved, change = _moved(names, [*place], before, after), abs(after - before)
    found = [moved[n] for n in np.argsort(-change) if change[n] >= MIN_CHANGE]
    return Results(found[: checked_top(top)])


def compare(case: Case, first: str, second: str, *, top: int | None = None) -> Compared:
    """Return what two runs of predicted edges share, and each entity's place under both.

    `compare_runs` is another name for this call.

    Args:
        first: The name of one run.
        second: The name of the other.
        top: Count only this many of each run's best edges.

    Returns:
        The number of pairs that both predict, and the `entities`, the largest difference first.

    Raises:
        NotFound: No run has that name.

    Example:
        >>> findspot.compare(case, "default", "cautious")["entities"].to_frame()
    """
    both = (shifts(case, name=name, top=top)["shifts"] for name in (first, second))
    ours, theirs = ({shift["key"]: shift for shift in own} for own in both)
    with case.reading() as reader:
        edges = [reader.predictions(name)[:top] for name in (first, second)]
    one, other = ({frozenset((a, b)) for (a, _, b), *_ in found} for found in edges)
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
        entities=Results(entities),
    )


compare_runs = compare


def surroundings(case: Case, shift: Shift, name: str | None, top: int | None) -> Diagram:
    """Return an entity, its busiest neighbours, the edges that moved it, and the ways to those."""
    with case.reading() as reader:
        if not (run := reader.run(name)):
            return Diagram()
        graph, predictions = _graph_behind(case, reader, run), reader.predictions(run.name)[:top]
    network, names, place = _named_network(graph)
    guesses = [p.triple for p in predictions if place.keys() >= {p.triple.subject, p.triple.object}]
    links = adjacency(network.size, np.r_[network.pairs, _pairs(guesses, place)])
    keys, mover = [*place], place[shift["key"]]
    _, parents = breadth_first_order(links, mover)
    around = links[[mover]].indices
    shown = {mover, *around[np.argsort(-np.diff(links.indptr)[around])[:NEIGHBOURS]].tolist()}
    for cause in shift["causes"]:
        for end in place[cause["subject_key"]], place[cause["object_key"]]:
            while end >= 0:
                shown.add(end)
                end = int(parents[end])
    types = {n: graph.types[network.entities[n]] for n in sorted(shown)}
    nodes = {keys[n]: Node(keys[n], names[n], types[n], is_central=n == mover) for n in types}
    facts = network.pairs[np.isin(network.pairs, [*shown]).all(axis=1)]
    edges = [Edge(keys[a], "", keys[b], undirected=True) for a, b in facts]
    edges += [Edge(a, word, b, PREDICTED) for a, word, b in guesses if a in nodes and b in nodes]
    return Diagram(nodes, edges)


def is_outdated(case: Case, reader: Reader, run: Run) -> bool:
    """Return whether a run's edges come from other models than the case would give today."""
    if not case.models.has_models:
        return False
    last = case.models.last()
    return last.revision != case.revision(reader) or last.at > run.at


def shifts_of(case: Case, reader: Reader, run: Run, predictions: Sequence[Prediction]) -> Shifts:
    """Return the shifts under these edges. The last few results are kept, as they are slow."""
    edges = sorted(Guess(own.triple, own.hit_rate) for own in predictions)
    inputs = repr((run.replaces, edges, has_gds(reader.database), version("findspot")))
    folder = case.folder / CACHE / "shifts"
    path = folder / f"{digest(case.revision(reader), run.scope, inputs)}.json"
    try:
        cached = json.loads(path.read_bytes())
        moved, heard = Results[Shift](cached["shifts"]), cached["notices"]
    except (OSError, ValueError, LookupError, TypeError):
        folder.mkdir(parents=True, exist_ok=True)
        for old in sorted(folder.glob("*.json"), key=lambda f: -f.stat().st_mtime)[CACHED_SHIFTS:]:
            old.unlink(missing_ok=True)
        with held_back() as heard:
            graph = _graph_behind(case, reader, run)
            moved = Results(_shift_rows(reader.database, graph, edges, run.replaces))
        replace_text(path, json.dumps({"shifts": moved, "notices": heard}))
    for notice in heard:
        notify(notice)
    if error := max((shift["error"] for shift in moved), default=0):
        notify(SAMPLED.format(error))
    rates = _hit_rates(edges)
    expected = None if rates is None else float(rates.sum())
    return Shifts(
        name=run.name, model=run.model, added=len(edges), expected_true=expected, shifts=moved
    )


class Guess(NamedTuple):
    """A predicted edge, as far as it bears on the shifts."""

    triple: Triple
    hit_rate: float | None


def _hit_rates(guesses: Sequence[Guess]) -> Floats | None:
    rates = [guess.hit_rate for guess in guesses]
    return None if None in rates or not rates else np.array(rates)


def _shift_rows(
    database: Database, graph: Graph, guesses: Sequence[Guess], replaces: bool
) -> list[Shift]:
    say_left_out(graph)
    network, names, place = _named_network(graph)
    if not (size := network.size):
        return []
    given = len(guesses)
    guesses = [guess for guess in guesses if place.keys() >= {*guess.triple[::2]}]
    edges = [guess.triple for guess in guesses]
    if left_out := given - len(edges):
        notify(
            f"Shifts leave out {count(left_out, 'predicted edge')} with an end outside the graph."
        )
    change = NetworkChange(network, _pairs(edges, place), replaces)
    with step("Comparing betweenness"):
        sample = affordable(size, np.concatenate([network.pairs, change.added]))
        before, after = (
            betweenness(size, pairs, sample) for pairs in (network.pairs, change.after)
        )
        parts = effects(change)
    moved = after.values - before.values
    direction = np.sign(moved) * (abs(moved) > TIE)
    chances = np.where(direction, p_values(change), 1)
    rates = _hit_rates(guesses)
    likely = None if rates is None else likelihood(change, rates, before.values)
    own_edges = np.bincount(change.added.ravel(), minlength=size).tolist()
    others = _other_measures(database, change)

    def causes(entity: int) -> list[Cause]:
        row = slice(*parts.indptr[entity : entity + 2])
        pulls = direction[entity] * parts.data[row]
        strongest = [n for n in np.argsort(-pulls, kind="stable")[:CAUSES] if pulls[n] > TIE]
        return [cause(guesses[parts.indices[row][n]], parts.data[row][n]) for n in strongest]

    def cause(guess: Guess, effect: float) -> Cause:
        edge, hit_rate = guess
        return Cause(
            subject=names[place[edge.subject]],
            predicate=edge.predicate,
            object=names[place[edge.object]],
            subject_key=edge.subject,
            object_key=edge.object,
            effect=float(effect),
            hit_rate=hit_rate,
        )

    rows = [
        Shift(
            **row,
            error=float(max(before.errors[n], after.errors[n])),
            p_value=float(chances[n]),
            beyond_chance=bool(chances[n] <= SIGNIFICANCE),
            probability=float(likely.probabilities[n]) if likely else None,
            expected=max(0, float(before.values[n] + likely.shifts[n])) if likely else None,
            likely_ranks=likely.ranks[n].tolist() if likely else None,
            predicted_edges=own_edges[n],
            causes=causes(n),
            pagerank=others["pagerank"][n],
            degree=others["degree"][n],
            community=others["community"][n],
        )
        for n, row in enumerate(_moved(names, [*place], before.values, after.values))
    ]
    return sorted(rows, key=lambda row: (row["rank_after"], row["entity"]))


def _other_measures(database: Database, change: NetworkChange) -> dict[str, list[Any]]:
    size = change.network.size
    if not has_gds(database):
        notify("PageRank, degree and communities need Graph Data Science, which the server lacks.")
        return dict.fromkeys(Measures._fields, [None] * size)
    with step("Measuring PageRank and communities"):
        before = measures(database, size, change.network.pairs)
        after = measures(database, size, distinct(change.after), before.community)
    after = after._replace(community=_renumbered(after.community, before.community))
    both = zip(Measures._fields, before, after, strict=True)
    return {name: np.column_stack(pair).tolist() for name, *pair in both}


def _renumbered(after: Ints, before: Ints) -> Ints:
    """Give each community the number of the old one that it overlaps most, if that is free."""
    numbers: dict[int, int] = {}
    free = set(before.tolist())
    for (new, old), _ in Counter(zip(after.tolist(), before.tolist(), strict=True)).most_common():
        if new not in numbers and old in free:
            numbers[new] = old
            free.remove(old)
    spare = itertools.count(int(before.max()) + 1)
    numbers |= {new: next(spare) for new in sorted({*after.tolist()} - numbers.keys())}
    return np.array([numbers[new] for new in after.tolist()])


def _graph_behind(case: Case, reader: Reader, run: Run) -> Graph:
    return own_graph(case, reader, Scope.from_json(json.loads(run.scope)))


def _named_network(graph: Graph) -> tuple[Network, list[str], dict[str, int]]:
    """Return a graph's network, with the name at each place and the place of each key."""
    network = Network.of(graph)
    place = {graph.keys[entity]: n for n, entity in enumerate(network.entities)}
    return network, [graph.names[entity] for entity in network.entities], place


def _moved(names: list[str], keys: list[str], before: Floats, after: Floats) -> list[Moved]:
    columns = (part.tolist() for part in (before, after, ranked(before), ranked(after)))
    return [
        Moved(entity=name, key=key, before=old, after=new, rank_before=was, rank_after=rank)
        for name, key, old, new, was, rank in zip(names, keys, *columns, strict=True)
    ]


def _pairs(edges: Sequence[Triple], place: dict[str, int]) -> Ints:
    ends = [(place[edge.subject], place[edge.object]) for edge in edges]
    return np.array(ends, dtype=np.int64).reshape(-1, 2)
