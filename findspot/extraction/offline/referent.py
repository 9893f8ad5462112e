"""A stretch of text that means an entity, and the ways in which it may do so."""

from typing import NamedTuple

from findspot.record.keys import Mention

NAMED, DESCRIPTION, VAGUE, UNLISTED = "name", "description", "vague", "unlisted noun"
PRONOUN, EARLIER = "pronoun", "said earlier"


class Referent(NamedTuple):
    """A stretch of text, and the entity that it means."""

    start: int
    end: int
    entity: Mention
    kind: str | None
    how: str
    """By what the entity is known here."""
    is_plural: bool = False
    is_subject: bool = False
    sentence: int = 0
    """Where its sentence starts."""
