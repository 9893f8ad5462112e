"""The page on latent spaces. Only the part that is chosen is worked out."""

from findspot import Case
from findspot.dashboards import jobs, text
from findspot.dashboards.views.latent import clusters, cooccurrence, gaps, holes, maps, what_if

ON_MODELS = {
    "Map": maps.show,
    "Clusters": clusters.show,
    "Gaps": gaps.show,
    "What if": what_if.show,
}
PARTS = ON_MODELS | {"Holes": holes.show, "Co-occurrence": cooccurrence.show}


def show(case: Case) -> None:
    part = text.part_of([*PARTS])
    if part not in ON_MODELS or jobs.has_models(case, "latent spaces"):
        PARTS[part](case)
