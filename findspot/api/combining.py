"""Taking a colleague's backup into a case."""

import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TypedDict

from findspot.api.decisions import undo
from findspot.api.reviews import review
from findspot.case.backup_file import SAVED, read_backup
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.combining.decisions import TheirDecisions
from findspot.case.combining.declarations import to_hide
from findspot.case.combining.outcome import Brought, Disagreement, brought_by, disagreement
from findspot.case.combining.sources import TheirSources
from findspot.case.copies import drop_copied_claims
from findspot.case.files import PICTURES, RULE_FILES, File, template, text_of
from findspot.case.judgements import JudgementBatch
from findspot.case.orphans import say_orphaned
from findspot.case.redaction.declarations import Declarations
from findspot.case.rejections import noticing_overruled
from findspot.case.versions import refuse_clashing_ids
from findspot.errors import BadArgument, NotFound
from findspot.record.contents import Contents, cited_in
from findspot.record.decision import COMBINED
from findspot.record.pictures import pictures_in
from findspot.record.source import Reading, hash_of
from findspot.util.files import replace_text, sha256_of
from findspot.util.notices import held_back
from findspot.util.results import Results
from findspot.util.words import count


class Combined(TypedDict):
    """What a backup adds to a case, and where the two differ."""

    file: str
    sources: list[str]
    """The titles of the files that are new to the case."""
    claims: int
    decisions: int
    authors: list[str]
    """Who made those decisions."""
    saved: list[str]
    """The queries and views that are new."""
    hidden: list[str]
    """The names that they hide in redacted files, and that the case now hides too."""
    shared: int
    """How many of their files the case already had."""
    conflicts: Results[Disagreement]
    number: int | None
    """The number by which `undo` takes it all back. It is None if nothing was changed."""


def combine(
    case: Case,
    file: File,
    *,
    take: int | str | Sequence[int | str] = (),
    dry_run: bool = False,
    by: str | None = None,
) -> Combined:
    """Take in the sources and decisions of a colleague's backup.

    A source that both have counts once, and decisions keep their authors. Where the two cases
    differ, yours stands and the conflict is listed. Doing it again changes nothing.

    Args:
        file: A file that `backup` wrote.
        take: The conflicts in which yours is to give way, each by its `claim` if it has one, and
            else by its `number`.
        dry_run: Whether only to say what would be added, and to list the conflicts.
        by: Who decides. It is your login by default.

    Returns:
        What was added, the conflicts, and the number by which `undo` takes it all back.

    Raises:
        BadFile: The file is damaged, or is not a backup.
        NotFound: No conflict has that number or claim.
        Conflict: One of their files gives the ids of one of yours to other rows.

    Example:
        >>> findspot.combine(case, "kim.findspot")["conflicts"]
    """
    path = Path(file)
    theirs, texts = read_backup(path)
    case.create()
    take = [take] if isinstance(take, int | str) else take
    if take and dry_run:
        raise BadArgument("`take=…` changes the case, so it does not go with `dry_run=True`.")
    displaced = _give_way(case, path, [*map(str, take)], by) if take else []
    with case.writing() as writer:
        change, brought = Change(writer.reader, by), Brought(str(path.resolve()))
        sources = TheirSources(change, theirs, brought)
        decisions = _take(change, theirs, sources)
        saved, differing = _editable(case, texts)
        hidden, declared = to_hide(Declarations.read(case), texts.get(Declarations.file, ""))
        new = [own for own in change.added if own.sha256 in brought.sources and not own.origin]
        result = Combined(
            file=str(path),
            sources=sorted(own.title for own in new),
            claims=max(change.growth, 0),
            decisions=len(change.batch.added),
            authors=sorted({each.by for each in change.batch.added}),
            saved=sorted(saved),
            hidden=sorted({*hidden.values()}),
            shared=sum(not own.origin for own in sources.shared),
            conflicts=Results([*sources.conflicts, *decisions.conflicts, *declared, *differing]),
            number=None,
        )
        if dry_run or not (change.added or change.batch.added or saved or hidden or displaced):
            return result
        _note_brought(change, brought, sources, decisions)
        brought.saved = {name: hash_of(text) for name, text in saved.items()}
        brought.hidden, brought.displaced = result["hidden"], displaced
        note = f"{count(len(new), 'file')} and {count(result['decisions'], 'decision')}"
        own = change.batch.draft(COMBINED, [sha256_of(path)], [path.name], note)
        own = own._replace(batch=own.sequence, details=json.dumps(asdict(brought)))
        result["number"] = change.batch.add(own).sequence
        _keep_pictures(case, path, change)
        # This comes first, so that no failure leaves their sources in and their names unhidden.
        if hidden:
            with Declarations.changing(case) as held:
                held.hide |= hidden
        with noticing_overruled(writer):
            change.commit(writer)
        for name, text in saved.items():
            (case.folder / name).parent.mkdir(exist_ok=True)
            replace_text(case.folder / name, text)
        say_orphaned(writer.reader)
    return result


