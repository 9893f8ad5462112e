"""Ranked lists of missing links. The back-test and the user's leads come from the same search."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from findspot.kge.triples import IndexPairs, Triples, among, matches
from findspot.prediction.budget import FOR_LEADS, TAILS_PER_QUERY
from findspot.prediction.ensemble.ensemble import Ensemble, ScoreBatch
from findspot.prediction.ensemble.scoring import Model, Scores, best, log_total, masked
from findspot.prediction.experts.roles import NO_BLANK, roles_in
from findspot.prediction.lead import Group
from findspot.prediction.names import COMBINED
from findspot.prediction.ranking.candidates import LIKELIEST, CandidateQueries
from findspot.prediction.ranking.screen import Screen
from findspot.prediction.ranking.tidying import REPEAT
from findspot.record.graph import Flags, Floats, Ints

# An entity may be in this many leads at the top of a list, and in one more for every ten after.
HUB_ALLOWANCE, HUB_STRIDE = 2, 10


class Ranking(NamedTuple):
    """Candidates, best first."""

    triples: Ints
    scores: Floats
    explanation: Floats
    """What the model needs to explain each."""
    groups: Ints

    def take(self, rows: Ints | Flags | slice) -> "Ranking":
        triples, scores, explanation, groups = self
        return Ranking(triples[rows], scores[rows], explanation[rows], groups[rows])

    def of(self, *groups: Group) -> "Ranking":
        return self.take(np.isin(self.groups, groups))


NO_RANKING = Ranking(np.empty((0, 3), int), np.empty(0), np.empty((0, 0)), np.empty(0, int))


class KnownTriples:
    """The triples that are on record, and so are not leads, and the pairs that they join."""

    def __init__(self, links: Triples, triples: Ints) -> None:
        self.links, self._triples, (a, _, b) = links, triples, triples.T
        self._pairs = np.sort(np.r_[a * links.size + b, b * links.size + a])

    @cached_property
    def screen(self) -> Screen:
        return Screen(self.links)

    @cached_property
    def _codes(self) -> Ints:
        return np.sort(self.links.codes(self.links.both_ways(self._triples)))

    @classmethod
    def of(cls, links: Triples, *more: Ints) -> "KnownTriples":
        """Return the filter of all that the graph states or excludes, and of any `more`."""
        return cls(links, np.concatenate([links.graph.triples, links.graph.excluded, *more]))

    def allows(self, edges: Ints, include_linked: bool) -> Flags:
        """Return which edges can be leads. No loop can, nor an edge with a placeholder."""
        heads, _, tails = edges.T
        nameless = self.links.graph.placeholder
        wrong: Flags = (heads == tails) | nameless[heads] | nameless[tails]
        if include_linked:
            return ~(wrong | among(self.links.codes(edges), self._codes))
        return ~(wrong | self.links_pair(edges))

    def are_news(self, edges: Ints) -> Flags:
        """Return which edges join an unlinked pair, or were read in a document and not recorded."""
        is_read = self.screen.statements.are_unrecorded(edges)
        return np.where(is_read, self.allows(edges, True), self.allows(edges, False))

    def links_pair(self, edges: Ints) -> Flags:
        """Return which edges join a pair that some known triple joins."""
        return among(edges[:, 0] * self.links.size + edges[:, 2], self._pairs)

    def blanks(self, triples: Ints) -> Ints:
        """Return the blank that each triple would fill, as (head, relation), or else NO_BLANK."""
        queries = self.links.both_ways(triples)[:, :2]
        is_blank = roles_in(self.links).are_blank(*queries.T)
        forward, backward = np.split(np.where(is_blank[:, None], queries, NO_BLANK), 2)
        return np.where(forward == NO_BLANK, backward, forward)

    def open_queries(self) -> CandidateQueries:
        """Return the queries behind the lists: the likeliest, and those of unrecorded readings."""
        read = self.screen.statements.read
        read = self.links.as_stored(read[self.are_news(read)])
        heads, relations = np.unique(read[:, :2], axis=0)[: FOR_LEADS.on(self.links)].T
        return CandidateQueries.of(self.links) + CandidateQueries.given(
            self.links, heads, relations
        )

    def masks(self, batch: ScoreBatch) -> tuple[Flags, Flags]:
        """Return the tails that cannot be leads, and those that are kept whatever their score.

        Those are linked to the head, or were read with it in a document.
        """
        heads, relations = batch.queries.heads, batch.queries.relations
        rows, places = matches(self._pairs // self.links.size, heads)
        asked, tails = np.divmod(self._codes[places], self.links.size)
        is_asked = asked % self.links.relations == relations[rows]
        filtered = batch.filter_mask | self.screen.possible.ruled_out(batch.queries)
        linked, read = np.zeros_like(filtered), self.screen.statements.read
        linked[rows, tails] = True
        readers, found = matches(read[:, 0], heads)
        linked[readers, read[found, 2]] = True
        # They would be dropped later, after taking the places of the tails that can be leads.
        filtered |= self.screen.seconds(batch.queries) & ~linked
        filtered[rows[is_asked], tails[is_asked]] = True
        filtered[np.arange(len(heads)), heads] = True
        return filtered, linked


def search(
    ensemble: Ensemble,
    candidates: CandidateQueries,
    models: Mapping[str, Model],
    known: KnownTriples,
    tails_per_query: int = TAILS_PER_QUERY,
    only: Sequence[int] | None = None,
    title: str = "Ranking leads",
) -> dict[str, Ranking]:
    """Return each model's best tails for each query, among the linked and among the unlinked.

    Beside the combined model, the others answer only the likeliest queries.
    """
    experts = set().union(*(model.experts for model in models.values()))

    def read(batch: ScoreBatch) -> dict[str, Ranking]:
        filtered, linked = known.masks(batch)
        if only:
            filtered[:, ~np.isin(np.arange(ensemble.links.size), only)] = True
        return {
            name: _best(batch, model, candidates.prior_of(batch), filtered, linked, tails_per_query)
            for name, model in models.items()
            if batch.start < LIKELIEST or name == COMBINED or COMBINED not in models
        }

    parts = ensemble.ask(candidates.queries, read, experts, title=title)
    return {
        name: _screened(_merged(known, [part[name] for part in parts if name in part]), known)
        for name in models
    }


def scores_of(ensemble: Ensemble, model: Model, triples: Ints) -> Floats:
    """Return each triple's score: the better of those that its two ends give it."""
    edges = ensemble.links.both_ways(triples)
    asked, rows = np.unique(edges[:, 1::-1], axis=0, return_inverse=True)
    candidates = CandidateQueries.given(ensemble.links, asked[:, 1], asked[:, 0])

    def read(batch: ScoreBatch) -> tuple[Ints, Floats]:
        own = np.flatnonzero((rows >= batch.start) & (rows < batch.start + len(batch.queries)))
        scored, cells = model.score(batch), IndexPairs(rows[own] - batch.start, edges[own, 2])
        return own, _chances(batch, model, scored, candidates.prior_of(batch), cells)

    found = np.zeros(len(edges))
    for own, chances in ensemble.ask(candidates.queries, read, model.experts):
        found[own] = chances
    best: Floats = found.reshape(2, -1).max(axis=0)
    return best


