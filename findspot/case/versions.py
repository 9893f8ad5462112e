"""Two versions of one file are never mixed, though one comes under another name or in an export."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from findspot.case.changes import Change
from findspot.case.spellings import respelt
from findspot.errors import Conflict
from findspot.identity.rows import RowMatcher, clashing_id, rows_of
from findspot.record.claim import BY_DECISION, NAME, Claim
from findspot.record.copies import without_copies
from findspot.record.decision import ON_A_WORK
from findspot.record.row_keys import is_id
from findspot.record.source import Reading, Source
from findspot.util.notices import notify
from findspot.util.words import count


def note_versions(change: Change, heirs: Mapping[str, str]) -> None:
    """Have each corrected file remember the versions that it replaces."""
    gone = {source.id: source for source in change.dropped}
    versions: dict[str, set[str]] = defaultdict(set)
    for source in change.before:
        if file := gone.get(source.origin.id if source.origin else source.id):
            versions[heirs[file.sha256]] |= {source.sha256, *source.supersedes}
    for sha256, hashes in versions.items():
        if heir := change.sources.get(sha256):
            supersedes = sorted({*heir.supersedes, *hashes} - {sha256})
            change.sources[sha256] = heir._replace(supersedes=(*supersedes,))


def refuse_clashing_ids(change: Change, heirs: Mapping[str, str]) -> None:
    """Refuse a file that gives another file's ids to other rows, which would fuse with them."""
    added = [source for source in change.added if source.has_rows]
    if sum(source.has_rows for source in change.sources.values()) < 2:
        return
    ids = {key for s in added for claim in change.claims(s) for key in claim.keys if is_id(key)}
    files = [*dict.fromkeys(s for _, s in change.stated(ids) if s.has_rows)] if ids else []
    earlier = {heirs[old.sha256]: old for old in change.dropped if old.has_rows and files[1:]}
    change.fetch([*files, *earlier.values()])
    rows = {file: rows_of(change.claims(file)) for file in files if files[1:]}
    for one, other in permutations(files, 2):
        if other not in added or (one in added and files.index(one) > files.index(other)):
            continue
        # A corrected file may be renumbered before the others are.
        old = earlier.get(other.sha256)
        known = {key for claim in change.claims(old) for key in claim.keys} if old else None
        if clash := clashing_id(rows[one], rows[other], known):
            ours, theirs = (_place_of(clash.key, change.claims(file)) for file in (one, other))
            both = f"{clash.key} is {ours} in {one.title}, and {theirs} in {other.title}"
            if not clash.is_certain:
                notify(f"{both}. They count as one thing. If they are two, withdraw the file.")
                continue
            raise Conflict(
                f"{other.title} gives the ids of {one.title} to other rows, so nothing was loaded: "
                f"{both}. If one file corrects the other, load the later one alone, with "
                "`replaces=…` if the case has the earlier. If each has its own numbers, give each "
                "its own namespace in its mapping. If they are the same things, map only the key."
            )


def _place_of(key: str, claims: Iterable[Claim]) -> str:
    return next(f"“{end.name}” ({c.locator})" for c in claims for end in c.ends if end.key == key)


def say_unnamed_ids(change: Change) -> None:
    """Name the ids that a new table refers to and no file names, if files do name its others."""
    for source, claims in change.added.items():
        ends = {end for claim in claims for end in claim.ends} if source.has_rows else set()
        if not (bare := {end.key for end in ends if is_id(end.key) and end.is_known_by_name}):
            continue
        rows = rows_of(claim for claim, own in change.stated(bare) if own.paths)
        named = {key for key in bare if NAME in rows[key].cells}
        namespaces = (*{f"{key.partition(':')[0]}:" for key in named},)
        if unknown := sorted(key for key in bare - named if key.startswith(namespaces)):
            places = ", ".join(_place_of(key, claims) for key in unknown[:5])
            places += " and others" * (len(unknown) > 5)
            notify(
                f"{source.title} refers to {count(len(unknown), 'id')} that no file names: "
                f"{places}. Each is an entity with only its id for a name."
            )


