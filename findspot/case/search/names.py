"""The ways in which a passage may name an entity."""

from contextlib import suppress
from typing import NamedTuple

from findspot.case.lookup import find_entity
from findspot.case.search.terms import Phrase, either, exactly, terms
from findspot.cypher.reader import Reader
from findspot.errors import Ambiguous, BadArgument, NotFound
from findspot.record.keys import entity_id

MAX_SPELLINGS, MAX_NAME_TERMS = 40, 12


class Named(NamedTuple):
    """Someone whom a passage must name."""

    name: str
    spellings: list[Phrase]
    ids: list[str]
    """Those of the entities that were merged into it, to which `extract` may have linked a name."""

    @classmethod
    def of(cls, reader: Reader, typed: str) -> "Named":
        """Return the entity with this name or key. If there is not just one, the words will do."""
        name, written, keys = typed, [typed], list[str]()
        with suppress(NotFound, Ambiguous):
            own = find_entity(reader, typed, unreviewed=True, suggest=False)
            name, written = own.name, [own.name, *own.aliases]
            keys = sorted(reader.rules.merges.members(own.key))
        # A list has "Varro, Giulio" where prose has "Giulio Varro".
        written += [" ".join(x.split(",")[::-1]) for x in written if x.count(",") == 1]
        spellings = [
            *dict.fromkeys(found[:MAX_NAME_TERMS] for found in map(terms, written) if found)
        ]
        if not (spellings or keys):
            raise BadArgument(f"“{typed}” is no name, as it has no letter or digit.")
        return cls(name, spellings[:MAX_SPELLINGS], [*map(entity_id, keys[:MAX_SPELLINGS])])

    @property
    def required(self) -> str:
        linked = (exactly((id,), "named") for id in self.ids)
        return either([*map(exactly, self.spellings), *linked])
