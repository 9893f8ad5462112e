"""Files that come through the browser: a look at what they would make, and then the load."""

import re
import shutil
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from findspot import loaders
from findspot.api.loading import store_uploads
from findspot.case.case import Case
from findspot.case.citations import ClaimRow, claim_row
from findspot.case.files import CACHE, UPLOADS
from findspot.case.planning import Moved, relocated
from findspot.case.sources import (
    Loaded,
    RejectedRow,
    held,
    notes_of,
    rejected_rows,
    replaced_by,
    set_aside,
)
from findspot.errors import BadArgument
from findspot.loaders.formats import FORMATS
from findspot.loaders.inputs import EarlierSources, Input, MappingNeeded, Sheet
from findspot.loaders.mapping.guesses import doubts, guess
from findspot.loaders.mapping.plan import EACH_ROW, Link, MappableTable, Party, Plan
from findspot.loaders.mapping.proposal import mapping_of, save
from findspot.loaders.options import DELIMITERS, checked
from findspot.record.entity import count_mentions
from findspot.record.source import Cited, LoadOptions, Source, source_stem
from findspot.util.files import archive_of, atomic_write, flush, is_archive, sha256_of
from findspot.util.limits import settings_text

# With what the page's form needs, as pages import nothing below the public calls.
__all__ = [
    "DELIMITERS", "EACH_ROW", "FORMATS", "Link", "LoadOptions", "MappableTable", "Party", "Plan",
    "Source", "checked", "doubts", "mapping_of", "source_stem",
]  # fmt: skip

OFFERED = Path(CACHE, "offered")

Mappings = Mapping[Path, str]
"""The text of each file's own mapping."""


class Form(NamedTuple):
    """What to ask about one file: its tables, each with a first plan."""

    path: Path
    plans: list[tuple[MappableTable, Plan]]
    is_alone: bool
    """Whether the file has one table."""
    earlier: str | None
    """The mapping that it was last loaded with."""
    is_text: bool
    """Whether that mapping says more than the plans can, or no longer fits."""


class Preview(NamedTuple):
    """What a load would add, list and replace."""

    claims: int
    entities: int
    examples: list[tuple[int, ClaimRow]]
    """The first claim of each predicate, links first, with how many there are."""
    rejected: list[RejectedRow]
    notes: list[str]
    bad: dict[str, str]
    """Why each file that cannot be loaded cannot."""
    unchanged: list[str]
    """The files that the case already has, read in the same way."""
    replaced: dict[str, int]
    """The files whose earlier versions would go, with their numbers of claims."""
    files: list[str]
    """The titles of the sources that it would make."""


