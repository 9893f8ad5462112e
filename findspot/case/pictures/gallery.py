"""A case's pictures with their index, which is brought up to date when it is first needed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from findspot.case.case import Case
from findspot.case.picture_store import PictureStore
from findspot.cypher.reader import Reader
from findspot.record.pictures import Picture
from findspot.util.memo import opened_memo
from findspot.util.progress import step

if TYPE_CHECKING:
    from findspot.vision.features import Pixels
    from findspot.vision.index import Description, Index
    from findspot.vision.matching import Search

BATCHES_PER_COMMIT = 16


class Gallery:
    """Some pictures. Each file is in the index once, however many entities have it."""

    def __init__(self, store: PictureStore, pictures: Sequence[Picture]) -> None:
        self.store, self.pictures = store, pictures
        self.by_hash: dict[str, list[Picture]] = defaultdict(list)
        for picture in pictures:
            self.by_hash[picture.sha256].append(picture)
        self.hashes = sorted(self.by_hash)

    @cached_property
    def index(self) -> "Index":
        from findspot.vision.index import Index

        return Index(descriptions_of(self.store, self.hashes))

    def search(self, query: "Pixels", leaving_out: Collection[str] = ()) -> "Search":
        """Return the search for a picture among these, less those with some hashes."""
        from findspot.vision.matching import Search

        allowed = np.array([hash not in leaving_out for hash in self.hashes], dtype=bool)
        return Search(query, self.index, lambda n: self.store.pixels(self.hashes[n]), allowed)


def gallery_of(case: Case, reader: Reader) -> Gallery:
    """Return all the pictures of a case. They stay in memory, and the index until they change."""
    mark, (last, kept) = reader.last_change(), case.pictures.in_memory.get("all", (None, None))
    if kept is None or last != mark:
        stated = reader.pictures() if case.pictures.folder.is_dir() else []
        earlier, kept = kept, Gallery(case.pictures, case.pictures.held(stated))
        if earlier and earlier.hashes == kept.hashes and "index" in vars(earlier):
            kept.index = earlier.index
        case.pictures.in_memory["all"] = mark, kept
    gallery: Gallery = kept
    return gallery


def descriptions_of(store: PictureStore, hashes: Sequence[str]) -> list["Description"]:
    """Return each picture's description. Only those that the cache lacks are looked at."""
    from findspot.vision.index import Description

    with opened_memo(store.descriptions) as memo:
        kept = {hash: memo.get(hash) for hash in hashes}
        for part in _described(store, [hash for hash, data in kept.items() if data is None]):
            memo.put_all(part.items())
            kept |= part
    return [Description.from_bytes(kept[hash] or b"") for hash in hashes]


def _described(store: PictureStore, hashes: Sequence[str]) -> Iterator[dict[str, bytes]]:
    if not hashes:
        return
    from findspot.kge.parallel import distributed_map
    from findspot.vision.embedding import BATCH

    batches = [hashes[start : start + BATCH] for start in range(0, len(hashes), BATCH)]
    with step("Looking at new pictures", len(batches)) as advance:
        part: dict[str, bytes] = {}
        found = distributed_map(_describer, batches, lambda batch: [*map(store.pixels, batch)])
        for batch, described in zip(batches, found, strict=True):
            part |= dict(zip(batch, described, strict=True))
            advance()
            if len(part) >= BATCH * BATCHES_PER_COMMIT:
                yield part
                part = {}
        yield part


def _describer() -> Callable[[Sequence["Pixels"]], list[bytes]]:
    from findspot.vision.embedding import network
    from findspot.vision.matching import described

    network()
    return lambda pictures: [own.to_bytes() for own in described(pictures)]
