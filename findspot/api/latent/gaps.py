"""Empty regions of the latent spaces that chance does not explain, and what might belong there."""

from typing import TypedDict

from findspot.api.latent.spaces import LikelyLink, ModelSpace, say_if_weak, space_of, spaces_of
from findspot.case.case import Case
from findspot.kge.parallel import parallel_map
from findspot.latent.gaps import (
    MIN_POINTS,
    LatentGap,
    find_gaps,
    passing_together,
    point_in,
    recurs,
)
from findspot.record.vocabulary import Vocabulary
from findspot.util.caching import cached_on_owner
from findspot.util.notices import checked_top, notify
from findspot.util.progress import step
from findspot.util.results import Results

LINKS_SHOWN, TRAITS_SHOWN = 5, 3
FIRST_SEED = 1001


class Recurrence(TypedDict):
    """How many other seeds, and which other models, show much the same gap."""

    seeds: int
    seeds_tried: int
    models: list[str]
    models_tried: list[str]


class GapRow(TypedDict):
    """An empty region of a model's space, the entities `near` it, and what might belong there."""

    model: str
    hypothetical: bool
    near: list[str]
    p_value: float
    size: float
    """How many entities its surroundings would lead one to expect in it."""
    inside: int
    centre: list[float]
    radius: float
    traits: list[str]
    """What sets the entities around it apart."""
    recurs: Recurrence
    links: list[LikelyLink]


def gaps(case: Case, *, model: str | None = None, seeds: int = 2) -> Results[GapRow]:
    """Return the empty regions of the models' spaces that chance does not explain.

    A gap hints at a kind of entity that the record lacks. It is no evidence that one exists.

    Args:
        model: The one model whose space to search. By default, all are searched.
        seeds: How many times to train a model with a gap again, to see if the gap comes back.

    Returns:
        The gaps, the least likely by chance first. Most cases have none.

    Raises:
        NoModels: No trained model has vectors.

    Example:
        >>> [gap["near"] for gap in findspot.gaps(case, model="transe")]
    """
    seeds, spaces = checked_top(seeds, "seeds"), [*spaces_of(case).values()]
    searched = [space_of(case, model)] if model else spaces
    if len(searched[0].space.traits.distinct) < MIN_POINTS:
        notify(f"Gaps cannot be tested among fewer than {MIN_POINTS} differently linked entities.")
        return Results()
    with step("Looking for gaps"):
        found = passing_together([*parallel_map(_gaps_in, searched)])
    with case.reading() as reader:
        vocabulary = reader.rules.vocabulary
    rows = [
        _row(fitted, gap, _recurrence(fitted, gap, spaces, seeds), vocabulary)
        for fitted, passing in zip(searched, found, strict=True)
        for gap in passing
    ]
    return Results(sorted(rows, key=lambda row: (row["p_value"], -row["size"])))


@cached_on_owner(32)
def _gaps_in(fitted: ModelSpace, seed: int | None = None) -> list[LatentGap]:
    return find_gaps(fitted.space if seed is None else fitted.space_from(seed))


def _recurrence(
    fitted: ModelSpace, gap: LatentGap, spaces: list[ModelSpace], seeds: int
) -> Recurrence:
    others = [other for other in spaces if other is not fitted]
    with step(f"Trying {fitted.model}'s gap with other seeds and models"):
        again = parallel_map(lambda n: _gaps_in(fitted, FIRST_SEED + n), range(seeds))
        recurring = sum(recurs(gap, found) for found in again)
        elsewhere = dict(zip(others, parallel_map(_gaps_in, others), strict=True))
    return Recurrence(
        seeds=recurring,
        seeds_tried=seeds,
        models=[other.model for other in others if recurs(gap, elsewhere[other])],
        models_tried=[other.model for other in others],
    )


def _row(
    fitted: ModelSpace, gap: LatentGap, recurrence: Recurrence, vocabulary: Vocabulary
) -> GapRow:
    say_if_weak(fitted)
    space = fitted.space
    traits = space.traits.setting_apart(gap.rim, TRAITS_SHOWN)
    return GapRow(
        model=fitted.model,
        hypothetical=True,
        near=space.names(gap.sides),
        p_value=gap.p_value,
        size=gap.void.expected,
        inside=gap.void.inside,
        centre=gap.void.centre.tolist(),
        radius=gap.void.radius,
        traits=[space.traits.words(trait) for trait, _, _ in traits],
        recurs=recurrence,
        links=fitted.likely_links(point_in(space, gap), gap.rim, LINKS_SHOWN, vocabulary),
    )
