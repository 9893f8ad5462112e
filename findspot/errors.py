"""The errors that Findspot raises.

A message names a call as `findspot.sources`, and an option as `overwrite=True` or `encoding=…`.
The terminal and the pages put their own commands and controls in their place.
"""


class FindspotError(Exception):
    """A failure that the user can act on. The message names the cause and any fix."""


class NotFound(FindspotError):
    """Nothing has that name: no case, entity, predicate, source, run, query or model."""


class Ambiguous(FindspotError):
    """Several things have that name. The message lists what tells them apart."""


class NoModels(FindspotError):
    """The case has no trained models that can be used. Train it."""


class BadFile(FindspotError):
    """A file cannot be read, or can be read in several ways."""


class BadArgument(FindspotError, ValueError):
    """An argument has no meaning, or does not go with the others."""


class Conflict(FindspotError):
    """This would overwrite someone's work, or contradict a decision that stands."""


class StoreFailed(FindspotError):
    """Neo4j is gone or cannot go on, through no fault of what it was asked."""
