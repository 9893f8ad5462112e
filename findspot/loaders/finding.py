"""Which files a load reads, among those named and those in named folders."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from findspot.errors import FindspotError
from findspot.loaders.formats import DOCUMENTS, FORMATS
from findspot.loaders.mail.files import SUFFIXES, is_mail


class Found(NamedTuple):
    files: list[Path]
    mail: dict[Path, list[Path]]
    """Files of mail, under the file or folder that is their source."""
    unknown: list[Path]


def find(paths: Sequence[Path]) -> Found:
    """Each file once, even if it is named twice."""
    files: dict[Path, Path] = {}
    mail: dict[Path, list[Path]] = {}
    unknown: dict[Path, Path] = {}
    for path in {path.resolve(): path for path in paths}.values():
        inside = _inside(path) if path.is_dir() else [path]
        known = [file for file in inside if file.suffix.lower() in FORMATS]
        rest = sorted({*inside} - {*known})
        letters = [file for file in rest if is_mail(file)]
        rest = sorted({*rest} - {*letters})
        known += [file for file in rest if file.suffix.lower() in DOCUMENTS]
        if letters:
            mail[path] = letters
        elif not path.is_dir():
            known = [path]
        elif not known:
            endings = ", ".join([*FORMATS, *DOCUMENTS, *SUFFIXES])
            raise FindspotError(f"{path} holds no mail, and no file that ends in {endings}.")
        files |= {file.resolve(): file for file in known}
        unknown |= {file.resolve(): file for file in rest}
    return Found([*files.values()], mail, [f for place, f in unknown.items() if place not in files])


def _inside(folder: Path) -> list[Path]:
    """Hidden files, the lock files of spreadsheets and the files of a case are not sources."""
    found = []
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not path.is_symlink():
            # A maildir's own folders, such as .Sent, start with a dot.
            is_hidden = path.name.startswith((".", "__MACOSX")) and not (path / "cur").is_dir()
            if not (is_hidden or (path / "findspot.toml").exists()):
                found += _inside(path)
        elif path.is_file() and not path.name.startswith((".", "~$")):
            found.append(path)
    return found
