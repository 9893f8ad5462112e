"""The audit of a whole case, in a form that its cache can keep.

All objects are audited once, as they were read and with no name watched. Only those that are
corrected, or that may name someone watched, are audited again when these change.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypedDict

from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.remembered import remembering
from findspot.case.scopes import bounds
from findspot.case.statements import corrections_by_key, histories_as_read, histories_of
from findspot.case.watched import distinct, names_given, watched
from findspot.cypher.reader import Reader
from findspot.errors import NotFound
from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.audit import CONVENTION, Priority, Question, questions, urgency
from findspot.extraction.provenance.gaps import Years
from findspot.extraction.provenance.history import History
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.periods import first_year
from findspot.extraction.provenance.watching import WatchList
from findspot.record.keys import Mention, fold
from findspot.record.rules import Rules
from findspot.record.source import Source
from findspot.util.garbage import collector_paused
from findspot.util.progress import step
from findspot.util.results import Strings, listed

NAZI_ERA, LATE_START = "1933-45", f"before-{CONVENTION}"
URGENCIES: dict[int, str] = {
    Priority.SEIZURE.value: "a seizure or forced sale with no restitution",
    Priority.CONTINENT.value: "a change of hands or a gap in continental Europe in 1933–45",
    Priority.WATCHED.value: "a watched name",
    Priority.ANTIQUITY.value: f"an antiquity first seen after {CONVENTION}",
    Priority.CONFLICT.value: "conflicting accounts",
    Priority.IMPOSSIBLE.value: "an impossible order",
    Priority.GAP.value: "a plain gap or another question",
    Priority.UNREAD.value: "an unread clause",
}
LEAST_URGENT = Priority.ANTIQUITY.value
"""The last priority that counts as urgent."""


class Asked(NamedTuple):
    """What an audit looks for."""

    periods: tuple[Years, ...]
    asks_early: bool
    watched: tuple[str, ...]


class Reason(TypedDict):
    """One of the audit's questions, with the words that raise it."""

    priority: int
    kind: str
    words: str
    gist: str
    """Its words without any file or row, by which it is known again."""
    holder: str | None
    """The key of the holder whom it concerns."""
    clause: str | None
    source: str
    locator: str


class NamedHolder(TypedDict):
    """Someone in particular who held an object."""

    key: str
    name: str
    type: str | None
    is_dealer: bool
    is_maker: bool
    place: str | None
    years: list[int]
    """Those in which it certainly had the object."""


class Audited(TypedDict):
    """An object, with its reasons for research, the most urgent first."""

    key: str
    name: str
    number: str | None
    made: int | None
    """The first year in which it may have been made."""
    urgency: list[float]
    reasons: list[Reason]
    holders: list[NamedHolder | None]
    """In order, with None for each who is unnamed or unread."""


def asked_of(
    case: Case, periods: Strings = (), watch: File | None = None, watch_names: Strings = ()
) -> Asked:
    """Return what a call's options ask for, with the case's own watch list."""
    given = listed(periods) or (NAZI_ERA, LATE_START)
    words = [re.sub(r"(?:before|pre)\W*1970", LATE_START, fold(period)) for period in given]
    years = (bounds(period) for period in words if period != LATE_START)
    return Asked(
        tuple((first.year, last.year) for first, last in years),
        LATE_START in words,
        (*distinct([*watched(case), *names_given(watch_names, watch)]),),
    )


