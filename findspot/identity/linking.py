"""Which entry of an authority a profile is, if any."""

from collections.abc import Container
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from findspot.identity.authorities import Authority, Entry
from findspot.identity.comparison import obstacle
from findspot.identity.identifiers import Identifier
from findspot.identity.matcher import Matcher
from findspot.identity.profile import Profile

# How well names and dates alone must fit an id in a field, and one in a note.
FIT_OF_OWN_ID, FIT_OF_CITED_ID = 0.2, 0.7
MIN_CANDIDATE = 0.2


class Candidate(NamedTuple):
    """An authority's entry, with the probability that it is the entity."""

    entry: Entry
    probability: float
    reasons: list[str]
    needs_person: bool = False
    """Whether it may be the entity's branch, its founder or the like. No threshold links those."""


class LookupResult(NamedTuple):
    """What an authority has for one profile."""

    identified: Candidate | None
    """The entry that one of the profile's ids names, if it fits."""
    candidates: list[Candidate]
    doubts: list[str]


def look_up(
    profile: Profile, authority: Authority, matcher: Matcher, refused: Container[str]
) -> LookupResult:
    """Return the entries that may be the profile, without the URIs that a person has `refused`."""
    ids = [*sorted(profile.ids), *sorted(profile.cited - profile.ids)]
    doubts: list[str] = []
    search = cache(lambda: authority.search(profile.names[0]) if profile.parses else [])
    for id in ids:
        entry = authority.identified(id) or next((hit for hit in search() if id in hit.ids), None)
        if entry and entry.uri not in refused:
            checked = _checked(profile, id, entry, matcher)
            if isinstance(checked, Candidate):
                return LookupResult(checked, [], doubts)
            doubts.append(checked)
    entries = {entry.profile: entry for entry in search() if entry.uri not in refused}
    # An authority lists each thing once, so its entries compete even if they are namesakes.
    for other in entries:
        other.register = authority.title
    pairs = [(profile, other) for other in entries if not obstacle(profile, other)]
    matches = matcher.score(pairs, MIN_CANDIDATE)
    found = [Candidate(entries[m.right], m.probability, m.reasons, bool(m.tie)) for m in matches]
    return LookupResult(None, found, doubts)


def _checked(profile: Profile, id: Identifier, entry: Entry, matcher: Matcher) -> Candidate | str:
    """Return the entry if it fits without the id that names it, or else a warning."""
    is_own, other = id in profile.ids, entry.profile
    [match] = matcher.score([(replace(profile, ids=set()), other)], least=0)
    enough = FIT_OF_OWN_ID if is_own else FIT_OF_CITED_ID
    reason = f"{'its record' if is_own else 'a note'} gives {' '.join(id)}"
    if is_own and not profile.parses and not obstacle(profile, other):
        return Candidate(entry, 1, [f"{reason}, and no name to check"])
    if match.probability >= enough and not obstacle(profile, other):
        return Candidate(entry, match.probability, [reason, *match.reasons])
    life = f" ({entry.born}–{entry.died})" if entry.born or entry.died else ""
    return f"{' '.join(id)} is {entry.label}{life}, which does not fit."
