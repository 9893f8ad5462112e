"""Recorded facts that the models did not expect."""

from findspot import Case, doubts
from findspot.dashboards import text
from findspot.presentation.wording import DOUBTS, NO_DOUBTS


def show(case: Case) -> None:
    with text.paging("doubts", 20) as top:
        if found := doubts(case, top=top):
            text.line(DOUBTS)
            text.html("facts", found)
        else:
            text.box(NO_DOUBTS)
