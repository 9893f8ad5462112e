"""The files of a case's pictures, each under its hash, and all that is cached of them."""

import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from findspot.case.files import CACHE, PICTURES
from findspot.cypher.reader import Reader
from findspot.errors import BadFile
from findspot.record.pictures import STAND_IN, Picture, pictures_in, with_picture
from findspot.record.source import Cited, Reading
from findspot.util.files import archive_of, atomic_write
from findspot.util.limits import LARGEST_PICTURE
from findspot.util.memo import opened_memo
from findspot.util.notices import notify
from findspot.util.progress import track
from findspot.util.words import count

if TYPE_CHECKING:
    from PIL.Image import Image

HASH = re.compile("[0-9a-f]{64}")
PREVIEW, SMALL_FILE = 512, 200_000
MEND = "Delete it, and load its source again."


class PictureStore:
    """The pictures of one case."""

    def __init__(self, case: Path) -> None:
        self.folder, self._cache = case / PICTURES, case / CACHE / PICTURES
        self.descriptions, self.pairs = self._cache / "index.sqlite", self._cache / "pairs.sqlite"
        self.in_memory: dict[str, Any] = {}
        """What was last worked out from them."""

    def file(self, hash: str) -> Path:
        return self.folder / hash

    def held(self, claims: Iterable[Cited]) -> list[Picture]:
        """Return the pictures that these claims give. An export brings no files with it."""
        if not self.folder.is_dir():
            return []
        real = (own for own in pictures_in(claims) if not STAND_IN.search(own.name))
        return [own for own in real if self.file(own.sha256).is_file()]

    def picture(self, hash: str, size: int = PREVIEW) -> "Image":
        """Return a picture upright, and no larger than this. A large file is decoded only once."""
        from findspot.vision.decoding import as_jpeg, decoded

        file, preview = self.file(hash), self._cache / f"{hash}.jpg"
        try:
            if size > PREVIEW or file.stat().st_size < SMALL_FILE:
                return decoded(file.read_bytes(), size)
            if not preview.is_file():
                _write(preview, as_jpeg(decoded(file.read_bytes(), PREVIEW)))
            return decoded(preview.read_bytes(), size)
        except (OSError, BadFile) as error:
            raise BadFile(f"The case's picture {file} is damaged or has gone. {MEND}") from error

    def pixels(self, hash: str) -> NDArray[np.uint8]:
        return np.asarray(self.picture(hash))

    def keep(self, readings: Sequence[Reading]) -> None:
        """Copy in the pictures of these readings."""
        from findspot.loaders.archives import Contents

        given = {hash: own for reading in readings for hash, own in reading.pictures.items()}
        if not (new := [hash for hash in given if not self.file(hash).is_file()]):
            return
        with Contents() as contents:
            for hash in track(new, "Keeping the pictures"):
                if isinstance(data := given[hash], Path):
                    if not contents.is_member(data) and (archive := archive_of(data)):
                        contents.members(archive)
                    data = contents.read(data)
                if sha256(data).hexdigest() != hash:
                    raise BadFile(f"{given[hash]!s} changed while it was read. Load it again.")
                _write(self.file(hash), data)
        shutil.rmtree(self._cache / "downloads", ignore_errors=True)

    def sweep(self, reader: Reader) -> None:
        """Delete the pictures that no claim gives any more, and all that was made from them."""
        if not self.folder.is_dir():
            return
        wanted = {own.sha256 for own in pictures_in(reader.pictures())}
        files = (own for own in self.folder.iterdir() if HASH.fullmatch(own.name))
        if gone := [own for own in files if own.name not in wanted]:
            with opened_memo(self.descriptions) as memo:
                memo.keep_only(wanted)
            for file in gone:
                (self._cache / f"{file.name}.jpg").unlink(missing_ok=True)
                file.unlink()

    def fetch(self, url: str) -> Path:
        """Download a picture. One that an interrupted load fetched is not fetched again."""
        from findspot.util.remote import downloaded

        file = self._cache / "downloads" / sha256(url.encode()).hexdigest()
        if not file.is_file():
            # A first load has yet to make its case, which is private.
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _write(file, downloaded(url, LARGEST_PICTURE))
        return file


def with_earlier_pictures(
    reader: Reader, readings: Sequence[Reading], moved: Mapping[str, str]
) -> Sequence[Reading]:
    """Let a table that is loaded again keep each picture whose file is no longer to be had."""
    if not any(reading.absent for reading in readings):
        return readings
    had: dict[tuple[str | None, str], dict[str, str]] = {}
    for cited in reader.pictures():
        places = cited.source.sha256, moved.get(cited.source.sha256), *cited.source.paths
        for own, place in product(pictures_in([cited]), places):
            had.setdefault((place, own.file), {})[own.name] = own.sha256

    def completed(reading: Reading) -> Reading:
        found = [
            (with_picture(claim, name, hash), why)
            for claim, file, why in reading.absent
            if (pages := had.get((reading.sha256, file)) or had.get((reading.path or "", file)))
            for name, hash in pages.items()
        ]
        if found:
            notify(f"{reading.title}: kept {count(len(found), 'picture')} that it had before.")
        mended = {why for _, why in found}
        rejected = [own for own in reading.rejected if own not in mended]
        return replace(reading, claims=[*reading.claims, *dict(found)], rejected=rejected)

    return [*map(completed, readings)]


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(file) as draft:
        draft.write_bytes(data)