def varied(links: Triples, triples: Ints, top: int, is_stated: Flags) -> Ints:
    """Return the places of the first `top` that name each pair once and let no hub take over.

    Where a question has one answer, such as an object's findspot, only the best guess is listed.
    What a document states is listed however busy its ends are.
    """
    chosen: list[int] = []
    uses: Counter[int] = Counter()
    taken: set[object] = set()
    inverse, single = links.inverse.tolist(), links.has_one_answer.tolist()
    for place, (subject, predicate, target) in enumerate(map(np.ndarray.tolist, triples)):
        if len(chosen) >= top:
            break
        pair = frozenset((subject, target))
        queries = (subject, predicate), (target, inverse[predicate])
        settles = {pair, *(question for question in queries if single[question[1]])}
        allowance = top if is_stated[place] else HUB_ALLOWANCE + len(chosen) // HUB_STRIDE
        if taken.isdisjoint(settles) and max(uses[subject], uses[target]) < allowance:
            chosen.append(place)
            taken |= settles
            uses.update(pair)
    return np.array(chosen, dtype=np.int64)


def selected(ranking: Ranking, known: KnownTriples, top: int, *, include_linked: bool) -> Ranking:
    """Return the list that a user sees when they name no entity."""
    places = np.flatnonzero(known.allows(ranking.triples, include_linked))
    if not include_linked:
        is_stated = ranking.groups[places] == Group.STATED
        places = places[varied(known.links, ranking.triples[places], top, is_stated)]
    return ranking.take(places[:top])


