"""What is known of one record, sorted into the fields that are compared."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from findspot.errors import FindspotError
from findspot.identity.firms import Firm, parse_firm
from findspot.identity.identifiers import Identifier, identifiers_in
from findspot.identity.names import PARTICLES, Name, life_in, parse_name, words_of
from findspot.record.claim import Value
from findspot.record.dates import parse_when
from findspot.record.keys import fold

MAX_NAMES, MAX_TEXT = 8, 2000
# The first of these that fits an attribute's name says what it holds.
ROLES = {
    "unused": r"^(?:mentioned in|text|provenance|picture)$",
    "place": r"place|city|town|country|nationalit|location|address|region|(?:born|died) in$|"
    r"(?:geburts|sterbe)ort|\blieu\b|\bluogo\b",
    "born": r"born|birth|\bdob\b|^(?:begin|start) ?(?:date|year)?$|founded|inception|"
    r"geburts(?:datum|jahr)|naissance|nascita",
    "died": r"died|death|\bdod\b|^end ?(?:date|year)?$|dissolved|"
    r"(?:sterbe|todes)(?:datum|jahr)|\bd[ée]c[èe]s\b|\bmorte\b",
    "life": r"^(?:life|(?:life |display )?dates|lifespan|display ?date)$",
    "text": r"note|comment|remark|bio|description|reference|source|see also",
    "alias": r"alias|\baka\b|variant|(?:alt\w*|other) ?name",
    "type": r"^(?:\w+ ?)?type$|^kind$",
}


@dataclass(eq=False)
class Profile:
    """A record's names, dates, places and ids, ready for comparison."""

    key: str
    names: list[str]
    born: int | None = None
    died: int | None = None
    types: set[str] = field(default_factory=set)
    places: set[str] = field(default_factory=set)
    text: set[str] = field(default_factory=set)
    numbers: dict[str, float] = field(default_factory=dict)
    details: dict[str, set[str]] = field(default_factory=dict)
    ids: set[Identifier] = field(default_factory=set)
    cited: set[Identifier] = field(default_factory=set)
    """Ids in notes, which may be a relative's."""
    register: str | None = None
    """The source's own list in which its key is a number. Such a list has each thing once."""
    listings: dict[str, set[str]] = field(default_factory=dict)
    """For an object, its accession or stock numbers in each source that lists it."""
    has_picture: bool = False
    neighbours: dict[str, float] = field(default_factory=dict)
    """By key, with how much it says to share each."""

    @classmethod
    def of(
        cls, key: str, names: Sequence[str], attributes: Mapping[str, Iterable[Value]]
    ) -> "Profile":
        profile = cls(key, [*names], *life_in(names[0]))
        for attribute, values in attributes.items():
            for value in values:
                profile._learn(attribute, value)
        return profile

    @cached_property
    def parses(self) -> list[Name]:
        found = (reading for name in self.names[:MAX_NAMES] for reading in parse_name(name))
        return [*dict.fromkeys(found)]

    @cached_property
    def firms(self) -> list[tuple[Firm, Name]]:
        """Each of its names as a firm's, beside its first parse."""
        names = self.names[:MAX_NAMES]
        return [(parse_firm(name), own) for name in names for own in parse_name(name)[:1]]

    @cached_property
    def may_be_body(self) -> bool:
        return any(firm.is_body or firm.place for firm, _ in self.firms)

    def _learn(self, attribute: str, value: Value) -> None:
        role, text = role_of(attribute), str(value)
        if role == "unused":
            return
        if found := {*identifiers_in(text, attribute)}:
            is_prose = role == "text" or len(text.split()) > 2 * len(found)
            (self.cited if is_prose else self.ids).update(found)
        elif role == "born":
            self.born = self.born or year_of(text)
        elif role == "died":
            self.died = self.died or year_of(text)
        elif role in ("text", "life"):
            self.text |= {word for word in words_of(text[:MAX_TEXT]) if len(word) > 3}
            born, died = life_in(f"({text}" if text[:1].isdigit() else text)
            # A span in a longer note could be anyone's.
            if role == "life" or len(text) < 50:
                self.born, self.died = self.born or born, self.died or died
        elif role == "alias":
            self.names += [name.strip() for name in re.split("[;|]", text) if name.strip()]
        elif role == "type":
            self.types.add(fold(text))
        elif role == "place":
            self.places |= set(words_of(text)) - PARTICLES
        elif isinstance(value, str):
            self.details.setdefault(attribute, set()).add(fold(text))
        else:
            self.numbers[attribute] = value


@lru_cache(maxsize=1024)
def role_of(attribute: str) -> str | None:
    """Return which of a profile's fields an attribute fills, going by its name."""
    return next((role for role, words in ROLES.items() if re.search(words, attribute)), None)


@lru_cache(maxsize=2**16)
def year_of(text: str) -> int | None:
    """Return a date's year, or None if it is loose or is 0, which tables write for unknown."""
    # A spreadsheet may have formatted the year as a number.
    number = re.sub(r"^([12])[,. '’\u202f](?=\d{3}$)", r"\1", text).replace(",", ".")
    if re.fullmatch(r"-?\d{1,4}(?:\.0+)?|\d(?:\.\d+)?[eE]\+?0*3", number):
        return round(float(number)) or None
    with suppress(FindspotError):
        _, earliest, latest = parse_when(text)
        is_narrow = earliest and latest and latest.year - earliest.year <= 10
        return (earliest.year + latest.year) // 2 if earliest and latest and is_narrow else None
    years = set(re.findall(r"\b(?:1\d{3}|20\d\d)\b", text))
    return int(years.pop()) if len(years) == 1 else None
