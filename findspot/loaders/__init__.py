"""Files to claims."""

import hashlib
from collections.abc import Container, Sequence
from pathlib import Path

from findspot.errors import FindspotError
from findspot.limits import file_bytes
from findspot.loaders import formats
from findspot.loaders.finding import find
from findspot.loaders.mail.files import read_mail
from findspot.loaders.mapping.file import Mapping
from findspot.loaders.sheets import MappingNeeded, Sheet, blaming, read_sheets
from findspot.progress import step
from findspot.record.dates import DateOrder
from findspot.record.source import Reading, Rejected

__all__ = ["MappingNeeded", "read"]

WHOLE_FILE = "the whole file"
NO_FORMAT = "Its name ends in no known format. To load it, name it on its own."


def read(
    paths: Sequence[Path],
    *,
    mapping: Path | None = None,
    date_order: DateOrder | None = None,
    text_column: str | None = None,
    proposals: Path | None = None,
) -> list[Reading]:
    """Read all the files, and those in folders, or raise for the first that cannot be read.

    A table that needs a mapping gets a proposed one in the folder `proposals`.
    """
    rules = Mapping.from_file(mapping) if mapping else None
    try:
        files, mail, unknown = find(paths)
        readings = _read_files(files, {*paths}, rules, date_order, text_column, proposals)
        for origin, letters in mail.items():
            with blaming(origin):
                readings.append(read_mail(origin, letters))
    except OSError as error:
        raise FindspotError(f"Cannot read {error.filename}: {error.strerror}.") from error
    is_empty = not any(reading.claims for reading in readings)
    for path, reading in zip([*files, *mail], readings, strict=True):
        with blaming(path):
            # A broken message or document is listed like a row, though it has a file to itself.
            is_listed = path in mail or (
                path not in paths and path.suffix.lower() in formats.DOCUMENTS
            )
            if reading.rejected and not reading.claims and (is_empty or not is_listed):
                locator, reason = reading.rejected[0]
                raise FindspotError(f"Nothing in it makes a claim. See {locator}: {reason}")
            if is_empty:
                raise FindspotError("It has no rows to load.")
        if not reading.claims and not reading.rejected:
            reading.notes.append("It has no rows to load.")
    return readings + [
        Reading(path.name, "", None, [], [Rejected(WHOLE_FILE, NO_FORMAT)])
        for path in unknown
        if not (mapping and path.samefile(mapping))
    ]


def _read_files(
    files: Sequence[Path],
    named: Container[Path],
    rules: Mapping | None,
    order: DateOrder | None,
    text_column: str | None,
    proposals: Path | None,
) -> list[Reading]:
    readings, sheets = [], []
    with step("Reading files"):
        for path in files:
            data = file_bytes(path)
            reading = Reading(path.name, hashlib.sha256(data).hexdigest(), str(path.resolve()), [])
            readings.append(reading)
            with blaming(path):
                try:
                    grids = formats.parse(
                        data, reading, as_table=path in named and bool(rules or text_column)
                    )
                    sheets += [Sheet(path, reading, grid) for grid in grids]
                except FindspotError as error:
                    # One scan among a folder's articles must not keep the others out.
                    if path in named or path.suffix.lower() not in formats.DOCUMENTS:
                        raise
                    reading.rejected.append(Rejected(WHOLE_FILE, str(error)))
        read_sheets(sheets, rules, order, text_column, proposals)
    return readings
