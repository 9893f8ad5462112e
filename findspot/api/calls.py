"""What every public call does on the way in and on the way out."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from types import UnionType
from typing import Any, Union, get_args, get_origin, is_typeddict

from findspot.case.case import Case
from findspot.errors import BadArgument
from findspot.util.garbage import collecting_seldom
from findspot.util.results import Result, Results, columns_of


def public(call: Callable[..., Any]) -> Callable[..., Any]:
    """Return the call as users get it: its case is checked, and its result suits a notebook."""
    declared = signature(call)
    first, returned = next(iter(declared.parameters.values())), declared.return_annotation

    @wraps(call)
    @collecting_seldom()
    def checked(*arguments: Any, **options: Any) -> Any:
        case = arguments[0] if arguments else options.get("case", first.default)
        if first.name == "case" and not (isinstance(case, Case) or case is first.default):
            raise BadArgument(
                f"{call.__name__} takes a case first, and not a {type(case).__name__}. "
                'Make one from its folder, as in findspot.Case("case").'
            )
        _name_columns(result := call(*arguments, **options), returned)
        return Result(result) if is_typeddict(returned) or returned == dict[str, Any] else result

    return checked


def _name_columns(result: Any, kind: Any) -> None:
    """Give each list in a result the columns of its declared rows, as it may have no rows."""
    if get_origin(kind) is Results:
        result.columns = result.columns or columns_of(*get_args(kind))
    elif get_origin(kind) in (Union, UnionType) and isinstance(result, dict):
        _name_columns(result, get_args(kind)[0])
    elif is_typeddict(kind):
        for key, part in result.items():
            _name_columns(part, kind.__annotations__.get(key))
