"""The ways in which a passage may name an entity."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from findspot.case.lookup import find_entity
from findspot.case.search.surnames import short_forms
from findspot.case.search.terms import Phrase, either, exactly, terms, untouched
from findspot.cypher.reader import Reader
from findspot.errors import Ambiguous, BadArgument, NotFound
from findspot.record.keys import entity_id

# With the most names and words, a query stays within the 1,024 clauses that Lucene allows.
MAX_SPELLINGS, MAX_IN_HEADINGS, MAX_SHORT_FORMS = 40, 4, 16
MAX_NAME_TERMS = 12


class Named(NamedTuple):
    """Someone whom a passage must name."""

    name: str
    spellings: list[Phrase]
    ids: list[str]
    """Those of the entities that were merged into it, to which `extract` may have linked a name."""
    short: dict[str, list[str]]
    """The ids of its surname's short forms, each with the other people whom it may mean."""

    @classmethod
    def of(cls, reader: Reader, typed: str) -> "Named":
        """Return the entity with this name or key. If there is not just one, the words will do."""
        name, written, keys, short = typed, [typed], list[str](), {}
        with suppress(NotFound, Ambiguous):
            own = find_entity(reader, typed, unreviewed=True, suggest=False)
            name, written = own.name, [own.name, *own.aliases]
            keys, short = sorted(reader.rules.merges.members(own.key)), short_forms(reader, own)
        if not ((spellings := spellings_of(written)) or keys):
            raise BadArgument(f"“{typed}” is no name, as it has no letter or digit.")
        ids = [*map(entity_id, keys[:MAX_SPELLINGS])]
        return cls(name, spellings[:MAX_SPELLINGS], ids, dict([*short.items()][:MAX_SHORT_FORMS]))

    def required(self, *, by_surname: bool = True) -> str:
        ids = [*self.ids, *(self.short if by_surname else ())]
        linked = (exactly(each, "named") for each in (*self.spellings[:MAX_IN_HEADINGS], *zip(ids)))
        return either([*map(exactly, self.spellings), *linked])

    def is_in(self, field: str) -> bool:
        """Return whether a field of the index has its name or its id."""
        return any(_has(field, each) for each in (*self.spellings, *zip(self.ids)))

    def others_meant(self, field: str) -> list[str]:
        """Return who else may be meant by the short forms in a field, if it has only those."""
        meant = [{*others} for id, others in self.short.items() if _has(field, (id,))]
        return sorted(set.intersection(*meant)) if meant and not self.is_in(field) else []


def spellings_of(names: Sequence[str]) -> list[Phrase]:
    # A list has "Varro, Giulio" where prose has "Giulio Varro".
    turned = [" ".join(name.split(",")[::-1]) for name in names if name.count(",") == 1]
    return [*dict.fromkeys(own[:MAX_NAME_TERMS] for own in map(terms, [*names, *turned]) if own)]


def _has(field: str, phrase: Phrase) -> bool:
    return f" {untouched(phrase)} " in f" {field} "
