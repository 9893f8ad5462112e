"""All that was done to the case."""

from findspot import Case
from findspot.dashboards.views import decisions


def show(case: Case) -> None:
    decisions.listing(case)
