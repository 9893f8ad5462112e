"""Which row of a corrected file is which row of the earlier one.

An entity with no id is keyed by its row's cells, so correcting one cell gives it a new key. One
with an id keeps its key, but the id may pass to another row when the rows are numbered anew.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio, token_set_ratio

from findspot.record.claim import BY_AUTHORITY, BY_DECISION, NAME, TYPE, Claim
from findspot.record.keys import ROW_KEY, digest, fold
from findspot.record.row_keys import BARE_ID, is_id, is_of_a_row

Cell = tuple[str, str]

ID = re.compile(r"(?:\b|_|object)(?:id|key|uri|no|nr|num|number|accession|inventory|inv)\W*$", re.I)
ALIKE, SAME_NAME = 0.7, 90
LONGEST_SPELT = 60


class Row(NamedTuple):
    """What a file says of one entity."""

    id: str | None
    """With its namespace."""
    cells: dict[str, str]
    """By heading. Several values are a line each."""
    position: list[int]


def content_of(key: str) -> str:
    """Return a key without the number that tells identical rows apart."""
    return key.rpartition("-")[0] if ROW_KEY.fullmatch(key) else key


def retired(key: str, row: Row) -> str:
    """Return a key that no row has, for one that has gone and whose id another has taken."""
    return f"{key}#{digest(*sorted(row.cells.values()))}"


def rows_of(claims: Iterable[Claim]) -> dict[str, Row]:
    """Return the rows that some files' claims describe, by key."""
    cells: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    ids, locators = {}, {}
    for claim in claims:
        if claim.predicate == TYPE or claim.method in (*BY_DECISION, BY_AUTHORITY):
            continue
        for own, other in (claim.subject, claim.object), (claim.object, claim.subject):
            if not (own and is_of_a_row(own.key)):
                continue
            row, locators[own.key] = cells[own.key], claim.locator
            # The key of a bare id ends in its entity's name.
            if own.key.startswith(BARE_ID) and own.key.endswith(name := f" {fold(own.name)}"):
                ids[own.key] = own.key.removesuffix(name)
            if not own.is_known_by_name:
                row[NAME].add(own.name)
            if claim.predicate != NAME:
                heading = f"{own is claim.subject} {claim.predicate}"
                row[heading].add(other.name if other else str(claim.value))
            if claim.when and claim.object:
                text, *days = claim.when
                row["date"].add(" ".join(day.iso for day in days if day) or text)
    return {
        key: Row(
            key if is_id(key) else ids.get(key),
            {heading: "\n".join(sorted({*map(fold, words)})) for heading, words in row.items()},
            [*map(int, re.findall(r"\d+", locators[key]))],
        )
        for key, row in cells.items()
    }