def _give_way(
    case: Case, path: Path, wanted: Sequence[str], by: str | None
) -> list[tuple[int, str | None]]:
    """Undo the case's side of these conflicts, and return each one's number and claim."""
    with held_back():
        conflicts = combine(case, path, dry_run=True)["conflicts"]
    sides = {(number, own["claim"]) for own in conflicts if (number := own["number"])}
    chosen: set[tuple[int, str | None]] = set()
    for id in wanted:
        found = {(n, x) for n, x in sides if (id[7:] and x.startswith(id) if x else id == str(n))}
        if not found:
            raise NotFound(f"No conflict with {path.name} has the number or the claim {id}.")
        chosen |= found
    for number, claim in (ordered := sorted(chosen)):
        if claim:
            review(case, "undo", claim, by=by)
        else:
            undo(case, number, by=by)
    return ordered


def _take(change: Change, theirs: Contents, sources: TheirSources) -> TheirDecisions:
    """Add to a change all that can be taken."""
    sources.take()
    refuse_clashing_ids(change, {source.sha256: source.sha256 for source in change.before})
    decisions, last = TheirDecisions(JudgementBatch(change), theirs.history), None
    for decision in decisions.new():
        change.batch.adopt(sources.with_source(decision), with_last=decision.batch == last)
        last = decision.batch
    with held_back():
        drop_copied_claims(change)
    return decisions


def _note_brought(
    change: Change, brought: Brought, sources: TheirSources, decisions: TheirDecisions
) -> None:
    """Count also what an earlier backup brought, so that it stays for as long as either does."""
    earlier = brought_by(change.reader.decisions)
    lent = {sha256: id for own in earlier for sha256, id in own.sources.items()}
    brought.sources |= {s.sha256: lent[s.sha256] for s in sources.shared if s.sha256 in lent}
    numbers = {number for own in earlier for number in own.decisions}.intersection(decisions.shared)
    brought.decisions = [*sorted(numbers), *(each.sequence for each in change.batch.added)]
    brought.exports = [own.title for own in change.dropped if own.is_export]


def _editable(case: Case, texts: Mapping[str, str]) -> tuple[dict[str, str], list[Disagreement]]:
    """Return the saved queries and views that are new, and the editable files that differ."""
    new, differing = {}, []
    for name, text in texts.items():
        ours, is_saved = text_of(case.folder / name), bool(SAVED.fullmatch(name))
        if is_saved and not ours:
            new[name] = text
        elif is_saved and ours != text:
            differing.append(disagreement(name, "kept as it is", "another of the same name"))
        elif name in RULE_FILES:
            lacking = [x for x in _lines(text) if x not in _lines(ours + "\n" + template(name))]
            if lacking:
                told = " ⏎ ".join(lacking)
                differing.append(disagreement(name, "lacks these lines", told))
    return new, differing


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]


def _keep_pictures(case: Case, path: Path, change: Change) -> None:
    with zipfile.ZipFile(path) as archive:
        held = {*archive.namelist()}
        for sha256 in {own.sha256 for own in pictures_in(cited_in(change.added))}:
            if (name := f"{PICTURES}/{sha256}") in held:
                case.pictures.keep(
                    [Reading("", "", None, [], pictures={sha256: archive.read(name)})]
                )
