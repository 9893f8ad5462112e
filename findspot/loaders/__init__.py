"""Files to claims."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from findspot.errors import FindspotError
from findspot.loaders import delimited
from findspot.loaders.layout import find_layout
from findspot.loaders.triples import read_triples
from findspot.record.dates import DateOrder
from findspot.record.source import Reading


class MappingNeeded(FindspotError):
    """A table is not triples, and no mapping says what its columns mean."""


def read(
    paths: Sequence[Path],
    *,
    mapping: Path | None = None,
    date_order: DateOrder | None = None,
    proposals: Path | None = None,
) -> list[Reading]:
    readings = []
    for path in paths:
        try:
            data = path.read_bytes()
            reading = Reading(path.name, hashlib.sha256(data).hexdigest(), str(path.resolve()), [])
            for grid in delimited.parse(data, reading):
                if not grid.rows:
                    raise FindspotError("It is empty.")
                if not (layout := find_layout(grid)):
                    raise MappingNeeded("It is not triples. Give a mapping with --mapping.")
                read_triples(layout, reading, date_order)
        except OSError as error:
            raise FindspotError(f"Cannot read {path}: {error.strerror}.") from error
        except FindspotError as error:
            raise type(error)(f"Cannot load {path}. {error}") from error
        readings.append(reading)
    return readings
