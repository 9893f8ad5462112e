"""Finding the same object in another picture."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypedDict, TypeVar

import numpy as np

from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.lookup import key_in_view
from findspot.case.picture_store import PREVIEW
from findspot.case.pictures.gallery import Gallery, gallery_of
from findspot.case.pictures.pairs import matched
from findspot.case.pictures.showing import PictureRow, first_pictures, inline, picture, picture_row
from findspot.case.sources import sources_named
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, BadFile, NotFound
from findspot.record.pictures import Picture, is_pictured
from findspot.record.scope import Scope
from findspot.util.limits import LARGEST_PICTURE, file_bytes
from findspot.util.notices import checked_top, notify
from findspot.util.results import Results
from findspot.util.words import count, first_of
from findspot.vision.decoding import (
    SUFFIXES,
    as_jpeg,
    decoded,
    opened,
    page_frames,
    pages_apart,
    upright,
)

if TYPE_CHECKING:
    from findspot.vision.features import Pixels

__all__ = ["SUFFIXES", "first_pictures", "inline", "picture"]

T = TypeVar("T")
MOST_RANKED, MOST_ASKED = 200, 8
NO_PICTURES = (
    "The case has no pictures. `findspot.load` takes a folder of them, or a table with an `image` "
    "column."
)


class Similar(PictureRow):
    """A picture that is like the one asked about. It is a machine's opinion, and no fact."""

    entity: str
    key: str
    number: str | None
    """The object's accession or stock number."""
    similarity: float
    """From 0 to 1. It orders the list, and is not the chance that the object is the same."""
    verified: bool
    """Whether the two could be laid over each other, so that they show one surface."""
    mirrored: bool
    points: list[Sequence[float]]
    """For a verified one, x and y in the query and then in this, as shares of width and height."""
    query: str | None
    """If you named an entity, the `sha256` of its picture that this is like."""
    page: int | None
    """If you gave a TIFF of several pages, the one that this is like."""


class PicturePair(TypedDict):
    """Two entities whose pictures show one surface. Their keys are what `judge` takes."""

    left: str
    right: str
    left_key: str
    right_key: str
    left_number: str | None
    right_number: str | None
    left_image: str
    right_image: str


class _Query(NamedTuple):
    sha256: str
    page: int | None
    pixels: "Pixels"


def similar(case: Case, image: File | bytes, *, top: int = 10) -> Results[Similar]:
    """Rank the case's pictures by how like they are to one picture, or to an entity's.

    If none is `verified`, there is no match, and the list has only what looks most alike. The first
    call after a load looks at each new picture, once.

    Args:
        image: A picture's path or its bytes, or the name or key of an entity that has pictures.
        top: How many to return, up to 200.

    Returns:
        The pictures with their entities, the verified first. An entity's own are left out.

    Raises:
        NotFound: There is no such file or entity, or nothing to compare it with.
        BadFile: The file is no picture, or is damaged.

    Example:
        >>> findspot.similar(case, "polaroid.jpg")[0]["verified"]
    """
    if checked_top(top) > MOST_RANKED:
        raise BadArgument(f"At most {MOST_RANKED} pictures can be ranked.")
    with case.reading() as reader:
        gallery, head = _gallery(case, reader), reader.rules.merges.head
        key, queries = _queries(case, reader, image)
        hashes = _hashes_of(case, reader, key) if key else []
    # A picture that another entity has too is the best match of all.
    own = {x for x in hashes if {head(shown.key) for shown in gallery.by_hash[x]} == {key}}
    # A file that was loaded by itself is no match for itself.
    if not key:
        held = (query.sha256 for query in queries if query.sha256 in gallery.by_hash)
        own = {x for x in held if all(is_pictured(head(shown.key)) for shown in gallery.by_hash[x])}
    # The first search may take minutes, for which the case must not be held.
    found = [
        (match, query, shown)
        for query in queries
        for match in gallery.search(query.pixels, own).ranked(top)
        for shown in gallery.by_hash[gallery.hashes[match.picture]]
        if head(shown.key) != key
    ]
    with case.reading() as reader:
        entities = reader.entities(head(shown.key) for *_, shown in found)
    found = [each for each in found if head(each[2].key) in entities]
    rows: dict[tuple[str, str], Similar] = {}
    for match, query, shown in sorted(found, key=lambda each: -each[0].similarity):
        entity, is_verified = entities[head(shown.key)], match.overlap.agreement.is_verified
        row = Similar(
            entity=entity.name,
            key=entity.key,
            number=entity.number,
            **picture_row(shown),
            similarity=round(match.similarity, 4),
            verified=is_verified,
            mirrored=is_verified and match.overlap.is_mirrored,
            points=[*match.overlap.points] if is_verified else [],
            query=query.sha256 if key else None,
            page=query.page,
        )
        rows.setdefault((entity.key, shown.sha256), row)
    if (left_out := sum(row["verified"] for row in [*rows.values()][top:])) > 0:
        notify(f"At least {left_out:,} more are verified. Raise `top=…` to see them.")
    return Results([*rows.values()][:top])


