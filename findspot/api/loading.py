"""Adding files and DataFrames to a case."""

import os
from collections.abc import Collection, Iterator, Sequence, Set
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from findspot import loaders
from findspot.case.case import Case
from findspot.case.files import CACHE, QUERY_NAME, UPLOADS, File
from findspot.case.planning import Moved, relocated
from findspot.case.sources import Loaded, held, notes_of, set_uploads_aside, sources_named, store
from findspot.errors import BadArgument, NotFound
from findspot.loaders import Frame, archives
from findspot.record.source import Reading, Source
from findspot.util.cluster import with_cluster
from findspot.util.files import atomic_write
from findspot.util.garbage import collector_paused
from findspot.util.notices import notify
from findspot.util.results import Strings, listed
from findspot.util.words import count

if TYPE_CHECKING:
    from pandas import DataFrame

Loadable: TypeAlias = "File | DataFrame"


@collector_paused()
@with_cluster
def load(
    case: Case,
    *files: "Loadable | Sequence[Loadable]",
    mapping: File | None = None,
    date_order: str | None = None,
    century: int | None = None,
    text_column: str | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
    replaces: File | None = None,
    name: Strings = (),
    online: bool = False,
    cluster: str | None = None,
) -> Loaded:
    """Add files, folders or DataFrames to the case: all of them, or none if one cannot be read.

    Each becomes a source. A corrected file replaces its earlier version, and is read with the
    options that it had, unless you give others. The case is made if it does not exist.

    A DataFrame is read as the same table would be from a file, and the case keeps a copy of it as
    CSV. Missing values are empty cells. Its index is a column, unless it only numbers the rows.

    Args:
        *files: Paths of files, folders or zip archives, pandas DataFrames, or lists of these.
        mapping: A TOML file that says what a table's columns mean. If a table needs one and has
            none, a proposal is written to the working folder for you to correct.
        date_order: The order in dates such as 03/04/71: "dmy", "mdy", "ymd" or "ydm".
        century: The first of the hundred years in which a year such as 21 falls, such as 1800.
        text_column: The heading of the column that holds prose.
        format: What the files are, whatever their names, as a suffix such as "csv".
        delimiter: What stands between cells: one character, or "tab".
        encoding: The encoding of text, such as "windows-1250".
        skip_bad: Whether to load the rest if some files cannot be read, and list those.
        replaces: The source or folder of which this is a corrected version, if its name or its
            place has changed.
        name: The title of a DataFrame's source, or one for each DataFrame. A changed DataFrame
            replaces the earlier one of the same name. With no name, it is added beside it.
        online: Whether to download the pictures that a table gives by their web addresses,
            and to allow a cluster on other machines.
        cluster: The address of a Dask scheduler, whose workers then do the slow parts.

    Returns:
        How many claims and entities are new, how many claims they replace, and each row or cell
        that was not loaded, with the reason.

    Raises:
        BadFile: A file cannot be read, can be read in two ways, or needs a mapping.
        BadArgument: An option has no meaning.

    Example:
        >>> findspot.load(case, "sales.csv", "letters/", date_order="dmy")
        >>> findspot.load(case, pandas.read_excel("ties.xlsx").dropna(), name="ties")
    """
    given = _inputs(case, files, listed(name))
    sources = held(case)
    moved = _moved(case, sources, replaces, given) if replaces else {}
    readings = loaders.read(
        given,
        earlier=loaders.EarlierSources(relocated(sources, moved), case.place),
        skip_bad=skip_bad,
        proposals=Path.cwd(),
        cache=None if case.folder.is_file() else case.folder / CACHE,
        fetch=case.pictures.fetch if online else None,
        mapping=mapping,
        date_order=date_order,
        century=century,
        text_column=text_column,
        format=format,
        delimiter=delimiter,
        encoding=encoding,
    )
    for note in notes_of(readings):
        notify(note)
    frames = {case.place(f.path): f for f in given if isinstance(f, Frame)}
    loaded = store_uploads(case, readings, moved, frames.keys())
    for frame in (frames[each.path] for each in readings if each.path and each.path in frames):
        with atomic_write(frame.path) as draft:
            draft.write_bytes(frame.data)
    return loaded


def store_uploads(
    case: Case, readings: Sequence[Reading], moved: Moved, places: Set[str]
) -> Loaded:
    """Store the readings, and set aside the uploads that those at `places` replace."""
    before = held(case) if places else {}
    loaded = store(case, readings, moved)
    if arriving := {each.path: each.sha256 for each in readings if each.path in places}:
        (case.folder / UPLOADS).mkdir(exist_ok=True)
    outdated = [
        source._replace(paths=(path,))
        for source in before
        for path in source.paths
        if arriving.get(moved.get(source.sha256, path), source.sha256) != source.sha256
    ]
    set_uploads_aside(case, outdated)
    return loaded


def _inputs(case: Case, files: Sequence[object], names: Sequence[str]) -> list[Path | Frame]:
    """Return the paths, and then each DataFrame as the file that the case will keep of it."""
    given = [
        each
        for file in files
        for each in (file if isinstance(file, list | tuple | Set | Iterator) else [file])
    ]
    if not given:
        raise BadArgument("There is nothing to load. Give a file, a folder or a DataFrame.")
    paths = [Path(each) for each in given if isinstance(each, str | os.PathLike)]
    tables = [each for each in given if not isinstance(each, str | os.PathLike)]
    frames = [
        _frame(case, table, name) for table, name in zip_longest(tables, names[: len(tables)])
    ]
    if names and not len(names) == len(frames) == len({frame.path for frame in frames}):
        raise BadArgument(
            f"`name=…` needs a different name for each DataFrame, and this has "
            f"{count(len(set(names)), 'name')} for {count(len(frames), 'DataFrame')}."
        )
    return [*paths, *frames]


def _frame(case: Case, table: object, name: str | None) -> Frame:
    from findspot.loaders.frames import frame_table

    data, grid = frame_table(table)
    title = f"DataFrame {sha256(data).hexdigest()[:8]}" if name is None else name
    if not (isinstance(title, str) and QUERY_NAME.fullmatch(title)):
        raise BadArgument(f"“{title}” cannot name a source. Choose a name that a file could have.")
    path = case.folder / UPLOADS / f"{title.removesuffix('.csv')}.csv"
    return Frame(title, path, data, grid)


def _moved(
    case: Case, sources: Collection[Source], replaces: File, files: Sequence[Path | Frame]
) -> Moved:
    if len(files) != 1 or not isinstance(replaces, str | os.PathLike):
        raise BadArgument("`replaces=…` names one source, and goes with one file or one folder.")
    name = os.fspath(replaces)
    new, old = files[0] if isinstance(files[0], Path) else files[0].path, Path(name).resolve()
    # The new file may be a source already, and of the same name.
    others = [s for s in sources if s.paths and s.paths != (case.place(new),)]
    moved = {source.sha256: case.place(new) for source in sources_named(case, others, name, others)}
    moved = moved or {
        source.sha256: case.place(new / place.relative_to(old))
        for source in others
        for place in (case.folder / path for path in source.paths)
        if old in place.parents and archives.exists(new / place.relative_to(old))
    }
    if not moved:
        raise NotFound(
            f"“{name}” is no other source, nor a folder whose files are in {new}. "
            "`findspot.sources` lists them."
        )
    return moved
