"""Results that are kept for as long as the object that they were derived from."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def cached_on_owner(maxsize: int = 1) -> Callable[[F], F]:
    """Cache a function's latest results on its first argument, which `lru_cache` would pin."""

    def decorate(function: F) -> F:
        name = f"{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def cached(owner: object, *arguments: object) -> object:
            results = vars(owner).setdefault(name, {})
            if (result := results.pop(arguments, results)) is results:
                result = function(owner, *arguments)
            results[arguments] = result
            if len(results) > maxsize:
                results.pop(next(iter(results)), None)
            return result

        return cast(F, cached)

    return decorate
