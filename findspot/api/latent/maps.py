"""Maps of a latent space, and what their axes stand for."""

from collections import Counter, defaultdict

from findspot.api.latent.clusters import clusters_in
from findspot.api.latent.spaces import space_of
from findspot.case.case import Case
from findspot.errors import FindspotError
from findspot.latent.atlas import Axis, Map, Point
from findspot.latent.components import components
from findspot.latent.layouts import LAYOUTS
from findspot.latent.space import Space
from findspot.record.graph import Floats
from findspot.util.caching import cached_on_owner
from findspot.util.notices import notify
from findspot.util.progress import step

COLOURINGS = ("cluster", "type", "source")


def latent_map(
    case: Case, *, model: str | None = None, layout: str = "pca", colour: str = "cluster"
) -> Map:
    """Where a model places each entity. Nearness is the model's opinion, and no recorded link."""
    return map_of(case, space_of(case, model).space, layout, colour)


def map_of(case: Case, space: Space, layout: str, colour: str) -> Map:
    for name, offered in (layout, LAYOUTS), (colour, COLOURINGS):
        if name not in offered:
            raise FindspotError(f"A map has no “{name}”. Choose from: {', '.join(offered)}.")
    return _drawn(space, layout, tuple(_groups(case, space, colour)))


@cached_on_owner(4)
def _drawn(space: Space, layout: str, groups: tuple[str, ...]) -> Map:
    graph = space.links.graph
    rows = zip(
        space.entities, _laid_out(space, layout).tolist(), groups, space.degrees, strict=True
    )
    return Map(
        model=space.model,
        layout=layout,
        components=[
            Axis(
                variance=component.variance,
                low=space.names(component.low),
                high=space.names(component.high),
                degree_correlation=component.degree_correlation,
                tracks_degree=component.tracks_degree,
            )
            for component in components(space)
        ],
        points=[
            Point(entity=graph.names[n], key=graph.keys[n], position=at, group=of, links=int(links))
            for n, at, of, links in rows
        ],
    )


@cached_on_owner(16)
def _laid_out(space: Space, layout: str) -> Floats:
    with step("Laying out the map"):
        return LAYOUTS[layout](space)


def _groups(case: Case, space: Space, colour: str) -> list[str]:
    graph = space.links.graph
    if colour == "cluster":
        named = {
            key: f"{row['number']}. {row['name']}"
            for row in clusters_in(space)
            for key in row["keys"]
        }
    elif colour == "source":
        named = _main_sources(case)
    else:
        named = dict(zip(graph.keys, graph.types, strict=True))
        if not any(graph.types):
            notify("No entity has a type. A mapping, or a predicate called “type”, gives them one.")
    return [named.get(graph.keys[entity]) or f"No {colour}" for entity in space.entities]


def _main_sources(case: Case) -> dict[str, str]:
    """For each entity, the work or the file that names it most often."""
    claims = case.record().claims
    mentions: dict[str, Counter[str]] = defaultdict(Counter)
    for claim, source in claims:
        for end in filter(None, (claim.subject, claim.object)):
            mentions[end.key][claim.citation or source.title] += 1
    return {key: max(sorted(works), key=works.__getitem__) for key, works in mentions.items()}
