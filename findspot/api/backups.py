"""One file that holds a case's whole record, and opens on any machine.

It is a zip archive of JSON and of the uploaded files and the pictures.
Entities, facts and models follow from the record, so it omits them.
"""

import json
import re
import shutil
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from findspot.case.case import Case
from findspot.case.files import (
    PICTURES,
    QUERIES,
    QUERY_NAME,
    RULE_FILES,
    UPLOADS,
    VOCABULARY,
    File,
    is_template,
    read_rules,
    text_of,
)
from findspot.cypher import rows
from findspot.cypher.writer import Writer
from findspot.errors import BadFile, Conflict, FindspotError, NotFound
from findspot.record.contents import Contents
from findspot.record.formats import FORMAT, check_format
from findspot.record.migration import migrated
from findspot.record.pictures import picture_of
from findspot.record.prediction import Prediction, Run
from findspot.record.source import Cited, Source
from findspot.record.vocabulary import Vocabulary
from findspot.util import limits
from findspot.util.files import atomic_write, replace_text

MANIFEST, CLAIMS = "case.json", "claims.jsonl"
# JSON may spend twelve bytes on a character, and a claim has several texts.
LONGEST_LINE = 50 * limits.LONGEST_TEXT

# No other name is ever written, so a backup cannot reach outside its case.
SAVED_QUERY = re.compile(rf"{QUERIES}/{QUERY_NAME.pattern}\.cypher")
UPLOAD = re.compile(rf"{UPLOADS}/[^/\\\0.][^/\\\0]*")
PICTURE = re.compile(rf"{PICTURES}/[0-9a-f]{{64}}")
DAMAGE = (KeyError, TypeError, AttributeError, *limits.BROKEN_ZIP)


class Manifest(NamedTuple):
    """The index of a backup: all of the record but its claims."""

    format: int
    sources: list[dict[str, Any]]
    decisions: list[dict[str, Any]]
    runs: list[Run]
    predictions: list[Prediction]
    rules: dict[str, str]
    case: str | None = None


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

    It holds the sources, claims, decisions, predictions, rules, saved queries, uploaded files and
    pictures. Trained models are left out, as they can be trained again.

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
        saved = (f"{QUERIES}/{query.name}" for query in (case.folder / QUERIES).glob("*.cypher"))
        names = [*RULE_FILES, *filter(SAVED_QUERY.fullmatch, saved)]
        rules = {name: text for name in names if (text := text_of(case.folder / name))}
        uploads = sorted(filter(Path.is_file, (case.folder / UPLOADS).glob("[!.]*")))
        pictures = sorted({case.pictures.file(own.sha256) for own in case.pictures.held(stated)})
        with atomic_write(path) as draft:
            draft.touch(mode=0o600)
            _write(case.check().id, contents, rules, [*uploads, *pictures], draft)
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
    if not path.is_file():
        raise NotFound(f"There is no file called {path}.")
    try:
        contents, rules = _read(path)
    except DAMAGE as error:
        raise BadFile(f"{path} is damaged, or is not a Findspot backup.") from error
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
    for name in (*rules, *uploads):
        (folder / name).parent.mkdir(exist_ok=True)
    for name, text in rules.items():
        replace_text(folder / name, text)
    for name in uploads:
        with (
            atomic_write(folder / name) as draft,
            archive.open(name) as old,
            draft.open("wb") as new,
        ):
            shutil.copyfileobj(old, new)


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
        manifest, ours = _manifest(archive), {x for s in held for x in (s.sha256, *s.paths)}
        files = [s for s in map(rows.source_from, manifest.sources) if s.paths]
        if manifest.case == case_id or all(ours & {s.sha256, *s.paths} for s in files):
            return
        problem = "is a backup of other sources than this case's"
    raise Conflict(
        f"{path} exists and {problem}. Choose another name, or replace it with `overwrite=True`."
    )


def _write(
    case_id: str, contents: Contents, rules: dict[str, str], files: list[Path], path: Path
) -> None:
    manifest = {
        "format": FORMAT,
        "case": case_id,
        "sources": [*map(rows.source_row, contents.claims)],
        "decisions": [*map(rows.decision_row, contents.history)],
        "runs": [run._asdict() for run in contents.runs],
        "predictions": [each._asdict() for made in contents.runs.values() for each in made],
        "rules": rules,
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        with archive.open(CLAIMS, "w", force_zip64=True) as lines:
            for source, claims in contents.claims.items():
                for claim in claims:
                    row = rows.claim_row(claim) | {"source": source.id}
                    lines.write(f"{json.dumps(row)}\n".encode())
        for file in files:
            # Pictures are packed already.
            how = zipfile.ZIP_STORED if file.parent.name == PICTURES else None
            archive.write(file, f"{file.parent.name}/{file.name}", how)


def _manifest(archive: zipfile.ZipFile) -> Manifest:
    from pydantic import TypeAdapter

    # What is stored unpacked, as pictures are, can be no larger than the backup itself.
    unpacked = sum(own.file_size - own.compress_size for own in archive.infolist())
    if (
        unpacked > limits.LARGEST_ARCHIVE
        or archive.getinfo(MANIFEST).file_size > limits.LARGEST_FILE
    ):
        raise BadFile(
            f"{archive.filename} unpacks to more than the limit of 8 GB, or 1 GB for its index."
        )
    with archive.open(MANIFEST) as index:
        found = limits.nested(json.loads, index.read(archive.getinfo(MANIFEST).file_size).decode())
    check_format(found["format"], "This backup")
    return TypeAdapter(Manifest).validate_python(found)


def _read(path: Path) -> tuple[Contents, dict[str, str]]:
    with zipfile.ZipFile(path) as archive:
        manifest = _manifest(archive)
        sources = {row["id"]: rows.source_from(row) for row in manifest.sources}
        with archive.open(CLAIMS) as lines:
            found = map(json.loads, iter(partial(lines.readline, LONGEST_LINE), b""))
            stated = [Cited(rows.claim_from(row), sources[row["source"]]) for row in found]
        for name in (x for x in archive.namelist() if UPLOAD.fullmatch(x) or PICTURE.fullmatch(x)):
            # A damaged file fails its checksum here, before anything is written.
            with archive.open(name) as upload:
                limits.check_stream(upload, limits.LARGEST_FILE, limits.LARGEST_FILE)
    rules = {n: t for n, t in manifest.rules.items() if n in RULE_FILES or SAVED_QUERY.fullmatch(n)}
    Vocabulary.from_toml(rules.get(VOCABULARY, ""))
    history = map(rows.decision_from, manifest.decisions)
    contents = Contents.of(stated, history, manifest.runs, manifest.predictions)
    return contents if manifest.format == FORMAT else migrated(contents), rules
