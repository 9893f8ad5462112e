"""Which files a load reads, among those named and those in named folders."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from findspot.errors import BadFile
from findspot.loaders.formats import FORMATS, mail_format, suffix_of
from findspot.loaders.formats.mail.files import MailReader

PASSED_OVER = re.compile(r"^(?:\.|~\$)|\.mapping(?:-\d+)?\.toml$")


class FoundFiles(NamedTuple):
    """The files of a load, by how they are read."""

    files: list[Path]
    mail: dict[Path, dict[Path, MailReader]]
    """Files of mail, under the file or folder that is their source."""
    unknown: list[Path]


def find(
    paths: Sequence[Path], format_of: Callable[[Path], str | None], passed_over: Path | None
) -> FoundFiles:
    """Return each file once, even if it is named twice. `format_of` gives its `format=…`."""
    files: dict[Path, Path] = {}
    mail: dict[Path, dict[Path, MailReader]] = {}
    unknown: dict[Path, Path] = {}
    for path in {path.resolve(): path for path in paths}.values():
        is_folder, known = path.is_dir(), {}
        for file in _inside(path) if is_folder else [path]:
            if passed_over and is_folder and file.samefile(passed_over):
                continue
            if letters := mail_format(file, format := format_of(file)):
                mail.setdefault(path, {})[file] = letters.read
            elif format or not is_folder or suffix_of(file) in FORMATS:
                known[file.resolve()] = file
            else:
                unknown[file.resolve()] = file
        if not known and path not in mail:
            endings = ", ".join(f".{suffix}" for suffix in FORMATS)
            raise BadFile(f"{path} holds no mail, and no file that ends in {endings}.")
        files |= known
    return FoundFiles([*files.values()], mail, [unknown[at] for at in unknown if at not in files])


def _inside(folder: Path) -> list[Path]:
    """Return a folder's files, but not hidden ones, lock files, mappings or those of a case."""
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
