"""Lists as the public calls take and return them."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import (
    TYPE_CHECKING,
    Any,
    Self,
    SupportsIndex,
    TypeVar,
    get_args,
    get_origin,
    is_typeddict,
    overload,
)

from findspot.errors import BadArgument
from findspot.util.words import count

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

Strings = str | Sequence[str]
"""One string, or several."""

MAX_SHOWN = 50


def listed(given: Strings) -> tuple[str, ...]:
    """Return the strings, taking a lone one whole and not letter by letter."""
    strings = (
        tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    )
    if wrong := [x for x in strings if not isinstance(x, str)]:
        raise BadArgument(f"{wrong[0]!r} is not a string. Give one string, or a list of them.")
    return strings


class Results(list[T]):
    """A list of rows, which converts to a DataFrame and shows as a table in a notebook.

    A slice of it is `Results` too. `to_frame()` returns a DataFrame with a column for each key.

    Example:
        >>> findspot.centrality(case)[:10].to_frame()
    """

    columns: Sequence[str] = ()
    """Those that its DataFrame has when there are no rows."""

    @overload
    def __getitem__(self, index: SupportsIndex) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: SupportsIndex | slice) -> T | Self:
        if isinstance(index, slice):
            part = type(self)(super().__getitem__(index))
            part.columns = self.columns
            return part
        return super().__getitem__(index)

    def to_frame(self) -> "pd.DataFrame":
        """Return a DataFrame with a row for each result and a column for each key.

        Paths have a row for each fact, with the numbers of its `path` and its `step`.
        """
        import pandas as pd

        return pd.DataFrame(flat_rows(self), columns=None if self else self.columns)

    def _repr_html_(self) -> str:
        return _output(_table(flat_rows(self)) if self else "No results.")


class Result(dict[str, Any]):
    """A result with named parts, such as a dossier. A notebook shows each list in it as a table."""

    def _repr_html_(self) -> str:
        tables = {key: part for key, part in self.items() if _is_table(part)}
        rest = _table([{key: self[key] for key in self if key not in tables and self[key] != []}])
        return _output(rest + "".join(f"<h4>{key}</h4>{_table(tables[key])}" for key in tables))


def columns_of(row: Any) -> list[str]:
    """Return the columns that `flat_rows` makes of results of this type."""
    if get_origin(row) is list:
        [fact] = get_args(*get_args(row))
        return ["path", "step", *(key for key in columns_of(fact) if key in fact.__required_keys__)]
    return [*row.__annotations__] if is_typeddict(row) else []


def flat_rows(results: Sequence[Any]) -> list[Mapping[str, Any]]:
    """Return the results as a table's rows. A result that is a list is a path of steps of facts."""
    if not (results and isinstance(results[0], list)):
        return list(results)
    return [
        {"path": number, "step": place, **fact}
        for number, path in enumerate(results, 1)
        for place, step in enumerate(path, 1)
        for fact in step
    ]


def _output(html: str) -> str:
    # These classes stop a notebook from typesetting what stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(x, Mapping) for x in value)


def _table(rows: Sequence[Mapping[str, Any]]) -> str:
    columns = dict.fromkeys(column for row in rows for column in row if row[column] is not None)
    lines = ["".join(f"<th>{escape(column)}</th>" for column in columns)]
    for row in rows[:MAX_SHOWN]:
        lines.append("".join(f"<td>{_cell(row.get(column))}</td>" for column in columns))
    rest = f"<p>The first {MAX_SHOWN} of {len(rows):,}.</p>" if rows[MAX_SHOWN:] else ""
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + f"</table>{rest}"


def _cell(value: Any) -> str:
    """Return a value as HTML. What has parts of its own is a table that opens on a click."""
    if isinstance(value, Mapping):
        value = [value] if value else []
    if _is_table(value):
        return f"<details><summary>{count(len(value), 'row')}</summary>{_table(value)}</details>"
    if isinstance(value, list):
        return "<br>".join(map(_cell, value))
    shown = round(value, 6) if isinstance(value, float) else value
    return "" if shown is None else escape(str(shown))
