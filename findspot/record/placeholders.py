"""Names that stand for no one in particular, and so must not join unrelated claims."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from findspot.record.keys import Mention, fold

KEEP = "!"


@dataclass(frozen=True)
class Placeholders:
    """The built-in generic words, with a case's own additions and exceptions."""

    added: frozenset[str] = frozenset()
    kept: frozenset[str] = frozenset()

    @classmethod
    def from_text(cls, text: str) -> "Placeholders":
        """Read one name a line. `!` before a name keeps it, and a later line overrules."""
        lines = [fold(line) for line in text.splitlines()]
        is_kept = {
            line.removeprefix(KEEP).strip(): line.startswith(KEEP)
            for line in lines
            if line and not line.startswith("#")
        }
        kept = frozenset(name for name in is_kept if is_kept[name])
        return cls(frozenset(is_kept) - kept, kept)

    def covers(self, mention: Mention) -> bool:
        name = fold(mention.name)
        if name in self.added or name in self.kept:
            return name in self.added
        # A vase called "Object" that has a stock number is one particular thing.
        return mention.is_known_by_name and is_generic(name)


def is_generic(name: str) -> bool:
    """Return whether the built-in words take a name for no one in particular."""
    words = re.findall(r"\w+", fold(name))
    if not words:
        return not name.strip("?-–—.… ")
    return bool(generic_pattern().search(" ".join(words)))


def may_be_generic(name: str) -> bool:
    """Return whether a name ends in a generic noun without a capital, as "Sipán objects" does."""
    last = name.rpartition(" ")[2]
    return last.islower() and bool({last, last.removesuffix("s")} & set(_words()["roles"]))


@cache
def _words() -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("generic_words.toml").read_text("utf-8"))


@cache
def generic_pattern() -> re.Pattern[str]:
    words = _words()

    def any_of(*lists: Iterable[str]) -> str:
        return f"(?:{'|'.join(word for found in lists for word in found)})"

    qualifier = any_of(
        words["qualifiers"], [f"{any_of(words['wares'])}(?! (?:wo)?man$)"], [r"\d{1,3}"]
    )
    return re.compile(
        rf"^(?:an? |the )?{any_of(words['markers'])}\b"
        rf"|\b{any_of(words['phrases'])}\b"
        rf"|^(?:{any_of([qualifier], words['origins'])} )*{any_of(words['roles'])}(?:e?s)?$"
        rf"|^(?:{qualifier} )*{any_of(words['kinds'])}s?$"
    )
