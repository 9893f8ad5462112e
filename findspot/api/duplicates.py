"""Proposals that some entities, two predicates or two records of tables are one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from findspot.case.cache import RecordCache, profiles
from findspot.case.case import Case
from findspot.case.files import CACHE, File
from findspot.case.pictures.gallery import gallery_of
from findspot.case.pictures.pairs import Pair, found_so_far
from findspot.errors import Conflict
from findspot.exporters.spreadsheets import csv_text
from findspot.identity.comparison import are_listed_apart, obstacle
from findspot.identity.groups import groups_of
from findspot.identity.matcher import Match, Matcher
from findspot.identity.predicates import synonyms
from findspot.identity.profile import Profile
from findspot.loaders.records import read_records
from findspot.record.decision import DIFFERENT, INVERSE, RELATIONS, SAME, UNSURE
from findspot.record.documents import is_catalogued, is_of_a_document
from findspot.record.judgement import Judgement, judgements, standing
from findspot.record.keys import predicate_key
from findspot.record.pictures import is_pictured
from findspot.record.placeholders import is_generic
from findspot.record.rules import Rules
from findspot.util.caching import cached_on_owner
from findspot.util.files import atomic_write
from findspot.util.notices import cut, held_back
from findspot.util.results import Results

SAME_FROM, UNSURE_FROM = 0.8, 0.2


class Member(TypedDict):
    """One of the names in a proposal."""

    name: str
    key: str
    probability: float
    """That it is the first member."""
    reasons: list[str]
    similarities: dict[str, float]


class Proposal(TypedDict):
    """Entities or predicates that may be one. Their keys are what `judge` and `merge` take.

    `left` and `right` are the first two of the `members`, and the figures are those of that pair.
    """

    left: str
    right: str
    left_key: str
    right_key: str
    proposed: str
    """`same`; or `branch of` or `part of`, where `right` is the whole; for predicates also
    `inverse`."""
    probability: float
    """That they are one, or that one is a branch or a part of the other if that is proposed."""
    reasons: list[str]
    similarities: dict[str, float]
    """How alike the two are in each field that both have, from 0 to 1."""
    only_mentioned: bool
    """Whether all but one of them are known only from being named in a document."""
    members: list[Member]
    """The two, or all the spellings of a group. Of those, the one with most claims is first."""


class MatchRow(TypedDict):
    """A row of each table that may be the same. `left` and `right` are the rows' ids."""

    left: str
    right: str
    left_name: str
    right_name: str
    probability: float
    decision: str
    """`same` or `unsure`."""
    reasons: list[str]


def resolve(
    case: Case, *, top: int | None = 50, predicates: bool = False, pairs: bool = False
) -> Results[Proposal]:
    """List the names that may be duplicates and that no one has judged. Nothing is merged.

    Spellings that all fit one another make one proposal, which `merge` takes at once. `judge`
    records a judgement on a pair, and the estimates learn from those.

    Args:
        top: The most proposals to return, or None for all.
        predicates: Whether to compare predicates, such as "sold to" and "bought from", in place
            of entities.
        pairs: Whether to list every pair on its own, in place of groups.

    Returns:
        The proposals, likeliest first.

    Example:
        >>> group = findspot.resolve(case)[0]
        >>> findspot.merge(case, [member["key"] for member in group["members"]])
    """
    with case.reading() as reader:
        record = case.record(reader)
        given = tuple(standing(judgements(reader.decisions), of_predicates=predicates))
        pictured = found_so_far(case.pictures, gallery_of(case, reader))
    if predicates:
        return cut(_predicates(case, record, given), top, "pairs")
    found = _with_pictures(pending(record, given), pictured, record, given)
    listed = [[match] for match in found] if pairs else _grouped(found, record, given)
    return Results(_proposal(own, record) for own in cut(listed, top, "proposals"))


