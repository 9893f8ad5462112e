"""Links to authorities. A link is claims, whose source is the authority."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypedDict

from findspot.errors import FindspotError
from findspot.identity.authorities import Entry
from findspot.identity.comparison import obstacle
from findspot.identity.identifiers import WIKIPEDIA
from findspot.identity.profile import Profile
from findspot.record.claim import ALIAS, BY_AUTHORITY, DESCRIPTION, SAME_AS, Claim
from findspot.record.dates import DateOrder, parse_when
from findspot.record.decision import LINKED, UNLINKED
from findspot.record.keys import Mention
from findspot.record.source import Reading, hash_of
from findspot.workflows.authorities import open_authority
from findspot.workflows.case import Case
from findspot.workflows.casebook import Casebook, casebook, open_casebook
from findspot.workflows.changes import Change
from findspot.workflows.duplicates import profiles
from findspot.workflows.folders import File


class Link(TypedDict):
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
) -> Link:
    """Say that an entity is this entry of an authority, in place of any other entry there."""
    book = open_casebook(case)
    profile, key = profile_named(book, name), book.key_named(name)
    opened = open_authority(case, authority, online, contact)
    found = (entry for entry in opened.search(profile.names[0]) if id in (entry.id, entry.uri))
    if not (entry := next(found, None) or opened.entry(id)):
        raise FindspotError(f"{opened.title} has no entry “{id}”.")
    if cause := obstacle(profile, entry.profile):
        raise FindspotError(f"“{profile.names[0]}” and {opened.title}'s “{entry.label}” {cause}.")
    write_links(case, opened.title, {key: (entry, "by a person's word")}, by)
    return Link(entity=profile.names[0], key=profile.key, linked=True, uris=[entry.uri])


def unlink(case: Case, name: str, *, by: str | None = None) -> Link:
    """Take back an entity's links, and all that they brought. They are not made again unasked."""
    with case.writing() as writer:
        book = casebook(case, writer.reader)
        entity = book.entity(name)
        own = [c for c in book.about[entity.key] if c.claim.method == BY_AUTHORITY]
        if not own:
            raise FindspotError(f"“{entity.name}” is linked to no authority.")
        change, uris = Change(writer.reader, by), sorted({claim.locator for claim, _ in own})
        change.put([_reading(book, title, {entity.key}, []) for title in {s.title for _, s in own}])
        _undo_links(change, book, {entity.key}, {source.sha256 for _, source in own})
        for uri in uris:
            # This is what keeps `reconcile` from making the link again.
            about, names = (book.key_named(name), uri), (entity.name, uri)
            change.batch.add(change.batch.draft(UNLINKED, about, names))
        change.commit(writer)
    return Link(entity=entity.name, key=entity.key, linked=False, uris=uris)


def profile_named(book: Casebook, name: str) -> Profile:
    entity = book.entity(book.key_named(name))
    if not (profile := profiles(book, merged=True).get(entity.key)):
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
        book, change = casebook(case, writer.reader), Change(writer.reader, by)
        named = {key: book.unmerged[key].name for key in links if key in book.unmerged}
        claims = [c for key in named for c in _claims(Mention(key, named[key]), links[key][0])]
        heads = {*map(book.rules.merges.head, named)}
        change.put([reading := _reading(book, title, heads, claims)])
        _undo_links(change, book, heads, {reading.sha256})
        for key, name in named.items():
            entry, how = links[key]
            decision = change.batch.draft(LINKED, (key, entry.uri), (name, entry.label), how)
            change.batch.add(decision._replace(source=reading.sha256))
        change.commit(writer)


def _undo_links(change: Change, book: Casebook, heads: set[str], authorities: set[str]) -> None:
    for decision in change.batch.in_force:
        is_theirs = decision.kind == LINKED and decision.source in authorities
        if is_theirs and book.rules.merges.head(decision.about[0]) in heads:
            change.batch.undo([decision])


def _reading(book: Casebook, title: str, replaced: set[str], claims: list[Claim]) -> Reading:
    """An authority is one source, which is written again with each change."""
    sha256, head = hash_of(f"authority {title}"), book.rules.merges.head
    kept = [c for c, s in book.stated if s.sha256 == sha256 and head(c.subject.key) not in replaced]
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
