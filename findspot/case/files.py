"""The folders that Findspot writes in, and the files of a case that a person may edit."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path

from findspot.errors import BadFile, NotFound
from findspot.record.formats import FORMAT, check_format
from findspot.record.placeholders import Placeholders
from findspot.record.rules import Rules
from findspot.record.vocabulary import Vocabulary
from findspot.util.files import replace_text
from findspot.util.hub import NAMES_MODEL, RELATIONS_MODEL
from findspot.util.limits import settings_text, toml

File = str | os.PathLike[str]

SETTINGS, VOCABULARY, PLACEHOLDERS = "findspot.toml", "vocabulary.toml", "placeholders.txt"
PREDICATES, QUERIES, UPLOADS = "predicates.toml", "queries", "uploads"
WATCH_LIST, PICTURES, VIEWS = "watch-list.txt", "pictures", "views"
WITHDRAWN_UPLOADS = f"{UPLOADS}/withdrawn"
REPORT, REDACTION = "report.json", "redaction.json"
STORE, MODELS, CACHE = "neo4j", "models", "cache"
LOCK, SET_UP_LOCK, JOB_LOCK = ".lock", ".set-up.lock", ".job.lock"
RULE_FILES = (VOCABULARY, PLACEHOLDERS, PREDICATES, WATCH_LIST)
BACKED_UP = (*RULE_FILES, REPORT, REDACTION)
FOLDERS = (QUERIES, VIEWS, UPLOADS, PICTURES, STORE, MODELS, CACHE)
OWN = (SETTINGS, *BACKED_UP, *FOLDERS, LOCK, SET_UP_LOCK, JOB_LOCK)


def user_cache() -> Path:
    """Return the folder of what all cases share, such as the download of Neo4j."""
    return Path(os.environ.get("FINDSPOT_CACHE") or user_cache_path("findspot")).resolve()


def check_links(folder: Path) -> None:
    """Refuse a case that holds a symbolic link.

    Through a link, someone else's case could overwrite any of your files, or copy it.
    """
    for name in OWN:
        for link in _links(folder / name):
            raise BadFile(
                f"{link} is a link, and a case must hold its own files. "
                "Delete the link, or put what it points to in its place."
            )


def _links(path: Path) -> Iterator[Path]:
    if path.is_symlink():
        yield path
        return
    # A listing says which are links, so that many pictures cost no call each.
    with suppress(OSError), os.scandir(path) as entries:
        for entry in (own for own in entries if not own.is_file(follow_symlinks=False)):
            yield from _links(Path(entry))


# Any name that every system takes for a file.
QUERY_NAME = re.compile(r'\w[^\x00-\x1f\x7f-\x9f/\\:*?"<>|]{0,59}')


@dataclass(frozen=True)
class Pretrained:
    """The models that read a case's prose: names on Hugging Face, or folders."""

    names: str = NAMES_MODEL
    relations: str = RELATIONS_MODEL
    search: str = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Settings:
    """What a case's findspot.toml says."""

    id: str
    idle_minutes: float = 30
    memory_mb: int = 2048
    models: Pretrained = Pretrained()

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        path = folder / SETTINGS
        if not path.is_file():
            raise NotFound(
                f"There is no case in {folder}. `findspot.load` makes one, or name another folder."
            )
        try:
            found = toml(text_of(path), f"{path} cannot be read")
            check_format(int(found["format"]), "This case")
            server = found.get("server", {})
            idle_minutes = float(server.get("idle_minutes", cls.idle_minutes))
            memory_mb = int(server.get("memory_mb", cls.memory_mb))
            chosen = {task: str(model) for task, model in found.get("models", {}).items()}
            if unknown := chosen.keys() - vars(cls.models):
                raise ValueError(f"[models] takes names, relations and search, not {min(unknown)}.")
            return cls(str(found["id"]), idle_minutes, memory_mb, Pretrained(**chosen))
        except KeyError as error:
            raise BadFile(f"{path} lacks its {error} line.") from error
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            raise BadFile(f"{path} cannot be read: {error}") from error


def write_new_case(folder: Path) -> None:
    """Write those files of a new case that the folder lacks."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The settings come last, as they are what makes the folder a case.
    for name in (*RULE_FILES, SETTINGS):
        if not (folder / name).exists():
            replace_text(folder / name, template(name))


def is_template(folder: Path, name: str) -> bool:
    """Return whether a file of rules is still as a new case has it."""
    return name in RULE_FILES and text_of(folder / name) == template(name)


def template(name: str) -> str:
    """Return one of a new case's files."""
    text = files(__package__).joinpath("templates", name).read_text("utf-8")
    return text.format(id=uuid.uuid4().hex, format=FORMAT)


def read_rules(folder: Path) -> Rules:
    return Rules(
        Vocabulary.from_toml(text_of(folder / VOCABULARY)),
        Placeholders.from_text(text_of(folder / PLACEHOLDERS)),
    )


def text_of(path: Path) -> str:
    """Return the text of a file of settings, which is empty if there is no such file."""
    try:
        return settings_text(path) if path.exists() else ""
    except UnicodeDecodeError as error:
        raise BadFile(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
