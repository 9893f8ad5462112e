"""The latent spaces of a case's models, with the entities that the case still has."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypedDict

from findspot.api.networks import unique_names
from findspot.case.case import Case
from findspot.case.predictor import LeadPredictor
from findspot.case.scopes import say_left_out
from findspot.errors import NoModels, NotFound
from findspot.latent.decoding import likely_links
from findspot.latent.space import Space
from findspot.prediction.experts.embedding import EmbeddingExpert
from findspot.prediction.trained import TrainedModels
from findspot.record.accusations import Bars
from findspot.record.graph import Floats, Ints
from findspot.record.vocabulary import Vocabulary
from findspot.util.caching import cached_on_owner
from findspot.util.notices import notify

if TYPE_CHECKING:
    import pandas as pd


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
    expert: EmbeddingExpert
    beats_popularity: bool
    gone: frozenset[int]

    @cached_property
    def space(self) -> Space:
        return Space.of(self.model, self.expert.vectors, self.gone)

    def space_from(self, seed: int) -> Space:
        """Return the space that training from another seed gives."""
        return Space.of(self.model, self.expert.retrained(seed), self.gone)

    def likely_links(
        self, point: Floats, around: Ints, top: int, vocabulary: Vocabulary
    ) -> list[LikelyLink]:
        """Return, in words, the links that an entity at this point would most likely have."""
        predicates, rows = self.expert.links.graph.predicates, []
        bars = Bars(self.expert.links.graph, vocabulary)
        found = likely_links(self.expert.vectors, self.space, point, around, top, bars)
        for relation, place, score in found:
            [other], word = self.space.names([place]), predicates[relation % len(predicates)]
            subject, target = (other, None) if relation >= len(predicates) else (None, other)
            rows.append(LikelyLink(subject=subject, predicate=word, object=target, score=score))
        return rows


def embeddings(case: Case, model: str | None = None) -> "pd.DataFrame":
    """Return the vector that a model has learnt for each entity.

    Vectors are a model's opinion, and no recorded fact. A geometry learns nothing of a placeholder,
    or of an entity with no link, so their vectors mean little.

    Args:
        model: A geometry such as `transe` or `complex`, or `graphsage`; or `text`, for the vectors
            of names and descriptions. By default, the latent space that did best in the back-test.

    Returns:
        A DataFrame with a numbered column for each dimension, indexed by name. Where entities share
        a name, each has its key after it, as in `to_networkx`. A complex vector has its real parts
        first. Entities that have come, gone or been merged away since the training are left out.

    Raises:
        NoModels: The case has not been trained.
        NotFound: No such model was trained.
        BadArgument: That model has no vectors.

    Example:
        >>> findspot.embeddings(case, "transe").loc["Mara Quill"]
    """
    import pandas as pd

    model = model or space_of(case, None).model
    with case.reading() as reader:
        predictor = LeadPredictor(case, reader)
        graph, gone = predictor.graph, predictor.gone()
    kept = [n for n in range(len(graph.keys)) if n not in gone]
    names = pd.Index(unique_names(graph.keys, graph.names), name="entity")
    return pd.DataFrame(predictor.trained.embeddings(model)[kept], index=names[kept])


def spaces_of(case: Case) -> dict[str, ModelSpace]:
    """Return each model's space by its name, the best in the back-test first."""
    case.models.last()
    with case.reading() as reader:
        predictor = LeadPredictor(case, reader)
        gone = predictor.gone()
    say_left_out(predictor.graph)
    if not (spaces := _spaces(predictor.trained, gone)):
        raise NoModels("No trained model has vectors. Run `findspot.train` with every model.")
    return spaces


def space_of(case: Case, model: str | None) -> ModelSpace:
    """Return one model's space, or by default the best."""
    spaces = spaces_of(case)
    if model is not None and model not in spaces:
        raise NotFound(f"“{model}” has no latent space. Choose from: {', '.join(spaces)}.")
    chosen = spaces[model or next(iter(spaces))]
    say_if_weak(chosen)
    return chosen


def say_if_weak(fitted: ModelSpace) -> None:
    """Give a notice if the model did not clearly beat the baseline."""
    if not fitted.beats_popularity:
        notify(
            f"{fitted.model} did not clearly beat popularity in the back-test, "
            "so the shape of its space may mean little."
        )


@cached_on_owner()
def _spaces(trained: TrainedModels, gone: frozenset[int]) -> dict[str, ModelSpace]:
    figures, experts = trained.report.models, trained.ensemble.experts
    return {
        name: ModelSpace(name, expert, bool(figures[name]["beats_popularity"]), gone)
        for name in sorted(trained.models, key=lambda name: -(figures[name]["mrr"] or 0))
        if isinstance(expert := experts.get(name), EmbeddingExpert)
    }
