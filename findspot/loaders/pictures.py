"""The pictures that a table's cells point to."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from os.path import normpath
from pathlib import Path, PureWindowsPath

from findspot.errors import BadFile, FindspotError
from findspot.loaders.archives import Contents
from findspot.loaders.inputs import Input
from findspot.loaders.text import heading_key, quoted
from findspot.record.claim import Claim, Stance
from findspot.record.pictures import picture_of, with_picture
from findspot.record.source import Rejected
from findspot.util.limits import LARGEST_PICTURE
from findspot.util.progress import track
from findspot.util.words import count
from findspot.vision.decoding import SUFFIXES, decoded, pages_apart

Fetch = Callable[[str], Path]
"""Downloads an address, and returns the file."""

COLUMN = re.compile(
    r"(?:has|primary|main)?(?:image|img|picture|photo(?:graph)?|thumbnail)s?"
    r"(?:file|path|url|link)?(?:name)?s?\d*|file(?:name|path)?"
)
SUFFIX = rf"\.(?i:{'|'.join(SUFFIXES)})"
ADDRESS = re.compile(r"(?i)https?://")
# A comma may be in a file's name, so it parts two only after a suffix.
BETWEEN = re.compile(rf"({SUFFIX})\s*[;|,]\s*|\s*\|\s*|\s+(?=https?://)")
CAPTIONS = ("caption", "imagecaption")
MISSING = "There is no such file beside the table, or another row's has the same name."
OUTSIDE = "It lies outside the table's folder. Load a folder that holds both."


def is_picture_column(key: str) -> bool:
    return bool(COLUMN.fullmatch(key))


def looks_like_a_picture(cell: str) -> bool:
    return bool(ADDRESS.match(cell) or re.search(rf"{SUFFIX}$", cell))


class PictureFinder:
    """Finds the pictures of one load's tables, and checks each once."""

    def __init__(
        self, named: Sequence[Path], contents: Contents, fetch: Fetch | None, *, is_flat: bool
    ) -> None:
        """`is_flat` says that the files have lost their folders, as uploads do."""
        self._is_flat = is_flat
        self._folders = [path.resolve() for path in named]
        self._contents, self._fetch = contents, fetch
        self._pictures_in, self._listing = cache(self._checked), cache(_by_folded_name)
        self.used: set[Path] = set()

    def add_pictures(self, file: Input) -> None:
        """Add a claim for each picture that a table names, and list those that cannot be had."""
        reading, is_pictured = file.reading, cache(lambda x: is_picture_column(heading_key(x)))
        cells = [c for c in reading.claims if is_pictured(c.predicate) and not picture_of(c)]
        asked = [(c, x) for c in cells if c.stance is Stance.ASSERTED for x in _names_in(c)]
        if not asked or reading.is_export:
            return
        predicates = {claim.predicate for claim, _ in asked}
        reading.rejected += (
            Rejected(c.locator, f"{quoted(str(c.value))} is no picture's path, and stays text.")
            for c in cells
            if c.value and c.predicate in predicates and not _names_in(c)
        )
        paths = {PureWindowsPath(name) for _, name in asked}
        endings = Counter(PureWindowsPath(*x.parts[n:]) for x in paths for n in range(len(x.parts)))
        captions = {
            (c.subject, c.locator): str(c.value)
            for c in reading.claims
            if c.value and heading_key(c.predicate) in CAPTIONS
        }
        offline = {name for _, name in asked if ADDRESS.match(name) and not self._fetch}
        for cell, name in track(asked, f"Checking the pictures of {reading.title}"):
            claim = cell._replace(quote=captions.get((cell.subject, cell.locator)))
            if name in offline:
                reading.absent.append((claim, name, None))
                continue
            try:
                path = self._place(name, file, endings)
                for page, hash, picture in self._pictures_in(path):
                    reading.pictures[hash] = picture
                    reading.claims.append(with_picture(claim, name + page, hash))
                self.used.add(path)
            except (FindspotError, OSError) as error:
                cause = MISSING if isinstance(error, FileNotFoundError) else error
                why = Rejected(claim.locator, f"The picture {quoted(name)} was left out. {cause}")
                reading.rejected.append(why)
                if cause == MISSING:
                    reading.absent.append((claim, name, why))
        if offline:
            reading.notes.append(
                f"It gives {count(len(offline), 'picture')} by a web address, and nothing was "
                "fetched. To download them, add `online=True`."
            )

    def _place(self, name: str, file: Input, endings: Counter[PureWindowsPath]) -> Path:
        if self._fetch and ADDRESS.match(name):
            return self._fetch(name)
        folder = Path.cwd() if file.frame else file.path.resolve().parent
        parts = PureWindowsPath(name).parts
        given = Path(name) if Path(name).is_absolute() else folder.joinpath(*parts)
        # A table from another machine has that machine's folders. An ending must not be in doubt.
        has_moved = self._is_flat or PureWindowsPath(name).anchor or parts[0] == folder.name
        shorter = (parts[start:] for start in range(1, len(parts)) if has_moved)
        tried = [
            given,
            *(folder.joinpath(*x) for x in shorter if endings[PureWindowsPath(*x)] == 1),
        ]
        if not (path := next(filter(None, map(self._existing, tried)), None)):
            raise FileNotFoundError
        # Someone else's table must not draw your own photographs into a case that you then share.
        if not (file.frame or any(map(path.is_relative_to, (folder, *self._folders)))):
            raise BadFile(OUTSIDE)
        return path

    def _existing(self, path: Path) -> Path | None:
        """Return the file, whatever the capitals of its name, as Windows and macOS would."""
        if self._contents.is_member(member := Path(normpath(path))):
            return member
        with suppress(OSError, ValueError):
            found = path if path.is_file() else self._listing(path.parent).get(path.name.casefold())
            return found and found.resolve()
        return None

    def _checked(self, path: Path) -> list[tuple[str, str, Path | bytes]]:
        """Return a file's pictures, each with its page as a name ends in it, and its hash."""
        decoded(data := self._contents.read(path, LARGEST_PICTURE), 64)
        return [
            (f", page {number}", sha256(jpeg).hexdigest(), jpeg)
            for number, jpeg in pages_apart(data).items()
        ] or [("", sha256(data).hexdigest(), path)]


def _names_in(claim: Claim) -> list[str]:
    cell = claim.object.name if claim.object else str(claim.value)
    names = filter(looks_like_a_picture, BETWEEN.sub(r"\1\n", cell).splitlines())
    # A column of files may have the addresses of anything.
    is_general = heading_key(claim.predicate).startswith("file")
    return [name for name in names if not is_general or re.search(rf"{SUFFIX}$", name)]


def _by_folded_name(folder: Path) -> dict[str, Path]:
    return {path.name.casefold(): path for path in folder.iterdir() if path.is_file()}
