"""One file that holds a case's whole record, and opens on any machine.

It is a zip archive of JSON. Entities, facts and models follow from the record, so it omits them.
"""

import json
import re
import zipfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypedDict

from findspot.cypher.rows import claim_from, claim_row, source_from, source_row
from findspot.cypher.schema import FORMAT, check_format
from findspot.cypher.writer import Writer
from findspot.drafts import drafted, replace_text
from findspot.errors import FindspotError
from findspot.limits import BROKEN_ZIP, LARGEST_ARCHIVE, LARGEST_FILE, LONGEST_TEXT, nested
from findspot.record.claim import Claim
from findspot.record.decision import Decision
from findspot.record.fact import Triple
from findspot.record.prediction import Prediction, Run
from findspot.record.source import Source
from findspot.record.vocabulary import Vocabulary
from findspot.workflows.case import Case
from findspot.workflows.folders import PLACEHOLDERS, PREDICATES, QUERIES, VOCABULARY, File
from findspot.workflows.settings import QUERY_NAME, read_rules, text_of

MANIFEST, CLAIMS = "case.json", "claims.jsonl"
# JSON may spend twelve bytes on a character, and a claim has several texts.
LONGEST_LINE = 50 * LONGEST_TEXT
RULE_FILES = (VOCABULARY, PLACEHOLDERS, PREDICATES)


class Backup(TypedDict):
    file: str
    sources: int
    claims: int
    decisions: int
    predictions: int


class _Contents(NamedTuple):
    claims: dict[Source, list[Claim]]
    decisions: list[Decision]
    runs: list[Run]
    predictions: list[Prediction]
    rules: dict[str, str]

    def summary(self, path: Path) -> Backup:
        return Backup(
            file=str(path),
            sources=len(self.claims),
            claims=sum(map(len, self.claims.values())),
            decisions=len(self.decisions),
            predictions=len(self.predictions),
        )


def backup(case: Case, file: File) -> Backup:
    """Write the sources, claims, decisions, predictions and rules to one file."""
    path = Path(file)
    if path.exists() and not _is_backup(path):
        raise FindspotError(f"{path} exists and is not a backup. Choose another name.")
    with case.reading() as reader:
        claims: dict[Source, list[Claim]] = defaultdict(list)
        for claim, source in reader.stated():
            claims[source].append(claim)
        saved = (f"{QUERIES}/{query.name}" for query in (case.folder / QUERIES).glob("*.cypher"))
        names = filter(_is_kept, (*RULE_FILES, *saved))
        rules = {name: text for name in names if (text := text_of(case.folder / name))}
        contents = _Contents(
            claims, reader.decisions, [*reader.runs()], reader.predictions(as_made=True), rules
        )
    with drafted(path) as draft:
        draft.touch(mode=0o600)
        _write(contents, draft)
    return contents.summary(path)


def restore(case: Case, file: File) -> Backup:
    """Fill a new or empty case from a backup."""
    path = Path(file)
    if not path.is_file():
        raise FindspotError(f"There is no file called {path}.")
    try:
        contents = _read(path)
    except (KeyError, TypeError, AttributeError, *BROKEN_ZIP) as error:
        raise FindspotError(f"{path} is damaged, or is not a Findspot backup.") from error
    case.create()
    with case.writing() as writer:
        reader = writer.reader
        if reader.sources() or reader.decisions:
            raise FindspotError(
                f"The case in {case.folder} is not empty. Restore into a new folder with --case."
            )
        for name, text in contents.rules.items():
            (case.folder / name).parent.mkdir(exist_ok=True)
            replace_text(case.folder / name, text)
        restorer = Writer(writer.database, read_rules(case.folder))
        restorer.recover()
        # With no source there is no entity, so any run that is left has lost its edges.
        for run in reader.runs():
            restorer.replace_run(run.name)
        restorer.change(
            contents.claims,
            decisions=contents.decisions,
            runs=contents.runs,
            predictions=contents.predictions,
        )
    return contents.summary(path)


def _is_kept(name: str) -> bool:
    """No other name is ever written, so a backup cannot reach outside its case."""
    return name in RULE_FILES or bool(
        re.fullmatch(rf"{QUERIES}/{QUERY_NAME.pattern}\.cypher", name)
    )


def _is_backup(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, MANIFEST).exists()


def _write(contents: _Contents, path: Path) -> None:
    manifest = {
        "format": FORMAT,
        "sources": [*map(source_row, contents.claims)],
        "decisions": [decision._asdict() for decision in contents.decisions],
        "runs": [run._asdict() for run in contents.runs],
        "predictions": [prediction._asdict() for prediction in contents.predictions],
        "rules": contents.rules,
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        with archive.open(CLAIMS, "w", force_zip64=True) as lines:
            for source, claims in contents.claims.items():
                for claim in claims:
                    lines.write(
                        f"{json.dumps(claim_row(claim) | {'source': source.id})}\n".encode()
                    )


def _read(path: Path) -> _Contents:
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > LARGEST_ARCHIVE or archive.getinfo(MANIFEST).file_size > LARGEST_FILE:
            raise FindspotError(
                f"{path} unpacks to more than the limit of 8 GB, or 1 GB for its index."
            )
        with archive.open(MANIFEST) as index:
            manifest = nested(json.loads, index.read(archive.getinfo(MANIFEST).file_size).decode())
        check_format(manifest["format"], "This backup")
        sources = {s["id"]: source_from(s) for s in manifest["sources"]}
        claims: dict[Source, list[Claim]] = {source: [] for source in sources.values()}
        with archive.open(CLAIMS) as lines:
            for row in map(json.loads, iter(partial(lines.readline, LONGEST_LINE), b"")):
                claims[sources[row["source"]]].append(claim_from(row))
    rules = {name: str(text) for name, text in dict(manifest["rules"]).items() if _is_kept(name)}
    Vocabulary.from_toml(rules.get(VOCABULARY, ""))
    return _Contents(
        claims,
        [Decision(about=tuple(d.pop("about")), **d) for d in manifest["decisions"]],
        [Run(**run) for run in manifest["runs"]],
        [Prediction(**p | {"triple": Triple(*p["triple"])}) for p in manifest["predictions"]],
        rules,
    )
