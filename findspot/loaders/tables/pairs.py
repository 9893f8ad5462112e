"""The limit on claims that multiply, where a row has several values on each side."""

from math import prod

from findspot.errors import BadFile

MAX_PER_ROW, MAX_PER_TABLE = 100_000, 1_000_000


class PairLimit:
    """A running count of the pairs that one table's rows make."""

    def __init__(self) -> None:
        self._total = 0

    def count(self, locator: str, *sides: int) -> None:
        """Refuse the table if giving each value of each side to all the others makes too many."""
        if sum(side > 1 for side in sides) < 2:
            return
        self._total += prod(sides)
        if prod(sides) > MAX_PER_ROW:
            raise BadFile(
                f"The values in {locator} pair up in {prod(sides):,} ways, which is more than the "
                f"limit of {MAX_PER_ROW:,}. Link each to one thing that they share instead."
            )
        if self._total > MAX_PER_TABLE:
            raise BadFile(
                f"By {locator}, its values pair up in more than the limit of {MAX_PER_TABLE:,} "
                "ways. Split it, or link each to one thing that they share instead."
            )