def ranking_depth(links: Triples) -> int:
    """Return how many leads are ranked in advance and tested: one for every five facts."""
    return max(1600, len(links.edges) // 10)


def shortened(ranking: Ranking, known: KnownTriples) -> Ranking:
    """Return just the candidates that `selected` could reach within the ranking's depth."""
    depth, kept = ranking_depth(known.links), []
    for group in Group:
        places = np.flatnonzero(ranking.groups == group)
        last = selected(ranking.take(places), known, depth, include_linked=False).scores
        kept.append(places[: max(depth, (ranking.scores[places] >= last.min(initial=1)).sum())])
    return ranking.take(np.sort(np.concatenate(kept)))


def joined(links: Triples, *rankings: Ranking) -> Ranking:
    """Return one ranking, in which a triple has its score from the first that holds it."""
    whole = Ranking(*map(np.concatenate, zip(*rankings, strict=True)))
    first = np.sort(np.unique(links.codes(whole.triples), return_index=True)[1])
    return whole.take(first[np.argsort(-whole.scores[first], kind="stable")])


def _best(
    batch: ScoreBatch, model: Model, prior: Floats, filtered: Flags, linked: Flags, count: int
) -> Ranking:
    scored = model.score(batch)
    beside = np.nonzero(linked & ~filtered)
    apart = best(masked(scored.scores, filtered | linked), count)
    rows, places = np.nonzero(~np.take_along_axis(filtered | linked, apart, axis=1))
    rows, tails = np.r_[rows, beside[0]], np.r_[apart[rows, places], beside[1]]
    # Tails that tie for last place are those about which the model has nothing to say.
    lowest = scored.scores.min(axis=1, keepdims=True)
    silent = np.where((scored.scores == lowest).sum(axis=1) > 1, lowest[:, 0], -np.inf)
    spoken = scored.scores[rows, tails] > silent[rows]
    cells = IndexPairs(rows[spoken], tails[spoken])
    queries, scores = batch.queries[cells.rows], _chances(batch, model, scored, prior, cells)
    edges = np.column_stack([queries.heads, queries.relations, cells.tails])
    return Ranking(
        edges, scores, model.explanation(batch, scored, cells), np.zeros_like(cells.rows)
    )


def _chances(
    batch: ScoreBatch, model: Model, scored: Scores, prior: Floats, cells: IndexPairs
) -> Floats:
    """Return each tail's share of its query's chances, scaled by how many tails the query lacks."""
    total = log_total(masked(scored.scores, batch.filter_mask))[:, 0]
    missing = np.maximum(model.expected_missing(batch, scored, prior), batch.is_blank)
    log_scale = np.log(missing) - total
    found: Floats = expit(scored.scores[cells].astype(np.float64) + log_scale[cells.rows])
    return found


def _merged(known: KnownTriples, parts: Sequence[Ranking]) -> Ranking:
    """Return one ranking, in which a triple that both its ends found has the better score."""
    whole = Ranking(*map(np.concatenate, zip(*parts, strict=True)))
    whole = whole._replace(triples=known.links.as_stored(whole.triples))
    return joined(known.links, whole.take(np.argsort(-whole.scores, kind="stable")))


def _screened(ranking: Ranking, known: KnownTriples) -> Ranking:
    scores = known.screen.raised(ranking.triples, ranking.scores)
    ranking = ranking._replace(scores=scores).take(np.argsort(-scores, kind="stable"))
    groups = known.screen.groups(ranking.triples, known.links_pair(ranking.triples))
    ranking = ranking._replace(groups=groups).of(*Group)
    return ranking.take(~(_are_outdone(ranking, known) | _are_answered(ranking, known)))


def _are_answered(ranking: Ranking, known: KnownTriples) -> Flags:
    """Return the hypotheses whose question has one answer, which was read in a document."""
    links, read = known.links, known.screen.statements.read
    read = read[known.allows(read, include_linked=True)]
    answered, asked = (
        links.codes(edges) // links.size
        for edges in (read[links.has_one_answer[read[:, 1]]], links.both_ways(ranking.triples))
    )
    is_answered = np.isin(asked, answered).reshape(2, -1).any(axis=0)
    return np.asarray(is_answered & (ranking.groups == Group.HYPOTHESES))


def _are_outdone(ranking: Ranking, known: KnownTriples) -> Flags:
    """Return the hypotheses whose question has one answer, which its head's namesake gives away."""
    links, best = known.links, ranking.of(Group.TIDYING)
    causes, edges = known.screen.tidying.causes(best.triples), links.both_ways(best.triples)
    is_repeat = np.tile(causes[:, 0] == REPEAT, 2) & (np.tile(causes[:, 1], 2) == edges[:, 0])
    is_settled = is_repeat & links.has_one_answer[edges[:, 1]]
    questions, scores = links.codes(edges[is_settled]) // links.size, np.tile(best.scores, 2)
    order = np.argsort(questions)
    rows, places = matches(
        questions[order], links.codes(links.both_ways(ranking.triples)) // links.size
    )
    rows %= max(len(ranking.scores), 1)
    found = np.zeros(len(ranking.scores), dtype=bool)
    found[rows[scores[is_settled][order][places] > ranking.scores[rows]]] = True
    found &= ranking.groups == Group.HYPOTHESES
    return found