def without_other_versions(export: Reading, change: Change) -> Reading:
    """Leave out what an export has from a file of which the case holds another version."""

    def origin_of(claim: Claim) -> tuple[str, str]:
        return export.copied_from[claim.locator], claim.first_source or ""

    copied: dict[tuple[str, str], list[Claim]] = defaultdict(list)
    for claim in export.claims:
        copied[origin_of(claim)].append(claim)
    others = [s for s in change.sources.values() if s.paths and s.sha256 != export.sha256]
    files = {
        origin: file
        for origin, claims in copied.items()
        if origin[1] not in change.sources
        and (file := _version_of(*origin, claims, others, change))
    }
    keys: dict[str, str] = {}
    for origin, file in files.items():
        keys |= _later_keys(copied[origin], change.claims(file))
    outdated: dict[Claim, str] = {}
    for title, sha256 in [*copied]:
        # What was extracted from a file is titled after it, and goes with it.
        parents = (f for (name, _), f in files.items() if title.startswith(f"{name} ("))
        if file := files.get((title, sha256)) or next(parents, None):
            outdated |= dict.fromkeys(copied.pop((title, sha256)), file.title)
    # An export of an export holds many files under one title, but cites each.
    titles = {source.title for source in others}
    differing = Counter(
        cited if (cited := f"{claim.citation}".rpartition(", ")[0]) in titles else outdated[claim]
        for claim in (without_copies(outdated, change.stated()) if outdated else ())
    )
    for title, claims in differing.items():
        notify(
            f"{export.title}: left out {count(claims, 'claim')} from another version of {title}. "
            f"Yours stands. To have theirs, withdraw {title} and load the export again."
        )
    kept = (claim for claim in export.claims if origin_of(claim) in copied)
    # A colleague's confirmations follow the corrections, as the case's own have.
    return replace(export, claims=[c.rekeyed(keys) if c.method in BY_DECISION else c for c in kept])


def _later_keys(earlier: Sequence[Claim], later: Sequence[Claim]) -> dict[str, str]:
    """Return the new keys of the names and of the rows without ids that a correction changed."""
    ours, theirs = rows_of(earlier), rows_of(later)
    same = {key: key for key in ours.keys() & theirs.keys()}
    rows = RowMatcher(ours, theirs, same, is_one_file=True).found
    names = {old.key: new.key for old, new in respelt(earlier, later).items()}
    return {old: new for old, new in rows.items() if old != new and not is_id(old)} | names


def without_undone(export: Reading, change: Change) -> Reading:
    """Leave out the confirmations that were made in this case, exported, and then taken back."""
    standing = {decision.source for decision in change.batch.in_force}
    undone = [d for d in change.batch.earlier if d.kind in ON_A_WORK and d.source not in standing]
    if not undone:
        return export
    marks = {(mark, d.note) for d in undone for mark in (d.source, d.names)}
    kept = []
    for claim in export.claims:
        # Exports of earlier releases give no hashes.
        mark = claim.first_source or claim.wording[:3]
        if claim.method in BY_DECISION and (mark, claim.citation) in marks:
            notify(
                f"{export.title}: left out {claim.sentence}, as you took that back. "
                "To have it, confirm it again."
            )
        else:
            kept.append(claim)
    return replace(export, claims=kept)


def _version_of(
    title: str, sha256: str, claims: Sequence[Claim], files: Sequence[Source], change: Change
) -> Source | None:
    """Return the file that replaced the one which made these claims, or says half of the same."""
    if heir := next((file for file in files if sha256 in file.supersedes), None):
        return heir
    theirs = Counter(claim.wording for claim in claims)
    for file in files if title else ():
        # An export may hold only a part of a file, but then it has that file's title.
        is_part = file.title == title or file.is_export
        size = len(claims) if is_part else max(len(claims), change.size(file))
        if size <= 2 * change.size(file) and size <= 2 * len(claims):
            own = change.claims(file)
            own = [c for c in own if not file.is_export or f"{c.citation}".startswith(f"{title}, ")]
            ours = Counter(claim.wording for claim in own)
            # A later export may add to an earlier one, as long as it takes nothing back.
            is_other = ours - theirs if file.is_export else theirs - ours
            if 2 * (theirs & ours).total() >= size and theirs - ours and is_other:
                return file
    return None
