"""The pairs of pictures that were found to share a surface. They are a cache, like the index."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from findspot.case.picture_store import PictureStore
from findspot.case.pictures.gallery import Gallery
from findspot.record.keys import digest
from findspot.record.pictures import Picture
from findspot.util.memo import opened_memo
from findspot.util.progress import track


class Pair(NamedTuple):
    """Two pictures, and how strongly their surfaces agree."""

    one: Picture
    other: Picture
    strength: float

    @property
    def likelihood(self) -> float:
        """A rough figure for the queue of duplicates. It was fitted to nothing."""
        return round(min(0.95, 0.6 + self.strength / 200), 3)


def matched(archive: Gallery, catalogue: Gallery) -> list[Pair]:
    """Look for each picture of one among the other's. What was done before is not done again."""
    store, among, pairs = archive.store, digest(*catalogue.hashes), list[Pair]()
    with opened_memo(store.pairs) as memo:
        for hash in track(archive.hashes, "Matching pictures"):
            if (kept := memo.get([hash, among])) is None:
                kept = json.dumps([hash, [*_verified(hash, catalogue)]]).encode()
                memo.put([hash, among], kept)
            pairs += _pairs(kept, archive, catalogue)
    return pairs


def found_so_far(store: PictureStore, gallery: Gallery) -> Sequence[Pair]:
    """Return the pairs of every matching, as far as the case still has both pictures."""
    if not store.pairs.is_file():
        return []
    with opened_memo(store.pairs) as memo:
        return [pair for kept in memo.answers() for pair in _pairs(kept, gallery, gallery)]


def _verified(hash: str, catalogue: Gallery) -> Iterator[tuple[str, float]]:
    if hash in catalogue.by_hash:
        yield hash, 1000
    search = catalogue.search(catalogue.store.pixels(hash), {hash})
    for number, overlap in search.overlaps().items():
        if overlap.agreement.is_verified:
            yield catalogue.hashes[number], overlap.agreement.strength


def _pairs(kept: bytes, archive: Gallery, catalogue: Gallery) -> Iterator[Pair]:
    hash, found = json.loads(kept)
    for other, strength in found:
        for one in archive.by_hash.get(hash, ()):
            yield from (Pair(one, own, strength) for own in catalogue.by_hash.get(other, ()))
