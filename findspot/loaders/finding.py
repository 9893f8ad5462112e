"""Which files a load reads, among those named and those in named folders and archives."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from findspot.errors import BadFile
from findspot.loaders.archives import Contents
from findspot.loaders.formats import FORMATS, NO_FORMAT, mail_format, suffix_of
from findspot.loaders.formats.mail.files import MailReader
from findspot.loaders.formats.others import refusal
from findspot.util.words import first_of

PASSED_OVER = re.compile(r"^(?:\.|~\$)|\.mapping(?:-\d+)?\.toml$")
INNER_ARCHIVE = "It is an archive inside an archive. Unpack the outer one, and load the folder."


class FoundFiles:
    """The files of a load, by how they are read. Each is here once, even if it is named twice."""

    def __init__(
        self,
        paths: Sequence[Path],
        contents: Contents,
        format_of: Callable[[Path], str | None],
        passed_over: Path | None,
    ) -> None:
        """`format_of` gives a file's `format=…`."""
        self._contents, self._format_of = contents, format_of
        self._passed_over = passed_over and Path(passed_over).resolve()
        self._files: dict[Path, Path] = {}
        self._refused: dict[Path, tuple[Path, BadFile]] = {}
        self.mail: dict[Path, dict[Path, MailReader]] = {}
        """Files of mail, under the file or folder that is their source."""
        for path in {path.resolve(): path for path in paths}.values():
            if path.is_dir():
                self._add_folder(path, _inside(path))
            else:
                self._add(path, path)
        self.files = [*self._files.values()]
        self.refused = dict(own for at, own in self._refused.items() if at not in self._files)
        """The files that are not read at all, each with the reason."""

    def _add_folder(self, folder: Path, files: Sequence[Path]) -> None:
        files = [file for file in files if file.resolve() != self._passed_over]
        if not sum(self._add(file, folder) for file in files):
            causes = [f"{file.name}: {self._refused[file.resolve()][1]}" for file in files]
            raise BadFile(
                f"{folder} holds no file that can be read. {first_of(causes, 3, ' ')}".strip()
            )

    def _add(self, file: Path, origin: Path) -> bool:
        """Add a file, or those of an archive, and return whether there is any to read."""
        try:
            format, suffix = self._format_of(file), suffix_of(file)
            if (members := self._contents.members(file)) is not None:
                self._add_folder(file, _visible(members, file))
            elif suffix == "zip" and file != origin and not file.is_file():
                raise BadFile(INNER_ARCHIVE)
            elif letters := mail_format(file, format, self._contents.start):
                self.mail.setdefault(origin, {})[file] = letters.read
            elif format or file == origin or suffix in FORMATS:
                self._files[file.resolve()] = file
            else:
                raise BadFile(refusal(suffix) or NO_FORMAT)
        except BadFile as error:
            self._refused[file.resolve()] = file, error
            return False
        return True


def _inside(folder: Path) -> list[Path]:
    """Return a folder's files, but not hidden ones, lock files, mappings or those of a case."""
    found = []
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not path.is_symlink():
            if not _is_passed_over(path, Path.exists):
                found += _inside(path)
        elif path.is_file() and not PASSED_OVER.search(path.name):
            found.append(path)
    return found


def _visible(members: Sequence[Path], archive: Path) -> list[Path]:
    """Return those of an archive's files that would be read in a folder."""
    folders = {f for member in members for f in member.parents[: -len(archive.parents) - 1]}
    there = {*members, *folders}
    hidden = {folder for folder in folders if _is_passed_over(folder, there.__contains__)}
    return [m for m in members if hidden.isdisjoint(m.parents) and not PASSED_OVER.search(m.name)]


def _is_passed_over(folder: Path, exists: Callable[[Path], bool]) -> bool:
    # A maildir's own folders, such as .Sent, start with a dot.
    is_hidden = folder.name.startswith((".", "__MACOSX")) and not exists(folder / "cur")
    return is_hidden or exists(folder / "findspot.toml")
