"""Prose in the record, and the names that were found in it.

A document is an entity with a `text`. A mention is a claim with a value, so it is no edge, and no
path leads through a document.
"""

from findspot.record.claim import Claim
from findspot.record.keys import predicate_key

DOCUMENT = "document"
TEXT, PROVENANCE, MENTIONED_IN = "text", "provenance", "mentioned in"
BY_RECOGNISER = "names:"


def is_prose(claim: Claim, kind: str) -> bool:
    return isinstance(claim.value, str) and predicate_key(claim.predicate) == kind


def is_of_a_document(claim: Claim) -> bool:
    """Whether it records a document or a mention, neither of which says what anyone did."""
    return claim.method.startswith(BY_RECOGNISER) or claim.subject.key.startswith(f"{DOCUMENT}:")
