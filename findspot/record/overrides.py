"""The names and types that people have set by hand, which outrank those of the sources."""

from collections.abc import Iterable, Mapping

from findspot.record.decision import Decision
from findspot.record.merges import Merges

Overrides = Mapping[tuple[str, str], str]
"""Each name or type, by the kind of its decision and its entity's key."""


def overrides_of(decisions: Iterable[Decision], merges: Merges) -> Overrides:
    """Return the last name and the last type that each merged entity was given."""
    return {(each.kind, merges.head(each.about[0])): each.about[1] for each in decisions}