class RowMatcher:
    """Pairs earlier rows with later ones. A row that is in any doubt gets no partner.

    `found` holds the later key of each earlier row, and starts with the pairs that are `known`.
    Rows of different files must also have the same namespace and, to be corrections, headings.
    """

    def __init__(
        self,
        before: Mapping[str, Row],
        after: Mapping[str, Row],
        known: Mapping[str, str],
        *,
        is_one_file: bool,
    ) -> None:
        self.before, self.after, self.is_one_file = before, after, is_one_file
        self.found = {**known}
        ours, theirs = _unique(before, before), _unique(after, after)
        self._identifying = ours.keys() & theirs.keys()
        pairs = ((ours[cell], theirs[cell]) for cell in self._identifying)
        self.renumbered = {_namespace(old) for old, new in pairs if self._has_swapped_id(old, new)}
        """The namespaces in which a row has taken another's id, so that ids show nothing."""
        self._pair_unchanged()
        self._pair_corrected()
        self._pair_by_id()
        moved = {one: other for one, other in self.found.items() if one != other and is_id(one)}
        if moved and all(self._has_swapped_cell(*pair, moved) for pair in moved.items()):
            self.found |= {key: key for key in moved}

    def _has_swapped_cell(self, one: str, other: str, moved: Mapping[str, str]) -> bool:
        """Return whether two rows may as well have swapped one cell, such as a price, as ids."""
        changed = _replaced(self.before[one].cells, self.after.get(one, self.before[one]).cells)
        return moved.get(other) == one and len(changed) == 1 and NAME not in changed

    def _unpaired(self) -> tuple[set[str], set[str]]:
        return self.before.keys() - self.found, self.after.keys() - {*self.found.values()}

    def _has_swapped_id(self, one: str, other: str) -> bool:
        if one == other or not is_id(one) or _namespace(one) != _namespace(other):
            return False
        old, new = self.before[one].cells, self.after[other].cells
        is_taken = self.before[one].id in self.after or other in self.before
        is_same = old.get(NAME) == new.get(NAME) and not _is_mostly_changed(old, new)
        return is_taken and is_same and self.before[one].id != other

    def _trusts_id(self, key: str) -> bool:
        return is_id(key) and _namespace(key) not in self.renumbered

    def _pair_unchanged(self) -> None:
        sides = self.before, self.after
        ours, theirs = ({name for row in rows.values() for name in row.cells} for rows in sides)
        groups: dict[object, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for side, (rows, keys) in enumerate(zip(sides, self._unpaired(), strict=True)):
            for key in sorted(keys, key=lambda key: (rows[key].position, key)):
                cells = rows[key].cells.items()
                shared = frozenset(cell for cell in cells if cell[0] in ours and cell[0] in theirs)
                if len(shared) > (_namespace(key) not in self.renumbered):
                    groups[shared, self.is_one_file or _namespace(key)][side].append(key)
        for olds, news in groups.values():
            # Identical rows are told apart by their ids or, failing those, by their order.
            if len(olds) == len(news) and not (olds[1:] and self._trusts_id(olds[0])):
                pairs = zip(olds, news, strict=True)
                self.found |= {one: other for one, other in pairs if self._is_alike(one, other)}

    def _pair_corrected(self) -> None:
        olds, news = self._unpaired()
        ours, theirs = _unique(self.before, olds), _unique(self.after, news)
        pairs = [
            (one, other)
            for one, other in {(ours[cell], theirs[cell]) for cell in ours.keys() & theirs.keys()}
            if not (self._trusts_id(one) and _namespace(one) == _namespace(other))
            and self._is_alike(one, other)
            and _is_correction(self.before[one].cells, self.after[other].cells, self._identifying)
        ]
        sources, targets = Counter(one for one, _ in pairs), Counter(other for _, other in pairs)
        self.found |= {one: other for one, other in pairs if sources[one] == targets[other] == 1}

    def _pair_by_id(self) -> None:
        olds, news = self._unpaired()
        by_id = {id: key for key in news if (id := self.after[key].id)}
        for one in sorted(olds):
            other = by_id.get(self.before[one].id or "")
            if other and (self.is_one_file or is_id(one)) and not self._is_another(one, other):
                self.found[one] = by_id.pop(self.before[one].id or "")

    def _is_alike(self, one: str, other: str) -> bool:
        """Return whether two rows are of a kind that can be compared by their cells."""
        has_same_headings = self.before[one].cells.keys() == self.after[other].cells.keys()
        is_of_a_kind = _namespace(one) == _namespace(other) and not one.startswith(BARE_ID)
        return self.is_one_file or (is_of_a_kind and (has_same_headings or is_id(one)))

    def _is_another(self, one: str, other: str) -> bool:
        """Return whether two rows with one id are plainly of different things."""
        old, new = self.before[one].cells, self.after[other].cells
        if self._trusts_id(one):
            return NAME in _replaced(old, new) and _is_mostly_changed(old, new)
        is_renamed = NAME in _replaced(old, new) and not _alike(old[NAME], new[NAME])
        return is_renamed or _is_mostly_changed(old, new)


class Clash(NamedTuple):
    """An id that two files give to different rows."""

    key: str
    is_certain: bool
    """Whether the files are plainly numbered differently. One row may only have a new title."""


def clashing_id(
    one: Mapping[str, Row], other: Mapping[str, Row], known: Collection[str] | None
) -> Clash | None:
    """Return an id that two files give to different things, if there is one.

    That is certain if a row of one stands in the other under another's id, or if most ids have
    other rows. If the second file is a correction, only the ids that were not `known` count.
    """
    ids = filter(is_id, one.keys() & other.keys() - {*(known or ())})
    shared = sorted(ids, key=lambda key: other[key].position)
    changed = [key for key in shared if _replaced(one[key].cells, other[key].cells)]
    suspects = [key for key in changed if _is_another_name(one[key].cells, other[key].cells)]
    clashes = [key for key in suspects if _is_rewritten(one[key].cells, other[key].cells)]
    suspects += [key for key in changed if _is_mostly_changed(one[key].cells, other[key].cells)]
    if not suspects:
        return None
    rows = RowMatcher(one, other, {}, is_one_file=False)
    moved = {key for pair in rows.found.items() if pair[0] != pair[1] for key in pair}
    for key in suspects:
        if key in moved and _namespace(key) in rows.renumbered:
            return Clash(key, True) if known is None else None
    sizes, clashing = Counter(map(_namespace, shared)), Counter(map(_namespace, clashes))
    most = (
        key for key in clashes if 2 * clashing[_namespace(key)] > max(2, sizes[_namespace(key)])
    )
    return next(chain((Clash(key, True) for key in most), (Clash(k, False) for k in clashes)), None)


def among_twins(
    before: Mapping[str, Row], after: Mapping[str, Row], found: Mapping[str, str]
) -> dict[str, str]:
    """Pair identical rows by their order, since changing one renumbers the keys of the others."""
    pairs = [(one, other) for one, other in found.items() if one in before and other in after]
    twins = {content_of(key) for pair in pairs for key in pair if key == f"{content_of(key)}-2"}
    groups = defaultdict(list)
    for pair in pairs:
        for content in twins.intersection(map(content_of, pair)):
            groups[content].append(pair)
    ordered: dict[str, str] = {}
    for own in groups.values():
        if any(one != other for one, other in own):
            olds = sorted((one for one, _ in own), key=lambda key: before[key].position)
            news = sorted((other for _, other in own), key=lambda key: after[key].position)
            ordered.update(zip(olds, news, strict=True))
    return ordered


def reread_rows(old: Iterable[Claim], new: Iterable[Claim]) -> dict[str, str]:
    """Pair the rows of the same bytes, read in another way: each row is where it was."""
    before, after = _places(old), _places(new)
    ours, theirs = _unique(before, before.keys() - after), _unique(after, after.keys() - before)
    return {ours[place]: theirs[place] for place in ours.keys() & theirs.keys()}


def _places(claims: Iterable[Claim]) -> dict[str, Row]:
    """Return for each key one cell: the places of its rows, under its namespace."""
    locators = defaultdict(set)
    for claim in claims:
        for key in filter(is_of_a_row, claim.keys):
            locators[key].add(claim.locator)
    return {key: Row(None, {_namespace(key): repr(sorted(at))}, []) for key, at in locators.items()}


def _namespace(key: str) -> str:
    return key.partition(":")[0]


def _unique(rows: Mapping[str, Row], keys: Iterable[str]) -> dict[Cell, str]:
    """Return the cells that only one of these rows has, each with that row's key."""
    bearers = defaultdict(list)
    for key in keys:
        for cell in rows[key].cells.items():
            bearers[cell].append(key)
    return {cell: found[0] for cell, found in bearers.items() if len(found) == 1}


def _replaced(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    """Return the headings under which no value is as it was."""
    shared = old.keys() & new.keys()
    return [name for name in shared if {*old[name].split("\n")}.isdisjoint(new[name].split("\n"))]


def _is_another_name(old: Mapping[str, str], new: Mapping[str, str]) -> bool:
    return NAME in _replaced(old, new) and token_set_ratio(old[NAME], new[NAME]) < SAME_NAME


def _is_rewritten(old: Mapping[str, str], new: Mapping[str, str]) -> bool:
    """Return whether two rows have much the same headings, and most of their cells differ."""
    shared = len(old.keys() & new.keys())
    return 3 * shared > 2 * min(len(old), len(new)) and 2 * len(_replaced(old, new)) > shared


def _is_mostly_changed(old: Mapping[str, str], new: Mapping[str, str]) -> bool:
    return 2 * len(_replaced(old, new)) > max(2, len(old.keys() & new.keys()))


def _is_correction(old: dict[str, str], new: dict[str, str], identifying: Collection[Cell]) -> bool:
    """One cell may be touched up. More than that needs other cells that identify the row."""
    shared = old.keys() & new.keys()
    changed = [heading for heading in shared if old[heading] != new[heading]]
    anchors = [cell[0] for cell in old.items() & new.items() if cell in identifying]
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
