"""Trained models, and all that can be asked of them."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from findspot.errors import FindspotError
from findspot.kge.triples import Triples
from findspot.prediction import storage
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.ensemble.scoring import ExternalScorer, Model, Scorer
from findspot.prediction.evaluation.calibration import HitRates
from findspot.prediction.experts.expert import Arrays, is_dated
from findspot.prediction.folds import learnable
from findspot.prediction.lead import ANYTHING, Doubt, Evidence, Lead, LeadFilter, Rule
from findspot.prediction.ranking.request import LeadRequest
from findspot.prediction.ranking.search import KnownTriples, Ranking, ranking_depth, selected
from findspot.prediction.report import BacktestReport
from findspot.prediction.rules.evidence import NO_RULES, RuleExplainer
from findspot.prediction.text_features import entity_vectors
from findspot.record.graph import Floats, Graph, Ints

if TYPE_CHECKING:
    from findspot.kge.vectors import Vectors


@dataclass(frozen=True, eq=False)
class TrainedModels:
    graph: Graph
    text: Floats
    report: BacktestReport
    learnt: dict[str, Arrays]
    """What each expert learnt from all the facts."""
    fitted: dict[str, Model]
    rankings: dict[str, Ranking]
    """Each model's best leads, ranked while it was trained."""
    hit_rates: dict[str, dict[str, HitRates]]
    doubted: Floats

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(self.fitted)

    def save(self, folder: Path) -> None:
        storage.save(folder, {part.name: getattr(self, part.name) for part in fields(self)})

    @classmethod
    def load(cls, folder: Path) -> "TrainedModels":
        return cls(**storage.load(folder))

    def leads(
        self,
        top: int = 20,
        model: str = "combined",
        question: LeadFilter = ANYTHING,
        *,
        exclude: Ints | None = None,
        scorer: Scorer | None = None,
        explained: bool = True,
    ) -> list[Lead]:
        """The best missing links. `exclude` has more triples that are on record.

        A `scorer` takes the model's place for the queries behind its list.
        """
        self._check(model, question)
        if top < 0:
            raise FindspotError(f"The number of leads must be 0 or more, not {top}.")
        has_more = exclude is not None and len(exclude)
        known = KnownTriples(self._links, np.asarray(exclude)) if has_more else self._known
        request = LeadRequest(question, known, top)
        if request.is_open:
            ranking = request.chosen(self.rankings[model])
        else:
            ranking = request.answer(self._ensemble, request.candidates(), self.fitted[model])
        if scorer and len(ranking.scores):
            candidates = request.candidates().behind(self._links.both_ways(ranking.triples))
            ranking = request.answer(self._ensemble, candidates, ExternalScorer(model, scorer))
        evidence = [Evidence((), (), {})] * len(ranking.scores)
        if explained:
            attributions = self.fitted[model].attributions(ranking.explanation)
            reasons = zip(map(self._explainer.explain, ranking.triples), attributions, strict=True)
            evidence = [Evidence(rules, paths, share) for (rules, paths), share in reasons]
        rates = self._rates(model, ranking, question)
        return list(
            map(Lead, *ranking.triples.T.tolist(), ranking.scores.tolist(), rates, evidence)
        )

    def doubts(self, top: int = 20) -> list[Doubt]:
        rows = self.doubted[: max(top, 0)].tolist()
        return [Doubt(int(s), int(p), int(o), score) for s, p, o, score in rows]

    def rules(self) -> list[Rule]:
        return self._explainer.rules()

    def vectors(self, model: str) -> tuple[Floats, Floats]:
        """Entity vectors, and 2R relation vectors with the inverse of predicate r at R + r."""
        self._check(model)
        learnt = self.learnt.get(model, {})
        if "entities" not in learnt:
            raise FindspotError(f"“{model}” has no vectors. Use a geometry or graphsage.")
        stated = np.arange(len(self.graph.predicates))
        return learnt["entities"], learnt["relations"][np.r_[stated, self._links.inverse[stated]]]

    def geometry(self, model: str, seed: int | None = None) -> "Vectors":
        """A geometry or GraphSAGE as it was trained, or trained again from another seed."""
        from findspot.prediction.experts.embedding import retrained, vectors_of

        learnt = self.learnt[model]
        if seed is not None:
            text = entity_vectors(self._links.graph, self.text)
            learnt = retrained(model, self._links, text, learnt, seed)
        return vectors_of(model, self._links, learnt)

    def _rates(self, model: str, ranking: Ranking, question: LeadFilter) -> list[float | None]:
        """Each lead has the rate of the place that its score would take in the default list."""
        if model not in self.hit_rates or question.at:
            return [None] * len(ranking.scores)
        include_linked = question.include_linked
        rates = self.hit_rates[model]["all" if include_linked else "unlinked"]
        if (model, include_linked) not in self._scales:
            depth = ranking_depth(self._links)
            whole = selected(
                self.rankings[model], self._known, depth, include_linked=include_linked
            )
            self._scales[model, include_linked] = -whole.scores
        scale = self._scales[model, include_linked]
        untested = set(self.report.untested_predicates)
        places = np.searchsorted(scale, -ranking.scores)
        return [
            None
            if place == len(scale) or self.graph.predicates[predicate] in untested
            else rates.at(place, score)
            for place, score, predicate in zip(
                places, ranking.scores, ranking.triples[:, 1], strict=True
            )
        ]

    def _check(self, model: str, question: LeadFilter = ANYTHING) -> None:
        if model not in self.fitted:
            raise FindspotError(
                f"There is no model “{model}”. Choose from: {', '.join(self.models)}."
            )
        entities, predicates = len(self.graph.keys), len(self.graph.predicates)
        for index, count in zip(question[:3], (entities, predicates, entities), strict=True):
            if index is not None and not 0 <= index < count:
                raise FindspotError("The models do not know that entity or predicate. Train again.")
        if question.at and not is_dated(self._links.graph):
            raise FindspotError("No fact has a date, so the models cannot answer for a time.")

    @cached_property
    def _links(self) -> Triples:
        return Triples(learnable(self.graph))

    @cached_property
    def _known(self) -> KnownTriples:
        return KnownTriples(self._links)

    @cached_property
    def _ensemble(self) -> Ensemble:
        return Ensemble(self._links, self.text, self.learnt)

    @cached_property
    def _explainer(self) -> RuleExplainer:
        return RuleExplainer(self._links, self.learnt.get("rules", NO_RULES))

    @cached_property
    def _scales(self) -> dict[tuple[str, bool], Floats]:
        return {}
