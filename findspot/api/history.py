"""All that was done to a case, in one list: decisions, loads, withdrawals and rewiring runs."""

import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from findspot import loaders
from findspot.api.decisions import Standing, decisions
from findspot.case.case import Case
from findspot.case.decisions import DecisionRow, decision_row
from findspot.case.files import CACHE, UPLOADS, WITHDRAWN_UPLOADS
from findspot.case.log import LOADED, WITHDREW, Logged, logged
from findspot.case.lookup import find_entity
from findspot.case.sources import Loaded, held, store
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, Conflict, NotFound
from findspot.record.decision import ON_CLAIMS, UNDOINGS
from findspot.record.keys import fold, plain
from findspot.record.source import Source
from findspot.util.files import atomic_write, has_sha256
from findspot.util.notices import cut
from findspot.util.results import Results, Strings, listed
from findspot.util.words import count

LOAD, EXTRACTION, WITHDRAWAL, REWIRING = "load", "extraction", "withdrawal", "rewiring"
UNDO = "undo"
STANDS, ORPHANED, UNDONE, REPLACED, GONE = "stands", "orphaned", "undone", "replaced", "gone"


class Event(TypedDict):
    """One thing that was done to a case."""

    at: str | None
    """When, in UTC. A case knows no date for a source that came with a backup."""
    by: str | None
    kind: str
    """`load`, `extraction`, `withdrawal`, `rewiring`, `undo`, or a kind that `decisions` gives."""
    what: str
    about: str
    note: str | None
    state: str
    """`stands`, `orphaned`, `undone`, `replaced` by a later word, or `gone` for a source."""
    number: int | None
    """What `undo` takes, for a decision that stands."""
    together: int
    """How many decisions that stand were made at once with it, itself among them."""
    id: str | None
    """The id of a source, or the name of a run."""
    keys: list[str]
    """The entities that it is about."""


def history(
    case: Case,
    text: str = "",
    *,
    kind: Strings = (),
    by: str | None = None,
    about: str | None = None,
    standing: bool = False,
    top: int | None = 100,
) -> Results[Event]:
    """List every decision, undo, load, withdrawal and rewiring run.

    Args:
        text: Only those with all these words, whatever their capitals and accents.
        kind: Only those of this kind, such as `"verdict"` or `"load"`, or of one of these.
        by: Only what this person did.
        about: Only the decisions about the entity with this name or key, or one merged with it.
        standing: Leave out what was undone, replaced or withdrawn, and the undoing of it.
        top: How many to return, or None for all.

    Returns:
        The latest first, and last the sources whose dates the case does not know.

    Raises:
        BadArgument: The case has nothing of that kind.

    Example:
        >>> findspot.history(case, "varro", kind="verdict")
    """
    found = matching(case, every_event(case), text, kind, by, about, standing=standing)
    return cut(found, top, "events")


def matching(
    case: Case,
    events: list[Event],
    text: str,
    kind: Strings,
    by: str | None,
    about: str | None,
    *,
    standing: bool,
) -> list[Event]:
    """Return those of the events that `history` lists for these arguments."""
    kinds, words = {*listed(kind)}, plain(str(text)).split()
    known = sorted({event["kind"] for event in events})
    if unknown := kinds.difference(known):
        others = f" It has: {', '.join(known)}." * bool(known)
        raise BadArgument(f"The history has nothing of the kind “{min(unknown)}”.{others}")
    keys: set[str] = set()
    if about:
        with case.reading() as reader:
            keys = {*reader.rules.merges.members(find_entity(reader, about).key)}

    def is_wanted(event: Event) -> bool:
        said = (event["what"], event["about"], event["note"] or "", event["state"])
        return (
            (not kinds or event["kind"] in kinds)
            and (not by or fold(event["by"] or "") == fold(by))
            and (not keys or not keys.isdisjoint(event["keys"]))
            and (not standing or (event["state"] in (STANDS, ORPHANED) and event["kind"] != UNDO))
            and all(word in plain(" ".join(said)) for word in words)
        )

    return [*filter(is_wanted, events)]


def every_event(case: Case) -> list[Event]:
    """Return the whole history, the latest first."""
    rows = decisions(case)
    with case.reading() as reader:
        events = [*_decisions(reader, rows), *_sources(reader, logged(case)), *_runs(reader)]
    # Those of one moment stay in their order, the last first.
    return sorted(events, key=lambda event: event["at"] or "")[::-1]


def can_load_again(case: Case, id: str) -> bool:
    """Return whether the file of a withdrawn source is still to be had, as it was."""
    return any(_file_of(case, source) for source in _withdrawn(case, id))


