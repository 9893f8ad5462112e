"""The latent spaces of a case's models, with the entities that the case still has."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

from findspot.case.case import Case
from findspot.case.predictor import LeadPredictor
from findspot.case.scopes import say_left_out
from findspot.errors import FindspotError
from findspot.kge.vectors import Vectors
from findspot.latent.decoding import likely_links
from findspot.latent.space import Space
from findspot.prediction.trained import TrainedModels
from findspot.record.graph import Floats, Ints
from findspot.util.caching import cached_on_owner
from findspot.util.notices import notify


class LikelyLink(TypedDict):
    """A guess about an entity that does not exist. Its own end is None."""

    subject: str | None
    predicate: str
    object: str | None
    score: float


@dataclass(frozen=True, eq=False)
class ModelSpace:
    """One model's space. It is kept between calls, and so is all that is worked out from it."""

    model: str
    trained: TrainedModels
    gone: frozenset[int]

    @cached_property
    def vectors(self) -> Vectors:
        return self.trained.geometry(self.model)

    @cached_property
    def space(self) -> Space:
        return Space.of(self.model, self.vectors, self.gone)

    def space_from(self, seed: int) -> Space:
        return Space.of(self.model, self.trained.geometry(self.model, seed), self.gone)

    def likely_links(self, point: Floats, around: Ints, top: int) -> list[LikelyLink]:
        predicates, rows = self.trained.graph.predicates, []
        for relation, place, score in likely_links(self.vectors, self.space, point, around, top):
            inverted, predicate = divmod(relation, len(predicates))
            [other] = self.space.names([place])
            subject, target = (other, None) if inverted else (None, other)
            rows.append(
                LikelyLink(
                    subject=subject, predicate=predicates[predicate], object=target, score=score
                )
            )
        return rows


def spaces_of(case: Case) -> dict[str, ModelSpace]:
    """By model, the best in the back-test first."""
    case.models.last()
    with case.reading() as reader:
        predictor = LeadPredictor(case, reader)
        gone = predictor.gone
    say_left_out(predictor.graph, "Latent spaces")
    if not (spaces := _spaces(predictor.trained, gone)):
        raise FindspotError("No trained model has vectors. Run `findspot.train` with every model.")
    return spaces


def space_of(case: Case, model: str | None) -> ModelSpace:
    spaces = spaces_of(case)
    if model is not None and model not in spaces:
        raise FindspotError(f"“{model}” has no latent space. Choose from: {', '.join(spaces)}.")
    chosen = spaces[model or next(iter(spaces))]
    say_if_weak(chosen)
    return chosen


def say_if_weak(fitted: ModelSpace) -> None:
    if not fitted.trained.report.models[fitted.model]["beats_popularity"]:
        notify(
            f"{fitted.model} did not clearly beat popularity in the back-test, "
            "so the shape of its space may mean little."
        )


@cached_on_owner()
def _spaces(trained: TrainedModels, gone: frozenset[int]) -> dict[str, ModelSpace]:
    figures = trained.report.models
    names = [name for name in trained.models if "entities" in trained.learnt.get(name, {})]
    names.sort(key=lambda name: -(figures[name]["mrr"] or 0))
    return {name: ModelSpace(name, trained, gone) for name in names}
