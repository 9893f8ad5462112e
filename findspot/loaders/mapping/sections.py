"""The parts of a mapping file, checked so that each mistake is named with its place."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple

from findspot.errors import FindspotError
from findspot.loaders.text import clean, quoted

COLUMN = re.compile(r"\{([^{}]+)\}")


class Template(NamedTuple):
    """Words with `{column}` in them. Of several choices, the first with all its cells counts."""

    choices: tuple[str, ...]
    place: str
    split: str | None = None

    @property
    def columns(self) -> list[str]:
        return [name for choice in self.choices for name in COLUMN.findall(choice)]


class Section:
    def __init__(
        self, entries: object, place: str, settings: Collection[str] | None = None
    ) -> None:
        if not isinstance(entries, dict):
            raise FindspotError(f"{place} must be a table of settings.")
        self.entries: dict[str, Any] = entries
        self.place = place
        for name in entries:
            if settings is not None and name not in settings:
                raise FindspotError(f"{place} has no setting “{name}”. {hint(name, settings)}")

    def wrong(self, name: str, rule: str) -> FindspotError:
        return FindspotError(f"In {self.place}, `{name}` {rule}")

    def section(self, name: str) -> "Section":
        return Section(self.entries.get(name, {}), f"`{name}` in {self.place}")

    def word(self, name: str, among: Collection[str] | None = None) -> str | None:
        word = self.entries.get(name)
        if word is not None and not (isinstance(word, str) and word):
            raise self.wrong(name, "must be words in quotes.")
        if word is not None and among is not None and word not in among:
            raise self.wrong(name, f"cannot be {quoted(word)}. {hint(word, among)}")
        return word

    def words(self, name: str) -> tuple[str, ...]:
        found = self.entries.get(name, [])
        words = found if isinstance(found, list) else [found]
        if not all(type(word) in (str, int) for word in words):
            raise self.wrong(name, "must be words in quotes, or a list of them.")
        return tuple(map(str, words))

    def flag(self, name: str) -> bool:
        if not isinstance(flag := self.entries.get(name, False), bool):
            raise self.wrong(name, "must be true or false, with no quotes.")
        return flag

    def template(self, name: str, split: str | None = None) -> Template | None:
        if name not in self.entries:
            return None
        place = f"`{name}` in {self.place}"
        if isinstance(self.entries[name], dict):
            inner = Section(self.entries[name], place, ("cell", "split"))
            choices, split = inner.words("cell"), inner.word("split")
        else:
            choices = self.words(name)
        if not choices or not all(map(clean, choices)):
            raise self.wrong(name, 'is empty. Name a column, as in "{Seller}".')
        if any(re.search("[{}]", COLUMN.sub("", choice)) for choice in choices):
            raise self.wrong(name, "has a brace with no partner.")
        return Template(tuple(map(clean, choices)), place, split)


def hint(word: str, known: Iterable[str]) -> str:
    choices = {name.casefold(): name for name in known}
    if close := get_close_matches(word.casefold(), choices, n=1):
        return f"Did you mean {quoted(choices[close[0]])}?"
    listed = ", ".join(map(quoted, list(choices.values())[:20])) or "none"
    return f"The choices are: {listed}{', …' if len(choices) > 20 else '.'}"
