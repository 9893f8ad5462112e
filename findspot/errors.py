class FindspotError(Exception):
    """A failure that the user can act on. The message names the cause and any fix."""


class StoreFailed(FindspotError):
    """Neo4j is gone or cannot go on, through no fault of what it was asked."""
