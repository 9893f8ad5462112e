"""The number of the format in which cases and backups are stored."""

from findspot.errors import FindspotError

FORMAT = 3


def check_format(found: int, what: str) -> None:
    """Refuse a case or a backup that a later release wrote."""
    if found > FORMAT:
        raise FindspotError(
            f"{what} was written by a newer Findspot (format {found}; this one reads up to "
            f"{FORMAT}). Upgrade Findspot to open it."
        )
