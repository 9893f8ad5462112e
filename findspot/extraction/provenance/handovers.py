"""What the words about one holder say of the holders beside it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.parties import is_same_party
from findspot.extraction.provenance.periods import first_year, is_exact

OF_THE_LAST = ("Unnamed estate", "Unnamed family", "Unnamed heirs")
RUNS_INTO = re.compile(r" (?:to|by)[)\]]?$")
HEIRS = re.compile("(?i)(?:the )?(?:(?:estate|heirs?) of|erben (?:nach|von)) (.+)")


def complete(chain: Sequence[Holding]) -> None:
    """Give each holding the name, the method and the dates that follow from its neighbours'."""
    earlier: dict[str, Holding] = {}
    for number, own in enumerate(chain):
        if number:
            _name(own, chain[max(0, number - 9) : number], earlier)
            _mark_taker(own, chain[number + 1 : number + 2])
            _hand_over(chain, number)
        if own.is_named and own.type == kinds.PERSON:
            earlier[own.name.split()[-1]] = own


def with_partners(chain: Sequence[Holding], end: int) -> list[Holding]:
    """Return the holding before `end`, and then those that share it."""
    start = end - 1
    while start > 0 and chain[start].is_joint:
        start -= 1
    return [*chain[start:end]][::-1]


def _name(own: Holding, before: Sequence[Holding], earlier: dict[str, Holding]) -> None:
    """Name "his heirs" after their forebear, and "restituted to Lenz" after Otto Lenz."""
    losers = [each for each in before if each.type == kinds.PERSON and each.is_named]
    last = losers[-1] if own.method == kinds.RETURN and losers else before[-1]
    if own.name in OF_THE_LAST and (last.is_named or last.is_maker):
        whose = last.name.removeprefix("Estate of ") if last.is_named else "the artist"
        own.name, own.type = f"{own.name.split()[1].capitalize()} of {whose}", None
    elif own.method == kinds.RETURN and (full := earlier.get(own.name)):
        own.name, own.type = (
            (full.name, full.type) if is_same_party(own.name, full.name) else (own.name, own.type)
        )


def _mark_taker(own: Holding, following: Sequence[Holding]) -> None:
    """Read "the government, confiscated" as a taking by it, unless someone took it from that."""
    is_taken = any(each.method in kinds.LOSSES for each in following)
    if own.type == kinds.STATE_BODY and own.parted_by == kinds.SEIZURE and not is_taken:
        is_told = own.method == kinds.SEIZURE
        if is_told or (not own.method and re.search("(?i)confiscat|seiz", own.clause)):
            own.method, own.parted_by, own.is_handed_over = kinds.SEIZURE, None, True


def _hand_over(chain: Sequence[Holding], number: int) -> None:
    last, own = chain[number - 1], chain[number]
    if (heirs := HEIRS.match(own.name)) and last.is_named and is_same_party(heirs[1], last.name):
        own.method, own.is_handed_over = own.method or kinds.DESCENT, True
    # "Sold 1930 to; Kim Vey" runs on into the next clause.
    if own.follows_directly and own.clause != last.clause and RUNS_INTO.search(last.clause):
        own.method, own.is_handed_over = own.method or last.parted_by, True
        own.acquired = own.acquired or (last.until if is_exact(last.until) else None)
    # Dates outrank punctuation.
    is_met = is_exact(last.until) and first_year(last.until) == first_year(own.acquired)
    own.follows_directly |= is_met and own.is_handed_over and not own.is_unread
    own.follows_directly &= bool(last.name or last.type)
    # Whoever comes after a theft by someone unnamed is not the thief.
    own.follows_directly &= last.parted_by != kinds.SEIZURE or own.method == kinds.SEIZURE
    if own.is_joint or not own.follows_directly:
        return
    if last.parted_by and last.parted_by not in kinds.LOSSES and (is_met or not own.acquired):
        own.is_handed_over = True
    if not own.is_handed_over:
        return
    own.method = own.method or (None if last.parted_by in kinds.LOSSES else last.parted_by)
    # The buyer at a sale, or the one for whom that buyer bid, got it on the day.
    sale = (
        chain[number - 2] if number > 1 and last.clause == own.clause and last.is_dealer else last
    )
    sale = last if last.type == kinds.AUCTION_HOUSE else sale
    if sale.type == kinds.AUCTION_HOUSE and own.method in (kinds.SALE, None):
        own.acquired = own.acquired or sale.until
    # "1954-77; to MMA" dates the last transfer once.
    if own is chain[-1] and own.clause == last.clause and is_exact(last.until):
        own.acquired = own.acquired or last.until
    # An agent in between has no date of its own.
    rest = takewhile(lambda each: each.clause == own.clause, chain[number : number + 3])
    when = next(
        (each.acquired for each in (rest if own.is_dealer else [own]) if each.acquired), None
    )
    for giver in with_partners(chain, number):
        giver.parted_by = giver.parted_by or own.method
        is_agent = giver.is_dealer and giver.clause == own.clause and not giver.acquired
        if is_exact(when) and not is_agent and giver.could_keep_until(first_year(when)):
            giver.until = giver.until or when
