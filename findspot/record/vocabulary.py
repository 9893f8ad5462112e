"""Which predicates say the same thing."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from findspot.errors import FindspotError
from findspot.record.keys import predicate_key


class Sense(NamedTuple):
    """The declared predicate that a word stands for, and whether it swaps the two ends."""

    predicate: str
    inverted: bool = False
    symmetric: bool = False


@dataclass(frozen=True)
class Vocabulary:
    senses: Mapping[str, Sense] = field(default_factory=dict)

    @classmethod
    def from_toml(cls, text: str) -> "Vocabulary":
        try:
            entries = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise FindspotError(f"The vocabulary is not valid TOML: {error}") from error
        senses: dict[str, Sense] = {}
        for predicate, entry in entries.items():
            for word, sense in _declared(predicate, entry):
                if senses.setdefault(predicate_key(word), sense) != sense:
                    raise FindspotError(f"The vocabulary gives “{word}” two meanings. Keep one.")
        return cls(senses)

    def sense(self, predicate: str) -> Sense:
        return self.senses.get(predicate_key(predicate)) or Sense(predicate)


def _declared(predicate: str, entry: Any) -> list[tuple[str, Sense]]:
    if not _is_well_formed(entry):
        raise FindspotError(
            f"In the vocabulary, [{predicate}] may hold only `synonyms` and `inverses`, "
            "each a list of predicates in quotes, and `symmetric = true`."
        )
    sense = Sense(predicate, symmetric=entry.get("symmetric", False))
    inverse = sense._replace(inverted=not sense.symmetric)
    return [(word, sense) for word in (predicate, *entry.get("synonyms", []))] + [
        (word, inverse) for word in entry.get("inverses", [])
    ]


def _is_well_formed(entry: Any) -> bool:
    return isinstance(entry, dict) and all(
        isinstance(value, bool)
        if key == "symmetric"
        else key in ("synonyms", "inverses")
        and isinstance(value, list)
        and all(isinstance(word, str) for word in value)
        for key, value in entry.items()
    )
