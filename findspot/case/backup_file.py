"""The file that holds a case's whole record, and opens on any machine.

It is a zip archive of JSON and of the uploaded files and the pictures.
Entities, facts and models follow from the record, so it omits them.
"""

import json
import re
import shutil
import zipfile
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from findspot.case.files import (
    BACKED_UP,
    PICTURES,
    QUERIES,
    QUERY_NAME,
    UPLOADS,
    VIEWS,
    VOCABULARY,
)
from findspot.cypher import rows
from findspot.errors import BadFile, NotFound
from findspot.record.contents import Contents
from findspot.record.formats import FORMAT, check_format
from findspot.record.migration import migrated
from findspot.record.prediction import Prediction, Run
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary
from findspot.util import limits
from findspot.util.files import atomic_write

MANIFEST, CLAIMS = "case.json", "claims.jsonl"
# JSON may spend twelve bytes on a character, and a claim has several texts.
LONGEST_LINE = 50 * limits.LONGEST_TEXT

# No other name is ever written, so a backup cannot reach outside its case.
SAVED = re.compile(rf"{QUERIES}/{QUERY_NAME.pattern}\.cypher|{VIEWS}/{QUERY_NAME.pattern}\.json")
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


def write_backup(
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


def manifest_of(archive: zipfile.ZipFile) -> Manifest:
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


def read_backup(path: Path) -> tuple[Contents, dict[str, str]]:
    """Return a backup's record in this release's format, and the text of its editable files."""
    if not path.is_file():
        raise NotFound(f"There is no file called {path}.")
    try:
        return _read(path)
    except DAMAGE as error:
        raise BadFile(f"{path} is damaged, or is not a Findspot backup.") from error


def unpack(archive: zipfile.ZipFile, name: str, file: Path) -> None:
    file.parent.mkdir(exist_ok=True)
    with atomic_write(file) as draft, archive.open(name) as old, draft.open("wb") as new:
        shutil.copyfileobj(old, new)


def _read(path: Path) -> tuple[Contents, dict[str, str]]:
    with zipfile.ZipFile(path) as archive:
        manifest = manifest_of(archive)
        sources = {row["id"]: rows.source_from(row) for row in manifest.sources}
        with archive.open(CLAIMS) as lines:
            found = map(json.loads, iter(partial(lines.readline, LONGEST_LINE), b""))
            stated = [Cited(rows.claim_from(row), sources[row["source"]]) for row in found]
        for name in (x for x in archive.namelist() if UPLOAD.fullmatch(x) or PICTURE.fullmatch(x)):
            # A damaged file fails its checksum here, before anything is written.
            with archive.open(name) as upload:
                limits.check_stream(upload, limits.LARGEST_FILE, limits.LARGEST_FILE)
    rules = {n: t for n, t in manifest.rules.items() if n in BACKED_UP or SAVED.fullmatch(n)}
    Vocabulary.from_toml(rules.get(VOCABULARY, ""))
    history = map(rows.decision_from, manifest.decisions)
    contents = Contents.of(stated, history, manifest.runs, manifest.predictions)
    return contents if manifest.format == FORMAT else migrated(contents), rules