def audited_objects(case: Case, reader: Reader, asked: Asked) -> list[Audited]:
    """Return every object, the most urgent first, and then those that raise no question."""
    rules, unwatched = reader.rules, asked._replace(watched=())
    apart = sorted(map(sorted, reader.told_apart))
    state = [rules.fingerprint, apart, *map(_before_amendments, reader.sources())]
    corrections = corrections_by_key(reader.decisions, rules.merges)
    with remembering(case) as kept, collector_paused():

        @cache
        def as_read() -> list[History]:
            with step("Reading provenance"):
                return histories_as_read(reader, kept.parse)

        def words() -> dict[str, str]:
            return kept.latest("words", state, lambda: {h.entity.key: _words(h) for h in as_read()})

        def may_be_watched() -> list[str]:
            watch = WatchList(asked.watched)
            return [key for key, text in words().items() if any(watch.found_in(text))]

        def audited_again() -> list[Audited]:
            keys = {*map(rules.merges.head, corrections)}
            if asked.watched:
                keys.update(kept.latest("watched", [state, asked.watched], may_be_watched))
            return audited(histories_of(reader, keys, kept.parse), asked, rules)

        def audited_as_read() -> list[Audited]:
            words()
            return audited(as_read(), unwatched, rules)

        first = kept.latest(["as read", unwatched], state, audited_as_read)
        again = kept.latest(["again", unwatched], [state, asked, corrections], audited_again)
    if not first:
        raise NotFound(
            "The case has no provenance statements, and no dated facts of who held an object. "
            "`findspot.load` adds them."
        )
    objects = {own["key"]: own for own in (*first, *again)}.values()
    return sorted(objects, key=lambda x: (not x["reasons"], x["urgency"], x["name"], x["key"]))


def audited(histories: Sequence[History], asked: Asked, rules: Rules) -> list[Audited]:
    """Put the audit's questions to each of these histories."""
    watch = WatchList(asked.watched)
    return [_audited(history, asked, watch, rules) for history in histories]


def _audited(history: History, asked: Asked, watch: WatchList, rules: Rules) -> Audited:
    found = questions(history, asked.periods, watch, asks_early=asked.asks_early)
    source, locator, holdings = history.accounts[0]
    first = source, locator or holdings[0].evidence[0].locator
    return Audited(
        key=history.entity.key,
        name=history.entity.name,
        number=history.entity.number,
        made=first_year(history.record.made),
        urgency=[*urgency(found)] if found else [],
        reasons=[
            Reason(
                priority=int(each.priority),
                kind=each.kind,
                words=each.words,
                gist=_uncited(each.words, history) if each.kind == "conflict" else each.words,
                holder=each.holding.entity if each.holding and each.holding.name else None,
                clause=_quotation(each.holding),
                source=cited[0],
                locator=cited[1],
            )
            for each in found
            for cited in [_citation(each, history) or first]
        ],
        holders=[_holder(own, rules) for own in history.holdings if own.certainty != kinds.DENIED],
    )


def _quotation(own: Holding | None) -> str | None:
    return own.clause if own and any(each.clause for each in own.evidence) else None


def _citation(question: Question, history: History) -> tuple[str, str] | None:
    """Return the place of a question's holding: in an account that has the holder before it too."""
    if not (own := question.holding):
        return None
    before = (x.before for x in history.intervals if x.after is own and x.before)
    shared = {place[:2] for holding in before for place in holding.evidence}
    return max((place[:2] for place in own.evidence), key=shared.__contains__)


def _uncited(words: str, history: History) -> str:
    evidence = (each for own in history.accounts for x in own.holdings for each in x.evidence)
    places = {place for source, locator, _ in evidence for place in (source, locator)}
    for place in sorted(places, key=len, reverse=True):
        words = words.replace(place, "")
    return words


def _holder(own: Holding, rules: Rules) -> NamedHolder | None:
    if not own.name or own.is_unread or rules.placeholders.covers(Mention(own.entity, own.name)):
        return None
    years = (own.held_by, own.held_until) if own.acquired or own.until else ()
    return NamedHolder(
        key=own.entity,
        name=own.name,
        type=own.type,
        is_dealer=own.is_in_trade,
        is_maker=own.is_maker,
        place=own.place,
        years=[year for year in years if year is not None],
    )


def _words(history: History) -> str:
    """Return all the words in which the audit could find a watched name."""
    holders = [*history.holdings, *history.unplaced]
    texts = [*history.texts]
    whole = "\n".join(texts)
    texts += (name for own in holders for name in (own.name, *history.aliases.get(own.entity, ())))
    texts += (text for own in holders for text in (own.clause, *own.notes) if text not in whole)
    return "\n".join(dict.fromkeys(texts))


def _before_amendments(source: Source) -> tuple[str, str]:
    """Return what tells a source from others. A correction changes the id of an extracted one."""
    return source.title, source.sha256 if source.is_from_statements else source.id
