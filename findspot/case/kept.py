"""Small files of a case that are read, changed and written back whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, Self

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, ValidationError

from findspot.case.case import Case
from findspot.case.files import SET_UP_LOCK, text_of
from findspot.errors import BadArgument, BadFile
from findspot.util.files import replace_text
from findspot.util.limits import LARGEST_SETTINGS


class Kept(BaseModel):
    """What one JSON file in a case's folder holds. Without the file, all is at its default."""

    model_config = ConfigDict(extra="forbid")
    file: ClassVar[str]

    @classmethod
    def read(cls, case: Case) -> Self:
        case.check()
        try:
            return cls.model_validate_json(text_of(path := case.folder / cls.file) or "{}")
        except ValidationError as error:
            first = error.errors()[0]
            problem = ": ".join([*map(str, first["loc"]), first["msg"]])
            raise BadFile(f"{path} cannot be read: {problem}.") from error

    @classmethod
    @contextmanager
    def changing(cls, case: Case) -> Iterator[Self]:
        """Yield the contents, and save them afterwards. Two changes at once take turns."""
        case.check()
        # The case's own lock would make a change wait for a whole training.
        with FileLock(case.folder / SET_UP_LOCK):
            yield (held := cls.read(case))
            if len((text := held.model_dump_json(indent=1)).encode()) > LARGEST_SETTINGS:
                raise BadArgument(f"{cls.file} would pass its limit of {LARGEST_SETTINGS:,} bytes.")
            replace_text(case.folder / cls.file, text, 0o600)
