"""Two profiles, field by field. Each similarity is between 0 and 1, and 0.5 says nothing."""

from collections.abc import Iterator, Set
from itertools import product
from math import exp, nan
from statistics import fmean

from findspot.identity.alignment import NameLikeness, align
from findspot.identity.identifiers import WIKIPEDIA
from findspot.identity.kinship import Kinship, Tie, kinship_of, likeness_of
from findspot.identity.names import Name
from findspot.identity.profile import Profile
from findspot.identity.spelling import Lexicon

# Catalogues disagree by a year or two on many lives, and by a decade on few.
BY_YEARS_APART = (1, 0.75, 0.65, 0.55, 0.5, 0.45, 0.4, 0.36, 0.33, 0.3, 0.3, 0.2, 0.15, 0.1)
MAX_YEARS_APART, MAX_LIFESPAN = 30, 120
NO_NAME = NameLikeness(0, nan, nan, nan, nan, nan, nan, nan)


def compare(one: Profile, other: Profile, lexicon: Lexicon) -> tuple[float, ...]:
    """Return the similarities as `prior.FEATURES` orders them, NaN where either side is silent."""
    is_linked = other.key in one.neighbours
    return (
        *names(one, other, lexicon),
        0 if lives_clash(one, other) else _years(one.born, other.born),
        _years(one.died, other.died),
        _overlap(one.types, other.types),
        _overlap(one.places, other.places),
        _overlap(one.text, other.text),
        _numbers(one, other),
        _details(one, other),
        0 if ids_clash(one, other) else 1 if one.ids & other.ids else nan,
        0 if one.register and one.register == other.register else nan,
        _neighbours(one, other),
        0 if is_linked else nan,
    )


def names(one: Profile, other: Profile, lexicon: Lexicon) -> NameLikeness:
    """Return the likeness of the two profiles' names that agree best."""
    as_firms = {
        (a, b): likeness_of(kinship, a, b, lexicon)
        for kinship, a, b in _kinships(one, other)
        if kinship and kinship.shared
    }
    pairs = (p for p in product(one.parses, other.parses) if not (p[0].is_aside and p[1].is_aside))
    found = (as_firms.get(pair) or align(*pair, lexicon) for pair in pairs)
    return max(found, key=_agreement, default=NO_NAME)


def tie_of(one: Profile, other: Profile) -> Tie | None:
    """Return how the two may be related without being one. Only a person may then merge them.

    The names that they go by count first. An alias counts only if no other two names agree.
    """
    found = [kinship for kinship, _, _ in _kinships(one, other)]
    ties = [kinship.tie for kinship in found if kinship]
    return ties[0] if ties and ((found[0] and ties[0]) or all(ties)) else None


def are_one_firm(one: Profile, other: Profile) -> bool:
    """Return whether the two have forms of one firm's name, and nothing else parts them."""
    is_akin = any(own and own.is_one_firm for own, _, _ in _kinships(one, other))
    is_listed = one.register and one.register == other.register
    return is_akin and not is_listed and not obstacle(one, other)


def _kinships(one: Profile, other: Profile) -> Iterator[tuple[Kinship | None, Name, Name]]:
    if one.may_be_body or other.may_be_body:
        for (ours, a), (theirs, b) in product(one.firms, other.firms):
            yield kinship_of(ours, theirs), a, b


def obstacle(one: Profile, other: Profile) -> str | None:
    """Return what forbids that the two be one, whoever says so, if anything does."""
    if scheme := ids_clash(one, other):
        return f"have different ids in {scheme}"
    return "have life dates that cannot be one life's" if lives_clash(one, other) else None


def are_listed_apart(one: Profile, other: Profile) -> bool:
    """Return whether one list has them as two objects. Only a person may still join them."""
    shared = one.listings.keys() & other.listings.keys()
    return any(one.listings[source].isdisjoint(other.listings[source]) for source in shared)


def ids_clash(one: Profile, other: Profile) -> str | None:
    """Return an authority in which the two have different ids, if there is one."""
    # Wikipedia has redirects and many languages, so two titles may be one subject.
    schemes = {id.scheme for id in one.ids} & {id.scheme for id in other.ids} - {WIKIPEDIA}
    return min(schemes - {id.scheme for id in one.ids & other.ids}, default=None)


def lives_clash(one: Profile, other: Profile) -> bool:
    for a, b in (one.born, other.born), (one.died, other.died):
        if a and b and abs(a - b) > MAX_YEARS_APART:
            return True
    return any(
        first.born and second.died and not 0 <= second.died - first.born <= MAX_LIFESPAN
        for first, second in ((one, other), (other, one))
        if not (first.died and second.born)
    )


def _agreement(found: NameLikeness) -> float:
    doubts = found.length == 0, found.founder < 1, found.shortened < 1, found.branch < 1
    return found.name - found.clashes / 2 - any(doubts) / 4


def _years(one: int | None, other: int | None) -> float:
    if not (one and other):
        return nan
    apart = abs(one - other)
    return BY_YEARS_APART[apart] if apart < len(BY_YEARS_APART) else 0


def _overlap(one: Set[str], other: Set[str]) -> float:
    return len(one & other) / min(len(one), len(other)) if one and other else nan


def _numbers(one: Profile, other: Profile) -> float:
    pairs = [(own, other.numbers[key]) for key, own in one.numbers.items() if key in other.numbers]
    apart = [abs(a - b) / (max(abs(a), abs(b)) or 1) for a, b in pairs]
    return fmean(exp(-10 * part) for part in apart) if apart else nan


def _details(one: Profile, other: Profile) -> float:
    agree = [bool(own & other.details[k]) for k, own in one.details.items() if k in other.details]
    return fmean(agree) if agree else nan


def _neighbours(one: Profile, other: Profile) -> float:
    """Return the evidence of shared neighbours. Sources seldom overlap, so none says nothing."""
    few, many = sorted((one.neighbours, other.neighbours), key=len)
    shared = sum(weight for key, weight in few.items() if key in many)
    return 1 - exp(-shared) / 2 if shared else nan
