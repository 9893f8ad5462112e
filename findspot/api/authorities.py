"""Looking entities up in an authority, and linking them to it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote

from findspot.api.duplicates import matcher_for
from findspot.case.cache import RecordCache, profiles
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.files import CACHE, File
from findspot.errors import FindspotError
from findspot.identity.authorities import Authority, Entry
from findspot.identity.authorities.index import Index, dumped, is_dump, is_index
from findspot.identity.authorities.service import Service
from findspot.identity.authorities.tables import entry_from
from findspot.identity.authorities.wikidata import API, Wikidata
from findspot.identity.comparison import obstacle
from findspot.identity.identifiers import WIKIPEDIA
from findspot.identity.linking import Candidate, LookupResult, look_up
from findspot.identity.profile import Profile
from findspot.loaders.records import read_records
from findspot.record.claim import ALIAS, BY_AUTHORITY, DESCRIPTION, SAME_AS, Claim
from findspot.record.dates import DateOrder, parse_when
from findspot.record.decision import LINKED, UNLINKED, Decision
from findspot.record.judgement import judgements, standing
from findspot.record.keys import Mention, digest
from findspot.record.source import Reading, hash_of
from findspot.util.notices import notify
from findspot.util.progress import step, track
from findspot.util.remote import check_allowed


def open_authority(case: Case, named: File, online: bool, contact: str | None) -> Authority:
    cache, name = case.folder / CACHE / "authorities", str(named)
    if name.lower() == "wikidata" or "://" in name:
        url = name if "://" in name else API
        check_allowed(url, online, "the names that you are looking into")
        kind = Wikidata if url.endswith("/w/api.php") else Service
        return kind(url, cache / "replies.sqlite", contact)
    if not (path := Path(name)).is_file():
        raise FindspotError(f"“{name}” is not wikidata, a service's address or a file.")
    if is_index(path):
        return Index(path)
    state = path.stat()
    index = cache / f"{digest(str(path.resolve()), str((state.st_size, state.st_mtime_ns)))}.sqlite"
    if not index.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with step(f"Indexing {path.name}"):
            if is_dump(path):
                Index.build(index, Wikidata.title, dumped(path))
                notify(f"The dump's index is {index}. Other cases can name it as their authority.")
            else:
                Index.build(index, path.stem, _rows(path))
    return Index(index)


def _rows(path: Path) -> Iterator[Entry]:
    for id, name, fields, has_id in read_records(path):
        # A row's number would pass to another entry when the table is sorted.
        own = id if has_id else digest(name, *sorted(fields.values()))
        uri = id if "://" in id else f"urn:findspot:authority:{quote(path.stem)}:{quote(own)}"
        yield entry_from(id, uri, name, fields)


class AuthorityLink(TypedDict):
    entity: str
    key: str
    linked: bool
    uris: list[str]


def link(
    case: Case,
    name: str,
    id: str,
    authority: File,
    *,
    online: bool = False,
    contact: str | None = None,
    by: str | None = None,
) -> AuthorityLink:
    """Say that an entity is this entry of an authority, in place of any other entry there."""
    record = case.record()
    profile, key = profile_named(record, name), record.key_named(name)
    opened = open_authority(case, authority, online, contact)
    found = (entry for entry in opened.search(profile.names[0]) if id in (entry.id, entry.uri))
    if not (entry := next(found, None) or opened.entry(id)):
        raise FindspotError(f"{opened.title} has no entry “{id}”.")
    if cause := obstacle(profile, entry.profile):
        raise FindspotError(f"“{profile.names[0]}” and {opened.title}'s “{entry.label}” {cause}.")
    write_links(case, opened.title, {key: (entry, "by a person's word")}, by)
    return AuthorityLink(entity=profile.names[0], key=profile.key, linked=True, uris=[entry.uri])


def unlink(case: Case, name: str, *, by: str | None = None) -> AuthorityLink:
    """Take back an entity's links, and all that they brought. They are not made again unasked."""
    with case.writing() as writer:
        record = case.record(writer.reader)
        entity = record.entity(name)
        own = [c for c in record.about[entity.key] if c.claim.method == BY_AUTHORITY]
        if not own:
            raise FindspotError(f"“{entity.name}” is linked to no authority.")
        change, uris = Change(writer.reader, by), sorted({claim.locator for claim, _ in own})
        change.put(
            [_reading(record, title, {entity.key}, []) for title in {s.title for _, s in own}]
        )
        _undo_links(change, record, {entity.key}, {source.sha256 for _, source in own})
        for uri in uris:
            # This is what keeps `reconcile` from making the link again.
            about, names = (record.key_named(name), uri), (entity.name, uri)
            change.batch.add(change.batch.draft(UNLINKED, about, names))
        change.commit(writer)
    return AuthorityLink(entity=entity.name, key=entity.key, linked=False, uris=uris)


def profile_named(record: RecordCache, name: str) -> Profile:
    entity = record.entity(record.key_named(name))
    if not (profile := profiles(record, merged=True).get(entity.key)):
        raise FindspotError(
            f"“{entity.name}” is a placeholder or a text, which no authority lists."
        )
    return profile


def write_links(
    case: Case, title: str, links: dict[str, tuple[Entry, str]], by: str | None
) -> None:
    if not links:
        return
    with case.writing() as writer:
        record, change = case.record(writer.reader), Change(writer.reader, by)
        named = {key: record.unmerged[key].name for key in links if key in record.unmerged}
        claims = [c for key in named for c in _claims(Mention(key, named[key]), links[key][0])]
        heads = {*map(record.rules.merges.head, named)}
        change.put([reading := _reading(record, title, heads, claims)])
        _undo_links(change, record, heads, {reading.sha256})
        for key, name in named.items():
            entry, how = links[key]
            decision = change.batch.draft(LINKED, (key, entry.uri), (name, entry.label), how)
            change.batch.add(decision._replace(source=reading.sha256))
        change.commit(writer)


