"""Which files a load reads, among those named and those in named folders."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from findspot.errors import FindspotError
from findspot.loaders.formats import FORMATS, MAIL, is_known, suffix_of
from findspot.loaders.formats.mail.files import SUFFIXES, is_mail

PASSED_OVER = re.compile(r"^(?:\.|~\$)|\.mapping(?:-\d+)?\.toml$")


class Found(NamedTuple):
    files: list[Path]
    mail: dict[Path, list[Path]]
    """Files of mail, under the file or folder that is their source."""
    unknown: list[Path]


def find(
    paths: Sequence[Path], format_of: Callable[[Path], str | None], passed_over: Path | None
) -> Found:
    """Each file once, even if it is named twice. `format_of` gives the user's word on a file."""
    files: dict[Path, Path] = {}
    mail: dict[Path, list[Path]] = {}
    unknown: dict[Path, Path] = {}
    for path in {path.resolve(): path for path in paths}.values():
        is_folder, known = path.is_dir(), {}
        for file in _inside(path) if is_folder else [path]:
            if passed_over and is_folder and file.samefile(passed_over):
                continue
            format = format_of(file)
            if format in MAIL or (not format and _is_mail(file)):
                mail.setdefault(path, []).append(file)
            elif format or not is_folder or is_known(file):
                known[file.resolve()] = file
            else:
                unknown[file.resolve()] = file
        if not known and path not in mail:
            endings = ", ".join([*(f".{suffix}" for suffix in FORMATS), *SUFFIXES])
            raise FindspotError(f"{path} holds no mail, and no file that ends in {endings}.")
        files |= known
    return Found([*files.values()], mail, [f for place, f in unknown.items() if place not in files])


def _is_mail(file: Path) -> bool:
    """Messages are saved under any suffix but those of other formats."""
    return (suffix_of(file) == "txt" or not is_known(file)) and is_mail(file)


def _inside(folder: Path) -> list[Path]:
    """Hidden files, spreadsheets' lock files, mappings and a case's files are not sources."""
    found = []
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not path.is_symlink():
            # A maildir's own folders, such as .Sent, start with a dot.
            is_hidden = path.name.startswith((".", "__MACOSX")) and not (path / "cur").is_dir()
            if not (is_hidden or (path / "findspot.toml").exists()):
                found += _inside(path)
        elif path.is_file() and not PASSED_OVER.search(path.name):
            found.append(path)
    return found
