"""Which entities belong to a scope."""

from collections.abc import Iterable

from findspot.record.scope import Scope
from findspot.record.source import Cited


def members(inside: Iterable[Cited], scope: Scope) -> set[str]:
    """The keys that the claims inside the scope name.

    A type or a year of birth holds in every period and domain, so it places no one in any.
    """
    needs_a_deed = scope.after or scope.before or scope.domains
    return {
        end.key
        for claim, _ in inside
        if claim.object or claim.event or not needs_a_deed
        for end in (claim.subject, claim.object)
        if end
    }
