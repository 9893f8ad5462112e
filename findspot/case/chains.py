"""An object's chain of holders, as the public calls give it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypedDict

from findspot.case.decisions import DecisionRow, decision_row
from findspot.extraction.provenance.audit import NAZI_YEARS
from findspot.extraction.provenance.gaps import Years
from findspot.extraction.provenance.history import History
from findspot.extraction.provenance.holding import Holding
from findspot.record.decision import Decision

HOLDER, GAP, UNREAD, REMARK = "holder", "gap", "unread", "remark"
UNPLACED = "No source dates these holders, so their order is unknown."


class CitedClause(TypedDict):
    """The words that a link rests on, with their file and their row."""

    source: str
    locator: str
    clause: str


class ChainLink(TypedDict):
    """One step in a chain of holders. Any but a holder has only a `question` and its years."""

    kind: str
    """`holder`, `gap`, `unread` for a clause that names no one who could be read, or `remark`."""
    holder: str | None
    key: str | None
    type: str | None
    """`person`, `dealer`, `auction house`, `institution` or `state body`, if the words show it."""
    dealer: bool
    joint: bool
    """Whether it shared the object with the holder before it."""
    method: str | None
    """How it came to this holder."""
    parted_by: str | None
    """How it left."""
    when: str | None
    acquired: str | None
    until: str | None
    start: int | None
    """The year by which a holder certainly had the object, or in which a gap may have begun."""
    end: int | None
    """The year until which a holder certainly had it, or by which a gap ended."""
    place: str | None
    certainty: str | None
    """A word of doubt such as `possibly`, or `attributed`, `contested` or `denied`."""
    disputed: bool
    """Whether it is named in a point on which sources disagree."""
    unread: bool
    """Whether the parser is unsure of the clause."""
    corrected: bool
    evidence: list[str]
    """The citations in words, and then any footnotes."""
    citations: list[CitedClause]
    question: str | None


class AccountRow(TypedDict):
    """The holders that one statement gives, or the facts of one source."""

    source: str
    locator: str | None
    chain: list[ChainLink]


class CorrectionRow(DecisionRow):
    """A person's correction of a holding. Its `about` says what was changed."""

    clause: str
    holder: str | None
    applies: bool
    """Whether the statement still has that clause and that holder."""


def correction_row(decision: Decision, *, applies: bool) -> CorrectionRow:
    clause, holder = decision.about[1], decision.detail["holder"]
    return CorrectionRow(**decision_row(decision), clause=clause, holder=holder, applies=applies)


def links(history: History | None, periods: Sequence[Years] = (NAZI_YEARS,)) -> list[ChainLink]:
    """Return the holders in order, with the gaps between them.

    A transfer that only lacks its date is a gap if it could fall in one of the `periods`.
    """
    if not history:
        return []
    before: dict[int, list[ChainLink]] = defaultdict(list)
    following = dict(
        zip(map(id, [None, *history.holdings]), [*history.holdings, None], strict=True)
    )
    for gap in history.gaps if history.holdings else ():
        if not gap.is_undated or gap.touches(periods):
            link = _link(Holding("", ""), GAP, f"Gap? {gap.words}")
            link["start"], link["end"] = gap.start, gap.end
            # It opens before any unnamed or denied holders that fall within it.
            before[id(gap.after if gap.is_undated else following[id(gap.before)])].append(link)
    found = []
    for own in history.holdings:
        found += [*before[id(own)], *_shown([own])]
    found += before[id(None)]
    if history.unplaced:
        found += [_link(Holding("", ""), REMARK, UNPLACED), *_shown(history.unplaced)]
    remarks = [f"Sources disagree. {each.words}" for each in history.disagreements]
    for link in found:
        link["disputed"] = any(f"“{link['holder']}”" in words for words in remarks)
    return found + [_link(Holding("", ""), REMARK, words) for words in remarks]


def disagreeing_accounts(history: History | None) -> list[AccountRow]:
    """Return each account by itself, if they disagree."""
    accounts = history.accounts if history and history.disagreements else []
    return [
        AccountRow(source=own.source, locator=own.locator, chain=_shown(own.holdings))
        for own in accounts
    ]


def quoted(words: str | None, source: str, locator: str) -> str:
    """Return some words with their place, or just the place if there are none."""
    return f"“{words}” ({source}, {locator})" if words else f"{source}, {locator}"


def _shown(holdings: Sequence[Holding]) -> list[ChainLink]:
    return [
        _link(own) if own.name else _link(own, UNREAD, f"Unread: “{own.clause}”")
        for own in holdings
        if own.name or own.is_unread
    ]


def _link(own: Holding, kind: str = HOLDER, question: str | None = None) -> ChainLink:
    is_dated = own.acquired or own.until
    return ChainLink(
        kind=kind,
        holder=own.name or None,
        key=own.entity if own.is_named else None,
        type=own.type,
        dealer=own.is_dealer,
        joint=own.is_joint,
        method=own.method,
        parted_by=own.parted_by,
        when=own.period and own.period.text,
        acquired=own.acquired and own.acquired.text,
        until=own.until and own.until.text,
        start=own.held_by if is_dated else None,
        end=own.held_until if is_dated else None,
        place=own.place,
        certainty=own.certainty,
        disputed=False,
        unread=own.is_unread,
        corrected=own.is_corrected,
        evidence=[*(quoted(e.clause, e.source, e.locator) for e in own.evidence), *own.notes],
        citations=[CitedClause(source=s, locator=at, clause=c) for s, at, c in own.evidence],
        question=question,
    )
