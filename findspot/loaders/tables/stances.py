"""The words that files use for how a source stands to a statement."""

import re
from collections.abc import Mapping
from functools import lru_cache

from findspot.errors import BadFile
from findspot.loaders.text import heading_key, quoted
from findspot.record.claim import Claim, Stance
from findspot.record.exchange import PREDICTED

WORDS = {
    Stance.ASSERTED: "asserted assert asserts assertion arg argued stated affirmed confirmed fact",
    Stance.ATTRIBUTED: "attributed attribution histogphy historiography reported alleged hearsay",
    Stance.DENIED: "denied deny denies denial refuted negated",
}
STANCES = {word: stance for stance, words in WORDS.items() for word in words.split()}
MARKED = re.compile(rf"\[({PREDICTED}|{Stance.ATTRIBUTED})\] (.+)", re.DOTALL)
# Extractors flag what a text says did not happen, and what their schema could not say.
FLAGGED = re.compile(
    r"NEGATIVE_EVIDENCE|UNENCODED|(?i:flags?: ?(?:negative[_ ]evidence|unencoded))"
)
IS_A_GUESS = "It is a prediction, and a prediction is never loaded as a claim."


@lru_cache(maxsize=256)
def stance_of(word: str, is_attributed: bool = False) -> Stance:
    """Return the stance that a word names.

    With no word, a statement is the source's own unless the row says whose it is.
    """
    key = heading_key(word)
    if not key:
        return Stance.ATTRIBUTED if is_attributed else Stance.ASSERTED
    if key == PREDICTED:
        raise BadFile(IS_A_GUESS)
    if key not in STANCES:
        raise BadFile(f"The stance {quoted(word)} is not asserted, attributed or denied.")
    return STANCES[key]


def qualified(claim: Claim, predicate: str, details: Mapping[str, str]) -> Claim:
    """Return the claim with this predicate, and with what a row says of its stance and evidence.

    A stance that is written before the predicate, as in `[predicted] sold to`, counts first.
    """
    marked = MARKED.fullmatch(predicate)
    stance = marked[1] if marked else details.get("stance", "")
    return claim._replace(
        predicate=marked[2] if marked else predicate,
        stance=stance_of(stance, "attributed_to" in details),
        attributed_to=details.get("attributed_to"),
        certainty=details.get("certainty"),
        quote=details.get("quote"),
        citation=details.get("citation") or claim.citation,
    )


def check_flags(*cells: str) -> None:
    """Refuse a row that an extractor flagged as stating no fact."""
    if flag := FLAGGED.search(" ".join(cells)):
        raise BadFile(f"It is flagged {quoted(flag[0])}, and so does not state a fact.")


def is_stance(word: str) -> bool:
    return heading_key(word) in (*STANCES, PREDICTED)
