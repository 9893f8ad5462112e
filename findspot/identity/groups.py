"""Sets of spellings that are all likely to be one thing."""

from collections.abc import Callable, Sequence
from itertools import product

from findspot.identity.matcher import Match, Matcher
from findspot.identity.profile import Profile

LIKELY, MAX_MEMBERS = 0.5, 40


def groups_of(
    matches: Sequence[Match], matcher: Matcher, is_open: Callable[[Profile, Profile], bool]
) -> dict[Profile, list[Profile]]:
    """Return the group of each profile that is in one, from matches with the likeliest first.

    This is complete-linkage clustering. Two groups join only if each member of one fits each member
    of the other, so no chain of loose pairs gets through, nor any pair that `is_open` denies.
    """
    groups: dict[Profile, list[Profile]] = {}
    for match in (own for own in matches if own.probability >= LIKELY and not own.tie):
        ours, theirs = (groups.get(end, [end]) for end in (match.left, match.right))
        if ours is theirs or len(ours) + len(theirs) > MAX_MEMBERS:
            continue
        pairs = [*product(ours, theirs)]
        others = [pair for pair in pairs if pair != (match.left, match.right)]
        if all(is_open(*pair) for pair in pairs) and matcher.all_fit(others):
            groups |= dict.fromkeys(joined := [*ours, *theirs], joined)
    return groups
