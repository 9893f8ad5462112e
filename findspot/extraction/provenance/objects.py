"""What an object's own record adds to its chain: its number, its dates and its maker."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from findspot.extraction.dates import when_of
from findspot.extraction.provenance.parties import is_same_party
from findspot.record.claim import Value
from findspot.record.entity import Entity
from findspot.record.placeholders import is_generic
from findspot.record.when import UNDATED, When

# These are tried in order against headings in lower case, without spaces or marks.
MADE = (
    r"(?:creation|production|object|display|art(?:work)?)?(?:date|year)(?:s|d|text|display|made|"
    r"created|ofcreation|ofproduction|string)?|made|created|dating|datierung|datation",
    r"(?:creation|production|object)?(?:date)?(?:begin|start|earliest)(?:date|year)?",
)
ACCESSIONED = (
    r"(?:date|year)?(?:of)?(?:acquired|acquisition|accession(?:ed)?)(?:date|year)|acquired|"
    r"(?:date|year)(?:of)?(?:acquired|acquisition|accession(?:ed)?)|erwerbungs(?:datum|jahr)",
)
MAKER = (r"(?:creator|artist|maker|attribution|painter|künstler)s?(?:display)?(?:name)?",)
DESCRIBING = (r"culture|period|classification|department|objecttype|category|findspot",)
ANCIENT = re.compile(
    r"(?i)\bancient|antiquit|archaeolog|etruscan|hellenistic|\broman\b|mycenaean|cycladic|sumerian|"
    r"assyrian|ptolemaic|pre-?columbian|\bmayan?\b|khmer|gandhara|lithic\b|(?:bronze|iron) age|"
    r"dynasty [\dIVX]|\d(?:st|nd|rd|th) dynasty|(?:old|middle|new) kingdom|\b[nv]\. ?chr|j\.-c"
)
END_OF_ANTIQUITIES = 1500


class ObjectRecord(NamedTuple):
    """The cells of an object's row that bear on its provenance."""

    made: When = UNDATED
    accessioned: When = UNDATED
    number: str | None = None
    makers: tuple[str, ...] = ()
    is_called_ancient: bool = False

    @property
    def is_antiquity(self) -> bool:
        last = self.made.latest or self.made.earliest
        return last.year < END_OF_ANTIQUITIES if last else self.is_called_ancient

    def is_maker(self, name: str) -> bool:
        return bool(name) and any(is_same_party(name, maker) for maker in self.makers)


def object_record(entity: Entity) -> ObjectRecord:
    """Return what an entity's values say of it, under whichever usual headings."""
    cells = {re.sub(r"[\W_]", "", name.lower()): own for name, own in entity.attributes.items()}
    names = (name for value in _values(cells, MAKER) for name in re.split(r"[;|]", value))
    return ObjectRecord(
        _date(_values(cells, MADE)),
        _date(_values(cells, ACCESSIONED)),
        entity.number,
        tuple(name for name in names if not is_generic(name)),
        any(map(ANCIENT.search, _values(cells, DESCRIBING + MADE))),
    )


def _values(cells: Mapping[str, Sequence[Value]], headings: Sequence[str]) -> list[str]:
    names = (name for pattern in headings for name in cells if re.fullmatch(pattern, name))
    return [str(value) for name in names for value in cells[name]]


def _date(texts: Sequence[str]) -> When:
    """Return the first date among these. Of "1950, printed 1970", it is the span of the years."""
    for text in texts:
        years = sorted(re.findall(r"\b(?:1\d|20)\d\d", text))
        plain = re.sub(r"^-(\d\d?)$", r"\1 BC", text)
        bc = re.search(r"(?i)\d+(?:\w\w century|(?: ?[-–] ?\d+)?) ?b\.? ?c", text)
        span = bc[0] if bc else "-".join(dict.fromkeys(years[:1] + years[-1:]))
        # A date may stand beside a period or a culture, as in "Tang dynasty (618–907)".
        for words in plain, span, *map(str.strip, re.split(r"[,;()]", text)):
            if (when := when_of(words)).earliest or when.latest:
                return when._replace(text=text)
    return UNDATED
