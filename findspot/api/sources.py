"""Listing sources, and withdrawing a source, a cited work or a folder with all that rests on it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NotRequired, TypedDict

from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.decisions import about
from findspot.case.files import File
from findspot.case.log import WITHDREW, log
from findspot.case.orphans import say_orphaned
from findspot.case.planning import copies_of
from findspot.case.replacing import carry_extractions
from findspot.case.sources import set_archives_aside, set_uploads_aside, sources_named
from findspot.errors import Ambiguous, Conflict, NotFound
from findspot.record.corrections import correction_name
from findspot.record.decision import ON_A_WORK
from findspot.record.keys import fold
from findspot.record.scope import works_in
from findspot.record.source import Source
from findspot.util.files import archive_of
from findspot.util.results import Results


class SourceRow(TypedDict):
    """A source, with its number of claims."""

    id: str
    title: str
    claims: int
    sha256: str
    """The hash of the file as it was loaded, which shows whether a copy is the same."""
    paths: list[str]
    """Where it was loaded from. A source that is no file, such as a confirmation, has none."""
    confirms: NotRequired[str | None]
    """The link, if it is one confirmation or recorded claim. Its title is then the work cited."""


def sources(case: Case) -> Results[SourceRow]:
    """List the case's sources, in the order of their titles.

    Returns:
        Each source's id, title, number of claims, hash and paths.

    Example:
        >>> findspot.sources(case).to_frame()
    """
    with case.reading() as reader:
        leads = {d.source: about(d) for d in reader.decisions if d.kind in ON_A_WORK}
        return Results(
            source_row(case, source, claims) | {"confirms": leads.get(source.sha256)}
            for source, claims in reader.sources().items()
        )


def source_row(case: Case, source: Source, claims: int) -> SourceRow:
    files = [str(case.folder / path) for path in source.paths]
    return SourceRow(
        id=source.id, title=source.title, claims=claims, sha256=source.sha256, paths=files
    )


class Withdrawal(SourceRow):
    """What was named, with all the `claims` that go. A work or a folder has no id of its own."""

    sources: list[SourceRow]
    """Each source that loses claims, with how many."""
    decisions: int
    """How many of your confirmations and recorded claims go. Loading again restores none."""
    withdrawn: bool
    """False after a dry run."""


def withdraw(case: Case, source: File, *, dry_run: bool = False) -> Withdrawal:
    """Take a source out of the case, with its claims and all that rests on them.

    The file itself is not deleted, and loading it again brings its claims back.

    Args:
        source: A source's id, title or path; a folder or a zip archive, for all the sources loaded
            from it; or a work that rows cite, for the claims that cite it.
        dry_run: Whether only to say what would go.

    Returns:
        What was named, how many claims go, and each source that loses some.

    Raises:
        NotFound: No source, folder or cited work has that name.

    Example:
        >>> findspot.withdraw(case, "sales.csv", dry_run=True)
    """
    name = os.fspath(source)
    with case.writing() as writer:
        change = Change(writer.reader)
        named = _take(case, change, name)
        successors = {old: change.sources.get(old.sha256) for old in change.dropped}
        _undo_corrections(change, named)
        _undo_set_aside(change, {name, *(source.title for source in named if source.paths)})
        carry_extractions(change, successors)
        change.complete()
        result = _described(case, change, name, named)
        if dry_run:
            return result
        change.commit(writer)
        gone = [source for source in change.dropped if source.sha256 not in change.sources]
        whole = Source("", result["title"], "")
        files = {source: change.dropped[source] for source in gone if source.paths}
        log(case, WITHDREW, files or {whole: result["claims"]})
        case.pictures.sweep(writer.reader)
        set_uploads_aside(case, gone)
        set_archives_aside(case, gone, change.sources.values())
        say_orphaned(writer.reader)
    result["withdrawn"] = True
    return result


def _take(case: Case, change: Change, name: str) -> list[Source]:
    """Remove what the name stands for, and return the sources that it names directly."""
    held = [*change.before]
    confirming = {d.source for d in change.batch.earlier if d.kind in ON_A_WORK}
    files = [source for source in held if source.sha256 not in confirming]
    # An archive is withdrawn as a folder is, though its mail is a source of the same name.
    archives = (archive_of(case.folder / path) for source in files for path in source.paths)
    folder = _archive_named(name, {*filter(None, archives)})
    found = _take_folder(case, change, folder) if folder else sources_named(case, held, name, files)
    if not found and _take_work(change, name):
        return [source for source in change.dropped if source.sha256 in confirming]
    if not found and not (found := _take_folder(case, change, name)):
        raise NotFound(
            f"No source, cited work or folder is called “{name}”. `findspot.sources` lists them."
        )
    for source in found:
        change.remove(source)
    # A lead that was confirmed on the word of one of these files rests on it too.
    left = {fold(s.title) for s in change.sources.values() if s.sha256 not in confirming}
    titles = {fold(source.title) for source in found if source in files} - left
    for source in held:
        if source.sha256 in confirming and fold(source.title) in titles:
            change.remove(source)
    return found


def _archive_named(name: str, archives: set[Path]) -> str | None:
    found = [a for a in archives if a == Path(name).resolve()] or [
        archive for archive in sorted(archives) if fold(archive.name) == fold(name)
    ]
    if found[1:]:
        paths = "; ".join(map(str, found))
        raise Ambiguous(f"Several archives are called “{name}”. Give one's path: {paths}.")
    return str(found[0]) if found else None


def _take_work(change: Change, name: str) -> bool:
    cited = [
        (own, work) for own, work in change.reader.cited_works() if fold(name) in works_in(work)
    ]
    sources, works = [*dict(cited)], {work for _, work in cited}
    change.fetch(sources)
    for source in sources:
        others = [c for c in change.claims(source) if c.citation not in works]
        change.rewrite(source._replace(withdrawn=(*source.withdrawn, name)), others)
    return bool(sources)


def _take_folder(case: Case, change: Change, name: str) -> list[Source]:
    """Return a folder's sources. One that was also loaded from elsewhere stays, as that file's."""
    folder, found = Path(name).resolve(), []
    inside = {
        source: paths
        for source in change.before
        if name and (paths := [p for p in source.paths if (case.folder / p).is_relative_to(folder)])
    }
    for source, paths in inside.items():
        if copies := copies_of(case, source, paths):
            change.sources[source.sha256] = source._replace(paths=copies)
        else:
            found.append(source)
    if inside and not found:
        raise Conflict(
            f"Each file in {name} was also loaded from elsewhere. Withdraw those by their titles."
        )
    return found


def _undo_corrections(change: Change, named: Sequence[Source]) -> None:
    """Undo the corrections that made these sources, or they would be derived again."""
    names = {source.origin.extraction for source in named if source.origin}
    for decision in change.batch.in_force:
        if decision.correction and correction_name(decision) in names:
            change.batch.undo([decision], "Its source was withdrawn.")


def _undo_set_aside(change: Change, works: set[str]) -> None:
    """Undo for good the confirmations that cite these works, and that a rejection replaced."""
    for decision in change.batch.set_aside:
        if not {*map(fold, works)}.isdisjoint(works_in(decision.note or "")):
            change.batch.undo([decision], "Its source has gone.")


def _described(case: Case, change: Change, name: str, named: Sequence[Source]) -> Withdrawal:
    kept = {source.sha256: len(claims) for source, claims in change.added.items()}
    losing = [
        source_row(case, source, lost)
        for source, size in change.dropped.items()
        if (lost := size - kept.get(source.sha256, 0)) > 0
    ]
    whole = Source("", name, "", (*(path for source in named for path in source.paths),))
    own = source_row(case, named[0] if len(named) == 1 else whole, -change.growth)
    gone = {source.sha256 for source in change.dropped} - change.sources.keys()
    decisions = sum(decision.source in gone for decision in change.reader.decisions)
    return Withdrawal(**own, sources=losing, decisions=decisions, withdrawn=False)