def still_open(
    case: Case, proposals: Iterable[Proposal], *, predicates: bool = False
) -> Results[Proposal]:
    """Return the queue of earlier proposals that no judgement has settled, comparing nothing.

    A group keeps the members that are still open, and a merged entity has the name that it now
    goes by. A merge matters more where it joins facts than mentions, so those come first.
    """
    with case.reading() as reader:
        given = standing(judgements(reader.decisions), of_predicates=predicates)
        is_open = _open_pairs(reader.rules, given, predicates=predicates)
        head = reader.rules.merges.head
        merged = [] if predicates else [*{*reader.rules.merges.heads.values()}]
        names = {key: entity.name for key, entity in reader.entities(merged).items()}
    waiting = []
    for proposal in proposals:
        members = [m | {"name": names.get(head(m["key"]), m["name"])} for m in proposal["members"]]
        kept = members[:1]
        for member in members[1:]:
            kept += [member] * all(is_open(own["key"], member["key"]) for own in kept)
        if kept[1:]:
            waiting.append(_of(kept, proposal["proposed"], proposal["only_mentioned"]))
    return Results(sorted(waiting, key=lambda proposal: proposal["only_mentioned"]))


def pairs_in(proposal: Proposal) -> list[Proposal]:
    """Return a proposal as pairs: its first member with each of the others."""
    first, *others = proposal["members"]
    return [_of([first, own], proposal["proposed"], proposal["only_mentioned"]) for own in others]


def save_proposals(proposals: Sequence[Proposal], file: File) -> None:
    """Write proposals as a CSV file to fill in, which `judge_file` reads back.

    Args:
        proposals: Those of `resolve`. A group has a row for each member but its first.
        file: The new file. It gets an empty `judgement` column.

    Raises:
        Conflict: The file exists.

    Example:
        >>> findspot.save_proposals(findspot.resolve(case), "pairs.csv")
    """
    if (path := Path(file)).exists():
        raise Conflict(f"{path} exists, and may hold judgements. Choose another name.")
    rows = [
        {name: row.get(name) for name in ("left", "right", "judgement", "note", "probability")}
        | {name: row.get(name) for name in ("proposed", "reasons", "left_key", "right_key")}
        for proposal in proposals
        for row in pairs_in(proposal)
    ]
    with atomic_write(path) as draft:
        draft.write_text(csv_text(rows), "utf-8-sig", newline="")


@cached_on_owner()
def pending(record: RecordCache, given: tuple[Judgement, ...]) -> list[Match]:
    """Return the pairs of entities that may be one and that no judgement settles."""
    found, is_open = matcher_for(record, given).matches(), _open_pairs(record.rules, given)
    return [m for m in found if is_open(m.left.key, m.right.key) and _may_be_one(m.left, m.right)]


@cached_on_owner()
def matcher_for(record: RecordCache, given: tuple[Judgement, ...]) -> Matcher:
    """Return a matcher of the merged entities, fitted to the judgements that people gave."""
    # The name of a photograph's file says nothing of its object.
    named = [own for own in profiles(record).values() if not _is_only_pictured(own.key, record)]
    matcher, unmerged = Matcher(named), profiles(record.apart)
    matcher.fit(
        [
            ((unmerged[j.left], unmerged[j.right]), j.word == SAME)
            for j in given
            if j.is_personal
            and j.word in (SAME, DIFFERENT)
            and unmerged.keys() >= j.pair
            # A branch has the name of its firm, so it is no example of a chance likeness.
            and not j.decision.relation
            # What was judged by eye says nothing of how to weigh names.
            if not (unmerged[j.left].has_picture and unmerged[j.right].has_picture)
        ]
    )
    return matcher


def _may_be_one(one: Profile, other: Profile) -> bool:
    return not (obstacle(one, other) or are_listed_apart(one, other))


def _is_only_pictured(key: str, record: RecordCache) -> bool:
    return all(map(is_pictured, record.rules.merges.members(key)))


