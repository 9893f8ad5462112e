"""What a case holds, what waits for a person and what has failed, quick in a case of any size."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TypedDict

import findspot
from findspot.api.jobs import last_job
from findspot.api.overview import Overview, overview
from findspot.case.audits import LEAST_URGENT
from findspot.case.case import Case
from findspot.case.files import CACHE, WATCH_LIST, text_of
from findspot.cypher.names import RESERVED_LABELS, relationship_type
from findspot.cypher.reader import Reader
from findspot.errors import FindspotError, NotFound
from findspot.record.documents import PROVENANCE, TEXT
from findspot.record.keys import digest
from findspot.util.files import replace_text
from findspot.util.notices import held_back

COUNTS = Path(CACHE, "waiting.json")
MOST_COUNTED = 10_000


class Queues(TypedDict):
    """The work that waits, and that only the whole record can show."""

    duplicates: int
    """The proposals that `resolve` lists, of which a group is one."""
    objects: int
    """The objects that `audit` lists with a priority from 1 to 4."""
    orphaned: int
    """The decisions about something that has left the case."""


class Status(Overview):
    """What a case holds, and what waits in it."""

    entities: int
    facts: int | None
    """None on a server that keeps its counts from this user."""
    types: dict[str, int]
    """How many entities have each label, the commonest first."""
    predicates: dict[str, int]
    """How many facts have each predicate, the commonest first."""
    decisions: int
    unread: list[str]
    """The titles of the sources with texts from which nothing has been extracted."""
    unreviewed: int
    """How many claims wait for a review. Counting stops at 10,000."""
    queues: Queues | None
    """As they were last counted, if they ever were."""
    counted: bool
    """Whether the case is the same as when `queues` were counted."""
    failure: str | None
    """Why the dashboard's last training or reading of texts did not finish."""


def status(case: Case, *, count: bool = False) -> Status:
    """Say what the case holds, what waits for a decision, and what has failed.

    Args:
        count: Whether to count the duplicates and the objects to research, if the case has changed
            since they were last counted. That reads the whole record.

    Returns:
        All that `overview` gives, with the entities, the facts and the work that waits.

    Example:
        >>> findspot.status(case, count=True)["queues"]
    """
    state, job = overview(case), last_job(case)
    with case.reading() as reader:
        stamp = digest(
            case.revision(reader), str(len(reader.history)), text_of(case.folder / WATCH_LIST)
        )
        types, predicates = _stored_counts(reader)
        found = Status(
            **state,
            entities=reader.database.read("count_entities")[0]["entities"],
            facts=None if predicates is None else sum(predicates.values()),
            types=types,
            predicates=predicates or {},
            decisions=len(reader.rules.standing(reader.decisions)),
            unread=_unread(reader),
            unreviewed=reader.database.read("count_waiting", most=MOST_COUNTED)[0]["claims"],
            queues=None,
            counted=False,
            failure=job.error if job else None,
        )
    with suppress(OSError, ValueError, TypeError):
        earlier, (duplicates, objects, orphaned) = json.loads((case.folder / COUNTS).read_bytes())
        found["queues"] = Queues(duplicates=duplicates, objects=objects, orphaned=orphaned)
        found["counted"] = earlier == stamp
    if count and not found["counted"]:
        queues = _queues(case)
        found["queues"], found["counted"] = queues, True
        (case.folder / CACHE).mkdir(exist_ok=True)
        replace_text(case.folder / COUNTS, json.dumps([stamp, [*queues.values()]]))
    return found


def _stored_counts(reader: Reader) -> tuple[dict[str, int], dict[str, int] | None]:
    """Return the sizes of the types and of the predicates. A shared server may refuse them."""
    try:
        [found] = reader.database.read("stored_counts")
    except FindspotError:
        return {}, None
    senses = (reader.rules.vocabulary.sense(own).predicate for own in reader.predicates())
    worded = {relationship_type(own): own for own in senses}
    types = {label: n for label, n in found["labels"] if label not in RESERVED_LABELS}
    predicates = {worded[type]: n for type, n in found["types"] if type in worded}
    return _commonest_first(types), _commonest_first(predicates)


def _commonest_first(sizes: dict[str, int]) -> dict[str, int]:
    return {
        name: sizes[name] for name in sorted(sizes, key=lambda x: (-sizes[x], x)) if sizes[name]
    }


def _unread(reader: Reader) -> list[str]:
    sources, names = reader.sources(), [TEXT, PROVENANCE]
    read = {source.origin.id for source in sources if source.origin}
    files = {own.id: own.title for own in sources if own.has_rows and own.id not in read}
    [found] = reader.database.read("sources_with_prose", ids=[*files], names=names)
    return sorted(files[id] for id in found["ids"])


def _queues(case: Case) -> Queues:
    objects = 0
    with held_back():
        with suppress(NotFound):
            urgent = (own for own in findspot.audit(case) if own["priority"] <= LEAST_URGENT)
            objects = len({question["key"] for question in urgent})
        return Queues(
            duplicates=len(findspot.resolve(case, top=None)),
            objects=objects,
            orphaned=len(findspot.decisions(case, orphaned=True)),
        )
