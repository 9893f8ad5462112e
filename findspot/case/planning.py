"""What a load would do to the sources that a case already has."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.copies import drop_copied_claims
from findspot.case.following import follow_corrected_rows, with_current_ids
from findspot.case.recorded import follow_corrected_texts
from findspot.case.replacing import carry_extractions
from findspot.case.spellings import follow_corrected_names
from findspot.case.versions import (
    note_versions,
    refuse_clashing_ids,
    say_unnamed_ids,
    without_other_versions,
    without_undone,
)
from findspot.cypher.reader import Reader
from findspot.record.keys import fold
from findspot.record.scope import works_in
from findspot.record.source import Reading, Source, source_stem
from findspot.util.files import has_sha256
from findspot.util.notices import notify
from findspot.util.words import count, first_of

Moved = Mapping[str, str]
"""By a source's hash, the place at which its file now is."""
UNMOVED: Moved = MappingProxyType({})


def relocated(held: Iterable[Source], moved: Moved) -> list[Source]:
    return [s._replace(paths=(moved[s.sha256],)) if s.sha256 in moved else s for s in held]


def copies_of(case: Case, source: Source, leaving: Iterable[str]) -> tuple[str, ...]:
    """Return the other places that still hold a source's bytes, and so still speak for it."""
    others = sorted({*source.paths}.difference(leaving))
    return tuple(path for path in others if has_sha256(case.folder / path, source.sha256))


def planned(case: Case, reader: Reader, readings: Sequence[Reading], moved: Moved) -> Change:
    """Return the change that loading these readings would make.

    Sources are known by their bytes first, and then by their paths.
    """
    change = Change(reader)
    change.sources = {source.sha256: source for source in relocated(change.before, moved)}
    earlier = [*change.sources.values()]
    readings = _without_withdrawn(readings, earlier)
    arriving = {reading.path: reading.sha256 for reading in readings if reading.path}
    exports = [with_current_ids(own, change, arriving) for own in readings if own.is_export]
    change.put([reading for reading in readings if not reading.is_export])
    known = {x for source in earlier for x in (source.sha256, *source.paths)}
    heirs = {source.sha256: source.sha256 for source in change.before}
    for source in [*change.sources.values()]:
        if leaving := [p for p in source.paths if arriving.get(p, source.sha256) != source.sha256]:
            staying = [path for path in source.paths if arriving.get(path) == source.sha256]
            if paths := {*staying, *copies_of(case, source, leaving)}:
                change.sources[source.sha256] = source._replace(paths=tuple(sorted(paths)))
            else:
                change.remove(source)
                heirs[source.sha256] = arriving[leaving[0]]
    note_versions(change, heirs)
    _say_earlier_exports(exports, change)
    exports = [without_undone(export, change) for export in exports]
    change.put([without_other_versions(export, change) for export in exports])
    new = [s for s in change.added if s.paths and known.isdisjoint((s.sha256, *s.paths))]
    refuse_clashing_ids(change, heirs)
    _say_namesakes(new, earlier)
    drop_copied_claims(change)
    successors = {old: change.sources.get(heirs[old.sha256]) for old in change.dropped}
    kept, lost = carry_extractions(change, successors)
    if kept:
        notify(f"Kept {count(kept, 'claim')} that had been extracted from these files' texts.")
    if lost:
        notify(
            f"{count(lost, 'extracted claim')} went, as the words behind them have changed. "
            "`findspot.extract` reads the new text."
        )
    follow_corrected_texts(change, successors)
    follow_corrected_rows(change, successors, case.models.has_models)
    follow_corrected_names(change)
    say_unnamed_ids(change)
    return change


def _without_withdrawn(readings: Sequence[Reading], held: Sequence[Source]) -> list[Reading]:
    """Leave out the claims that cite a withdrawn work, where they could only be coming back.

    That is in the file that had them, in one loaded with it, to which they may have moved, and in
    any export.
    """
    places = {x for reading in readings for x in (reading.sha256, reading.path)}
    reloaded = [source for source in held if not places.isdisjoint((source.sha256, *source.paths))]
    kept = []
    for reading in readings:
        files = [source for source in (held if reading.is_export else reloaded) if source.withdrawn]
        works = {fold(work): work for file in files for work in file.withdrawn}
        cited = [works.keys() & works_in(c.citation or "") for c in reading.claims if works]
        withdrawn = {works[work] for own in cited for work in own}
        if withdrawn:
            left_out = count(sum(map(bool, cited)), "claim")
            notify(
                f"{reading.title}: left out {left_out}, as you withdrew "
                f"{' and '.join(sorted(withdrawn))}. To have them back, withdraw "
                f"{first_of([file.title for file in files], 3)}, and load again."
            )
            claims = [claim for claim, own in zip(reading.claims, cited, strict=True) if not own]
            reading = replace(reading, claims=claims)
        own = (f for f in files if f.sha256 == reading.sha256 or reading.path in f.paths)
        withdrawn.update(work for file in own for work in file.withdrawn)
        kept.append(replace(reading, withdrawn=(*sorted(withdrawn),)))
    return kept


def _say_namesakes(new: Sequence[Source], earlier: Sequence[Source]) -> None:
    stems = {source_stem(source.title) for source in new}
    # Files that are cited with their folders are known to share a name.
    titles = {source.title for source in earlier if source.paths and "/" not in source.title}
    if namesakes := sorted(title for title in titles if source_stem(title) in stems):
        notify(
            f"The case already has a source called {first_of(namesakes, 1)}, and now has both. "
            "If the new one corrects it, load it with `replaces=…`."
        )


def _say_earlier_exports(arriving: Sequence[Reading], change: Change) -> None:
    """Name each export whose claims stay though the new one, perhaps its successor, lacks them."""
    for new in (export for export in arriving if export.sha256 not in change.sources):
        stated = Counter(claim.wording for claim in new.claims)
        for old in (source for source in change.sources.values() if source.is_export):
            if lacking := (Counter(claim.wording for claim in change.claims(old)) - stated).total():
                notify(
                    f"{old.title} has {count(lacking, 'claim')} that {new.title} lacks. If the new "
                    "export is its later version, load it with `replaces=…` to drop those."
                )
