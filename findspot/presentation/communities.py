"""Communities in words."""

from collections.abc import Sequence

from findspot.api.communities import Community
from findspot.util.words import count, first_of

CAUTION = "A community's members need not have known each other."


def divided(communities: Sequence[Community], drawn: int | None = None) -> str:
    """Return how a case divides, and how much of that is drawn."""
    if not communities:
        return "No fact links two entities here, so there are no communities."
    entities = count(sum(row["size"] for row in communities), "linked entity")
    said = f"The {entities} form {count(len(communities), 'community')}."
    is_cut = drawn is not None and drawn < len(communities)
    return said + f" The {drawn} largest are drawn, and all are listed below." * is_cut


def kinds_in(community: Community) -> str:
    """Return its commonest types, with their numbers."""
    return first_of([f"{kind}: {number:,}" for kind, number in community["types"].items()], 4)
