"""The page on latent spaces. Only the part that is chosen is worked out."""

from findspot.case.case import Case
from findspot.dashboards import text
from findspot.dashboards.jobs import offer_training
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
    if part in ON_MODELS and not case.models.has_models:
        offer_training(case, "There are no latent spaces until the models are trained.")
    else:
        PARTS[part](case)
