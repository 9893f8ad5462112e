"""Pictures as results give them, and as pages and reports show them."""

from base64 import b64encode
from collections.abc import Iterable
from typing import TypedDict

from findspot.case.case import Case
from findspot.case.picture_store import HASH
from findspot.errors import NotFound
from findspot.record.pictures import Picture


class PictureRow(TypedDict):
    """A picture that the case keeps."""

    image: str
    """Its path as its table gives it, or the name of its file."""
    sha256: str
    caption: str | None
    source: str
    locator: str


def picture_row(picture: Picture) -> PictureRow:
    claim, source = picture.cited
    return PictureRow(
        image=picture.name,
        sha256=picture.sha256,
        caption=claim.quote,
        source=source.title,
        locator=claim.locator,
    )


def picture(case: Case, sha256: str, *, size: int = 512) -> bytes:
    """Return one of the case's pictures as a JPEG, upright and without its metadata.

    Args:
        sha256: Its `sha256`, as `similar` or `show` gives it.
        size: The most pixels on its longer side.

    Returns:
        The bytes of the JPEG. They hold no place, date or camera.

    Raises:
        NotFound: The case has no such picture.

    Example:
        >>> [best] = findspot.similar(case, "polaroid.jpg", top=1)
        >>> jpeg = findspot.picture(case, best["sha256"])
    """
    from findspot.vision.decoding import as_jpeg

    if not (HASH.fullmatch(str(sha256)) and case.pictures.file(sha256).is_file()):
        raise NotFound(f"The case has no picture whose hash is {sha256}.")
    return as_jpeg(case.pictures.picture(sha256, max(1, size)), 85)


def inline(picture: bytes, format: str = "jpeg") -> str:
    """Return an address that holds the picture itself, so that showing it fetches nothing."""
    return f"data:image/{format};base64,{b64encode(picture).decode()}"


def first_pictures(case: Case, keys: Iterable[str], size: int) -> dict[str, str]:
    """Return, by key, an inline picture of each of these entities that has one."""
    if not case.pictures.folder.is_dir():
        return {}
    with case.reading() as reader:
        merges = reader.rules.merges
        members = [member for key in keys for member in merges.members(key)]
        found = reversed(case.pictures.held(reader.pictures(members)))
        first = {merges.head(own.key): own.sha256 for own in found}
        return {key: inline(picture(case, hash, size=size)) for key, hash in first.items()}
