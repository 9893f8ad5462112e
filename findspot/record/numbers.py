"""The accession and stock numbers by which a collection or a dealer knows an object."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from findspot.record.claim import Value
from findspot.record.documents import is_catalogued
from findspot.record.pictures import is_pictured
from findspot.record.row_keys import is_id

# These match headings in lower case, without spaces or marks.
NUMBER = re.compile(
    r"(?:accession|acc|inventory|inv|inventar|stock|object|registration|museum|catalogue|cat)"
    r"(?:number|num|no|nr|nummer)|accession"
)
ROW_NUMBER = re.compile(r"(?:object)?id|no|number")
MAX_NUMBERS, LONGEST_NUMBER = 50, 100


def numbers_of(keys: Iterable[str], attributes: Mapping[str, Sequence[Value]]) -> tuple[str, ...]:
    """Return an entity's numbers: its cells under such headings, and then its mapped ids.

    An object in a table of provenance that has neither goes by that table's own ids.
    """

    def under(pattern: re.Pattern[str]) -> list[str]:
        return [str(x) for name, own in attributes.items() if _heads(pattern, name) for x in own]

    keys = [*keys]
    ids = (key.partition(":")[2] for key in keys if is_id(key) and not is_pictured(key))
    found = under(NUMBER) + [id for id in ids if any(map(str.isdigit, id))]
    if not found and any(map(is_catalogued, keys)):
        found = under(ROW_NUMBER)
    return (*dict.fromkeys(each for each in found if len(each) <= LONGEST_NUMBER),)[:MAX_NUMBERS]


@lru_cache(maxsize=4096)
def _heads(pattern: re.Pattern[str], heading: str) -> bool:
    return bool(pattern.fullmatch(re.sub(r"[\W_]", "", heading.lower())))
