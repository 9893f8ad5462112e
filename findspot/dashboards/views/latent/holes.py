"""Entities that lack what their peers have."""

from findspot import Case, holes
from findspot.dashboards import text
from findspot.presentation.latent import HOLES, NO_HOLES, peers

MAX_ROWS = 1000


def show(case: Case) -> None:
    with text.paging("holes", MAX_ROWS) as top:
        if not (found := holes(case, top=top)):
            text.box(NO_HOLES)
            return
        text.line(HOLES)
        rows = [
            {"Entity X": hole["entity"], "Has no record of": hole["lacks"], "Unlike": peers(hole)}
            for hole in found
        ]
        text.table(rows, most=16)
        text.download(rows, "holes.csv")
