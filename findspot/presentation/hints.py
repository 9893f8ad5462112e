"""The calls and options that a message names, in each interface's own terms."""

import json
import re
import shlex
from collections.abc import Callable
from contextlib import suppress

# What stands in curly quotes is the user's own text.
HINT = re.compile(r"“[^”]*”|`findspot\.(?P<call>\w+)`|`(?P<option>[a-z_]+)=(?P<value>[^`]+)`")
FLAGS = {
    "most_recipients": "max-recipients",
    "naming": "with",
    "seconds": "timeout",
    **{f"{name}s": name for name in ("domain", "period", "source", "stance")},
}
"""The parameters whose flags have other names."""


def reworded(message: str, call: Callable[[str], str], option: Callable[[str, str], str]) -> str:
    """Return the message with other words for each call, and for each option and its value."""

    def words(hint: re.Match[str]) -> str:
        if hint["option"]:
            return option(hint["option"], hint["value"])
        return call(hint["call"]) if hint["call"] else hint[0]

    return HINT.sub(words, message)


def for_terminal(message: str) -> str:
    """Return the message with commands and flags."""
    return reworded(message, _command, _flag)


def _command(call: str) -> str:
    return f"`findspot {call.replace('_', ' ' if call.startswith('db_') else '-')}`"


def _flag(name: str, value: str) -> str:
    flag = f"--{FLAGS.get(name, name.replace('_', '-'))}"
    with suppress(ValueError):
        if (given := json.loads(value)) is not True:
            return f"{flag} {shlex.quote(str(given))}"
    return flag
