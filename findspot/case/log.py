"""When sources came and went, which the record does not say, as its order never matters."""

import getpass
import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from findspot.case.case import Case
from findspot.case.files import CACHE
from findspot.record.source import LoadOptions, Source

LOG = Path(CACHE, "log.jsonl")
LOADED, WITHDREW = "loaded", "withdrew"


class Logged(NamedTuple):
    """One source's arrival or withdrawal."""

    what: str
    at: str
    by: str
    claims: int
    source: Source


def log(case: Case, what: str, sources: Mapping[Source, int]) -> None:
    """Note sources with their numbers of claims. The change is made, so nothing here may fail."""
    with suppress(OSError, KeyError):
        at, by = datetime.now(UTC).isoformat(timespec="microseconds"), getpass.getuser()
        rows = (
            [what, at, by, n, s.id, s.title, s.sha256, s.paths, s.options]
            for s, n in sources.items()
        )
        (case.folder / CACHE).mkdir(exist_ok=True)
        with (case.folder / LOG).open("a", encoding="utf-8") as lines:
            # A line that a crash cut short must not take the next one with it.
            lines.writelines(f"\n{json.dumps(row)}" for row in rows)


def logged(case: Case) -> list[Logged]:
    """Return what was noted, the earliest first."""
    found, path = [], case.folder / LOG
    for line in path.read_bytes().splitlines() if path.is_file() else ():
        with suppress(ValueError, TypeError):
            what, at, by, claims, id, title, sha256, paths, options = json.loads(line)
            source = Source(id, title, sha256, (*paths,), options=LoadOptions(*options))
            found.append(Logged(what, at, by, claims, source))
    return found
