"""Looking entities up in an authority, and linking them to it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote

from findspot.api.duplicates import matcher_for
from findspot.case.cache import RecordCache, profiles
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.files import CACHE, File
from findspot.case.lookup import find_entity, find_unmerged
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, Conflict, FindspotError, NotFound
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
from findspot.record.decision import LINKED, UNLINKED
from findspot.record.judgement import judgements, standing
from findspot.record.keys import Mention, digest
from findspot.record.source import Reading, hash_of
from findspot.util.notices import notify
from findspot.util.progress import step, track
from findspot.util.remote import check_allowed
from findspot.util.results import Results, Strings, listed

CANDIDATES_SHOWN = 5
AUTHORITIES = "authorities"
"""The folder of their indexes and replies, in the case's cache."""

GETTY = "https://services.getty.edu/vocab/reconcile/"
SERVICES = {"wikidata": API} | {name: f"{GETTY}#/{name}" for name in ("ulan", "tgn", "aat")}

Links = dict[str, tuple[Entry, str]]
"""An entry for each key, and the reason for the link."""


class CandidateRow(TypedDict):
    """An authority's entry that may be the entity. Its `id` is what `link` takes."""

    id: str
    uri: str
    label: str
    description: str
    born: str
    died: str
    probability: float
    reasons: list[str]


class Reconciled(TypedDict):
    """What an authority has for one entity."""

    entity: str
    key: str
    status: str
    """`linked`, `proposed`, `not in the authority` or, with no authority, `unchecked`."""
    ids: list[str]
    """The authority ids that the case's own sources give for it, as URIs."""
    candidates: list[CandidateRow]
    doubts: list[str]
    """Warnings of those ids whose entries do not fit the entity."""


class AuthorityLink(TypedDict):
    """An entity, and the entries that it was linked to or unlinked from."""

    entity: str
    key: str
    linked: bool
    uris: list[str]


def reconcile(
    case: Case,
    authority: File | None = None,
    *,
    names: Strings = (),
    link_above: float | None = None,
    online: bool = False,
    contact: str | None = None,
    by: str | None = None,
) -> Results[Reconciled]:
    """Look entities up in an authority, such as Wikidata, and propose an entry for each.

    An entity is linked at once only if its sources give an id whose entry fits it.

    Args:
        authority: `"wikidata"`, the Getty's `"ulan"`, `"tgn"` or `"aat"`, the address of a
            reconciliation service, a Wikidata dump, or a table. With none, the ids in the
            sources are listed and not checked.
        names: The entities to look up. The default is all of them.
        link_above: Link the best entry too, if its probability is at least this.
        online: Whether names may be sent to a service on another machine.
        contact: Your e-mail address, which lets Wikidata answer faster.
        by: Who decides. The default is your user name.

    Returns:
        A row for each entity that was not linked to the authority already.

    Example:
        >>> findspot.reconcile(case, "wikidata", names="Giulio Varro", online=True)
    """
    if link_above is not None and not 0.5 < link_above <= 1:
        raise BadArgument("A threshold is a probability over 0.5, and at most 1.")
    with case.reading() as reader:
        record, given = case.record(reader), standing(judgements(reader.decisions))
        refused, keys = (
            _refused(reader),
            [find_unmerged(reader, name).key for name in listed(names)],
        )
        asked = [_profile(reader, key) for key in keys] or [*profiles(record).values()]
    if authority is None:
        notify("No `authority=…` was named, so these ids were only found, and not checked.")
        nothing = LookupResult(None, [], [])
        return Results(_row(own, "unchecked", nothing) for own in asked if own.ids or own.cited)
    opened = open_authority(case, authority, online, contact)
    matcher, own = matcher_for(record, tuple(given)), source_hash(opened.title)
    done = {claim.subject.key for claim, source in record.claims if source.sha256 == own}
    typed, rows, links = (
        {record.rules.merges.head(key): key for key in keys},
        Results[Reconciled](),
        {},
    )
    for profile in track([p for p in asked if p.key not in done], f"Asking {opened.title}"):
        outcome = look_up(profile, opened, matcher, refused.get(profile.key, ()))
        best = [c for c in outcome.candidates[:1] if link_above and c.probability >= link_above]
        if chosen := outcome.identified or next((c for c in best if not c.needs_person), None):
            how = chosen.reasons[0] if outcome.identified else f"at a threshold of {link_above:g}"
            links[typed.get(profile.key) or record.shown(profile.key)] = chosen.entry, how
        unlinked = "proposed" if outcome.candidates else "not in the authority"
        rows.append(_row(profile, "linked" if chosen else unlinked, outcome))
    if already := len(asked) - len(rows):
        notify(f"Linked to {opened.title} already, and not looked up again: {already:,}.")
    _write_links(case, opened.title, links, by)
    return rows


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
    """Record that an entity is an entry of an authority, in place of any other entry there.

    The entry's other names, life dates and description become claims, with it as their source.

    Args:
        name: The entity's name or key.
        id: The entry's id or URI.
        authority: The authority, as for `reconcile`.
        online: Whether names may be sent to a service on another machine.
        contact: Your e-mail address, which lets Wikidata answer faster.
        by: Who decides. The default is your user name.

    Returns:
        The entity and the entry's URI.

    Raises:
        NotFound: There is no such entity, or no such entry.
        Conflict: The two have ids or life dates that cannot be one's.

    Example:
        >>> findspot.link(case, "Giulio Varro", "D17", "dealers.csv")
    """
    with case.reading() as reader:
        profile = _profile(reader, key := find_unmerged(reader, name).key)
    opened = open_authority(case, authority, online, contact)
    found = (entry for entry in opened.search(profile.names[0]) if id in (entry.id, entry.uri))
    if not (entry := next(found, None) or opened.entry(id)):
        raise NotFound(f"{opened.title} has no entry “{id}”.")
    if cause := obstacle(profile, entry.profile):
        raise Conflict(f"“{profile.names[0]}” and {opened.title}'s “{entry.label}” {cause}.")
    _write_links(case, opened.title, {key: (entry, "by a person's word")}, by)
    return AuthorityLink(entity=profile.names[0], key=profile.key, linked=True, uris=[entry.uri])


