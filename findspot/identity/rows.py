"""Which row of a corrected file is which row of the earlier one.

An entity with no id is keyed by its row's cells, so correcting one cell gives it a new key.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from rapidfuzz.fuzz import partial_ratio

from findspot.record.claim import NAME, TYPE, Claim
from findspot.record.keys import ROW_KEY, fold

Row = dict[str, str]
Cell = tuple[str, str]

ID = re.compile(r"(?:\b|_|object)(?:id|key|uri|no|nr|num|number|accession|inventory|inv)\W*$", re.I)
ALIKE = 0.7
LONGEST_SPELT = 60


def corrected_rows(old: Iterable[Claim], new: Iterable[Claim]) -> dict[str, str]:
    """The new key of each changed row, by its old key. A row that is in any doubt has none."""
    before, after = _rows(old), _rows(new)
    gone, fresh = before.keys() - after.keys(), after.keys() - before.keys()
    identifying = _unique(before, before).keys() & _unique(after, after).keys()
    ours, theirs = _unique(before, gone), _unique(after, fresh)
    pairs = [
        (one, other)
        for one, other in {(ours[cell], theirs[cell]) for cell in ours.keys() & theirs.keys()}
        if _is_correction(before[one], after[other], identifying)
    ]
    ends = Counter(key for pair in pairs for key in pair)
    return {one: other for one, other in pairs if ends[one] == ends[other] == 1}


def _rows(claims: Iterable[Claim]) -> dict[str, Row]:
    cells: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for claim in claims:
        for own, other in (claim.subject, claim.object), (claim.object, claim.subject):
            if own and ROW_KEY.fullmatch(own.key) and claim.predicate != TYPE:
                row, heading = cells[own.key], f"{own is claim.subject} {claim.predicate}"
                row[NAME].add(own.name)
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
        return len(changed) == 1 and bool(anchors)
    is_touched_up = all(_alike(old[heading], new[heading]) for heading in changed)
    is_one_or_has_id = len(changed) <= 1 or any(map(ID.search, anchors))
    return is_one_or_has_id and (is_touched_up or len(anchors) > 1)


def _alike(one: str, other: str) -> bool:
    if re.sub(r"\d+", "0", one) == re.sub(r"\d+", "0", other):
        return True
    if max(len(one), len(other)) <= LONGEST_SPELT:
        return partial_ratio(one, other) >= 100 * ALIKE
    ours, theirs = ({*re.findall(r"\w+", text)} for text in (one, other))
    return len(ours & theirs) >= ALIKE * max(1, min(len(ours), len(theirs)))
