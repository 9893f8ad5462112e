"""Trained models, and all that can be asked of them."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

import numpy as np

from findspot.errors import FindspotError
from findspot.kge.links import Links
from findspot.leads import storage
from findspot.leads.calibration import HitRates
from findspot.leads.evidence import Rulebook
from findspot.leads.experts.expert import Arrays, is_dated
from findspot.leads.folds import learnable
from findspot.leads.lead import Doubt, Evidence, Lead, Rule
from findspot.leads.listing import TAILS_A_QUERY, Listing, Ruled, listing_depth, search, selected
from findspot.leads.panel import Panel
from findspot.leads.pool import FEWEST, Pool
from findspot.leads.report import Report
from findspot.leads.scoring import Model
from findspot.record.graph import Floats, Graph, Ints
from findspot.record.when import Day

PREDICATES_AN_ENTITY = 24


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
        subject: int | None = None,
        predicate: int | None = None,
        object: int | None = None,
        *,
        exclude: Ints | None = None,
        include_linked: bool = False,
        at: Day | None = None,
    ) -> list[Lead]:
        """The best missing links, with any of their three parts fixed.

        `exclude` has more triples that are on record. Unless `include_linked`, no lead joins a
        pair that is linked already, and no hub leads a list in which no entity was named.
        """
        self._check(model, subject, predicate, object)
        if top < 0:
            raise FindspotError(f"The number of leads must be 0 or more, not {top}.")
        if at and not is_dated(self._links.graph):
            raise FindspotError("No fact has a date, so the models cannot answer for a time.")
        ruled = (
            self._ruled
            if exclude is None
            else Ruled(self._links, np.reshape(exclude, (-1, 3)).astype(np.int64))
        )
        if subject is None and object is None:
            listing = self.listings[model]
            if predicate is not None or at:
                listing = self._search(model, self._pool(None, predicate), at, ruled, top)
            listing = selected(listing, ruled, top, include_linked=include_linked)
        else:
            listing = self._about(model, subject, predicate, object, at, ruled, top)
            listing = listing.take(include_linked | ~ruled.links_pair(listing.triples))
            listing = listing.take(slice(top))
        rates = [None] * len(listing.scores) if at else self._rates(model, listing, include_linked)
        shares = self.judges[model].shares(listing.clues)
        return list(map(self._lead, listing.triples, listing.scores, rates, shares))

    def leads_from(self, model: str, triples: Ints, scores: Floats) -> list[Lead]:
        """Leads for triples that something else ranked by one model's vectors."""
        self._check(model)
        pairs = zip(np.reshape(triples, (-1, 3)), scores, strict=True)
        return [self._lead(triple, score, None, {model: 1.0}) for triple, score in pairs]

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

    def _about(
        self,
        model: str,
        subject: int | None,
        predicate: int | None,
        object: int | None,
        at: Day | None,
        ruled: Ruled,
        top: int,
    ) -> Listing:
        """Candidates that have the named entity at the named end."""
        head, backward = (object, True) if subject is None else (subject, False)
        only_tail = None if backward else object
        listing = self._search(
            model, self._pool(head, predicate, backward), at, ruled, top, only_tail
        )
        # A symmetric fact is stored one way round, which may not be the way that it was asked.
        swapped = listing.triples[:, 2 if backward else 0] != head
        triples = np.where(swapped[:, None], listing.triples[:, ::-1], listing.triples)
        return listing._replace(triples=triples).take(ruled.allows(triples))

    def _pool(self, head: int | None, predicate: int | None, backward: bool = False) -> Pool:
        inverse = self._links.inverse
        stated = np.arange(len(self.graph.predicates)) if predicate is None else np.r_[predicate]
        if head is None:
            return Pool.of(self._links, None, np.union1d(stated, inverse[stated]), FEWEST)
        relations = inverse[stated] if backward else stated
        return Pool.of(self._links, np.r_[head], relations, PREDICATES_AN_ENTITY)

    def _search(
        self,
        model: str,
        pool: Pool,
        at: Day | None,
        ruled: Ruled,
        top: int,
        only_tail: int | None = None,
    ) -> Listing:
        tails = max(TAILS_A_QUERY, top if len(pool.prior) <= PREDICATES_AN_ENTITY else 0)
        pool = pool.at(at.number) if at else pool
        judge = {model: self.judges[model]}
        return search(self._panel, pool, judge, ruled, tails, only_tail)[model]

    def _rates(self, model: str, listing: Listing, include_linked: bool) -> list[float | None]:
        """Each lead has the rate of the place that its score would take in the default list."""
        if model not in self.hit_rates:
            return [None] * len(listing.scores)
        rates = self.hit_rates[model]["all" if include_linked else "unlinked"]
        if (model, include_linked) not in self._scales:
            depth = listing_depth(self._links)
            whole = selected(
                self.listings[model], self._ruled, depth, include_linked=include_linked
            )
            self._scales[model, include_linked] = -whole.scores
        scale = self._scales[model, include_linked]
        untested = set(self.report.untested_predicates)
        return [
            None if place == len(scale) or self.graph.predicates[p] in untested else rates.at(place)
            for place, p in zip(
                np.searchsorted(scale, -listing.scores), listing.triples[:, 1], strict=True
            )
        ]

    def _lead(
        self, triple: Ints, score: float, rate: float | None, shares: dict[str, float]
    ) -> Lead:
        subject, predicate, target = triple.tolist()
        evidence = Evidence(*self._rulebook.explain(triple), shares)
        return Lead(subject, predicate, target, float(score), rate, evidence)

    def _check(
        self,
        model: str,
        subject: int | None = None,
        predicate: int | None = None,
        object: int | None = None,
    ) -> None:
        if model not in self.judges:
            raise FindspotError(
                f"There is no model “{model}”. Choose from: {', '.join(self.models)}."
            )
        entities, predicates = len(self.graph.keys), len(self.graph.predicates)
        for index, count in ((subject, entities), (predicate, predicates), (object, entities)):
            if index is not None and not 0 <= index < count:
                raise FindspotError("The models do not know that entity or predicate. Train again.")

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
        return Rulebook(self._links, self.learnt["rules"])

    @cached_property
    def _scales(self) -> dict[tuple[str, bool], Floats]:
        return {}
