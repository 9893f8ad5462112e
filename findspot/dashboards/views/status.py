"""The home page."""

from findspot import Case
from findspot.api.overview import best_attested
from findspot.dashboards import text


def show(case: Case) -> None:
    text.html("entities", best_attested(case, 8))
