"""The years and decades in which dates are counted."""

from enum import StrEnum

from findspot.record.when import When
from findspot.util.words import year_text


class Unit(StrEnum):
    """A length of period."""

    YEAR = "year"
    DECADE = "decade"

    @property
    def years(self) -> int:
        return 10 if self is Unit.DECADE else 1

    def start(self, when: When) -> int | None:
        """Return the first year of the period that holds the whole date, if any does."""
        if not (when.earliest and when.latest):
            return None
        first, last = (day.year - day.year % self.years for day in (when.earliest, when.latest))
        return first if first == last else None

    def label(self, start: int) -> str:
        """Return the name of the period that starts in this year: 1916, or 1910s."""
        if self is Unit.YEAR:
            return year_text(start)
        return f"{start}s" if start > 0 else f"{year_text(start)} to {year_text(start + 9)}"
