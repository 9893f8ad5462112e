"""The files in a case's folder that a person may edit."""

import re
import uuid
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from findspot.cypher.schema import FORMAT, check_format
from findspot.drafts import replace_text
from findspot.errors import FindspotError
from findspot.limits import settings_text, toml
from findspot.record.placeholders import Placeholders
from findspot.record.rules import Rules
from findspot.record.vocabulary import Vocabulary
from findspot.workflows.folders import PLACEHOLDERS, PREDICATES, SETTINGS, VOCABULARY

# Any name that every system takes for a file.
QUERY_NAME = re.compile(r'\w[^\x00-\x1f\x7f-\x9f/\\:*?"<>|]{0,59}')


@dataclass(frozen=True)
class Settings:
    id: str
    idle_minutes: float = 30
    memory_mb: int = 2048

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        path = folder / SETTINGS
        if not path.is_file():
            raise FindspotError(
                f"There is no case in {folder}. `findspot load FILE` makes one; "
                "--case names another folder."
            )
        try:
            found = toml(text_of(path), f"{path} cannot be read")
            check_format(int(found["format"]), "This case")
            server = found.get("server", {})
            idle_minutes = float(server.get("idle_minutes", cls.idle_minutes))
            return cls(str(found["id"]), idle_minutes, int(server.get("memory_mb", cls.memory_mb)))
        except KeyError as error:
            raise FindspotError(f"{path} lacks its {error} line.") from error
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            raise FindspotError(f"{path} cannot be read: {error}") from error


def write_new_case(folder: Path) -> None:
    """Only the files that it lacks."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The settings come last, as they are what makes the folder a case.
    for name in (VOCABULARY, PLACEHOLDERS, PREDICATES, SETTINGS):
        if not (folder / name).exists():
            replace_text(folder / name, _template(name))


def is_template(folder: Path, name: str) -> bool:
    """Whether a file of rules is still as a new case has it."""
    return name in (VOCABULARY, PLACEHOLDERS, PREDICATES) and text_of(folder / name) == _template(
        name
    )


def _template(name: str) -> str:
    text = files(__package__).joinpath("templates", name).read_text("utf-8")
    return text.format(id=uuid.uuid4().hex, format=FORMAT)


def read_rules(folder: Path) -> Rules:
    return Rules(
        Vocabulary.from_toml(text_of(folder / VOCABULARY)),
        Placeholders.from_text(text_of(folder / PLACEHOLDERS)),
    )


def text_of(path: Path) -> str:
    try:
        return settings_text(path) if path.exists() else ""
    except UnicodeDecodeError as error:
        raise FindspotError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
