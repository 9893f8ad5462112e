"""Links to authorities. A link is claims, whose source is the authority."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import TypedDict

from findspot.errors import FindspotError
from findspot.identity.authorities import Entry
from findspot.identity.comparison import obstacle
from findspot.identity.identifiers import WIKIPEDIA
from findspot.identity.profile import Profile
from findspot.record.claim import ALIAS, BY_AUTHORITY, DESCRIPTION, SAME_AS, Claim
from findspot.record.dates import parse_when
from findspot.record.decision import LINKED, UNLINKED, Decision, signature
from findspot.record.keys import Mention
from findspot.record.source import Reading
from findspot.workflows.authorities import open_authority
from findspot.workflows.case import Case
from findspot.workflows.casebook import Casebook, casebook, open_casebook
from findspot.workflows.duplicates import profiles
from findspot.workflows.folders import File
from findspot.workflows.sources import store_with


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
    profile = profile_named(open_casebook(case), name)
    opened = open_authority(case, authority, online, contact)
    found = (entry for entry in opened.search(profile.names[0]) if id in (entry.id, entry.uri))
    if not (entry := next(found, None) or opened.entry(id)):
        raise FindspotError(f"{opened.title} has no entry “{id}”.")
    if cause := obstacle(profile, entry.profile):
        raise FindspotError(f"“{profile.names[0]}” and {opened.title}'s “{entry.label}” {cause}.")
    write_links(case, opened.title, {profile.key: (entry, "by a person's word")}, by)
    return Link(entity=profile.names[0], key=profile.key, linked=True, uris=[entry.uri])


def unlink(case: Case, name: str, *, by: str | None = None) -> Link:
    """Take back an entity's links, and all that they brought. They are not made again unasked."""
    with case.writing() as writer:
        book = casebook(case, writer.reader)
        entity = book.entity(name)
        own = [c for c in book.about[entity.key] if c.claim.method == BY_AUTHORITY]
        if not own:
            raise FindspotError(f"“{entity.name}” is linked to no authority.")
        uris, signed = sorted({claim.locator for claim, _ in own}), signature(by)
        readings = [_reading(book, title, {entity.key}, []) for title in {s.title for _, s in own}]
        store_with(
            case, writer, readings, [Decision(UNLINKED, (entity.key, u), *signed) for u in uris]
        )
    return Link(entity=entity.name, key=entity.key, linked=False, uris=uris)


def profile_named(book: Casebook, name: str) -> Profile:
    entity = book.entity(name)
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
        book, signed = casebook(case, writer.reader), signature(by)
        named = book.entities | book.unmerged
        claims = [
            claim
            for key, (entry, _) in links.items()
            if key in named
            for claim in _claims(Mention(key, named[key].name), entry)
        ]
        decisions = [
            Decision(LINKED, (key, e.uri), *signed, how) for key, (e, how) in links.items()
        ]
        store_with(case, writer, [_reading(book, title, {*links}, claims)], decisions)


def _reading(book: Casebook, title: str, replaced: set[str], claims: list[Claim]) -> Reading:
    """An authority is one source, which is written again with each change."""
    sha256, head = hashlib.sha256(f"authority {title}".encode()).hexdigest(), book.rules.merges.head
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
                yield base._replace(predicate=predicate, value=date, when=parse_when(date))