def match_pictures(
    case: Case, archive: File, catalogue: File | None = None
) -> Results[PicturePair]:
    """Look for every picture of an archive in a catalogue, and queue the pairs as duplicates.

    Nothing is merged: `resolve` lists the pairs, and `judge` takes your word on each. A run that is
    interrupted goes on where it stopped.

    Args:
        archive: A source that the case has loaded, or a folder from which it loaded several.
        catalogue: Another. By default, it is all the case's pictures.

    Returns:
        The pairs of entities whose pictures are verified to share a surface, the surest first.

    Raises:
        NotFound: Nothing of that name has pictures in the case.

    Example:
        >>> findspot.match_pictures(case, "polaroids", "sale-1987.pdf").to_frame()
    """
    with case.reading() as reader:
        whole = _gallery(case, reader)
        ours = _part(case, whole, archive)
        theirs = whole if catalogue is None else _part(case, whole, catalogue)
    # It may take an hour, for which the case must not be held.
    pairs = sorted(matched(ours, theirs), key=lambda pair: -pair.strength)
    with case.reading() as reader:
        head = reader.rules.merges.head
        entities = reader.entities(head(own.key) for pair in pairs for own in pair[:2])
    rows: dict[frozenset[str], PicturePair] = {}
    for one, other, _ in pairs:
        left, right = (entities.get(head(own.key)) for own in (one, other))
        if left and right and left != right:
            row = PicturePair(
                left=left.name,
                right=right.name,
                left_key=left.key,
                right_key=right.key,
                left_number=left.number,
                right_number=right.number,
                left_image=one.name,
                right_image=other.name,
            )
            rows.setdefault(frozenset((left.key, right.key)), row)
    paired = {own.sha256 for pair in pairs if pair.one.key != pair.other.key for own in pair[:2]}
    if alone := [own.name for own in ours.pictures if own.sha256 not in paired]:
        notify(f"No match was found for {count(len(alone), 'picture')}: {first_of(alone, 10)}.")
    return Results(rows.values())


def picture_sets(case: Case) -> dict[str, str]:
    """Return what `match_pictures` can take, each with its title: tables, PDFs and folders."""
    with case.reading() as reader:
        sources = {own.cited.source: own.sha256 for own in gallery_of(case, reader).pictures}
    found = {s.id: s.title for s, hash in sources.items() if s.sha256 != hash}
    files = (case.folder / x for s, hash in sources.items() if s.sha256 == hash for x in s.paths)
    folders = {file.parent for file in files}
    folders |= {parent for parent, n in Counter(own.parent for own in folders).items() if n > 1}
    return found | {str(folder): f"{folder.name}/" for folder in sorted(folders)}


def last_matching(case: Case) -> int:
    """Return a mark that changes whenever `match_pictures` has looked at more."""
    return case.pictures.pairs.stat().st_mtime_ns if case.pictures.pairs.is_file() else 0


def query_jpeg(data: bytes, page: int | None) -> bytes:
    """Return a picture that is in no case, as `picture` gives one that is."""
    frames = page_frames(image := opened(data))
    return as_jpeg(upright(image, PREVIEW, frames[(page or 1) - 1]), 85)


def _gallery(case: Case, reader: Reader) -> Gallery:
    if not (gallery := gallery_of(case, reader)).pictures:
        raise NotFound(NO_PICTURES)
    return gallery


def _queries(case: Case, reader: Reader, image: File | bytes) -> tuple[str | None, list[_Query]]:
    """Return the key of any entity that is meant, and the pictures to ask about."""
    if not isinstance(image, bytes | str | os.PathLike):
        raise BadArgument("Give a picture's path or its bytes, or the name of an entity.")
    if isinstance(image, bytes) or _is_file(Path(image)):
        data = image if isinstance(image, bytes) else file_bytes(Path(image), LARGEST_PICTURE)
        try:
            pages: list[tuple[int | None, bytes]] = [*pages_apart(data).items()]
            return None, [
                _Query(sha256(own).hexdigest(), page, np.asarray(decoded(own, PREVIEW)))
                for page, own in _first_few(pages) or [(None, data)]
            ]
        except BadFile as error:
            name = "that file" if isinstance(image, bytes) else os.fspath(image)
            raise BadFile(f"Cannot use {name}. {error}") from error
    try:
        key = key_in_view(case, reader, name := os.fspath(image), Scope())
    except NotFound:
        if Path(name).suffix[1:].lower() in SUFFIXES:
            raise NotFound(f"There is no file, and no entity, called {name}.") from None
        raise
    if not (hashes := _hashes_of(case, reader, key)):
        raise NotFound(f"“{reader.entities([key])[key].name}” has no picture.")
    return key, [_Query(hash, None, case.pictures.pixels(hash)) for hash in _first_few(hashes)]


def _first_few(pictures: list[T]) -> list[T]:
    if pictures[MOST_ASKED:]:
        notify(
            f"Only the first {MOST_ASKED} of its {len(pictures):,} pictures were looked for. "
            "`findspot.match_pictures` looks for all of a source's."
        )
    return pictures[:MOST_ASKED]


def _is_file(path: Path) -> bool:
    # An entity's name may be too long for a file's.
    with suppress(OSError):
        return path.is_file()
    return False


def _hashes_of(case: Case, reader: Reader, key: str) -> list[str]:
    found = case.pictures.held(reader.pictures(reader.rules.merges.members(key)))
    return [*dict.fromkeys(own.sha256 for own in found)]


def _part(case: Case, gallery: Gallery, name: File) -> Gallery:
    """Return the pictures of one source, or of all that were loaded from a folder."""
    held, folder = {own.cited.source for own in gallery.pictures}, Path(name).resolve()
    places = {source: [case.folder / path for path in source.paths] for source in held}
    sources = {*sources_named(case, held, os.fspath(name), held)} or {
        source for source in held if any(folder in path.parents for path in places[source])
    }
    sources = sources or {s for s in held if any(x.parent.name == name for x in places[s])}
    pictures: list[Picture] = [own for own in gallery.pictures if own.cited.source in sources]
    if not (pictures and os.fspath(name)):
        raise NotFound(
            f"No source or folder called “{os.fspath(name)}” has pictures in the case. "
            "`findspot.load` adds them, and `findspot.sources` lists what it has."
        )
    return Gallery(case.pictures, pictures)