def _with_pictures(
    by_name: list[Match], pairs: Sequence[Pair], record: RecordCache, given: Sequence[Judgement]
) -> list[Match]:
    """Add the pairs whose pictures share a surface. No threshold merges those, only a person."""
    if not pairs:
        return by_name
    found = {frozenset((own.left.key, own.right.key)): own for own in by_name}
    is_open, known, seen = _open_pairs(record.rules, given), profiles(record), set()
    for pair in sorted(pairs, key=lambda own: -own.strength):
        left, right = (known.get(record.rules.merges.head(own.key)) for own in pair[:2])
        if not (left and right and is_open(left.key, right.key)) or not _may_be_one(left, right):
            continue
        if (keys := frozenset((left.key, right.key))) not in seen:
            seen.add(keys)
            own = found.get(keys) or Match(left, right, 0, [], {})
            reason = f"the pictures {pair.one.name} and {pair.other.name} share a surface"
            chance = max(own.probability, pair.likelihood)
            found[keys] = own._replace(probability=chance, reasons=[reason, *own.reasons])
    return sorted(found.values(), key=lambda own: -own.probability)


def _open_pairs(
    rules: Rules, given: Iterable[Judgement], *, predicates: bool = False
) -> Callable[[str, str], bool]:
    """Return a test of whether two are still apart, with no judgement between them."""

    def merged(*pair: str) -> frozenset[str]:
        if predicates:
            return frozenset(predicate_key(rules.vocabulary.sense(own).predicate) for own in pair)
        return frozenset(map(rules.merges.head, pair))

    settled = {merged(judgement.left, judgement.right) for judgement in given}
    return lambda left, right: len(pair := merged(left, right)) == 2 and pair not in settled


def _grouped(
    found: Sequence[Match], record: RecordCache, given: tuple[Judgement, ...]
) -> list[list[Match]]:
    """Return the matches of each group's first member with the rest, and one between two groups."""
    matcher, is_open = matcher_for(record, given), _open_pairs(record.rules, given)
    groups = groups_of(found, matcher, lambda a, b: is_open(a.key, b.key) and _may_be_one(a, b))
    firsts = {own: min(group, key=lambda x: _rank(x, record)) for own, group in groups.items()}
    known = {frozenset(match[:2]): match for match in found}
    wanted = [(first, own) for own, first in firsts.items() if first is not own]
    lacking = [pair for pair in wanted if frozenset(pair) not in known]
    known |= {frozenset(match[:2]): match for match in matcher.score(lacking, least=0)}
    listed: dict[frozenset[Profile], list[Match]] = {}
    for first, own in wanted:
        listed.setdefault(frozenset([first]), []).append(known[frozenset((first, own))])
    for match in found:
        # Two groups go by their first members, with the evidence of the likeliest pair.
        left, right = (firsts.get(end, end) for end in (match.left, match.right))
        is_free = is_open(left.key, right.key) and _may_be_one(left, right)
        shown = match._replace(left=left, right=right) if is_free else match
        listed.setdefault(frozenset((left, right)), [shown])
    for matches in listed.values():
        matches.sort(key=lambda match: -match.probability)
    return sorted(listed.values(), key=lambda own: (-round(own[0].probability, 2), -len(own)))


def _rank(profile: Profile, record: RecordCache) -> tuple[int, str]:
    return -len(record.about[profile.key]), profile.key


def _word(match: Match) -> str:
    return match.tie.word if match.tie and match.tie.word in RELATIONS else SAME


