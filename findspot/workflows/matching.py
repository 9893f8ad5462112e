"""Linking two tables of records, with no case."""

from pathlib import Path
from typing import TypedDict

from findspot.identity.comparison import obstacle
from findspot.identity.matcher import Matcher
from findspot.identity.profile import Profile
from findspot.loaders.records import read_records
from findspot.record.decision import SAME, UNSURE
from findspot.record.placeholders import is_generic
from findspot.workflows.folders import File

SAME_FROM, UNSURE_FROM = 0.8, 0.2


class MatchRow(TypedDict):
    left: str
    right: str
    left_name: str
    right_name: str
    probability: float
    decision: str
    reasons: list[str]


def match(left: File, right: File) -> list[MatchRow]:
    """The rows of two tables that are, or may be, the same person or body. Likeliest first."""
    ours, theirs = (
        [profile for profile in table_profiles(Path(file)) if not is_generic(profile.names[0])]
        for file in (left, right)
    )
    return [
        MatchRow(
            left=one.key,
            right=other.key,
            left_name=one.names[0],
            right_name=other.names[0],
            probability=chance,
            decision=SAME if chance >= SAME_FROM and not obstacle(one, other) else UNSURE,
            reasons=reasons,
        )
        for one, other, chance, reasons, _ in Matcher([*ours, *theirs]).matches(len(ours))
        if chance >= UNSURE_FROM
    ]


def table_profiles(path: Path) -> list[Profile]:
    return [
        Profile.of(id, [name], {heading: [cell] for heading, cell in fields.items()})
        for id, name, fields, _ in read_records(path)
    ]