def unlink(case: Case, name: str, *, by: str | None = None) -> AuthorityLink:
    """Take back an entity's links to authorities, and the claims that they brought.

    `reconcile` does not make those links again.

    Args:
        name: The entity's name or key.
        by: Who decides. The default is your user name.

    Returns:
        The entity and the URIs that it was linked to.

    Raises:
        NotFound: There is no such entity, or it has no link.

    Example:
        >>> findspot.unlink(case, "Giulio Varro")
    """
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        entity = find_entity(reader, key := find_unmerged(reader, name).key)
        own = [cited for cited in reader.claims([entity.key]) if cited.claim.method == BY_AUTHORITY]
        if not own:
            raise NotFound(f"“{entity.name}” is linked to no authority.")
        for title in {source.title for _, source in own}:
            _replace_links(change, title, {entity.key}, [])
        for uri in (uris := sorted({claim.locator for claim, _ in own})):
            # This is what keeps `reconcile` from making the link again.
            change.batch.add(change.batch.draft(UNLINKED, (key, uri), (entity.name, uri)))
        change.commit(writer)
    return AuthorityLink(entity=entity.name, key=entity.key, linked=False, uris=uris)


def address_of(authority: str) -> str | None:
    """Return the address of an authority that is a service. A file has none."""
    return authority if "://" in authority else SERVICES.get(authority.lower())


def open_authority(
    case: Case, named: File, online: bool, contact: str | None, kept_as: Path | None = None
) -> Authority:
    """Return the authority that a word, an address or a file names, indexing a file once.

    `kept_as` is where a file is about to be moved, so that its index is found there.
    """
    cache, name = case.folder / CACHE / AUTHORITIES, str(named)
    if url := address_of(name):
        check_allowed(url, online, "the names that you are looking into")
        kind = Wikidata if url.endswith("/w/api.php") else Service
        return kind(url, cache / "replies.sqlite", contact)
    if not (path := Path(name)).is_file():
        raise NotFound(f"“{name}” is not {', '.join(SERVICES)}, a service's address or a file.")
    if is_index(path):
        return Index(path)
    state, place = path.stat(), (kept_as or path).resolve()
    index = cache / f"{digest(str(place), str((state.st_size, state.st_mtime_ns)))}.sqlite"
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


def _profile(reader: Reader, key: str) -> Profile:
    part, head = RecordCache.around(reader, [key], mail=False), reader.rules.merges.head(key)
    if not (profile := profiles(part).get(head)):
        raise BadArgument(
            f"“{part.entities[head].name}” is a placeholder or a text, which no authority lists."
        )
    return profile


def _write_links(case: Case, title: str, links: Links, by: str | None) -> None:
    if not links:
        return
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        unmerged = RecordCache.around(reader, links, mail=False).apart.entities
        named = {key: unmerged[key].name for key in links if key in unmerged}
        claims = [c for key in named for c in _claims(Mention(key, named[key]), links[key][0])]
        _replace_links(change, title, {*map(reader.rules.merges.head, named)}, claims)
        for key, name in named.items():
            entry, how = links[key]
            decision = change.batch.draft(LINKED, (key, entry.uri), (name, entry.label), how)
            change.batch.add(decision._replace(source=source_hash(title)))
        change.commit(writer)


def _replace_links(change: Change, title: str, keys: set[str], claims: list[Claim]) -> None:
    """Put these claims in place of all that an authority says of some merged entities.

    An authority is one source, which is written again with each change.
    """
    sha256, head = source_hash(title), change.reader.rules.merges.head
    earlier = change.claims(change.sources[sha256]) if sha256 in change.sources else ()
    claims = [*(claim for claim in earlier if head(claim.subject.key) not in keys), *claims]
    change.put([Reading(title, sha256, None, sorted(claims, key=lambda c: c.id_in(sha256)))])
    for decision in change.batch.in_force:
        if (decision.kind, decision.source) == (LINKED, sha256) and head(decision.about[0]) in keys:
            change.batch.undo([decision])


def source_hash(title: str) -> str:
    """Return the hash of the source that holds all that an authority says."""
    return hash_of(f"authority {title}")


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
                when = parse_when(date, DateOrder.YMD)
                yield base._replace(predicate=predicate, value=date, when=when)


def _refused(reader: Reader) -> dict[str, set[str]]:
    """Return the URIs from which a person has unlinked each entity."""
    refused: dict[str, set[str]] = {}
    for decision in reader.decisions:
        if decision.kind in (LINKED, UNLINKED):
            key, uri = decision.about
            own = refused.setdefault(reader.rules.merges.head(key), set())
            (own.add if decision.kind == UNLINKED else own.discard)(uri)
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
    entry = candidate.entry
    return CandidateRow(
        id=entry.id,
        uri=entry.uri,
        label=entry.label,
        description=entry.description,
        born=entry.born,
        died=entry.died,
        probability=candidate.probability,
        reasons=candidate.reasons,
    )
