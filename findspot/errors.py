class FindspotError(Exception):
    """A failure that the user can act on. The message names the cause and any fix."""
