"""Files to claims."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from findspot.errors import FindspotError
from findspot.loaders import formats
from findspot.loaders.mapping.rules import Mapping
from findspot.loaders.sheets import MappingNeeded, Sheet, blaming, read_sheets
from findspot.progress import step
from findspot.record.dates import DateOrder
from findspot.record.source import Reading, Rejected

__all__ = ["MappingNeeded", "read"]

NO_FORMAT = "Its name ends in no known format. To load it, name it on its own."


def read(
    paths: Sequence[Path],
    *,
    mapping: Path | None = None,
    date_order: DateOrder | None = None,
    proposals: Path | None = None,
) -> list[Reading]:
    """Read all the files, and those in folders, or raise for the first that cannot be read.

    A table that needs a mapping gets a proposed one in the folder `proposals`.
    """
    rules = Mapping.from_file(mapping) if mapping else None
    files, others = _files(paths)
    readings, sheets = [], []
    with step("Reading files"):
        for path in files:
            try:
                data = path.read_bytes()
            except OSError as error:
                raise FindspotError(f"Cannot read {path}: {error.strerror}.") from error
            reading = Reading(path.name, hashlib.sha256(data).hexdigest(), str(path.resolve()), [])
            readings.append(reading)
            with blaming(path):
                sheets += [Sheet(path, reading, grid) for grid in formats.parse(data, reading)]
        read_sheets(sheets, rules, date_order, proposals)
    for path, reading in zip(files, readings, strict=True):
        with blaming(path):
            if reading.rejected and not reading.claims:
                locator, reason = reading.rejected[0]
                raise FindspotError(f"Nothing in it makes a claim. See {locator}: {reason}")
            if not any(reading.claims for reading in readings):
                raise FindspotError("It has no rows to load.")
        if not reading.claims:
            reading.notes.append("It has no rows to load.")
    return readings + [
        Reading(path.name, "", None, [], [Rejected("the whole file", NO_FORMAT)])
        for path in others
        if not (mapping and path.samefile(mapping))
    ]


def _files(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The files to read, each once, and those in folders that are of no known format."""
    files: dict[Path, Path] = {}
    others: dict[Path, Path] = {}
    for path in paths:
        if not path.is_dir():
            files[path.resolve()] = path
            continue
        inside = [file for file in sorted(path.rglob("*")) if _is_visible(file, path)]
        known = {file.resolve(): file for file in inside if file.suffix.lower() in formats.FORMATS}
        if not known:
            raise FindspotError(f"{path} holds no file that ends in {', '.join(formats.FORMATS)}.")
        files |= known
        others |= {file.resolve(): file for file in inside}
    return list(files.values()), [file for place, file in others.items() if place not in files]


def _is_visible(file: Path, folder: Path) -> bool:
    """Hidden files, the lock files of spreadsheets and the files of a case are not sources."""
    inner = file.relative_to(folder)
    return (
        file.is_file()
        and not any(part.startswith((".", "~$", "__MACOSX")) for part in inner.parts)
        and not any((folder / parent / "findspot.toml").exists() for parent in inner.parents[:-1])
    )
