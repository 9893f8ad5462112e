"""Recorded facts that the models did not expect."""

from findspot.api.leads import doubts
from findspot.case.case import Case
from findspot.dashboards import text
from findspot.dashboards.jobs import offer_training
from findspot.presentation.wording import DOUBTS, NO_DOUBTS


def show(case: Case) -> None:
    if not case.models.has_models:
        offer_training(case, "There are no doubts until the models are trained.")
        return
    with text.paging("doubts", 20) as top:
        if found := doubts(case, top=top):
            text.line(DOUBTS)
            text.facts(found)
        else:
            text.box(NO_DOUBTS, "notice")
