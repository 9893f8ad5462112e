"""Trained models, and all that can be asked of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path

import numpy as np

from findspot.errors import BadArgument, NotFound
from findspot.kge.triples import Triples, matches
from findspot.prediction import storage
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.ensemble.scoring import ExternalScorer, Model, Scorer
from findspot.prediction.evaluation.calibration import BLANKS, HitRates, list_names, within_share
from findspot.prediction.experts.expert import Arrays, is_dated
from findspot.prediction.experts.roles import NO_BLANK
from findspot.prediction.experts.visual import lookalikes
from findspot.prediction.folds import learnable
from findspot.prediction.lead import (
    ANYTHING,
    Doubt,
    Evidence,
    Group,
    IndexTriple,
    Lead,
    LeadFilter,
    Rule,
)
from findspot.prediction.names import COMBINED, RULES
from findspot.prediction.ranking.request import LeadRequest
from findspot.prediction.ranking.search import KnownTriples, Ranking, joined, scores_of
from findspot.prediction.ranking.verdicts import Verdicts
from findspot.prediction.report import BacktestReport
from findspot.prediction.rules.evidence import NO_RULES, RuleExplainer
from findspot.record.claim import Excerpt
from findspot.record.graph import Flags, Floats, Graph, Ints
from findspot.util.caching import cached_on_owner

NO_TRIPLES: Ints = np.empty((0, 3), dtype=np.int64)


@dataclass(frozen=True, eq=False)
class TrainedModels:
    """The models of one training. What they rank or explain is kept for as long as they are."""

    graph: Graph
    text: Floats
    report: BacktestReport
    learnt: dict[str, Arrays]
    """What each expert learnt from all the facts."""
    models: dict[str, Model]
    rankings: dict[str, Ranking]
    """Each model's best leads, ranked while it was trained."""
    hit_rates: dict[str, dict[str, HitRates]]
    doubted: Floats
    statements_tested: int = 0
    """How many statements the graph had at the back-test."""
    directions: Floats | None = None
    """What the text vectors were reduced to, if they were."""
    edges: Ints | None = None
    """The graph's edges in order, which are quicker to load than to sort."""
    without_duplicates: Ints = field(default_factory=lambda: NO_TRIPLES)
    """Some of the first leads, which are already known to be explained by no duplicate."""

    def save(self, folder: Path) -> None:
        storage.save(folder, {part.name: getattr(self, part.name) for part in fields(self)})

    @classmethod
    def load(cls, folder: Path) -> "TrainedModels":
        return cls(**storage.load(folder))

    def leads(
        self,
        top: int = 20,
        model: str = COMBINED,
        wanted: LeadFilter = ANYTHING,
        exclude: Ints = NO_TRIPLES,
        *,
        confirmed: Ints = NO_TRIPLES,
        still_open: Callable[[Ints], Flags] | None = None,
        scorer: Scorer | None = None,
        explained: bool = True,
    ) -> list[Lead]:
        """Return the best missing links.

        Args:
            exclude: Rejected triples, which count as known. Leads like them move down.
            confirmed: Triples that were confirmed since the training. Leads like them move up.
            still_open: Says which of some candidates the record has not settled since.
            scorer: Takes the model's place for the queries behind its list.
        """
        self._check(model)
        if wanted.at and not is_dated(self._links.graph):
            raise BadArgument("No fact has a date, so the models cannot answer for a time.")
        if top < 0:
            raise BadArgument(f"The number of leads must be 0 or more, not {top}.")
        request, rejected = LeadRequest(wanted, self._known), KnownTriples(self._links, exclude)
        asked, verdicts = top * 2 if still_open else top, Verdicts(self._links, confirmed, exclude)

        def chosen(ranking: Ranking) -> Ranking:
            return request.chosen(verdicts.applied(request.allowed(ranking)), rejected, asked)

        while True:
            tails = request.tails_for(asked, exclude)
            found = chosen(self._ranking(model, request.question, tails))
            if scorer and len(found.scores):
                behind = request.candidates().behind(self._links.both_ways(found.triples))
                found = chosen(request.rank(self.ensemble, behind, ExternalScorer(scorer), tails))
            kept = found.take(still_open(found.triples)) if still_open else found
            if len(kept.scores) >= top or len(found.scores) < asked:
                break
            asked *= 4
        kept = kept.take(slice(top))
        if wanted.at:
            return self._as_leads(kept, [None] * top, model, explained)
        own = self._own_scores(model, kept.triples)
        if model == COMBINED:
            order = np.argsort(-(scores := verdicts.moved(kept.triples, own)), kind="stable")
            kept, own = kept._replace(scores=scores).take(order), own[order]
        return self._as_leads(kept, self._rates(model, kept, own), model, explained)

    def expected(
        self, top: int, model: str, is_news: Callable[[Ints], Flags] | None = None
    ) -> float | None:
        """Return how many of a model's first hypotheses should prove right, if that was tested."""
        leads = self.leads(top, model, still_open=is_news, explained=False)
        rates = [lead.hit_rate for lead in leads]
        return sum(filter(None, rates)) if any(rate is not None for rate in rates) else None

    def unlinked(self, model: str) -> Ints:
        """Return a model's hypotheses that no claim joined when it was trained, best first."""
        return LeadRequest(ANYTHING, self._known).allowed(self.rankings[model]).triples

    def is_read(self, triple: IndexTriple) -> bool:
        """Return whether a machine read this very link in a document."""
        return bool(self._known.screen.statements.are_read(np.array([triple]))[0])

    def denial(self, triple: IndexTriple) -> Excerpt | None:
        """Return a sentence in which a machine read that this very link does not hold."""
        return self._known.screen.statements.denial(np.array(triple))

    def were_linked(self, triples: Ints) -> Flags:
        """Return which triples join a pair that a claim joined at the training."""
        return self._known.links_pair(triples)

    def stating(self, triples: Ints) -> dict[int, str]:
        """Return, by the place of each link that a document may state, that document's id."""
        screen = self._known.screen
        rows = np.flatnonzero(screen.are_stated(triples, self.were_linked(triples))).tolist()
        passages = map(screen.statements.passages, triples[rows])
        return {row: own[0].document for row, own in zip(rows, passages, strict=True) if own}

    def giveaway(self, triple: IndexTriple) -> tuple[int, int, int]:
        """Return why a lead is no news, as `Tidying.causes` does."""
        [(cause, one, other)] = self._known.screen.tidying.causes(np.array([triple])).tolist()
        return cause, one, other

    def doubts(self, top: int = 20) -> list[Doubt]:
        """Return the known facts that were least plausible while hidden."""
        rows = self.doubted[: max(top, 0)].tolist()
        return [Doubt((int(s), int(p), int(o)), score) for s, p, o, score in rows]

    def rules(self) -> list[Rule]:
        return self._explainer.rules()

    def embeddings(self, model: str) -> Floats:
        """Return a model's vector for each of the graph's entities."""
        self._check(model)
        found = {name: expert.embeddings() for name, expert in self.ensemble.experts.items()}
        if (vectors := found.get(model)) is None:
            names = ", ".join(name for name, own in found.items() if own is not None) or "none"
            raise BadArgument(
                f"“{model}” has no vectors. Of the trained models, these do: {names}."
            )
        return vectors

    def vectors(self, model: str) -> tuple[Floats, Floats]:
        """Return a geometry's entity and relation vectors, with r's inverse at row R + r."""
        learnt, stated = self.learnt[model], np.arange(len(self.graph.predicates))
        return learnt["entities"], learnt["relations"][np.r_[stated, self._links.inverse[stated]]]

    @cached_property
    def ensemble(self) -> Ensemble:
        return Ensemble(self._links, self.text, self.learnt)

    def _check(self, model: str) -> None:
        if model not in self.models:
            raise NotFound(f"There is no model “{model}”. Choose from: {', '.join(self.models)}.")

    @cached_on_owner(8)
    def _ranking(self, model: str, question: LeadFilter, tails: int) -> Ranking:
        """Return the ranking as of the training, which no later decision changes."""
        request = LeadRequest(question, self._known)
        if request.is_open:
            return self.rankings[model]
        found = request.rank(self.ensemble, request.candidates(), self.models[model], tails)
        # A lead that only its other end thinks much of must not be missing here.
        is_whole = model == COMBINED and not question.at
        return joined(self._links, self.rankings[model], found) if is_whole else found

    def _own_scores(self, model: str, triples: Ints) -> Floats:
        """Return each triple's one score: from the training, or else from both its ends."""
        triples = self._links.as_stored(triples)
        codes, stored = self._stored_scores(model)
        rows, places = matches(codes, self._links.codes(triples))
        scores = np.full(len(triples), np.nan)
        scores[rows] = stored[places]
        if (is_new := np.isnan(scores)).any() and model in {COMBINED, *self.hit_rates}:
            scores[is_new] = self._new_scores(model, (*map(tuple, triples[is_new].tolist()),))
        return scores

    @cached_on_owner(8)
    def _stored_scores(self, model: str) -> tuple[Ints, Floats]:
        order = np.argsort(codes := self._links.codes(self.rankings[model].triples))
        return codes[order], self.rankings[model].scores[order]

    @cached_on_owner(8)
    def _new_scores(self, model: str, triples: tuple[IndexTriple, ...]) -> Floats:
        rows = np.array(triples)
        return self._known.screen.raised(rows, scores_of(self.ensemble, self.models[model], rows))

    def _rates(self, model: str, best: Ranking, scores: Floats) -> list[float | None]:
        rates, untested = self.hit_rates.get(model, {}), self.report.untested_predicates
        known, triples = self._known, best.triples
        blanks = known.blanks(triples)
        lists = list_names(best.groups, known.links_pair(triples), blanks, rates)

        def rate(own: str, score: float, predicate: int, blank: int) -> float | None:
            if own not in rates or self.graph.predicates[predicate] in untested:
                return None
            is_measured = blank == NO_BLANK or own.startswith(BLANKS)
            return (
                rates[own].at(score) if is_measured else within_share(rates[own].at(score), score)
            )

        return [*map(rate, lists, scores, triples[:, 1], blanks[:, 0])]

    def _as_leads(
        self, best: Ranking, rates: Sequence[float | None], model: str, explained: bool
    ) -> list[Lead]:
        triples = [(s, p, o) for s, p, o in best.triples.tolist()]
        evidence = [Evidence((), (), (), {})] * len(triples)
        if explained:
            shares = self.models[model].attributions(best.explanation)
            evidence = [
                self._evidence(triple)._replace(attributions=own)
                for triple, own in zip(triples, shares, strict=True)
            ]
        return [*map(Lead, triples, best.scores.tolist(), rates, evidence, map(Group, best.groups))]

    @cached_on_owner(1024)
    def _evidence(self, triple: IndexTriple) -> Evidence:
        passages = self._known.screen.statements.passages(np.array(triple))
        alike = lookalikes(self._links, np.array(triple))
        return Evidence(*self._explainer.explain(np.array(triple)), {}, passages, alike)

    @cached_property
    def _links(self) -> Triples:
        return Triples(learnable(self.graph), self.edges)

    @cached_property
    def _known(self) -> KnownTriples:
        return KnownTriples.of(self._links)

    @cached_property
    def _explainer(self) -> RuleExplainer:
        return RuleExplainer(self._links, self.learnt.get(RULES, NO_RULES))
