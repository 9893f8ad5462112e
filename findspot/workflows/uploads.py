"""Files that come through the browser: a look at what they would make, and then the load."""

import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

import tomli_w

from findspot import loaders
from findspot.loaders import formats
from findspot.loaders.layout import find_layout
from findspot.loaders.mail.files import is_mail
from findspot.loaders.mapping.plan import MappableTable, Plan
from findspot.record.dates import DateOrder
from findspot.record.entity import count_mentions
from findspot.record.source import Cited, Reading, Source
from findspot.workflows.case import Case
from findspot.workflows.citations import ClaimRow, claim_row
from findspot.workflows.folders import CACHE, UPLOADS
from findspot.workflows.loading import load
from findspot.workflows.sources import Loaded, RejectedRow, rejected_rows


class Preview(NamedTuple):
    claims: int
    entities: int
    examples: list[tuple[int, ClaimRow]]
    """The first claim of each predicate, links first, with how many there are."""
    rejected: list[RejectedRow]
    notes: list[str]


class Upload:
    """Files in a folder of their own inside the case, which goes when this does."""

    def __init__(self, case: Case, files: Mapping[str, bytes]) -> None:
        (case.folder / CACHE).mkdir(exist_ok=True)
        self.case, self._staged = case, TemporaryDirectory(dir=case.folder / CACHE)
        self.folder = Path(self._staged.name)
        self.paths = [
            self.folder / (PureWindowsPath(name).name.strip(". ") or "file") for name in files
        ]
        for path, data in zip(self.paths, files.values(), strict=True):
            path.write_bytes(data)

    @property
    def replaced(self) -> list[str]:
        """The names under which other bytes were uploaded before."""
        earlier = ((path, self.case.folder / UPLOADS / path.name) for path in self.paths)
        return [p.name for p, old in earlier if old.exists() and old.read_bytes() != p.read_bytes()]

    @cached_property
    def tables(self) -> dict[str, MappableTable]:
        """Those that are not triples, by the name that a mapping knows them by."""
        return {
            grid.sheet or path.stem: table
            for path in self.paths
            if not is_mail(path)
            for grid in formats.parse(path.read_bytes(), Reading(path.name, "", None, []))
            if not find_layout(grid)
            and (
                table := MappableTable(grid, f"{path.stem} {grid.sheet}".strip().replace(":", "-"))
            ).columns
        }

    def preview(self, mapping: str | None, date_order: str | None) -> Preview:
        """It raises `MappingNeeded`, or whatever else a load would."""
        order = DateOrder(date_order) if date_order else None
        readings = loaders.read(self.paths, mapping=self._saved(mapping), date_order=order)
        cited = [Cited(c, Source("", each.title, "")) for each in readings for c in each.claims]
        counts = Counter(claim.predicate for claim, _ in cited)
        firsts = {each.claim.predicate: each for each in reversed(cited)}
        examples = sorted(
            firsts.values(), key=lambda c: (not c.claim.object, -counts[c.claim.predicate])
        )
        return Preview(
            len(cited),
            len({mention.key for mention in count_mentions(claim for claim, _ in cited)}),
            [(counts[each.claim.predicate], claim_row(each)) for each in examples],
            rejected_rows(readings),
            [f"{reading.title}: {note}" for reading in readings for note in reading.notes],
        )

    def load(self, mapping: str | None, date_order: str | None) -> Loaded:
        """The case keeps the files, and their mapping beside them."""
        kept = self.case.folder / UPLOADS
        kept.mkdir(exist_ok=True)
        rules = self._saved(mapping)
        *files, rules = (path and Path(shutil.copy(path, kept)) for path in (*self.paths, rules))
        return load(self.case, *filter(None, files), mapping=rules, date_order=date_order)

    def _saved(self, mapping: str | None) -> Path | None:
        if mapping is None:
            return None
        (path := self.folder / f"{self.paths[0].stem}.mapping.toml").write_text(mapping, "utf-8")
        return path


def mapping_of(plans: Sequence[tuple[str, MappableTable, Plan]]) -> str:
    sheets = {name: table.settings(plan) for name, table, plan in plans if plan.parties}
    return tomli_w.dumps({"sheets": sheets})