def _undo_links(
    change: Change, record: RecordCache, heads: set[str], authorities: set[str]
) -> None:
    for decision in change.batch.in_force:
        is_theirs = decision.kind == LINKED and decision.source in authorities
        if is_theirs and record.rules.merges.head(decision.about[0]) in heads:
            change.batch.undo([decision])


def _reading(record: RecordCache, title: str, replaced: set[str], claims: list[Claim]) -> Reading:
    """An authority is one source, which is written again with each change."""
    sha256, head = hash_of(f"authority {title}"), record.rules.merges.head
    kept = [
        c for c, s in record.stated if s.sha256 == sha256 and head(c.subject.key) not in replaced
    ]
    return Reading(title, sha256, None, sorted([*kept, *claims], key=lambda c: c.id_in(sha256)))


def _claims(subject: Mention, entry: Entry) -> Iterator[Claim]:
    base = Claim(subject, SAME_AS, locator=entry.uri, method=BY_AUTHORITY)
    uris = [entry.uri, *(id.uri for id in entry.ids if id.scheme != WIKIPEDIA)]
    yield from (base._replace(value=uri) for uri in dict.fromkeys(uris))
    for alias in {entry.label, *entry.aliases} - {subject.name}:
        yield base._replace(predicate=ALIAS, value=alias)
    if entry.description:
        yield base._replace(predicate=DESCRIPTION, value=entry.description)
    for predicate, date in ("born", entry.born), ("died", entry.died):
        with suppress(FindspotError):
            if date:
                yield base._replace(
                    predicate=predicate, value=date, when=parse_when(date, DateOrder.YMD)
                )


CANDIDATES_SHOWN = 5


class CandidateRow(TypedDict):
    id: str
    uri: str
    label: str
    description: str
    born: str
    died: str
    probability: float
    reasons: list[str]


class Reconciled(TypedDict):
    entity: str
    key: str
    status: str
    """`linked`, `proposed`, `not in the authority` or, with no authority, `unchecked`."""
    ids: list[str]
    candidates: list[CandidateRow]
    doubts: list[str]


def reconcile(
    case: Case,
    authority: File | None = None,
    *,
    names: Sequence[str] = (),
    link_above: float | None = None,
    online: bool = False,
    contact: str | None = None,
    by: str | None = None,
) -> list[Reconciled]:
    """Link entities whose own ids check out, and propose entries for the rest."""
    if link_above is not None and not 0.5 < link_above <= 1:
        raise FindspotError("A threshold is a probability over 0.5, and at most 1.")
    with case.reading() as reader:
        record, decisions = case.record(reader), reader.decisions
    known = profiles(record, merged=True)
    asked = [profile_named(record, name) for name in names] or [*known.values()]
    if authority is None:
        notify("No `authority=…` was named, so these ids were only found, and not checked.")
        return [_row(p, "unchecked", LookupResult(None, [], [])) for p in asked if p.ids or p.cited]
    opened = open_authority(case, authority, online, contact)
    matcher, refused = (
        matcher_for(record, standing(judgements(decisions))),
        _refused(record, decisions),
    )
    done = {
        c.subject.key
        for c, s in record.claims
        if c.method == BY_AUTHORITY and s.title == opened.title
    }
    rows, links = [], {}
    typed = {record.rules.merges.head(key): key for key in map(record.key_named, names)}
    for profile in track([p for p in asked if p.key not in done], f"Asking {opened.title}"):
        outcome = look_up(profile, opened, matcher, refused.get(profile.key, ()))
        best = [c for c in outcome.candidates[:1] if link_above and c.probability >= link_above]
        if chosen := outcome.identified or next(iter(best), None):
            how = chosen.reasons[0] if outcome.identified else f"at a threshold of {link_above:g}"
            links[typed.get(profile.key) or record.shown(profile.key)] = chosen.entry, how
        status = (
            "linked" if chosen else "proposed" if outcome.candidates else "not in the authority"
        )
        rows.append(_row(profile, status, outcome))
    if already := len(asked) - len(rows):
        notify(f"Linked to {opened.title} already, and not looked up again: {already:,}.")
    write_links(case, opened.title, links, by)
    return rows


def _refused(record: RecordCache, decisions: Sequence[Decision]) -> dict[str, set[str]]:
    refused: dict[str, set[str]] = {}
    for kind, (key, *uris), *_ in decisions:
        if kind in (LINKED, UNLINKED):
            own = refused.setdefault(record.rules.merges.head(key), set())
            (own.update if kind == UNLINKED else own.difference_update)(uris)
    return refused


def _row(profile: Profile, status: str, outcome: LookupResult) -> Reconciled:
    shown = [outcome.identified] if outcome.identified else outcome.candidates[:CANDIDATES_SHOWN]
    return Reconciled(
        entity=profile.names[0],
        key=profile.key,
        status=status,
        ids=sorted(id.uri for id in profile.ids | profile.cited),
        candidates=[*map(_candidate, shown)],
        doubts=outcome.doubts,
    )


def _candidate(candidate: Candidate) -> CandidateRow:
    (id, uri, label, _, description, born, died, _), probability, reasons = candidate
    return CandidateRow(
        id=id,
        uri=uri,
        label=label,
        description=description,
        born=born,
        died=died,
        probability=probability,
        reasons=reasons,
    )
