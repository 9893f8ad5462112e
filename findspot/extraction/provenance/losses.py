"""The seizures, thefts and forced sales in an object's history, and whether each was made good."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.history import History
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.parties import is_same_party
from findspot.extraction.provenance.periods import last_year
from findspot.extraction.provenance.words import WORDS, any_of
from findspot.extraction.sentences import sentences

TAKEN, PERSECUTED, GIVEN_BACK, SETTLED, FORGED, SHOWN = (
    re.compile(f"(?i){any_of(WORDS['losses'][name])}")
    for name in ("taken", "persecuted", "given_back", "settled", "forged", "shown")
)
NEGATED = re.compile(
    r"(?i)\b(?:no|not|never|nor|without|unlikely|nicht|kein\w*|pas)\b(?!\.)|awaiting|attente"
)


class Loss(NamedTuple):
    """A loss in words, with the holding that shows it and the year by which it had happened."""

    words: str
    holding: Holding | None
    year: int | None
    is_made_good: bool
    away: Sequence[Holding] = ()
    """If it went back, those who had it from the loss on, up to the one who got it back."""


def losses(history: History) -> list[Loss]:
    """Return the losses in the chain or, if it has none, any that a statement's words speak of."""
    holdings = _asserted([*history.holdings, *history.unplaced])
    found = [*_in_chain(holdings)]
    # The chain keeps one way in which a holder parted with it, and another account may differ.
    found = found or [x for own in history.accounts for x in _in_chain(_asserted(own.holdings))]
    if not found:
        is_returned = any(own.method == kinds.RETURN for own in holdings)
        return [x for text in history.texts for x in _spoken_of(text, is_returned=is_returned)][:1]
    if any(_said(SETTLED, text) for text in history.texts):
        words = "The statement speaks of a settlement."
        found = [
            x if x.is_made_good else Loss(f"{x.words} {words}", None, x.year, True) for x in found
        ]
    # What was given back may have been lost again, in a clause that could not be read.
    last = max((n for n, own in enumerate(holdings) if own.method == kinds.RETURN), default=None)
    unread = (own.clause for own in holdings[last or len(holdings) :][1:] if own.is_unread)
    return found + [x for clause in unread for x in _spoken_of(clause, is_returned=False)]


def persecution(history: History) -> str | None:
    """Return the words in which a statement speaks of persecution or of flight, if it does."""
    return next((clause for text in history.texts for clause, _ in _said(PERSECUTED, text)), None)


def troubling(history: History) -> list[str]:
    """Return the clauses that speak of a loss that the chain lacks, persecution or a forgery."""
    is_told = any(
        own.method in kinds.LOSSES or own.parted_by in kinds.LOSSES for own in history.holdings
    )
    patterns = PERSECUTED, FORGED, *[TAKEN] * (not is_told)
    return [clause for text in history.texts for own in patterns for clause, _ in _said(own, text)]


def _asserted(holdings: Sequence[Holding]) -> list[Holding]:
    return [own for own in holdings if own.certainty != kinds.DENIED]


def _in_chain(holdings: Sequence[Holding]) -> Iterator[Loss]:
    for number, own in enumerate(holdings):
        later = holdings[number + 1 :]
        is_told = number > 0 and holdings[number - 1].parted_by in kinds.LOSSES
        if own.method in kinds.LOSSES and not is_told:
            yield _loss(None, own, later)
        if own.parted_by in kinds.LOSSES and not (is_told and own.type == kinds.AUCTION_HOUSE):
            taker = next((each for each in later[:1] if each.method in kinds.LOSSES), None)
            yield _loss(own, taker, later)


def _loss(loser: Holding | None, taker: Holding | None, later: Sequence[Holding]) -> Loss:
    method = loser.parted_by if loser else taker and taker.method
    when = (loser.until if loser else None) or (taker.acquired if taker else None)
    giving, taking = ("from", "by") if method == kinds.SEIZURE else ("by", "to")
    parts = (
        "It was seized" if method == kinds.SEIZURE else "It was sold under duress",
        loser and loser.name and f"{giving} “{loser.name}”",
        taker and taker.name and taker.type != kinds.AUCTION_HOUSE and f"{taking} “{taker.name}”",
        when and f"({when.text})",
    )
    back = _restitution(later, loser)
    end = (
        f"went back to “{back.name or 'someone unnamed'}”" if back else "no restitution is recorded"
    )
    words = f"{' '.join(str(part) for part in parts if part)}, and {end}."
    year = last_year(when) or next((own.held_by for own in later if own.held_by), None)
    away = next((later[: n + 1] for n, own in enumerate(later) if own is back), ())
    return Loss(words, taker or loser, year, bool(back), away)


def _restitution(later: Sequence[Holding], loser: Holding | None) -> Holding | None:
    """Return who got the object back. A return to a state is none to the person who lost it."""
    named = loser if loser and loser.is_named else None
    is_private = named and named.type not in (kinds.STATE_BODY, kinds.INSTITUTION)
    for number, own in enumerate(later):
        is_state = own.type == kinds.STATE_BODY or not own.name
        # Nor is a return to someone who got it after the loss.
        is_buyer = own.is_named and any(is_same_party(own.name, x.name) for x in later[:number])
        is_back = own.method == kinds.RETURN and not (is_buyer or (is_private and is_state))
        if is_back or (named and own.entity == named.entity):
            return own
    return None


def _spoken_of(text: str, *, is_returned: bool) -> Iterator[Loss]:
    for clause, end in _said(TAKEN, text):
        back = GIVEN_BACK.search(text, end)
        is_back = back and not NEGATED.search(text, max(0, back.start() - 40), back.start())
        year = max(map(int, re.findall(r"\b(?:1\d|20)\d\d\b", clause)), default=None)
        words = f"The statement speaks of a loss: “{clause}”"
        words += " It speaks of a return too." if is_back or is_returned else ""
        yield Loss(words, None, year, is_returned or bool(is_back))


def _said(words: re.Pattern[str], text: str) -> list[tuple[str, int]]:
    """Return each clause that has these words and does not deny them, and where the words end."""
    found = []
    for start, end in sentences(text) if words.search(text) else ():
        if said := words.search(text, start, end):
            start = max(start, text.rfind(";", start, said.start()) + 1)
            if not NEGATED.search(text, start, said.start()):
                found.append((" ".join(text[start:end].partition(";")[0].split()), said.end()))
    return found
