"""Claims in an export that only repeat what the case has from their first source."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath

from findspot.record.claim import Claim
from findspot.record.source import Cited


def without_copies(exported: Iterable[Claim], held: Iterable[Cited]) -> list[Claim]:
    """Return the exported claims that repeat none of those held."""
    return [claim for claim, original in with_originals(exported, held) if not original]


def with_originals(
    exported: Iterable[Claim], held: Iterable[Cited]
) -> list[tuple[Claim, Claim | None]]:
    """Pair each exported claim with the held one that it repeats, if there is one.

    Each held claim accounts for one copy, so a fourth sale beside three like it is news.
    """
    by_wording: dict[tuple[str, ...], list[Cited]] = defaultdict(list)
    for cited in held:
        by_wording[_wording(cited.claim)].append(cited)
    pairs = []
    for claim in exported:
        alike = by_wording.get(_wording(claim), [])
        place = next((n for n in reversed(range(len(alike))) if _is_copy(claim, alike[n])), None)
        pairs.append((claim, None if place is None else alike.pop(place).claim))
    return pairs


def _wording(claim: Claim) -> tuple[str, ...]:
    # Spreadsheets trim cells and change line ends.
    return tuple(" ".join(words.split()) for words in claim.wording)


def _is_copy(copy: Claim, held: Cited) -> bool:
    """Return whether an exported claim cites the held one's work, or its file and its row."""
    claim, source = held
    is_read_again = source.origin and copy.method == claim.method
    if copy.citation == claim.citation or is_read_again:
        return True
    titles = source.title, *(PurePath(path).name for path in source.paths)
    return not claim.citation and (copy.citation or "").startswith((*(f"{t}, " for t in titles),))
