"""Which row of a corrected file is which row of the earlier one.

An entity with no id is keyed by its row's cells, so correcting one cell gives it a new key. So does
correcting an id, or numbering the rows anew.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rapidfuzz.fuzz import partial_ratio

from findspot.record.claim import NAME, TYPE, Claim
from findspot.record.documents import DOCUMENT
from findspot.record.keys import BY_NAME, ROW_KEY, digest, fold
from findspot.record.mail import ADDRESS, MESSAGE

Row = dict[str, str]
Cell = tuple[str, str]

ID = re.compile(r"(?:\b|_|object)(?:id|key|uri|no|nr|num|number|accession|inventory|inv)\W*$", re.I)
NO_ROWS = tuple(f"{namespace}:" for namespace in (BY_NAME, DOCUMENT, ADDRESS, MESSAGE, "uri"))
TWIN = re.compile(r"[^:]+:[0-9a-f]{20}-2")
ALIKE = 0.7
LONGEST_SPELT = 60


def is_of_a_row(key: str) -> bool:
    """Whether a key is made of a row's cells or of its id, and so can change with its file."""
    return not key.startswith(NO_ROWS)


def corrected_rows(old: Sequence[Claim], new: Sequence[Claim]) -> dict[str, str]:
    """The new key of each changed row, by its old key. A row that is in any doubt has none.

    A row that has gone, and whose id has passed to another, gets a key that no row has.
    """
    before, after = _rows(old), _rows(new)
    same = {key for key in before.keys() & after.keys() if before[key][NAME] == after[key][NAME]}
    identifying = _unique(before, before).keys() & _unique(after, after).keys()
    ours, theirs = _unique(before, before.keys() - same), _unique(after, after.keys() - same)
    pairs = [
        (one, other)
        for one, other in {(ours[cell], theirs[cell]) for cell in ours.keys() & theirs.keys()}
        if one != other and _is_correction(before[one], after[other], identifying)
    ]
    sources, targets = Counter(one for one, _ in pairs), Counter(other for _, other in pairs)
    moved = {one: other for one, other in pairs if sources[one] == targets[other] == 1}
    taken = before.keys() & moved.values()
    lost = {key: f"{key}#{digest(before[key][NAME])}" for key in taken}
    return lost | moved | _among_twins(old, new, {key: key for key in same} | moved)


def content_of(key: str) -> str:
    """A key without the number that tells identical rows apart."""
    return key.rpartition("-")[0] if ROW_KEY.fullmatch(key) else key


def _among_twins(
    old: Sequence[Claim], new: Sequence[Claim], later: Mapping[str, str]
) -> dict[str, str]:
    """Identical rows are numbered as they come, so changing one renumbers the others."""
    twins = {content_of(key) for pair in later.items() for key in pair if TWIN.fullmatch(key)}
    groups = defaultdict(list)
    for pair in later.items():
        for content in twins.intersection(map(content_of, pair)):
            groups[content].append(pair)
    changed = [pairs for pairs in groups.values() if any(one != other for one, other in pairs)]
    before, after = (_positions(claims) if changed else {} for claims in (old, new))
    return {
        one: other
        for pairs in changed
        for one, other in zip(
            sorted((one for one, _ in pairs), key=before.__getitem__),
            sorted((other for _, other in pairs), key=after.__getitem__),
            strict=True,
        )
    }


def _positions(claims: Iterable[Claim]) -> dict[str, list[int]]:
    """Where each row stands in its file."""
    return {key: [*map(int, re.findall(r"\d+", c.locator))] for c in claims for key in c.keys}


def reread_rows(old: Iterable[Claim], new: Iterable[Claim]) -> dict[str, str]:
    """As `corrected_rows`, for the same bytes read in another way: each row is where it was."""
    before, after = _places(old), _places(new)
    ours, theirs = _unique(before, before.keys() - after), _unique(after, after.keys() - before)
    return {ours[place]: theirs[place] for place in ours.keys() & theirs.keys()}


def _places(claims: Iterable[Claim]) -> dict[str, Row]:
    """Each key's rows in the file, under its namespace."""
    locators = defaultdict(set)
    for claim in claims:
        for key in filter(is_of_a_row, claim.keys):
            locators[key].add(claim.locator)
    return {key: {key.partition(":")[0]: repr(sorted(own))} for key, own in locators.items()}


def _rows(claims: Iterable[Claim]) -> dict[str, Row]:
    cells: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for claim in claims:
        for own, other in (claim.subject, claim.object), (claim.object, claim.subject):
            if own and is_of_a_row(own.key) and claim.predicate != TYPE:
                row, heading = cells[own.key], f"{own is claim.subject} {claim.predicate}"
                row[NAME].add(own.name)
                if not ROW_KEY.fullmatch(own.key):
                    # The key of a bare id ends in its entity's name.
                    row["id"].add(own.key.removesuffix(f" {fold(own.name)}"))
                row[heading].add(other.name if other else str(claim.value))
                if claim.when and claim.object:
                    row["date"].add(claim.when.text)
    return {
        key: {heading: fold(" ".join(sorted(words))) for heading, words in row.items()}
        for key, row in cells.items()
    }


def _unique(rows: Mapping[str, Row], keys: Iterable[str]) -> dict[Cell, str]:
    """The cells that only one of these rows has, each with that row's key."""
    bearers = defaultdict(list)
    for key in keys:
        for cell in rows[key].items():
            bearers[cell].append(key)
    return {cell: found[0] for cell, found in bearers.items() if len(found) == 1}


def _is_correction(old: Row, new: Row, identifying: set[Cell]) -> bool:
    """One cell may be touched up. More than that needs other cells that identify the row."""
    shared = old.keys() & new.keys()
    changed = [heading for heading in shared if old[heading] != new[heading]]
    anchors = [heading for heading, _ in old.items() & new.items() & identifying]
    if 2 * len(changed) > len(shared):
        return False
    # The objects of one gift may differ in little but the last digit of their numbers.
    if any(map(ID.search, changed)):
        return len(changed) == 1 and bool(anchors) and len(shared) > 2
    has_id = any(map(ID.search, anchors))
    if len(changed) > 1 and not has_id:
        return False
    rewritten = [heading for heading in changed if not _alike(old[heading], new[heading])]
    # The works of one artist in one gift differ only in their titles.
    return not rewritten or (len(anchors) > 1 and (has_id or NAME not in rewritten))


def _alike(one: str, other: str) -> bool:
    if re.sub(r"\d+", "0", one) == re.sub(r"\d+", "0", other):
        return True
    if max(len(one), len(other)) <= LONGEST_SPELT:
        return partial_ratio(one, other) >= 100 * ALIKE
    ours, theirs = ({*re.findall(r"\w+", text)} for text in (one, other))
    return len(ours & theirs) >= ALIKE * max(1, min(len(ours), len(theirs)))
