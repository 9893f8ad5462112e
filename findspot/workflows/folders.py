"""The folders that Findspot writes in."""

import os
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_cache_path

from findspot.errors import FindspotError

File = str | os.PathLike[str]

SETTINGS, VOCABULARY, PLACEHOLDERS = "findspot.toml", "vocabulary.toml", "placeholders.txt"
PREDICATES, QUERIES, UPLOADS = "predicates.toml", "queries", "uploads"
WITHDRAWN_UPLOADS = f"{UPLOADS}/withdrawn"
STORE, MODELS, CACHE = "neo4j", "models", "cache"
LOCK, SET_UP_LOCK, JOB_LOCK = ".lock", ".set-up.lock", ".job.lock"
OWN = (
    *(SETTINGS, VOCABULARY, PLACEHOLDERS, PREDICATES, QUERIES, UPLOADS),
    *(STORE, MODELS, CACHE, LOCK, SET_UP_LOCK, JOB_LOCK),
)


def user_cache() -> Path:
    """What all cases share, such as the download of Neo4j."""
    return Path(os.environ.get("FINDSPOT_CACHE") or user_cache_path("findspot")).resolve()


def check_links(folder: Path) -> None:
    """Through a link, someone else's case could overwrite any of your files, or copy it."""
    for name in OWN:
        for link in _links(folder / name):
            raise FindspotError(
                f"{link} is a link, and a case must hold its own files. "
                "Delete the link, or put what it points to in its place."
            )


def _links(path: Path) -> Iterator[Path]:
    if path.is_symlink():
        yield path
        return
    for inner, folders, files in os.walk(path):
        yield from filter(Path.is_symlink, (Path(inner, name) for name in (*folders, *files)))
