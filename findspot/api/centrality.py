"""Who stands between others, on the facts alone."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

import numpy as np

from findspot.case.cache import ScopedClaims
from findspot.case.case import Case
from findspot.case.events.matching import events_of, length
from findspot.case.lookup import key_in_view
from findspot.case.scopes import members, say_left_out
from findspot.case.selecting import predicate_keys, typed_as
from findspot.cypher.reader import Reader
from findspot.network.betweenness import Betweenness, affordable, betweenness
from findspot.network.centrality import among, distinct, ranked
from findspot.network.weighted import weighted_betweenness
from findspot.record.graph import Flags, Floats, Graph, Ints
from findspot.record.keys import predicate_key
from findspot.record.periods import Unit
from findspot.record.scope import Scope, View
from findspot.util.choices import one_of
from findspot.util.notices import each_once, notify
from findspot.util.progress import track
from findspot.util.results import Results, Strings, listed
from findspot.util.words import count

SAMPLED = (
    "The graph is too large for exact betweenness: these are estimates from a sample of paths. "
    "The largest standard error is {:.2g}."
)


class Central(TypedDict):
    """An entity's betweenness. Its standard `error` is 0 unless paths had to be sampled."""

    entity: str
    key: str
    number: str | None
    """Its accession or stock number."""
    betweenness: float
    error: float
    rank: int
    neighbours: int
    period: str | None
    """Such as `1916` or `1910s`, if each was ranked apart."""
    year: int | None
    """The period's first."""


def centrality(
    case: Case,
    *,
    predicate: Strings = (),
    type: Strings = (),
    without: Strings = (),
    weight: bool = False,
    by: str | None = None,
    scope: Scope | None = None,
) -> Results[Central]:
    """Rank the entities by how often they stand between others, on the facts alone.

    Betweenness is the share of shortest paths between others that pass through an entity.

    Args:
        predicate: Use only the links with these predicates, and the entities that they join.
        type: Rank only the entities of these types. Paths still run through the others.
        without: Take these entities out first, such as the firm whose books you have loaded.
        weight: Whether a tie is shorter the more events it has, or the more weight its file gives.
        by: `year` or `decade`, to rank each period on the links that fall wholly within it.
        scope: Limits from `limit_to`, such as a period.

    Returns:
        Every entity but the placeholders, the highest first. With `by`, each period in turn.

    Raises:
        NotFound: The case has no such predicate, type or entity.

    Example:
        >>> findspot.centrality(case, predicate="sold to", without="Mara Quill", by="decade")
    """
    unit, scope = one_of(Unit, by, "length of period") if by else None, scope or Scope()
    with case.reading() as reader, each_once():
        view, graph = case.view(reader, scope), own_graph(case, reader, scope)
        predicates = predicate_keys(view, listed(predicate))
        typed = typed_as(record := case.record(reader), listed(type))
        removed = {key_in_view(case, reader, name, scope) for name in listed(without)}
    say_left_out(graph)
    ties = _weighed(view, graph, predicates) if weight else _stated(graph, predicates)
    is_kept = ~graph.placeholder & np.array([key not in removed for key in graph.keys], dtype=bool)
    rows = Results[Central]()
    for year, own in track([*_periods(ties, unit)], "Measuring betweenness"):
        is_in = is_kept & (own.joins(len(is_kept)) if predicates or unit else True)
        period = unit.label(year) if unit and year is not None else None
        rows += _ranking(graph, own, is_in, typed, period, year)
    for row in rows:
        row["number"] = entity.number if (entity := record.entities.get(row["key"])) else None
    if error := max((row["error"] for row in rows), default=0):
        notify(SAMPLED.format(error))
    return rows


class _Ties(NamedTuple):
    """Links in arrays, as in a Graph."""

    pairs: Ints
    spans: Floats
    strengths: Floats | None = None

    def among(self, rows: Flags) -> "_Ties":
        strengths = None if self.strengths is None else self.strengths[rows]
        return _Ties(self.pairs[rows], self.spans[rows], strengths)

    def joins(self, size: int) -> Flags:
        return np.bincount(self.pairs.ravel(), minlength=size) > 0

    def betweenness(self, size: int) -> Betweenness:
        if self.strengths is not None:
            return weighted_betweenness(size, self.pairs, self.strengths)
        return betweenness(size, self.pairs, affordable(size, self.pairs))