def load_again(case: Case, id: str) -> Loaded:
    """Load the file of a withdrawn source as it was loaded before."""
    found = [(own, file) for own in _withdrawn(case, id) if (file := _file_of(case, own))]
    if not found:
        raise NotFound("Its file has gone, or has changed. Add it again with `findspot.load`.")
    source, file = found[-1]
    place = case.folder / source.paths[0]
    taken = (own for own in held(case) if source.paths[0] in own.paths)
    if any(taken) or (place.exists() and not has_sha256(place, source.sha256)):
        raise Conflict(f"The case now has another “{source.title}”. Withdraw that one first.")
    options, cache = source.options, case.folder / CACHE
    [read] = loaders.examine([file], options, loaders.EarlierSources([], case.place), cache=cache)
    if read.error:
        raise read.error
    if file != place:
        with atomic_write(place) as draft:
            shutil.copyfile(file, draft)
    read.reading.path, read.reading.title = str(place), source.title
    return store(case, [read.reading])


def _withdrawn(case: Case, id: str) -> list[Source]:
    gone = (own.source for own in logged(case) if own.what == WITHDREW)
    return [source for source in gone if source.id == id and source.paths]


def _file_of(case: Case, source: Source) -> Path | None:
    """Return where a source's file is now. An upload was set aside when it was withdrawn."""
    place = case.folder / source.paths[0]
    if place.parent == case.folder / UPLOADS:
        place = case.folder / WITHDRAWN_UPLOADS / source.id / place.name
    return place if place.is_file() and has_sha256(place, source.sha256) else None


def _event(kind: str, what: str, about: str, at: str | None, by: str | None, state: str) -> Event:
    return Event(
        at=at,
        by=by,
        kind=kind,
        what=what,
        about=about,
        note=None,
        state=state,
        number=None,
        together=0,
        id=None,
        keys=[],
    )


def _decided(row: DecisionRow, state: str) -> Event:
    event = _event(row["kind"], row["decision"], row["about"], row["at"], row["by"], state)
    return event | {"note": row["note"], "keys": row["keys"]}


def _decisions(reader: Reader, rows: list[Standing]) -> Iterator[Event]:
    by_number = {own.sequence: own for own in reader.history}
    standing = {row["number"] for row in rows}
    batches = Counter(by_number[number].batch for number in standing if number in by_number)
    in_force = {own.sequence for own in reader.decisions}
    events: list[tuple[int, Event]] = []
    for row in rows:
        event = _decided(row, ORPHANED if row["orphaned"] else STANDS)
        own = by_number.get(row["number"])
        together = batches[own.batch] if own else 1
        events.append((row["number"], event | {"number": row["number"], "together": together}))
    for number, own in by_number.items():
        if own.kind not in UNDOINGS and number not in standing:
            state = REPLACED if number in in_force else UNDONE
            events.append((number, _decided(decision_row(own), state)))
        elif own.kind in UNDOINGS and own.undoes and (last := by_number.get(own.undoes[-1])):
            was = decision_row(last.only(own.about) if last.kind in ON_CLAIMS else last)
            event = _event(UNDO, f"undid “{was['decision']}”", was["about"], own.at, own.by, STANDS)
            events.append((number, event | {"note": own.note, "keys": was["keys"]}))
    return (event for _, event in sorted(events, key=lambda pair: pair[0]))


def _sources(reader: Reader, log: list[Logged]) -> Iterator[Event]:
    """Yield each load and withdrawal. Only a source's last load can be the one that stands."""
    now = {source.sha256: (source, claims) for source, claims in reader.sources().items()}
    last = {own.source.sha256: own for own in log}
    for source, claims in now.values():
        if source.paths and (source.sha256 not in last or last[source.sha256].what != LOADED):
            event = _event(LOAD, LOADED, source.title, None, None, STANDS)
            yield event | {"note": count(claims, "claim"), "id": source.id}
    for own in log:
        source, is_held = own.source, own.source.sha256 in now
        is_last = last[source.sha256] is own
        if own.what == WITHDREW:
            kind, what = WITHDRAWAL, WITHDREW
            state = STANDS if not source.sha256 or (is_last and not is_held) else UNDONE
        else:
            kind, what = (LOAD, LOADED) if source.paths else (EXTRACTION, "extracted")
            state = STANDS if is_last and is_held else GONE
            source = now[source.sha256][0] if state == STANDS else source
        event = _event(kind, what, source.title, own.at, own.by, state)
        yield event | {"note": count(own.claims, "claim"), "id": source.id or None}


def _runs(reader: Reader) -> Iterator[Event]:
    for run, edges in reader.runs().items():
        event = _event(REWIRING, "rewired", f"the run “{run.name}”", run.at, None, STANDS)
        yield event | {
            "note": f"{count(edges, 'predicted edge')}, from {run.model}",
            "id": run.name,
        }
