"""Whether two names are forms of one firm's name, or those of a body and its branch or part."""

import re
from math import nan
from typing import NamedTuple

from findspot.identity.alignment import SPELT_OUT, NameLikeness, Pair, marks_of, pair_words
from findspot.identity.firms import COMMON, PLACES, TRADE, UNITS, Firm, is_telling
from findspot.identity.names import Name
from findspot.identity.spelling import (
    INITIAL,
    PLURAL,
    SHORTENED,
    SOUNDS_ALIKE,
    Lexicon,
    likeness,
)
from findspot.record.decision import BRANCH_OF, DIFFERENT, PART_OF, SAME

# How little is lost where a name leaves out initials, given names, or its last words.
BY_INITIALS, BY_GIVEN_NAMES, BY_LAST_WORDS = 0.33, 0.25, 0.0
SURNAME_ALONE, PLACE_ADDED = 0.2, 0.22
MAX_WORDS_LEFT_OUT = 3


class Tie(NamedTuple):
    """A sign that two names may be those of related things, and not of one."""

    word: str
    """The judgement that is likeliest all the same."""
    is_first_whole: bool = False
    reason: str = ""


class Kinship(NamedTuple):
    """What two names share as a firm's. The figures are those of `NameLikeness`."""

    shared: list[Pair]
    """With none, their words are compared as any two names' are."""
    tie: Tie | None = None
    forms: float = nan
    founder: float = nan
    shortened: float = nan
    branch: float = nan

    @property
    def is_one_firm(self) -> bool:
        """Whether nothing but initials, given names and forms sets the two apart."""
        return bool(self.shared) and min(self.shared)[0] >= PLURAL and not self.tie


def kinship_of(one: Firm, other: Firm) -> Kinship | None:
    """Return how two names are akin, or None if reading them as firms' shows nothing."""
    # "Henri, Florence" is Florence Henri, and no branch.
    if one.all_words == other.all_words and one.is_possessive == other.is_possessive:
        return Kinship([])
    if not (one.words and other.words):
        return None
    if found := _part(one, other) or _spelt_out(one, other):
        return found
    if found := _respelt(one, other):
        found = _placed(found, one, other)
        return found if found.tie or one.remark == other.remark else found._replace(tie=Tie(SAME))
    return _extended(one, other) if one.is_body or other.is_body else None


def likeness_of(kinship: Kinship, one: Name, other: Name, lexicon: Lexicon) -> NameLikeness:
    """Return a kinship as the classifier takes it. The names are those of the two firms."""
    weights = [min(lexicon.weight(a), lexicon.weight(b)) for _, a, b in kinship.shared]
    shared = sum(pair[0] * weight for pair, weight in zip(kinship.shared, weights, strict=True))
    is_whole = not (kinship.shortened < 1 or kinship.branch < 1)
    return NameLikeness(
        shared / sum(weights),
        lexicon.rarity(shared),
        max(alike for alike, _, _ in kinship.shared),
        *(nan, nan, *marks_of(one, other), nan),
        1 if is_whole and min(kinship.shared)[0] >= PLURAL else nan,
        *kinship[2:],
    )


def _extended(one: Firm, other: Firm) -> Kinship | None:
    """Find a place, or other words at the end, in one of two names that are otherwise unlike."""
    short, long = sorted((one.words, other.words), key=len)
    is_moved = {*one.place, *other.place} <= one.all_words & other.all_words
    if tie := None if is_moved else _placed(Kinship([]), one, other).tie:
        return Kinship([], tie._replace(word=SAME, reason=""))
    is_longer = long[: len(short)] == short and any(map(is_telling, long[len(short) :]))
    return Kinship([], Tie(SAME)) if is_longer else None


def _part(one: Firm, other: Firm) -> Kinship | None:
    """Find a body's whole name in another that adds a unit: "Ambry University Library"."""
    whole, part = sorted((one, other), key=lambda firm: len(firm.whole))
    name = whole.whole.removeprefix("the ")
    before, found, after = f" {part.whole} ".partition(f" {name} ")
    added = [word for word in (before + after).split() if word not in part.place]
    is_body = whole.is_body or (whole.is_acronym and name not in PLACES)
    if not (found and is_body and any(map(is_telling, whole.words))):
        return None
    # The noun says what it is: a department's director is no part, nor is a firm's gallery.
    heading = re.split(r" (?:of|at|for|in|del?|fur) ", f" {' '.join(added)} ")[0].split()
    nouns = {*(heading if before.strip() else heading[-1:])}
    if (before.strip() and after.strip()) or not nouns & UNITS - {"gallery" * (not whole.kinds)}:
        return None
    tie = Tie(PART_OF, whole is one, "one adds a unit, such as a department, to the other")
    return Kinship([(1, word, word) for word in whole.words], tie, branch=0)


def _spelt_out(one: Firm, other: Firm) -> Kinship | None:
    """Find an acronym beside its words: "OVP Ltd" and "Orrin Vale Partners"."""
    for short, long in (one, other), (other, one):
        if short.is_acronym and not long.is_acronym and short.acronym in long.initials:
            is_stated = short.acronym == long.acronym
            if is_stated or long.is_body:
                shared = [(1 if is_stated else SPELT_OUT, short.acronym, short.acronym)]
                found = Kinship(shared, forms=_forms(one, other))
                # The long name's place may be one of the acronym's letters.
                return _placed(found, one, other) if short.place else found
    return None


