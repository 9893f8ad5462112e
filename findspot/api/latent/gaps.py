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
from findspot.util.caching import cached_on_owner
from findspot.util.notices import notify
from findspot.util.progress import step

LINKS_SHOWN, TRAITS_SHOWN = 5, 3
FIRST_SEED = 1001


class Recurrence(TypedDict):
    seeds: int
    seeds_tried: int
    models: list[str]
    models_tried: list[str]


class GapRow(TypedDict):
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


def gaps(case: Case, *, model: str | None = None, seeds: int = 2) -> list[GapRow]:
    """Enclosed empty regions that pass the null test, in one model's space or in all.

    A model with a gap is trained again from `seeds` more seeds, to see if the gap comes back.
    """
    spaces = [*spaces_of(case).values()]
    searched = [space_of(case, model)] if model else spaces
    if len(searched[0].space.traits.distinct) < MIN_POINTS:
        notify(f"Gaps cannot be tested among fewer than {MIN_POINTS} differently linked entities.")
        return []
    with step("Looking for gaps"):
        found = passing_together([*parallel_map(_gaps_in, searched)])
    rows = [
        _row(fitted, gap, _recurrence(fitted, gap, spaces, seeds))
        for fitted, passing in zip(searched, found, strict=True)
        for gap in passing
    ]
    return sorted(rows, key=lambda row: (row["p_value"], -row["size"]))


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


def _row(fitted: ModelSpace, gap: LatentGap, recurrence: Recurrence) -> GapRow:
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
        links=fitted.likely_links(point_in(space, gap), gap.rim, LINKS_SHOWN),
    )
