"""Proposals that two entities, two predicates or two records of tables are one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from findspot.case.cache import RecordCache, profiles
from findspot.case.case import Case
from findspot.case.files import CACHE, File
from findspot.errors import FindspotError
from findspot.exporters.spreadsheets import csv_text
from findspot.identity.comparison import obstacle
from findspot.identity.matcher import Match, Matcher
from findspot.identity.predicates import synonyms
from findspot.identity.profile import Profile
from findspot.loaders.records import read_records
from findspot.record.decision import DIFFERENT, INVERSE, SAME, UNSURE
from findspot.record.judgement import Judgement, judgements, standing
from findspot.record.keys import predicate_key
from findspot.record.placeholders import is_generic
from findspot.util.caching import cached_on_owner
from findspot.util.files import drafted
from findspot.util.notices import cut, held_back


class Proposal(TypedDict):
    left: str
    right: str
    left_key: str
    right_key: str
    proposed: str
    """`same`, or for predicates also `inverse`."""
    probability: float
    reasons: list[str]
    similarities: dict[str, float]


def resolve(case: Case, *, top: int | None = 50, predicates: bool = False) -> list[Proposal]:
    """Pairs that may be duplicates and that no one has judged, likeliest first. Nothing merges."""
    with case.reading() as reader:
        record = case.record(reader)
        given = standing(judgements(reader.decisions), of_predicates=predicates)
    if predicates:
        return [*cut(_predicates(case, record, given), top, "pairs")]
    return [_proposal(match, record) for match in cut(pending(record, tuple(given)), top, "pairs")]


def save_proposals(proposals: Sequence[Proposal], file: File) -> None:
    """Write a CSV file with an empty `judgement` column, for `judge_file` to read back."""
    if (path := Path(file)).exists():
        raise FindspotError(f"{path} exists, and may hold judgements. Choose another name.")
    rows = [
        {name: row.get(name) for name in ("left", "right", "judgement", "note", "probability")}
        | {name: row.get(name) for name in ("proposed", "reasons", "left_key", "right_key")}
        for row in proposals
    ]
    with drafted(path) as draft:
        draft.write_text(csv_text(rows), "utf-8-sig", newline="")


@cached_on_owner()
def pending(record: RecordCache, given: tuple[Judgement, ...]) -> list[Match]:
    found = matcher_for(record, given).matches()
    settled = settled_pairs(record, given)
    return [
        match
        for match in found
        if frozenset((match.left.key, match.right.key)) not in settled
        and not obstacle(match.left, match.right)
    ]


def matcher_for(record: RecordCache, given: Sequence[Judgement]) -> Matcher:
    """Of the merged entities, taught by what people have said of the unmerged ones."""
    matcher, unmerged = Matcher([*profiles(record, merged=True).values()]), profiles(record)
    matcher.fit(
        [
            ((unmerged[j.left], unmerged[j.right]), j.word == SAME)
            for j in given
            if j.is_personal and j.word in (SAME, DIFFERENT) and unmerged.keys() >= j.pair
        ]
    )
    return matcher


def settled_pairs(record: RecordCache, given: Sequence[Judgement]) -> set[frozenset[str]]:
    return {frozenset(map(record.rules.merges.head, judgement.pair)) for judgement in given}


def _proposal(match: Match, record: RecordCache) -> Proposal:
    left, right = sorted(match[:2], key=lambda profile: -len(record.about[profile.key]))
    return Proposal(
        left=left.names[0],
        right=right.names[0],
        left_key=record.shown(left.key),
        right_key=record.shown(right.key),
        proposed=SAME,
        probability=match.probability,
        reasons=match.reasons,
        similarities=match.similarities,
    )


def _predicates(case: Case, record: RecordCache, given: Sequence[Judgement]) -> list[Proposal]:
    from findspot.gnn.text import encode

    # Predicates are compared as their sources word them, so that merged ones can teach.
    unjudged = RecordCache(record.sources, record.stated, replace(record.rules, on_predicates=()))
    with held_back():
        graph = unjudged.view().graph
    keys, sense = [*map(predicate_key, graph.predicates)], record.rules.vocabulary.sense
    judged = [
        (keys.index(a), keys.index(b), j.word == INVERSE, j.word != DIFFERENT)
        for j in given
        for a, b in [map(predicate_key, (j.left, j.right))]
        if j.word in (SAME, INVERSE, DIFFERENT) and {a, b} <= {*keys}
    ]

    def meaning(*wordings: str) -> frozenset[str]:
        return frozenset(predicate_key(sense(wording).predicate) for wording in wordings)

    settled = {meaning(judgement.left, judgement.right) for judgement in given}
    return [
        Proposal(
            left=left,
            right=right,
            left_key=left,
            right_key=right,
            proposed=INVERSE if is_inverse else SAME,
            probability=chance,
            reasons=reasons,
            similarities=similarities,
        )
        for left, right, is_inverse, chance, reasons, similarities in synonyms(
            graph, encode(keys, case.folder / CACHE), judged
        )
        if len(pair := meaning(left, right)) == 2 and pair not in settled
    ]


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