def _stated(graph: Graph, predicates: set[str]) -> _Ties:
    wanted = [not predicates or predicate_key(own) in predicates for own in graph.predicates]
    rows = np.array(wanted, dtype=bool)[graph.triples[:, 1]]
    return _Ties(graph.triples[:, [0, 2]], graph.spans).among(rows)


def _weighed(view: ScopedClaims, graph: Graph, predicates: set[str]) -> _Ties:
    """Return a tie for each pair in each event, so that a sale counts once."""
    place = {key: number for number, key in enumerate(graph.keys)}
    rows = []
    for event in events_of(view):
        by_pair = defaultdict(list)
        for link in event.links:
            if not predicates or link.triple.predicate in predicates:
                by_pair[*sorted(place[key] for key in link.triple[::2])].append(link)
        for pair, links in by_pair.items():
            when = min((link.when for link in links), key=length)
            weights = [own for link in links if (own := link.cited.claim.weight) is not None]
            days = (day.number if day else np.nan for day in when[1:])
            rows.append((*pair, *days, max(weights, default=1)))
    table = np.array(rows, dtype=np.float64).reshape(-1, 5)
    if negative := int((table[:, 4] <= 0).sum()):
        notify(f"Left out, as a weight below 0 is no strength: {count(negative, 'link')}.")
    return _Ties(table[:, :2].astype(np.int64), table[:, 2:4], table[:, 4]).among(table[:, 4] > 0)


def _periods(ties: _Ties, unit: Unit | None) -> Iterator[tuple[int | None, _Ties]]:
    """Yield each period's first year and the ties that fall wholly within it."""
    if not unit:
        yield None, ties
        return
    is_closed = ~np.isnan(ties.spans).any(axis=1)
    years = np.nan_to_num(ties.spans).astype("datetime64[D]").astype("datetime64[Y]")
    first, last = ((years.astype(np.int64) + 1970) // unit.years * unit.years).T
    is_placed, is_undated = is_closed & (first == last), np.isnan(ties.spans).all(axis=1)
    if not is_placed.all():
        notify(
            f"Of {count(len(is_placed), 'link')}, {is_undated.sum():,} with no date and "
            f"{(~is_placed & ~is_undated).sum():,} whose date could fall in more than one {unit} "
            "are in no period."
        )
    for start in np.unique(first[is_placed]).tolist():
        yield start, ties.among(is_placed & (first == start))


def _ranking(
    graph: Graph,
    ties: _Ties,
    is_in: Flags,
    typed: set[str] | None,
    period: str | None,
    year: int | None,
) -> list[Central]:
    """Measure the network of these entities, and rank those of them that are `typed`."""
    subjects, objects = ties.pairs.T
    entities, ties = np.flatnonzero(is_in), ties.among(is_in[subjects] & is_in[objects])
    ties = ties._replace(pairs=(np.cumsum(is_in) - 1)[ties.pairs])
    degrees = np.bincount(distinct(ties.pairs).ravel(), minlength=len(entities))
    shown = np.array([typed is None or graph.keys[n] in typed for n in entities], dtype=bool)
    measured = (entities, degrees, *ties.betweenness(len(entities)))
    entities, degrees, values, errors = (part[shown] for part in measured)
    columns = (part.tolist() for part in (entities, values, errors, ranked(values), degrees))
    rows = [
        Central(
            entity=graph.names[n],
            key=graph.keys[n],
            number=None,
            betweenness=value,
            error=error,
            rank=rank,
            neighbours=degree,
            period=period,
            year=year,
        )
        for n, value, error, rank, degree in zip(*columns, strict=True)
    ]
    return sorted(rows, key=lambda row: (row["rank"], row["entity"]))


def own_graph(case: Case, reader: Reader, scope: Scope | None) -> Graph:
    """Return the scope's graph without the case's other entities, which would dilute its scale."""
    view = case.view(reader, scope)
    if not scope or not scope.has_limits or scope.view is View.MESSAGES:
        return view.graph
    keys = members(view.inside, scope)
    return among(view.graph, np.array([key in keys for key in view.graph.keys], dtype=bool))
