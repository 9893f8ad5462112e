"""Whether a text calls a person "he" or "she", as far as a title or a given name shows."""

import re
import tomllib
from importlib.resources import files

from findspot.identity.names import words_of

GENDERS = tomllib.loads(files(__package__).joinpath("genders.toml").read_text("utf-8"))
TITLES, GIVEN_NAMES = (
    {word: pronoun for pronoun, own in GENDERS.items() for word in own[part].split()}
    for part in ("titles", "names")
)
ENDINGS = {own["ending"]: pronoun for pronoun, own in GENDERS.items()}


def by_title(text: str, start: int) -> str | None:
    """Return the pronoun that the word before a name shows, as "Mrs" and "his wife," do."""
    before = re.search(r"(\w+)[.,]?\s+$", text[max(0, start - 12) : start])
    return TITLES.get(before[1].lower()) if before else None


def by_name(name: str) -> str | None:
    """Return the pronoun that a full name's first word shows."""
    first, *rest = words_of(name) or [""]
    return (
        (TITLES.get(first) or GIVEN_NAMES.get(first) or ENDINGS.get(first[-1:])) if rest else None
    )
