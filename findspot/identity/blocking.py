"""Which pairs are worth comparing: those that share a key which few others have."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

import numpy as np
from scipy import sparse

from findspot.identity.firms import is_telling
from findspot.identity.names import PARTICLES
from findspot.identity.profile import Profile
from findspot.identity.spelling import sound
from findspot.record.graph import Ints

MAX_BLOCK_SIZE, CANDIDATES, ROWS_PER_BATCH = 100, 8, 5000
PAIRED_WORDS = 5


def candidates(profiles: Sequence[Profile], first_of_right: int | None = None) -> Ints:
    """Return each profile's likeliest few pairs. With `first_of_right`, only across that place."""
    # Firms have a turn of their own, or all the others of "New York" would crowd out a branch.
    ways = [keys_of, *[firm_keys_of] * any(profile.may_be_body for profile in profiles)]
    found = [_likeliest(_keys(profiles, way), first_of_right) for way in ways]
    return np.unique(np.sort(np.concatenate(found), axis=1), axis=0)


def _likeliest(held: sparse.csr_array, first_of_right: int | None) -> Ints:
    sizes = np.asarray(held.sum(axis=0)).ravel()
    weighed = held.multiply(np.where(sizes <= MAX_BLOCK_SIZE, 1 / np.sqrt(sizes), 0)).tocsr()
    weighed.eliminate_zeros()
    holders, found = held.T.tocsr(), [np.empty((0, 2), dtype=np.int64)]
    for start in range(0, held.shape[0], ROWS_PER_BATCH):
        shared = (weighed[start : start + ROWS_PER_BATCH] @ holders).tocoo()
        rows, columns = shared.row + start, shared.col
        line = first_of_right
        wanted = rows != columns if line is None else (rows < line) != (columns < line)
        rows, columns = rows[wanted], columns[wanted]
        order = np.lexsort((columns, -shared.data[wanted], rows))
        rows, columns = rows[order], columns[order]
        rank = np.arange(len(rows)) - np.searchsorted(rows, rows)
        found.append(np.column_stack([rows, columns])[rank < CANDIDATES])
    return np.concatenate(found)


def _keys(profiles: Sequence[Profile], way: Callable[[Profile], Iterator[str]]) -> sparse.csr_array:
    numbers: dict[str, int] = {}
    columns = [
        [numbers.setdefault(key, len(numbers)) for key in sorted({*way(profile)})]
        for profile in profiles
    ]
    starts = np.cumsum([0, *map(len, columns)])
    flat = np.fromiter((column for row in columns for column in row), np.int64)
    return sparse.csr_array((np.ones(len(flat)), flat, starts), (len(profiles), len(numbers)))


def keys_of(profile: Profile) -> Iterator[str]:
    """Yield a profile's blocking keys, made of its ids, words, sounds and years."""
    yield from (id.uri for id in profile.ids)
    for name in profile.parses:
        words = [word for word in name.words if word not in PARTICLES]
        sounds = [sound(word) for word in words if len(word) > 1]
        yield "=" + " ".join(sorted([*words, *name.numerals]))
        yield "=" + "".join(name.words)
        yield from sounds
        yield from (f"^{letters}" for letters in (name.words if name.is_acronym else name.initials))
        # A common word is rare beside another's beginning, which also survives a slip at its end.
        for word, other in permutations([*map(sound, words[:PAIRED_WORDS])], 2):
            if len(word) > 1:
                yield from (f"{word} {other[0]}", f"{word} {other[:3]}-", f"{word} -{other[-3:]}")
        for label, year in ("born", profile.born), ("died", profile.died):
            yield from (f"{word[:3]} {label} {year}" for word in sounds if year)


def firm_keys_of(profile: Profile) -> Iterator[str]:
    """Yield the keys of its names as a firm's: their own words, each beginning, and the end."""
    for firm, _ in profile.firms:
        stems = [sound(word.removesuffix("s")) for word in firm.words]
        yield "".join(stems)
        if firm.is_body or firm.acronym:
            telling = [n for n, word in enumerate(firm.words) if is_telling(word)]
            yield from (stems[n] for n in telling)
            yield from ("".join(stems[:n]) for n in range(2, len(stems)))
            yield from ("".join(stems[n:]) for n in range(1, len(stems) - 1))
            yield from (f"^{letters}" for letters in firm.initials)
