"""Questions to put to a chain, by urgency. None is a finding: a statement may just be brief."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.accounts import Account
from findspot.extraction.provenance.gaps import Interval, Years
from findspot.extraction.provenance.history import History
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.losses import FORGED, SHOWN, Loss, losses, persecution
from findspot.extraction.provenance.periods import first_year, last_year
from findspot.extraction.provenance.places import continental_place, is_region
from findspot.extraction.provenance.watching import WatchList

NAZI_YEARS = (1933, 1945)
# The UNESCO convention on illicit trade, for which an antiquity is a hundred years old.
CONVENTION = 1970
# Losses before the Congress of Vienna are history, and seldom the ground of a claim.
OLDEST_CLAIM = 1815
# What a question counts as, in years from its period, if it has no date or is a maker's own sale.
FAR, ORDINARY = 1000, 25


class Priority(IntEnum):
    """The order of work, the most urgent first."""

    SEIZURE = 1
    CONTINENT = 2
    WATCHED = 3
    ANTIQUITY = 4
    CONFLICT = 5
    IMPOSSIBLE = 6
    GAP = 7
    UNREAD = 8


class Question(NamedTuple):
    """One reason to research an object."""

    priority: Priority
    kind: str
    words: str
    holding: Holding | None = None
    distance: int = FAR
    """How many years its evidence lies from the period. Of two alike, the nearer comes first."""


def questions(
    history: History, periods: Sequence[Years], watch: WatchList, *, asks_early: bool
) -> list[Question]:
    """Return the questions that a history raises, the most urgent first."""
    first, last = NAZI_YEARS
    nazi = [(max(first, start), min(last, end)) for start, end in periods]
    nazi = [(start, end) for start, end in nazi if start <= end]
    found = [*_gaps(history, periods, nazi)]
    early = [*_late_start(history, has_gap=bool(found))] if asks_early else []
    if any(each.priority == Priority.ANTIQUITY for each in early):
        # Where it was after 1970 says little of 1933-45, when it may still have been in the ground.
        late = CONVENTION - last
        found = [q._replace(priority=Priority.GAP) if q.distance >= late else q for q in found]
    found += early
    found += [*_doubts(history, periods, nazi), *_changes_of_hands(history, nazi)]
    lost = losses(history)
    # Who had it between a loss and its restitution no longer bears on the title.
    away = {id(own) for loss in lost for own in loss.away}
    found = [q._replace(priority=Priority.GAP) if id(q.holding) in away else q for q in found]
    found += [
        *_losses(lost),
        *([] if lost else _notes(history, nazi)),
        *_persecution(history, nazi),
        *_unseen_sellers(history, nazi),
        *_watched(history, watch),
        *map(_namesake, history.namesakes),
        *(Question(Priority.CONFLICT, "conflict", *each) for each in history.disagreements),
        *(each for account in history.accounts for each in _impossible_orders(account, history)),
    ]
    for own in (own for own in history.holdings if own.is_unread):
        if not any(own.clause in each.words for each in found):
            words = f"This could not be read with certainty: “{own.clause}”"
            found.append(Question(Priority.UNREAD, "unread", words, own))
    distinct = {each.words: each for each in found}.values()
    return sorted(distinct, key=lambda each: (each.priority, each.distance))


def urgency(found: Sequence[Question]) -> tuple[float, ...]:
    """Return a key that puts objects in the order of work, from each one's questions."""
    is_watched = any(each.priority == Priority.WATCHED for each in found)
    grave = sum(each.priority == found[0].priority for each in found)
    return found[0].priority, not is_watched, found[0].distance, -grave


def _notes(history: History, nazi: Sequence[Years]) -> Iterator[Question]:
    """Yield each note that tells of those years, on a holder who had it on the continent then.

    No list of words holds every way of saying that something was taken.
    """
    for came, left in pairwise(history.intervals):
        own, held = came.after, came._replace(end=left.end)
        if own and continental_place(own.place) and held.touches(nazi):
            for note in (note for note in own.notes if not SHOWN.search(note)):
                if any(_distance(year, nazi) == 0 for year in _years_in(note)):
                    words = f"A note on “{own.name}” speaks of those years: “{note}”"
                    yield Question(Priority.CONTINENT, "change of hands", words, own, ORDINARY)


def _years_in(text: str) -> list[int]:
    return [*map(int, re.findall(r"\b(?:1\d|20)\d\d\b", text))]


def _losses(found: Sequence[Loss]) -> Iterator[Question]:
    for loss in found:
        is_old = loss.year is not None and loss.year < OLDEST_CLAIM
        if not (loss.is_made_good or is_old):
            yield Question(Priority.SEIZURE, "seizure", loss.words, loss.holding, not loss.holding)
        elif loss.holding or _distance(loss.year, [NAZI_YEARS]):
            yield Question(Priority.GAP, "seizure", loss.words, loss.holding, 0)
        else:
            # Only the words speak of a return, and the chain does not show it.
            yield Question(Priority.CONTINENT, "seizure", loss.words, None, -1)