def _proposal(matches: Sequence[Match], record: RecordCache) -> Proposal:
    """Return the proposal of matches that all have one profile in common."""
    ends, tie = {end for match in matches for end in (match.left, match.right)}, matches[0].tie
    first = min(ends, key=lambda end: _rank(end, record))
    if tie and tie.word in RELATIONS:
        first = matches[0].right if tie.is_first_whole else matches[0].left
    members = [_alone(first.names[0], record.shown(first.key))]
    for left, right, chance, reasons, similarities, _ in matches:
        other = right if left is first else left
        members.append(
            Member(
                name=other.names[0],
                key=record.shown(other.key),
                probability=chance,
                reasons=[*_numbers(record, first.key, other.key), *reasons],
                similarities={**similarities},
            )
        )
    stated = sum(not all(is_of_a_document(c.claim) for c in record.about[x.key]) for x in ends)
    return _of(members, _word(matches[0]), only_mentioned=stated < 2)


def _alone(name: str, key: str) -> Member:
    return Member(name=name, key=key, probability=1, reasons=[], similarities={})


def _of(members: list[Member], proposed: str, only_mentioned: bool = False) -> Proposal:
    left, right = members[:2]
    return Proposal(
        left=left["name"],
        right=right["name"],
        left_key=left["key"],
        right_key=right["key"],
        proposed=proposed,
        probability=right["probability"],
        reasons=[*right["reasons"]],
        similarities={**right["similarities"]},
        only_mentioned=only_mentioned,
        members=members,
    )


def _numbers(record: RecordCache, *keys: str) -> list[str]:
    """Say what numbers two objects have, since many share a title."""
    ours, theirs = (record.entities[key].numbers if is_catalogued(key) else () for key in keys)
    if shared := [number for number in ours if number in theirs]:
        return [f"both are numbered {shared[0]}"]
    return [f"they are numbered {ours[0]} and {theirs[0]}"] if ours and theirs else []


def _predicates(case: Case, record: RecordCache, given: Sequence[Judgement]) -> list[Proposal]:
    from findspot.gnn.text import encode

    # Predicates are compared as their sources word them, so that merged ones can teach.
    unjudged = RecordCache(record.sources, record.stated, replace(record.rules, on_predicates=()))
    with held_back():
        graph = unjudged.view().graph
    keys = [*map(predicate_key, graph.predicates)]
    judged = [
        (keys.index(a), keys.index(b), j.word == INVERSE, j.word != DIFFERENT)
        for j in given
        for a, b in [map(predicate_key, (j.left, j.right))]
        if j.word in (SAME, INVERSE, DIFFERENT) and {a, b} <= {*keys}
    ]
    is_open = _open_pairs(record.rules, given, predicates=True)
    found = synonyms(graph, encode(keys, case.folder / CACHE), judged)
    proposals = []
    for left, right, is_inverse, chance, reasons, alike in found:
        other = Member(
            name=right, key=right, probability=chance, reasons=reasons, similarities=alike
        )
        if is_open(left, right):
            proposals.append(_of([_alone(left, left), other], INVERSE if is_inverse else SAME))
    return proposals


def match(left: File, right: File) -> Results[MatchRow]:
    """List the rows of two tables that are, or may be, the same person or body. It needs no case.

    Args:
        left: A table with a column of names. Dates, places and authority ids sharpen the match.
        right: The table to compare it with.

    Returns:
        The pairs of rows, likeliest first.

    Example:
        >>> findspot.match("dealers.csv", "artists.xlsx").to_frame()
    """
    ours, theirs = (
        [profile for profile in table_profiles(Path(file)) if not is_generic(profile.names[0])]
        for file in (left, right)
    )
    return Results(
        MatchRow(
            left=one.key,
            right=other.key,
            left_name=one.names[0],
            right_name=other.names[0],
            probability=chance,
            decision=UNSURE if chance < SAME_FROM or tie or obstacle(one, other) else SAME,
            reasons=reasons,
        )
        for one, other, chance, reasons, _, tie in Matcher([*ours, *theirs]).matches(len(ours))
        if chance >= UNSURE_FROM
    )


def table_profiles(path: Path) -> list[Profile]:
    """Return a profile for each row of a table of people or bodies."""
    return [
        Profile.of(id, [name], {heading: [cell] for heading, cell in fields.items()})
        for id, name, fields, _ in read_records(path)
    ]
