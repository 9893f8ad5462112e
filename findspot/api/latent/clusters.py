"""Who lies near whom in a latent space, and what the record says that they have in common."""

from copy import deepcopy
from typing import TypedDict

import numpy as np

from findspot.api.latent.spaces import space_of
from findspot.case.case import Case
from findspot.case.names import entity_named
from findspot.latent.clusters import find_clusters
from findspot.latent.space import Space
from findspot.util.caching import cached_on_owner
from findspot.util.notices import checked_top, cut
from findspot.util.results import Results

TRAITS_SHOWN, MEMBERS_SHOWN, MEMBERS_IN_NAME = 3, 5, 2


class TraitRow(TypedDict):
    """Something that the record says of a cluster's members."""

    trait: str
    inside: float
    outside: float
    """The share of the cluster that has it, and of everyone else."""


class ClusterRow(TypedDict):
    """A region of a model's space. `silhouette` is near 1 if it stands apart, and 0 if not."""

    model: str
    number: int
    name: str
    size: int
    silhouette: float
    traits: list[TraitRow]
    typical: list[str]
    keys: list[str]


class NeighbourRow(TypedDict):
    """An entity near another, with the rarest traits that they share.

    Two random entities are a `distance` of about 1 apart.
    """

    model: str
    entity: str
    key: str
    distance: float
    shared: list[str]


def clusters(case: Case, *, model: str | None = None) -> Results[ClusterRow]:
    """Return the groups into which a model sorts the entities, named by what sets each apart.

    Args:
        model: The model whose space to divide. By default, the best in the back-test.

    Returns:
        The clusters, the largest first, each with its traits, typical members and members' keys.

    Raises:
        NoModels: No trained model has vectors.

    Example:
        >>> [cluster["name"] for cluster in findspot.clusters(case)]
    """
    return Results(deepcopy(clusters_in(space_of(case, model).space)))


def neighbours(
    case: Case, name: str, *, model: str | None = None, top: int = 10
) -> Results[NeighbourRow]:
    """Return the entities that a model places nearest to one. That is likeness, and no link.

    Args:
        name: The entity's name or key.
        model: The model whose space to use. By default, the best in the back-test.
        top: How many to return.

    Returns:
        The entities, the nearest first, with what the record says of both.

    Raises:
        NoModels: No trained model has vectors.
        NotFound: The model does not know that entity.

    Example:
        >>> findspot.neighbours(case, "Mara Quill", top=5)
    """
    return neighbours_in(space_of(case, model).space, name, top)


def neighbours_in(space: Space, name: str, top: int) -> Results[NeighbourRow]:
    graph, traits = space.links.graph, space.traits
    own = space.place_of(entity_named(graph, name, among=space.entities))
    places, distances = space.nearest(
        space.points[own], checked_top(top) + 1, without=np.array([own])
    )
    found = [
        NeighbourRow(
            model=space.model,
            entity=graph.names[space.entities[place]],
            key=graph.keys[space.entities[place]],
            distance=float(distance),
            shared=[*map(traits.words, traits.shared(own, place, TRAITS_SHOWN))],
        )
        for place, distance in zip(places, distances, strict=True)
    ]
    return cut(found, top, "nearest entities", whole=False)


@cached_on_owner(8)
def clusters_in(space: Space) -> list[ClusterRow]:
    rows = []
    for number, (places, silhouette) in enumerate(find_clusters(space), 1):
        traits = [
            TraitRow(trait=space.traits.words(trait), inside=inside, outside=outside)
            for trait, inside, outside in space.traits.setting_apart(places, TRAITS_SHOWN)
        ]
        typical = space.names(places[:MEMBERS_SHOWN])
        members = "; ".join(typical[:MEMBERS_IN_NAME])
        # A name stands for all the members, so its trait must hold of most.
        usual = [row["trait"] for row in traits if row["inside"] >= 0.5]
        rows.append(
            ClusterRow(
                model=space.model,
                number=number,
                name=f"{usual[0]} ({members})" if usual else f"Like {members}",
                size=len(places),
                silhouette=silhouette,
                traits=traits,
                typical=typical,
                keys=[space.links.graph.keys[entity] for entity in space.entities[places]],
            )
        )
    return rows