def _gaps(history: History, periods: Sequence[Years], nazi: Sequence[Years]) -> Iterator[Question]:
    """Yield one question for each stretch of years that the chain leaves open."""
    stretches: dict[tuple[int | None, int | None], list[Interval]] = {}
    for gap in history.gaps:
        if gap.touches(periods):
            stretches.setdefault((gap.start, gap.end), []).append(gap)
    for years, gaps in stretches.items():
        gap = max(gaps, key=lambda own: any(each.is_unread for each in own.between))
        same = (own for own in history.intervals if (own.start, own.end) == years)
        near = [holding for own in same for holding in own.holdings]
        if gap.touches(nazi) and (placed := [own for own in near if continental_place(own.place)]):
            seen = (year for own in placed if own.period for year in (own.held_by, own.held_until))
            distance = min((_distance(year, nazi) for year in seen), default=FAR)
            words = f"{gap.words} It may then have been in {_places(placed)}."
            yield Question(Priority.CONTINENT, "gap", words, gap.after or gap.before, distance)
        else:
            distance = min(_distance(year, periods) for year in years)
            yield Question(Priority.GAP, "gap", gap.words, gap.after or gap.before, distance)


def _doubts(
    history: History, periods: Sequence[Years], nazi: Sequence[Years]
) -> Iterator[Question]:
    """Yield the holders who account for some of these years, and whom a source doubts."""
    for came, left in pairwise(history.intervals):
        start = came.start if came.end == left.start and not came.is_gap else came.end
        own, held = came.after, came._replace(start=start, end=left.start)
        is_dated = held.start and held.end and held.start < held.end
        if own and own.certainty and is_dated and held.touches(periods):
            is_grave = continental_place(own.place) and held.touches(nazi)
            words = f"It is uncertain ({own.certainty}) that “{own.name}” held it {held.years}."
            yield Question(Priority.CONTINENT if is_grave else Priority.GAP, "gap", words, own, 1)


def _changes_of_hands(history: History, nazi: Sequence[Years]) -> Iterator[Question]:
    for interval in history.intervals:
        before, after, start, end, *_ = interval
        if interval.is_gap or not (before and after and interval.touches(nazi)):
            continue
        is_told = after.method in (*kinds.LOSSES, kinds.RETURN) or before.method in kinds.LOSSES
        if (places := _places(interval.holdings)) and not is_told:
            is_inherited, is_dated = after.method in kinds.INHERITANCES, start == end
            words = f"It {'passed' if is_dated else 'may have passed'} from “{before.name}” to "
            words += f"“{after.name}” {interval.years}, in or from {places}."
            # An undated inheritance keeps the object in one family, whenever it was.
            priority = Priority.GAP if is_inherited and not is_dated else Priority.CONTINENT
            distance = ORDINARY if is_inherited or before.is_maker else 0
            yield Question(priority, "change of hands", words, after, distance)


def _persecution(history: History, nazi: Sequence[Years]) -> Iterator[Question]:
    is_made = (first_year(history.record.made) or 0) <= NAZI_YEARS[1]
    is_returned = any(own.method == kinds.RETURN for own in history.holdings)
    if nazi and is_made and not is_returned and (clause := persecution(history)):
        years = _years_in(clause)
        if not years or any(_distance(year, nazi) == 0 for year in years):
            words = f"The statement speaks of persecution or flight: “{clause}”"
            yield Question(Priority.CONTINENT, "change of hands", words, None, -1)


def _unseen_sellers(history: History, nazi: Sequence[Years]) -> Iterator[Question]:
    """Yield each holder on the continent whom only a semicolon takes through those years."""
    for before, after, start, *_ in (own for own in history.intervals if not own.is_gap):
        if not (before and after and before.acquired and after.method == kinds.SALE):
            continue
        said = before.clause, before.acquired.text, *(own.clause for own in before.evidence)
        seen = max(_years_in(" ".join(said)), default=start or 0)
        is_spanned = any(seen < first and (start or 0) > last for first, last in nazi)
        is_private = before.type == kinds.PERSON and before.parted_by and not before.other_clauses
        if is_spanned and is_private and (place := continental_place(before.place)):
            words = f"“{before.name}” of {place} is last seen in {seen}, and is only assumed to be "
            yield Question(
                Priority.GAP, "change of hands", f"{words}the seller in {start}.", before, 0
            )


def _namesake(other: Account) -> Question:
    words = (
        f"{other.source} has another record of this title or number. If that is the same object, "
    )
    return Question(Priority.CONFLICT, "conflict", f"{words}merge the two to have one chain.")


