"""Lists as the public calls take and return them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

Strings = str | Sequence[str]
"""One string, or several."""


def listed(given: Strings) -> tuple[str, ...]:
    """Return the strings, taking a lone one whole and not letter by letter."""
    return (given,) if isinstance(given, str) else tuple(given)


class Results(list[T]):
    """A list of rows, which converts to a DataFrame and shows as a table in a notebook."""

    def to_frame(self) -> "pd.DataFrame":
        """Return a DataFrame with a row for each result and a column for each key."""
        import pandas as pd

        return pd.DataFrame(self)

    def _repr_html_(self) -> str | None:
        html: str | None = self.to_frame()._repr_html_()
        return html