class Upload:
    """Files in a folder of their own inside the case, which goes when this does."""

    def __init__(self, case: Case, files: Sequence[tuple[str, bytes]]) -> None:
        (case.folder / CACHE).mkdir(exist_ok=True)
        self.case, self._staged = case, TemporaryDirectory(dir=case.folder / CACHE)
        self.folder, self._kept = Path(self._staged.name), case.folder / UPLOADS
        self._last: tuple[object, list[Input]] | None = None
        self.moved: Moved = {}
        """The sources that these files correct, though they have other names or places."""
        staged = []
        for name, data in files:
            path = self.folder / (PureWindowsPath(name).name.strip(". ") or "file")
            if path.exists():
                raise BadArgument("Two of these files have one name. Rename one, or remove it.")
            path.write_bytes(data)
            staged.append(path)
        self.paths = [path for path in staged if path.suffix.lower() != ".toml"]
        self._own, self._shared = self._dropped([*{*staged} - {*self.paths}])

    @property
    def has_archive(self) -> bool:
        return any(map(is_archive, self.paths))

    def correctable(self) -> dict[Path, list[Source]]:
        """Return, for each file that replaces none by its name, the sources that it may correct."""
        files, found = [source for source in held(self.case) if source.paths], {}
        for path, sha256 in zip(self.paths, map(sha256_of, self.paths), strict=True):
            others = [source for source in files if source.sha256 != sha256]
            if others and not is_archive(path) and not EarlierSources(others, self._place).at(path):
                found[path] = others
        return found

    def correct(self, sources: Mapping[Path, Source]) -> None:
        """Take these files for corrected versions of these sources."""
        self.moved = {source.sha256: self._place(path) for path, source in sources.items()}

    def forms(self, options: LoadOptions, *, for_all: bool = False) -> list[Form]:
        """Return a form for each file that needs or had a mapping. `for_all` adds the others."""
        earlier = self._earlier()
        files = [file for file in self._examine(options, {}, earlier) if file.sheets]
        forms = (self._form(file, for_all, is_only=not files[1:]) for file in files)
        return [form for form in forms if form]

    def preview(self, options: LoadOptions, mappings: Mappings) -> Preview:
        files = self._examine(options, mappings, self._earlier())
        good = [file for file in files if not file.error]
        same = {f for f in good if f.earlier and f.earlier.id == f.reading.source().id}
        readings = [file.reading for file in good if file not in same]
        cited = [Cited(c, Source("", each.title, "")) for each in readings for c in each.claims]
        counts = Counter(claim.predicate for claim, _ in cited)
        firsts = {each.claim.predicate: each for each in reversed(cited)}
        examples = sorted(
            firsts.values(), key=lambda c: (not c.claim.object, -counts[c.claim.predicate])
        )
        placed = [replace(file.reading, path=self._place(file.path)) for file in good]
        with self.case.reading() as reader:
            replaced = replaced_by(self.case, reader, placed, self.moved)
        return Preview(
            len(cited),
            len({mention.key for mention in count_mentions(claim for claim, _ in cited)}),
            [(counts[each.claim.predicate], claim_row(each)) for each in examples],
            rejected_rows(readings),
            notes_of(readings),
            {
                self._name(f.path): str(f.error).replace(f"{self.folder}/", "")
                for f in files
                if f.error
            },
            [self._name(file.path) for file in good if file in same],
            {s.title: claims for s, claims in replaced.items() if s.paths},
            [reading.title for reading in readings],
        )

    def load(self, options: LoadOptions, mappings: Mappings) -> Loaded:
        """Load the files that can be read, which then move into the case. The others stay here."""
        files = self._examine(options, mappings, self._earlier())
        good = [file for file in files if not file.error]
        arriving, staying = _uploads_of(good), _uploads_of(f for f in files if f.error)
        for path in arriving:
            flush(path)
        for file in good:
            file.reading.path = str(self._kept / self._name(file.path))
        places = {self._place(file.path) for file in good}
        loaded = store_uploads(self.case, loaders.readings_of(files), self.moved, places)
        for path in arriving:
            kept = self._kept / path.name
            if is_archive(kept) and sha256_of(kept) != sha256_of(path):
                set_aside(self.case, kept)
            if path in staying:
                with atomic_write(kept) as draft:
                    shutil.copyfile(path, draft)
            else:
                path.replace(kept)
        for file in good:
            if mapping := file.reading.options.mapping:
                before = file.earlier and file.earlier.options.mapping
                save(mapping, self._kept, file.path.stem, before)
        self.paths, self._last = staying, None
        return loaded

    def _dropped(self, mappings: Sequence[Path]) -> tuple[dict[Path, str], str | None]:
        """Return the dropped mappings that belong to one file each, and any that is for all.

        Of several mappings, NAME.mapping.toml is the file NAME's. One alone is for all.
        """
        texts = {path: checked(mapping=path).mapping or "" for path in mappings}
        own: dict[Path, str] = {}
        for mapping, text in texts.items():
            stem = re.sub(r"\.mapping(?:-\d+)?$", "", mapping.stem)
            if files := [path for path in self.paths if path.stem == stem]:
                own |= dict.fromkeys(files, text)
            elif len(texts) == 1:
                return {}, text
            else:
                raise BadArgument(
                    f"Which file is {mapping.name} for? Name each mapping after its file, as "
                    "sales.mapping.toml is for sales.xlsx."
                )
        return own, None

    def _place(self, path: Path) -> str:
        return self.case.place(self._kept / self._name(path))

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _earlier(self) -> EarlierSources:
        return EarlierSources(relocated(held(self.case), self.moved), self._place)

    def _examine(
        self, options: LoadOptions, mappings: Mappings, earlier: EarlierSources
    ) -> list[Input]:
        """Return the files with their claims, read again only if something has changed."""
        key = options, {**mappings}, earlier.sources
        if not self._last or self._last[0] != key:
            self._last, given = None, options._replace(mapping=self._shared)
            own = {**mappings, **self._own}
            cache = self.case.folder / CACHE
            how = partial(loaders.examine, mappings=own, cache=cache, is_upload=True)
            self._last = key, how(self.paths, given, earlier)
        return self._last[1]

    def _form(self, file: Input, for_all: bool, *, is_only: bool) -> Form | None:
        if file.path in self._own or (self._shared and any(s.is_mapped for s in file.sheets)):
            return None
        before, is_alone = self._earlier_mapping(file), not file.sheets[1:]
        plans, is_text = [], False
        for sheet in file.sheets:
            is_open = sheet.is_mapped or not sheet.is_read
            if not (is_open or for_all):
                continue
            if not (table := MappableTable(sheet.grid)).columns:
                continue
            plan = (
                table.plan_of(_settings_of(before, sheet)) if before and sheet.is_mapped else None
            )
            is_text |= sheet.is_mapped and plan is None
            is_new = file.error or not file.earlier
            if plan is None and ((is_open and is_new) or (for_all and is_only and is_alone)):
                plan = guess(table, is_alone=is_alone)
            plans.append((table, plan or Plan()))
        is_text |= bool(before) and isinstance(file.error, MappingNeeded)
        is_needed = isinstance(file.error, MappingNeeded) or any(p.parties for _, p in plans)
        if not plans or not (is_needed or is_text or for_all):
            return None
        return Form(file.path, plans, is_alone, before, is_text)

    def _earlier_mapping(self, file: Input) -> str | None:
        """Return the source's mapping or, if it needs one, that which lies beside its file."""
        beside = self._kept / f"{file.path.stem}.mapping.toml"
        is_lost = file.earlier and isinstance(file.error, MappingNeeded) and beside.is_file()
        return file.reading.options.mapping or (settings_text(beside) if is_lost else None)


def is_blank(case: Case) -> bool:
    """Return whether the case has no source and has seen no decision, as `restore` needs."""
    with case.reading() as reader:
        return not (reader.sources() or reader.history)


def keep_offered(case: Case, backup: Path) -> str:
    """Move an uploaded backup to the place of any earlier one, and return its id."""
    discard_offered(case)
    (folder := case.folder / OFFERED / sha256_of(backup)[:16]).mkdir(parents=True, exist_ok=True)
    backup.replace(folder / backup.name)
    return folder.name


def offered(case: Case) -> Path | None:
    """Return the backup that is kept, if there is one. Its folder's name is its id."""
    return next((case.folder / OFFERED).glob("*/[!.]*"), None)


def discard_offered(case: Case) -> None:
    shutil.rmtree(case.folder / OFFERED, ignore_errors=True)


def _uploads_of(files: Iterable[Input]) -> list[Path]:
    """Return each file, or the archive that holds it."""
    return [*dict.fromkeys(archive_of(file.path) or file.path for file in files)]


def _settings_of(mapping: str, sheet: Sheet) -> dict[str, object]:
    settings = tomllib.loads(mapping)
    return {**settings.pop("sheets", {}).get(sheet.name, {}), **settings}
