"""How things are told apart: keys for entities and predicates, and ids made from content."""

import hashlib
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

# Neo4j's range indexes refuse long strings, so a longer key ends in its hash.
LONGEST_KEY = 200
BY_NAME = "name"
# The key of an entity that is known only by its row: a hash of the cells, and a count of twins.
ROW_KEY = re.compile(r"[^:]+:[0-9a-f]{20}-\d+")
# Word processors curl quotes and lengthen dashes unasked.
AS_TYPED = str.maketrans("‘’“”‐–—", "''\"\"---")


def digest(*parts: str) -> str:
    return hashlib.blake2b("\x1f".join(parts).encode(), digest_size=10).hexdigest()


def fold(text: str) -> str:
    """Remove differences of case, spacing, Unicode form and typography. Accents stay."""
    return fold_case(text) if text.isascii() else fold_case(text).translate(AS_TYPED)


def fold_case(text: str) -> str:
    """Remove differences of case, spacing and Unicode form. Quotes and dashes stay."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def plain(text: str) -> str:
    """Return the text folded and spelt in ASCII, as a search compares it."""
    return folded if (folded := fold(text)).isascii() else anyascii(folded).lower()


@lru_cache(maxsize=4096)
def predicate_key(predicate: str) -> str:
    """Return one spelling for `sold_to`, `Sold to` and `SOLD_TO`."""
    return fold(predicate.replace("_", " ")) or predicate


class Mention(NamedTuple):
    """An entity as one claim refers to it: its key, and its name as written there."""

    key: str
    name: str

    @classmethod
    def named(cls, name: str) -> "Mention":
        return cls.keyed(BY_NAME, fold(name), name)

    @classmethod
    def keyed(cls, namespace: str, identifier: str, name: str) -> "Mention":
        key = f"{namespace}:{identifier}"
        if len(key) > LONGEST_KEY:
            key = f"{key[: LONGEST_KEY - 21]}#{digest(key)}"
        return cls(key, name)

    @property
    def is_known_by_name(self) -> bool:
        """Whether only the name tells this entity from others, with no id behind it."""
        return fold(self.key.partition(":")[2]) == fold(self.name)


def entity_id(key: str) -> str:
    return digest("entity", key)
