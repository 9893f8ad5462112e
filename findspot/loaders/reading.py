"""One load: finding its files, reading each, and saying which cannot be read."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from findspot.errors import BadFile, FindspotError
from findspot.loaders.archives import Contents
from findspot.loaders.finding import FoundFiles
from findspot.loaders.formats import FORMATS, is_data, suffix_of
from findspot.loaders.formats.mail.files import read_mail
from findspot.loaders.formats.scans.pages import keeping_ocr_in
from findspot.loaders.inputs import EarlierSources, Frame, Input, MappingNeeded
from findspot.loaders.options import checked, described
from findspot.loaders.pictures import Fetch, PictureFinder, looks_like_a_picture
from findspot.loaders.sheets import lend_headings, read_sheets
from findspot.loaders.tables.events import identify_events
from findspot.loaders.text import EmptyFile
from findspot.loaders.titles import titles_of
from findspot.record.source import LoadOptions, Reading, Rejected
from findspot.util.cluster import overlapping
from findspot.util.progress import step

WHOLE_FILE = "the whole file"
NO_ROWS = "It has no rows to load."
MAX_PROPOSALS = 20
NO_SOURCES = EarlierSources()


def read(
    paths: Sequence[Path | Frame],
    *,
    earlier: EarlierSources = NO_SOURCES,
    skip_bad: bool = False,
    proposals: Path | None = None,
    cache: Path | None = None,
    fetch: Fetch | None = None,
    **options: Any,
) -> list[Reading]:
    """Read the files, and those in folders, or raise an error that names all the bad ones.

    With `skip_bad`, those are listed instead. The `options` are those of `options.checked`. A table
    that needs a mapping gets a proposed one in the folder `proposals`. OCR is kept in `cache`.
    Pictures at web addresses are left out, unless there is a `fetch`.
    """
    given, mapping = checked(**options), options.get("mapping")
    files = examine(paths, given, earlier, passed_over=mapping, cache=cache, fetch=fetch)
    # A damaged document or picture in a folder is only listed.
    is_stopped = any(f.error and (f.is_named or f.sheets or is_data(f.path)) for f in files)
    if all(file.error for file in files) or (is_stopped and not skip_bad):
        raise _refusal(files, proposals)
    return readings_of(files)


def examine(
    paths: Sequence[Path | Frame],
    given: LoadOptions,
    earlier: EarlierSources,
    *,
    mappings: Mapping[Path, str] | None = None,
    passed_over: Path | None = None,
    cache: Path | None = None,
    fetch: Fetch | None = None,
    is_upload: bool = False,
) -> list[Input]:
    """Return each file with its claims or its error. `mappings` are for single files."""
    with Contents() as contents, keeping_ocr_in(cache):
        named = [path for path in paths if isinstance(path, Path)]
        finder = PictureFinder(named, contents, fetch, is_flat=is_upload)
        return _examine(paths, given, earlier, mappings or {}, passed_over, contents, finder)


def _examine(
    paths: Sequence[Path | Frame],
    given: LoadOptions,
    earlier: EarlierSources,
    mappings: Mapping[Path, str],
    passed_over: Path | None,
    contents: Contents,
    finder: PictureFinder,
) -> list[Input]:
    def format_of(path: Path) -> str | None:
        return given.format or ((source := earlier.at(path)) and source.options.format) or None

    named = dict.fromkeys(path for path in paths if isinstance(path, Path))
    try:
        found = FoundFiles([*named], contents, format_of, passed_over)
    except OSError as error:
        raise BadFile(f"Cannot read {error.filename}: {error.strerror}.") from error

    titles = titles_of({*found.files, *found.mail, *found.refused}, earlier)

    def opened(path: Path) -> Input:
        own = LoadOptions(mapping=mappings.get(path))
        reading = Reading(titles[path], "", str(path.resolve()), [], options=own)
        return Input(path, path in named, reading)

    files = [*map(opened, found.files)]
    for frame in (each for each in paths if isinstance(each, Frame)):
        reading = Reading(frame.title, "", str(frame.path), [])
        files.append(Input(frame.path, True, reading, frame=frame))

    def parse_one(file: Input) -> None:
        with file.failing():
            file.parse(given, earlier, contents)
        if isinstance(file.error, EmptyFile) and earlier.at(file.path):
            file.error = None

    def parse(files: Sequence[Input]) -> None:
        with step("Reading files", len(files)) as advance:
            for _ in overlapping(parse_one, files):
                advance()

    # A picture that a table gives to an entity is that table's, and no source of its own.
    pictures = dict.fromkeys(file for file in files if looks_like_a_picture(file.path.name))
    parse(others := [file for file in files if file not in pictures])
    lenders = lend_headings(others)
    files, others = ([file for file in own if file not in lenders] for own in (files, others))
    with step("Reading tables"):
        read_sheets(others, given)
    for file in (file for file in others if file.sheets and not file.error):
        finder.add_pictures(file)
    files = [f for f in files if f not in pictures or f.path.resolve() not in finder.used]
    parse([file for file in files if file in pictures])
    for file in files:
        identify_events(file.reading.claims)
        _note_kept(file, given)
    for origin, letters in found.mail.items():
        files.append(file := opened(origin))
        file.earlier, file.is_mail = earlier.at(origin), True
        with file.failing():
            read_mail(origin, letters, file.reading, contents.read)
            file.reading.options = LoadOptions(format=format_of(origin))
            if file.earlier and not any(map(contents.start, letters)):
                file.reading.rejected.clear()
    _check_claims(files, earlier)
    for path, cause in found.refused.items():
        files.append(file := opened(path))
        file.error = cause
    return files


def readings_of(files: Sequence[Input]) -> list[Reading]:
    """Return the readings. A bad file's has no path or hash, so its earlier version stands."""
    return [
        Reading(f.path.name, "", None, [], [Rejected(WHOLE_FILE, str(f.error))])
        if f.error
        else f.reading
        for f in files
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
        file.error = BadFile(f"{file.error} {remark}")


def _check_claims(files: Sequence[Input], earlier: EarlierSources) -> None:
    """Fail each file with no claims, unless it was emptied or only has headings for others."""
    is_fruitless = not any(file.reading.claims for file in files)
    for file in (file for file in files if not file.error and not file.reading.claims):
        if not file.reading.rejected:
            if is_fruitless and not earlier.at(file.path):
                file.error = BadFile(NO_ROWS)
            file.reading.notes.append(NO_ROWS)
        elif file.is_mail and not is_fruitless:
            # A broken message is listed like a row, though it has a file to itself.
            file.reading.path, file.reading.sha256 = None, ""
        else:
            locator, reason = file.reading.rejected[0]
            file.error = BadFile(f"Nothing in it makes a claim. See {locator}: {reason}")


def _refusal(files: Sequence[Input], proposals: Path | None) -> FindspotError:
    from findspot.loaders.mapping.proposal import propose

    bad = [f for f in files if f.error and (f.is_named or suffix_of(f.path) in FORMATS)]
    unmapped = [file for file in bad if isinstance(file.error, MappingNeeded)]
    advice = {
        file: propose(file, proposals, is_brief=bool(bad[1:])) for file in unmapped[:MAX_PROPOSALS]
    }
    if bad[1:]:
        lines = [f"Cannot load {len(bad):,} files, so nothing was loaded."]
        lines += [f"  {file}: {file.error} {advice.get(file, '')}".rstrip() for file in bad]
    else:
        [file] = bad
        is_plain = str(file.error).startswith((f"Cannot read {file.path}:", f"{file.path} "))
        lines = [str(file.error) if is_plain else f"Cannot load {file}. {file.error}"]
        if advice:
            lines = [f"{lines[0]} Nothing was loaded.", advice[file]]
    if good := sum(not file.error for file in files):
        lines.append(f"To load the rest ({good:,} of {good + len(bad):,}), add `skip_bad=True`.")
    return (MappingNeeded if unmapped == bad else BadFile)("\n".join(lines))