def _respelt(one: Firm, other: Firm) -> Kinship | None:
    """Pair the firms' own words, of which one name may leave out the first or the last."""
    pairs, spare = pair_words(*_run_together(one, other), _likeness)
    is_sure = any(alike >= SOUNDS_ALIKE and _is_own(a, one) for alike, a, _ in pairs)
    if not is_sure or all(spare) or one.kinds != other.kinds:
        return None
    short, long = (other, one) if spare[0] else (one, other)
    if not (one.is_body or other.is_body):
        is_name = one.is_one_word and one.place != other.place and min(pairs)[0] >= PLURAL
        return None if any(spare) else Kinship(pairs * is_name, shortened=BY_INITIALS)
    found = Kinship(pairs, forms=_forms(one, other))
    if left_out := spare[0] or spare[1]:
        shortened = _shortened(found, short, long, left_out, short is one)
        return shortened and _founded(shortened, short, long)
    return _founded(found, *sorted((one, other), key=lambda firm: firm.is_body))


def _shortened(
    found: Kinship, short: Firm, long: Firm, left_out: list[str], is_first_short: bool
) -> Kinship | None:
    size = len(left_out)
    if size > MAX_WORDS_LEFT_OUT or long.is_description or not long.is_body:
        return None
    is_ending = [*long.words[-size:]] == left_out
    if long.is_institution:
        is_named = is_ending and any(map(is_telling, left_out))
        return found._replace(tie=Tie(SAME), shortened=BY_LAST_WORDS) if is_named else None
    if all(len(word) == 1 for word in left_out):
        return found._replace(shortened=BY_INITIALS)
    if [*long.words[:size]] == left_out:
        if long.is_possessive or f"{left_out[-1]} of " in long.whole:
            return None
        # Before more than a surname stands a partner, or the firm that bought this one.
        if long.is_partnership != short.is_partnership or sum(len(x) > 1 for x in short.words) > 1:
            return found._replace(tie=Tie(SAME), shortened=BY_LAST_WORDS)
        return found._replace(shortened=BY_GIVEN_NAMES)
    if not is_ending:
        return None
    is_opening = long.whole.removeprefix("the ").startswith(short.whole.removeprefix("the "))
    is_alike = (short.forms, short.is_possessive) == (long.forms, long.is_possessive)
    if short.is_closed and is_opening and is_alike and not long.is_partnership:
        tie = Tie(BRANCH_OF, is_first_short, "one adds words to the other, as a branch would")
        return found._replace(tie=tie, branch=0)
    return found._replace(tie=Tie(SAME), shortened=BY_LAST_WORDS)


def _founded(found: Kinship, short: Firm, long: Firm) -> Kinship:
    """Allow for a name with no sign of a firm, which may be its founder's."""
    if short.is_body or short.is_partnership or not COMMON.isdisjoint(short.words):
        return found
    if not short.is_one_word:
        return found._replace(tie=found.tie or Tie(SAME), founder=0)
    is_plain = not long.forms - {"auctioneers"} and not found.shortened < 1
    return found if is_plain else found._replace(founder=SURNAME_ALONE)


def _placed(found: Kinship, one: Firm, other: Firm) -> Kinship:
    """Allow for their places: one more makes a branch, and two different ones make two."""
    if one.place and other.place and not (one.place <= other.place or other.place <= one.place):
        return Kinship([], Tie(DIFFERENT))
    if bool(one.place) == bool(other.place):
        return found
    whole, branch = (other, one) if one.place else (one, other)
    # A museum, a person or a site has its town added far more often than it has a branch.
    is_firm = one.is_body or other.is_body or (whole.is_one_word and whole.whole.endswith("s"))
    is_firm = is_firm and not branch.is_institution
    reason = "one adds a place to the other" + ", as a branch would" * is_firm
    tie = Tie(BRANCH_OF if is_firm else SAME, whole is one, reason)
    return found._replace(tie=tie, branch=PLACE_ADDED)


def _forms(one: Firm, other: Firm) -> float:
    """Return 0 if each has a form that the other lacks, as a GmbH and a Ltd of one name do."""
    ours, theirs = one.forms - other.forms, other.forms - one.forms
    if not (ours and theirs):
        return nan
    return 0 if ours - TRADE.keys() and theirs - TRADE.keys() else 0.1


def _run_together(one: Firm, other: Firm) -> tuple[list[str], list[str]]:
    """Return their words, as one if they differ only in spaces: "Pace Wald" and "PaceWald"."""
    if len(one.words) != len(other.words) and (joined := "".join(one.words)) == "".join(
        other.words
    ):
        return [joined], [joined]
    return [*one.words], [*other.words]


def _is_own(word: str, firm: Firm) -> bool:
    return is_telling(word) and (bool(firm.kinds) or word not in PLACES)


def _likeness(one: str, other: str) -> float:
    """Return the likeness of two words, of which one may be a contraction: "Mgmt", "Intl"."""
    short, long = sorted((one, other), key=len)
    if (alike := likeness(one, other)) >= INITIAL:
        return alike
    is_contracted = len(short) > 2 and short[-1] == long[-1] and not {*short[1:]} & {*"aeiou"}
    return SHORTENED if is_contracted and re.match(".*".join(short), long) else 0
