"""Writing a case to one file, and filling a new case from that."""

import zipfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TypedDict

from findspot.case.backup_file import (
    DAMAGE,
    PICTURE,
    SAVED,
    UPLOAD,
    manifest_of,
    read_backup,
    unpack,
    write_backup,
)
from findspot.case.case import Case
from findspot.case.files import (
    BACKED_UP,
    QUERIES,
    UPLOADS,
    VIEWS,
    File,
    is_template,
    read_rules,
    text_of,
)
from findspot.cypher import rows
from findspot.cypher.writer import Writer
from findspot.errors import Conflict, FindspotError
from findspot.record.contents import Contents
from findspot.record.pictures import picture_of
from findspot.record.source import Source
from findspot.util.files import atomic_write, replace_text


class Backup(TypedDict):
    """A backup's file, and how much it holds. `uploads` counts the files that the case keeps."""

    file: str
    sources: int
    claims: int
    decisions: int
    predictions: int
    uploads: int
    pictures: int


def backup(case: Case, file: File, *, overwrite: bool = False) -> Backup:
    """Write the whole case to one file, from which `restore` makes it again on any machine.

    It holds the sources, claims, decisions, predictions, rules, saved queries and views, uploaded
    files and pictures. Trained models are left out, as they can be trained again.

    Args:
        file: Where to write. An earlier backup of this case is replaced.
        overwrite: Whether to replace any other file.

    Returns:
        The file's path, and how many of each thing it holds.

    Raises:
        Conflict: The file exists, and is not a backup of this case.

    Example:
        >>> findspot.backup(case, "antiquities.findspot")
    """
    path = Path(file)
    with case.reading() as reader:
        if path.exists() and not overwrite:
            _check_replaceable(path, case.check().id, reader.sources())
        stated, predictions = reader.stated(), reader.predictions_as_made()
        contents = Contents.of(stated, reader.history, reader.runs(), predictions)
        saved = (
            f"{x}/{file.name}" for x in (QUERIES, VIEWS) for file in (case.folder / x).glob("*")
        )
        names = [*BACKED_UP, *filter(SAVED.fullmatch, saved)]
        rules = {name: text for name in names if (text := text_of(case.folder / name))}
        uploads = sorted(filter(Path.is_file, (case.folder / UPLOADS).glob("[!.]*")))
        pictures = sorted({case.pictures.file(own.sha256) for own in case.pictures.held(stated)})
        with atomic_write(path) as draft:
            draft.touch(mode=0o600)
            write_backup(case.check().id, contents, rules, [*uploads, *pictures], draft)
    return _summary(path, contents, len(uploads))


def restore(case: Case, file: File) -> Backup:
    """Fill a new or empty case from a backup.

    Args:
        file: A file that `backup` wrote.

    Returns:
        The file's path, and how many of each thing came back.

    Raises:
        BadFile: The file is damaged, or is not a backup.
        Conflict: The case is not empty, or has edited rules that the backup would replace.

    Example:
        >>> findspot.restore(findspot.Case("copy"), "antiquities.findspot")
    """
    path = Path(file)
    contents, rules = read_backup(path)
    case.create()
    with case.writing() as writer, zipfile.ZipFile(path) as archive:
        reader, uploads = writer.reader, [*filter(UPLOAD.fullmatch, archive.namelist())]
        if reader.sources() or reader.history:
            raise Conflict(f"The case in {case.folder} is not empty. Restore into a new folder.")
        pictures = filter(PICTURE.fullmatch, archive.namelist())
        _restore_files(case, archive, rules, [*uploads, *pictures])
        restorer = Writer(writer.database, read_rules(case.folder))
        restorer.recover()
        restorer.change(
            contents.claims,
            history=contents.history,
            runs=contents.runs,
            drop_runs=[run.name for run in reader.runs()],
        )
    return _summary(path, contents, len(uploads))


def _restore_files(
    case: Case, archive: zipfile.ZipFile, rules: dict[str, str], uploads: list[str]
) -> None:
    folder = case.folder
    edited = [n for n, text in rules.items() if text_of(folder / n) not in ("", text)]
    edited = [name for name in edited if not is_template(folder, name)]
    edited += [
        n for n in uploads if (folder / n).exists() and (folder / n).read_bytes() != archive.read(n)
    ]
    if edited:
        raise Conflict(
            f"The backup would replace your {folder / edited[0]}. Restore into a new folder."
        )
    for name, text in rules.items():
        (folder / name).parent.mkdir(exist_ok=True)
        replace_text(folder / name, text)
    for name in uploads:
        unpack(archive, name, folder / name)


def _summary(path: Path, contents: Contents, uploads: int) -> Backup:
    every = chain.from_iterable(contents.claims.values())
    return Backup(
        file=str(path),
        sources=len(contents.claims),
        claims=sum(map(len, contents.claims.values())),
        decisions=len(contents.history),
        predictions=sum(map(len, contents.runs.values())),
        uploads=uploads,
        pictures=len({own[0] for own in filter(None, map(picture_of, every))}),
    )


def _check_replaceable(path: Path, case_id: str, held: Iterable[Source]) -> None:
    """Refuse a file that is not a backup of this case.

    A backup is this case's by its id, or if the case has each of its files in some version.
    """
    problem = "is not a backup"
    with suppress(FindspotError, *DAMAGE), zipfile.ZipFile(path) as archive:
        manifest, ours = manifest_of(archive), {x for s in held for x in (s.sha256, *s.paths)}
        files = [s for s in map(rows.source_from, manifest.sources) if s.paths]
        if manifest.case == case_id or all(ours & {s.sha256, *s.paths} for s in files):
            return
        problem = "is a backup of other sources than this case's"
    raise Conflict(
        f"{path} exists and {problem}. Choose another name, or replace it with `overwrite=True`."
    )
