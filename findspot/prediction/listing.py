"""Ranked lists of missing links. The back-test and the user's leads come from the same search."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from findspot.kge.links import Cells, Links, matches
from findspot.prediction.panel import Opinions, Panel
from findspot.prediction.pool import Pool
from findspot.prediction.scoring import Model, best, log_total, opened
from findspot.record.graph import Flags, Floats, Ints

TAILS_A_QUERY = 16
# An entity may be in this many leads at the top of a list, and in one more for every ten after.
HUB_ALLOWANCE, HUB_STRIDE = 2, 10


class Listing(NamedTuple):
    """Candidates, best first."""

    triples: Ints
    scores: Floats
    clues: Floats
    """What the model needs to explain each."""

    def take(self, rows: Ints | Flags | slice) -> "Listing":
        return Listing(self.triples[rows], self.scores[rows], self.clues[rows])


class Ruled:
    """The triples that are on record, and so are not leads, and the pairs that they join."""

    def __init__(self, links: Links, *more: Ints) -> None:
        self.links = links
        parts = [links.graph.triples, links.graph.excluded, *more]
        edges = links.both_ways(np.concatenate(parts))
        self._edges = edges[np.argsort(links.codes(edges))]
        self._codes = links.codes(self._edges)
        self._pairs = np.sort(edges[:, 0] * links.size + edges[:, 2])

    def allows(self, edges: Ints) -> Flags:
        heads, _, tails = edges.T
        nameless = self.links.graph.placeholder
        wrong: Flags = (heads == tails) | nameless[heads] | nameless[tails]
        return ~(wrong | _among(self.links.codes(edges), self._codes))

    def links_pair(self, edges: Ints) -> Flags:
        return _among(edges[:, 0] * self.links.size + edges[:, 2], self._pairs)

    def masks(self, block: Opinions) -> tuple[Flags, Flags]:
        """The tails that cannot be leads, and those that a direct link joins to the head."""
        heads, relations = block.queries.heads, block.queries.relations
        rows, places = matches(self._edges[:, 0], heads)
        _, stated, tails = self._edges[places].T
        barred, linked = block.closed.copy(), np.zeros_like(block.closed)
        linked[rows, tails] = True
        barred[rows[stated == relations[rows]], tails[stated == relations[rows]]] = True
        barred[np.arange(len(heads)), heads] = True
        return barred, linked


def search(
    panel: Panel,
    pool: Pool,
    models: Mapping[str, Model],
    ruled: Ruled,
    tails_a_query: int = TAILS_A_QUERY,
    among: Sequence[int] | None = None,
    title: str = "Ranking leads",
) -> dict[str, Listing]:
    """Each model's best tails for each query, among the linked and among the unlinked."""
    experts = set().union(*(model.experts for model in models.values()))

    def read(block: Opinions) -> dict[str, Listing]:
        barred, linked = ruled.masks(block)
        if among:
            barred[:, ~np.isin(np.arange(panel.links.size), among)] = True
        return {
            name: _best(block, model, pool.prior_of(block), barred, linked, tails_a_query)
            for name, model in models.items()
        }

    parts = panel.ask(pool.queries, read, experts, title=title)
    return {name: _merged(panel.links, [part[name] for part in parts]) for name in models}


def varied(links: Links, triples: Ints, top: int) -> Ints:
    """The places of the first `top` that name each pair once and let no hub take over.

    Where a question has one answer, such as an object's findspot, only the best guess is listed.
    """
    chosen: list[int] = []
    uses: Counter[int] = Counter()
    taken: set[object] = set()
    inverse, single = links.inverse.tolist(), links.has_one_answer.tolist()
    for place, (subject, predicate, target) in enumerate(triples.tolist()):
        if len(chosen) >= top:
            break
        pair = frozenset((subject, target))
        questions = (subject, predicate), (target, inverse[predicate])
        settles = {pair, *(question for question in questions if single[question[1]])}
        allowance = HUB_ALLOWANCE + len(chosen) // HUB_STRIDE
        if taken.isdisjoint(settles) and max(uses[subject], uses[target]) < allowance:
            chosen.append(place)
            taken |= settles
            uses.update(pair)
    return np.array(chosen, dtype=np.int64)


def selected(listing: Listing, ruled: Ruled, top: int, *, include_linked: bool) -> Listing:
    """The list that a user sees when they name no entity."""
    listing = listing.take(ruled.allows(listing.triples))
    if include_linked:
        return listing.take(slice(top))
    unlinked = np.flatnonzero(~ruled.links_pair(listing.triples))
    return listing.take(unlinked[varied(ruled.links, listing.triples[unlinked], top)])


def listing_depth(links: Links) -> int:
    """How many leads are ranked in advance, and tested: a fifth as many as there are facts."""
    return max(1600, len(links.edges) // 10)


def shortened(listing: Listing, ruled: Ruled) -> Listing:
    """Just the candidates that `selected` could reach within the listing's depth."""
    depth = listing_depth(ruled.links)
    last = selected(listing, ruled, depth, include_linked=False).scores
    return listing.take(slice(max(depth, int((listing.scores >= last.min(initial=1)).sum()))))


def _best(
    block: Opinions, model: Model, prior: Floats, barred: Flags, linked: Flags, count: int
) -> Listing:
    verdict = model.judge(block)
    scores = opened(verdict.scores, block.closed)
    log_scale = np.log(model.demand(block, verdict, prior)) - log_total(scores)[:, 0]
    beside = np.nonzero(linked & ~barred)
    apart = best(opened(scores, barred | linked), count)
    rows, places = np.nonzero(~np.take_along_axis(barred | linked, apart, axis=1))
    rows, tails = np.r_[rows, beside[0]], np.r_[apart[rows, places], beside[1]]
    # Tails that tie for last place are those about which the model has nothing to say.
    lowest = verdict.scores.min(axis=1, keepdims=True)
    silent = np.where((verdict.scores == lowest).sum(axis=1) > 1, lowest[:, 0], -np.inf)
    spoken = scores[rows, tails] > silent[rows]
    cells = Cells(rows[spoken], tails[spoken])
    odds = np.exp(scores[cells].astype(np.float64) + log_scale[cells.rows])
    queries = block.queries[cells.rows]
    edges = np.column_stack([queries.heads, queries.relations, cells.tails])
    return Listing(edges, odds / (1 + odds), model.clues(block, verdict, cells))


def _merged(links: Links, parts: Sequence[Listing]) -> Listing:
    """One list, in which a triple that both its ends found has the better of its two scores."""
    edges, scores, clues = map(np.concatenate, zip(*parts, strict=True))
    triples = links.as_stored(edges)
    order = np.argsort(-scores, kind="stable")
    first = np.unique(links.codes(triples[order]), return_index=True)[1]
    return Listing(triples, scores, clues).take(order[np.sort(first)])


def _among(values: Ints, ordered: Ints) -> Flags:
    found: Flags = np.searchsorted(ordered, values, "right") > np.searchsorted(ordered, values)
    return found
