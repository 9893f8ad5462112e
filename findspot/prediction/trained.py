"""Trained models, and all that can be asked of them."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from findspot.errors import FindspotError
from findspot.kge.links import Links
from findspot.prediction import storage
from findspot.prediction.asking import Asking
from findspot.prediction.calibration import HitRates
from findspot.prediction.evidence import NO_RULES, Rulebook
from findspot.prediction.experts.expert import Arrays, is_dated
from findspot.prediction.features import entity_vectors
from findspot.prediction.folds import learnable
from findspot.prediction.lead import ANYTHING, Doubt, Evidence, Lead, Question, Rule
from findspot.prediction.listing import Listing, Ruled, listing_depth, selected
from findspot.prediction.panel import Panel
from findspot.prediction.report import Report
from findspot.prediction.scoring import Elsewhere, Model, Scorer
from findspot.record.graph import Floats, Graph, Ints

if TYPE_CHECKING:
    from findspot.kge.vectors import Vectors


@dataclass(frozen=True, eq=False)
class Trained:
    graph: Graph
    text: Floats
    report: Report
    learnt: dict[str, Arrays]
    """What each expert learnt from all the facts."""
    judges: dict[str, Model]
    listings: dict[str, Listing]
    """Each model's best leads, ranked while it was trained."""
    hit_rates: dict[str, dict[str, HitRates]]
    doubted: Floats

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(self.judges)

    def save(self, folder: Path) -> None:
        storage.save(folder, {part.name: getattr(self, part.name) for part in fields(self)})

    @classmethod
    def load(cls, folder: Path) -> "Trained":
        return cls(**storage.load(folder))

    def leads(
        self,
        top: int = 20,
        model: str = "combined",
        question: Question = ANYTHING,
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
        ruled = Ruled(self._links, np.asarray(exclude)) if has_more else self._ruled
        asking = Asking(question, ruled, top)
        if asking.is_open:
            listing = asking.chosen(self.listings[model])
        else:
            listing = asking.answer(self._panel, asking.pool(), self.judges[model])
        if scorer and len(listing.scores):
            pool = asking.pool().behind(self._links.both_ways(listing.triples))
            listing = asking.answer(self._panel, pool, Elsewhere(model, scorer))
        evidence = [Evidence((), (), {})] * len(listing.scores)
        if explained:
            shares = self.judges[model].shares(listing.clues)
            reasons = zip(map(self._rulebook.explain, listing.triples), shares, strict=True)
            evidence = [Evidence(rules, paths, share) for (rules, paths), share in reasons]
        rates = self._rates(model, listing, question)
        return list(
            map(Lead, *listing.triples.T.tolist(), listing.scores.tolist(), rates, evidence)
        )

    def doubts(self, top: int = 20) -> list[Doubt]:
        rows = self.doubted[: max(top, 0)].tolist()
        return [Doubt(int(s), int(p), int(o), score) for s, p, o, score in rows]

    def rules(self) -> list[Rule]:
        return self._rulebook.rules()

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
        from findspot.prediction.experts.latent import retrained, vectors_of

        learnt = self.learnt[model]
        if seed is not None:
            text = entity_vectors(self._links.graph, self.text)
            learnt = retrained(model, self._links, text, learnt, seed)
        return vectors_of(model, self._links, learnt)

    def _rates(self, model: str, listing: Listing, question: Question) -> list[float | None]:
        """Each lead has the rate of the place that its score would take in the default list."""
        if model not in self.hit_rates or question.at:
            return [None] * len(listing.scores)
        include_linked = question.include_linked
        rates = self.hit_rates[model]["all" if include_linked else "unlinked"]
        if (model, include_linked) not in self._scales:
            depth = listing_depth(self._links)
            whole = selected(
                self.listings[model], self._ruled, depth, include_linked=include_linked
            )
            self._scales[model, include_linked] = -whole.scores
        scale = self._scales[model, include_linked]
        untested = set(self.report.untested_predicates)
        places = np.searchsorted(scale, -listing.scores)
        return [
            None
            if place == len(scale) or self.graph.predicates[predicate] in untested
            else rates.at(place, score)
            for place, score, predicate in zip(
                places, listing.scores, listing.triples[:, 1], strict=True
            )
        ]

    def _check(self, model: str, question: Question = ANYTHING) -> None:
        if model not in self.judges:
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
    def _links(self) -> Links:
        return Links(learnable(self.graph))

    @cached_property
    def _ruled(self) -> Ruled:
        return Ruled(self._links)

    @cached_property
    def _panel(self) -> Panel:
        return Panel(self._links, self.text, self.learnt)

    @cached_property
    def _rulebook(self) -> Rulebook:
        return Rulebook(self._links, self.learnt.get("rules", NO_RULES))

    @cached_property
    def _scales(self) -> dict[tuple[str, bool], Floats]:
        return {}
