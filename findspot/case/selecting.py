"""The predicates and types that a user names, among those of the whole record."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from findspot.case.cache import RecordCache, ScopedClaims
from findspot.case.names import no_predicate
from findspot.errors import NotFound
from findspot.record.fact import commonest
from findspot.record.keys import fold, predicate_key
from findspot.util.caching import cached_on_owner
from findspot.util.words import first_of, in_words


@cached_on_owner()
def predicates_of(view: ScopedClaims) -> dict[str, str]:
    """Return the predicates of a view's links in words, by their keys."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    used = Counter(c.predicate for part in (view.inside, view.outside) for c, _ in part if c.object)
    for words, times in used.items():
        meant = view.rules.vocabulary.sense(words).predicate
        spellings[predicate_key(meant)][in_words(meant)] += times
    return {key: commonest(own) for key, own in spellings.items()}


def predicate_keys(view: ScopedClaims, names: Sequence[str]) -> set[str]:
    """Return the keys of these predicates, under any of their wordings."""
    keys = {predicate_key(view.rules.vocabulary.sense(name).predicate): name for name in names}
    for key in (key for key in keys if key not in predicates_of(view)):
        raise no_predicate(keys[key], predicates_of(view).values())
    return {*keys}


def typed_as(record: RecordCache, types: Sequence[str]) -> set[str] | None:
    """Return the keys of the entities that have any of these types, or None if none is named."""
    if not types:
        return None
    having: dict[str, set[str]] = defaultdict(set)
    for entity in record.entities.values():
        for kind in entity.types:
            having[fold(kind)].add(entity.key)
    for kind in (kind for kind in types if fold(kind) not in having):
        known = first_of(sorted(having, key=lambda own: -len(having[own])), 12) or "none"
        raise NotFound(f"No entity has the type “{kind}”. The case's types are: {known}.")
    return {key for kind in types for key in having[fold(kind)]}
