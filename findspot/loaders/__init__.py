"""Files to claims."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from findspot.errors import FindspotError
from findspot.loaders import formats
from findspot.loaders.finding import find
from findspot.loaders.formats.mail.files import read_mail
from findspot.loaders.inputs import Earlier, Input, MappingNeeded
from findspot.loaders.mapping.proposal import propose
from findspot.loaders.options import checked, described
from findspot.loaders.sheets import read_sheets
from findspot.loaders.tables.events import identify_events
from findspot.loaders.text import Empty
from findspot.record.source import LoadOptions, Reading, Rejected
from findspot.util.progress import step

__all__ = ["Earlier", "MappingNeeded", "examine", "read", "readings_of", "stopping"]

WHOLE_FILE = "the whole file"
NO_ROWS = "It has no rows to load."
MOST_PROPOSALS = 20
NO_SOURCES = Earlier()


def read(
    paths: Sequence[Path],
    *,
    earlier: Earlier = NO_SOURCES,
    skip_bad: bool = False,
    proposals: Path | None = None,
    **options: Any,
) -> list[Reading]:
    """Read the files, and those in folders, or raise an error that names all the bad ones.

    With `skip_bad`, those are listed instead. The `options` are those of `options.checked`. A table
    that needs a mapping gets a proposed one in the folder `proposals`.
    """
    mapping = options.get("mapping")
    files = examine(paths, checked(**options), earlier, passed_over=mapping)
    if stopping(files) and not (skip_bad and any(not file.error for file in files)):
        raise _refusal(files, proposals)
    return readings_of(files)


def examine(
    paths: Sequence[Path],
    given: LoadOptions,
    earlier: Earlier,
    *,
    mappings: Mapping[Path, str] | None = None,
    passed_over: Path | None = None,
) -> list[Input]:
    """Each file with its claims or its error. `mappings` are for single files."""

    def format_of(path: Path) -> str | None:
        return given.format or ((source := earlier.at(path)) and source.options.format) or None

    try:
        found = find(paths, format_of, passed_over)
    except OSError as error:
        raise FindspotError(f"Cannot read {error.filename}: {error.strerror}.") from error
    named = {*paths}

    def opened(path: Path) -> Input:
        own = LoadOptions(mapping=(mappings or {}).get(path))
        place = path.resolve()
        title = place.name if path.name in ("", "..") else path.name
        return Input(path, path in named, Reading(title, "", str(place), [], options=own))

    files = [*map(opened, found.files)]
    with step("Reading files"):
        for file in files:
            with file.failing():
                file.parse(given, earlier)
            if isinstance(file.error, Empty) and earlier.at(file.path):
                file.error = None
        read_sheets(files, given)
    for file in files:
        identify_events(file.reading.claims)
        _note_kept(file, given)
    for origin, letters in found.mail.items():
        files.append(file := opened(origin))
        file.earlier = earlier.at(origin)
        with file.failing():
            file.reading = read_mail(origin, letters)
            file.reading.options = LoadOptions(format=format_of(origin))
            if file.earlier and not any(letter.stat().st_size for letter in letters):
                file.reading.rejected.clear()
        file.is_mail = True
    _check_claims(files, earlier)
    for path in found.unknown:
        files.append(file := opened(path))
        file.error = FindspotError(formats.NO_FORMAT)
    return files


def stopping(files: Sequence[Input]) -> bool:
    """Whether a file's error stops the load. A scan or a photograph in a folder is only listed."""
    return all(file.error for file in files) or any(
        file.error and (file.is_named or file.sheets or formats.is_data(file.path))
        for file in files
    )


def readings_of(files: Sequence[Input]) -> list[Reading]:
    """A bad file is listed. It has no path or hash, so that its earlier version stands."""
    return [
        Reading(file.path.name, "", None, [], [Rejected(WHOLE_FILE, str(file.error))])
        if file.error
        else file.reading
        for file in files
    ]


def _note_kept(file: Input, given: LoadOptions) -> None:
    if not file.earlier:
        return
    before, now = file.earlier.options, file.reading.options
    kept = {
        name: old
        for name, old, new, said in zip(given._fields, before, now, given, strict=True)
        if old and old == new != said
    }
    remark = f"It was read as before, with its {described(kept)}."
    if kept and not file.error:
        file.reading.notes.append(remark)
    elif kept and not isinstance(file.error, MappingNeeded):
        file.error = FindspotError(f"{file.error} {remark}")


def _check_claims(files: Sequence[Input], earlier: Earlier) -> None:
    """A file with no claims is an error, unless it was emptied or only has headings for others."""
    is_fruitless = not any(file.reading.claims for file in files)
    for file in (file for file in files if not file.error and not file.reading.claims):
        if not file.reading.rejected:
            if is_fruitless and not earlier.at(file.path):
                file.error = FindspotError(NO_ROWS)
            file.reading.notes.append(NO_ROWS)
        elif file.is_mail and not is_fruitless:
            # A broken message is listed like a row, though it has a file to itself.
            file.reading.path, file.reading.sha256 = None, ""
        else:
            locator, reason = file.reading.rejected[0]
            file.error = FindspotError(f"Nothing in it makes a claim. See {locator}: {reason}")


def _refusal(files: Sequence[Input], proposals: Path | None) -> FindspotError:
    bad = [file for file in files if file.error and (file.is_named or formats.is_known(file.path))]
    unmapped = [file for file in bad if isinstance(file.error, MappingNeeded)]
    advice = {
        file: propose(file, proposals, is_brief=bool(bad[1:])) for file in unmapped[:MOST_PROPOSALS]
    }
    if bad[1:]:
        lines = [f"Cannot load {len(bad):,} files, so nothing was loaded."]
        lines += [f"  {file.path}: {file.error} {advice.get(file, '')}".rstrip() for file in bad]
    else:
        [file] = bad
        is_plain = str(file.error).startswith((f"Cannot read {file.path}:", f"{file.path} "))
        lines = [str(file.error) if is_plain else f"Cannot load {file.path}. {file.error}"]
        if advice:
            lines = [f"{lines[0]} Nothing was loaded.", advice[file]]
    if good := sum(not file.error for file in files):
        lines.append(f"To load the rest ({good:,} of {good + len(bad):,}), add `skip_bad=True`.")
    return (MappingNeeded if unmapped == bad else FindspotError)("\n".join(lines))