def _distance(year: int | None, periods: Sequence[Years]) -> int:
    return FAR if year is None else min(max(0, start - year, year - end) for start, end in periods)


def _places(holdings: Sequence[Holding]) -> str:
    places = dict.fromkeys(filter(None, (continental_place(own.place) for own in holdings)))
    # "Paris or France" would be no choice.
    return " or ".join(([place for place in places if not is_region(place)] or [*places])[:3])


def _watched(history: History, watch: WatchList) -> Iterator[Question]:
    """Yield each watched name once: as a holder, in a holder's clause or note, or anywhere else."""
    holders = [*history.holdings, *history.unplaced]
    texts: list[tuple[Holding | None, str]] = [(own, own.name) for own in holders]
    texts += [(own, name) for own in holders for name in history.aliases.get(own.entity, ())]
    names = len(texts)
    texts += [(own, text) for own in holders for text in (own.clause, *own.notes)]
    texts += [(None, text) for text in history.texts]
    found: dict[str, Question] = {}
    for number, (own, text) in enumerate(texts):
        for line, words in watch.found_in(text):
            is_holder = own and number < names
            where = "The statement" if any(words in x for x in history.texts) else "A source"
            who = f"“{own.name}”" if own and is_holder else f"{where} names “{words}”, which"
            words = f"{who} may be “{line}”, who is watched."
            words = f"{who} is on the watch list." if f"“{line}”" in who else words
            found.setdefault(
                line, Question(Priority.WATCHED, "watch list", words, own, not is_holder)
            )
    return iter(found.values())


def _late_start(history: History, *, has_gap: bool) -> Iterator[Question]:
    """Yield a question if the object may be old, and no one in particular had it before 1970."""
    record, holdings = history.record, history.holdings
    seen = (
        *(own.held_by for own in holdings if _is_witness(own)),
        *(last_year(own.acquired) for own in history.findspots if not own.certainty),
        last_year(record.accessioned),
    )
    first = min(filter(None, seen), default=None)
    if first is not None and first < CONVENTION:
        return
    words = f"No holder is dated before {CONVENTION}."
    if any(own.held_by and own.held_by <= CONVENTION and not _is_witness(own) for own in holdings):
        words = f"Its history before {CONVENTION} rests on a doubtful or unnamed holder."
    words += f" It is first seen in {first}." if first else ""
    is_old = (first_year(record.made) or 0) < CONVENTION - 100
    if record.is_antiquity or (history.findspots and record.made.year is None):
        # The older it is, the more likely it came out of the ground.
        yield Question(
            Priority.ANTIQUITY, "no early history", words, None, last_year(record.made) or 0
        )
    elif (
        is_old
        and not has_gap
        and not any(own.is_maker or own.method == kinds.COMMISSION for own in holdings)
    ):
        yield Question(Priority.GAP, "no early history", words)


def _is_witness(own: Holding) -> bool:
    """Return whether a holding shows that the object was known by then."""
    is_doubted = own.certainty or own.is_unread or any(map(FORGED.search, (own.clause, *own.notes)))
    return (own.is_known or own.type == kinds.AUCTION_HOUSE) and not is_doubted


def _impossible_orders(account: Account, history: History) -> Iterator[Question]:
    """Yield each holding whose dates contradict its own account or the holder's life."""
    made, reached, witness = first_year(history.record.made), None, ""
    for own in account.holdings:
        if not own.name or own.certainty == kinds.DENIED:
            continue
        came, left = first_year(own.acquired), first_year(own.until)
        is_ordered = account.locator and not own.is_joint
        if words := _impossibility(own, made, reached if is_ordered else None, witness):
            yield Question(Priority.IMPOSSIBLE, "impossible order", f"“{own.name}” {words}.", own)
        # A sale is often entered the year after, and a dealer holds what its owner still owns.
        if latest := max(came or 0, (left or 0) - 1 if not own.is_dealer else 0):
            reached, witness = latest, f"“{own.name}” last had it ({left or came})"


def _impossibility(own: Holding, made: int | None, reached: int | None, witness: str) -> str | None:
    if not own.acquired:
        return None
    first, last, (born, died) = first_year(own.acquired), last_year(own.acquired), own.life
    has = f"has it ({own.acquired.text})"
    if last and made and last < made and own.method != kinds.COMMISSION:
        return f"{has} before it was made ({made})"
    if last and reached and last < reached and not own.is_dealer:
        return f"{has} before {witness}"
    if own.until and first and (last_year(own.until) or first) < first:
        return f"parts with it ({own.until.text}) before getting it ({own.acquired.text})"
    if last and born and last < born:
        return f"{has} but was born in {born}"
    return (
        f"gets it ({own.acquired.text}) but died in {died}"
        if first and died and first > died
        else None
    )
