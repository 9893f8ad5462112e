"""The vote on whether dates such as 3/4/1971 have the day or the month first."""

import re
from collections.abc import Iterable, Sized

# This many witnesses to one order make a lone witness to the other a slip of the hand.
OVERWHELMING = 20


def witnesses(texts: Iterable[str], pattern: re.Pattern[str]) -> list[list[str]]:
    """Return the texts with the day first, those with the month first, and those with either.

    The pattern's first two groups are a date's day and month, as they are written.
    """
    found: list[list[str]] = [[], [], []]
    for text in texts:
        for date in pattern.finditer(text):
            first, second = int(date[1]), int(date[2])
            if first != second and 0 < min(first, second) <= 12 and max(first, second) <= 31:
                found[0 if first > 12 else 1 if second > 12 else 2].append(text)
    return found


def is_decisive(days: Sized, months: Sized) -> bool:
    """Return whether the witnesses to one order overwhelm those to the other."""
    return max(len(days), len(months)) > OVERWHELMING * min(len(days), len(months))
