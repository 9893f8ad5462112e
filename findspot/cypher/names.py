"""Labels, relationship types and property names made from users' words."""

import re
from functools import lru_cache

from findspot.record.keys import predicate_key

LONGEST_NAME = 100
VECTOR_PROPERTIES = ("transe", "distmult")
LOOKUP_PROPERTIES = tuple(
    f"findspot_{name}"
    for name in ("names", "long_names", "numbers", "plain_numbers", "types", "claims", "mentions")
)

RESERVED_TYPES = {"PREDICTED", "UNREVIEWED", "FROM"}
RESERVED_LABELS = {
    *("Entity", "Claim", "Source", "Decision", "Embedding", "Rewiring"),
    *("FindspotCase", "FindspotPassage", "FindspotSentence"),
}
RESERVED_PROPERTIES = {
    *("id", "key", "name", "aliases", "type", "description", "placeholder", "by_findspot"),
    "merged_keys",
    *VECTOR_PROPERTIES,
    *LOOKUP_PROPERTIES,
}


@lru_cache(maxsize=4096)
def relationship_type(predicate: str) -> str:
    name = "_".join(_words(predicate)).upper()[:LONGEST_NAME] or "RELATED"
    return f"STATED_{name}" if name in RESERVED_TYPES else name


@lru_cache(maxsize=4096)
def label(entity_type: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", entity_type)
    name = "".join(word.capitalize() for word in _words(spaced))[:LONGEST_NAME] or "Other"
    return f"Stated{name}" if name in RESERVED_LABELS else name


@lru_cache(maxsize=4096)
def property_name(attribute: str) -> str:
    name = "_".join(_words(attribute))[:LONGEST_NAME] or "value"
    return f"stated_{name}" if name in RESERVED_PROPERTIES else name


def _words(text: str) -> list[str]:
    # Only ASCII punctuation splits, as \w would break words at the vowel signs of many scripts.
    return re.findall(r"(?:[a-z0-9]|[^\x00-\x7f\s])+", predicate_key(text))
