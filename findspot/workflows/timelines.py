"""A dossier's dated claims in order."""

from typing import NamedTuple

from findspot.record.when import Day
from findspot.workflows.citations import CitedFact, ClaimRow
from findspot.workflows.dossiers import Dossier


class Moment(NamedTuple):
    first: Day | None
    last: Day | None
    fact: CitedFact
    claim: ClaimRow


def timeline(dossier: Dossier) -> list[Moment]:
    moments = [
        Moment(_day(claim["earliest"]), _day(claim["latest"]), fact, claim)
        for fact in (*dossier["facts"], *dossier["denied"])
        for claim in fact["claims"]
        if claim["earliest"] or claim["latest"]
    ]
    return sorted(moments, key=lambda moment: moment.first or moment.last or ())


def _day(iso: str | None) -> Day | None:
    return Day.from_iso(iso) if iso else None
