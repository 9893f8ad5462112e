"""Finding entities and predicates by what a user typed, through the store's indexes."""

from collections.abc import Iterable
from contextlib import suppress

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.names import Directory, directory_of, no_entity, no_predicate
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, NotFound
from findspot.record.documents import DOCUMENT
from findspot.record.entity import EntitySummary
from findspot.record.keys import Mention, entity_id, fold, plain, predicate_key
from findspot.record.mail import ADDRESS, MESSAGE, SENT
from findspot.record.scope import Scope, View
from findspot.record.views import FOLLOWED_BY, WROTE_TO
from findspot.util.notices import held_back

MAX_WORDS, MAX_LOOKALIKES = 4, 200


def find_entity(
    reader: Reader,
    name: str,
    view: View = View.PEOPLE,
    *,
    unreviewed: bool = False,
    suggest: bool = True,
) -> EntitySummary:
    """Return the merged entity with this name, alias, key, id, address or number.

    Among namesakes, one that the view has goes before a message, a document or a mere mention.
    With `unreviewed`, one that only unreviewed claims name will do if there is no other.
    """
    head = reader.rules.merges.head(name)
    found = _bearers(reader, head, unreviewed)
    counting = [entity for entity in found if entity.claims]
    for tier in _in_view(counting, view), counting, found:
        directory = Directory.of(tier)
        if directory.bearers(head) and all(e.key != head or e in tier for e in found):
            return tier[directory.place(head)]
    raise _not_found(reader, name) if suggest else no_entity(name, ())


def namesakes(reader: Reader, name: str) -> list[EntitySummary]:
    """Return the entities that go by this very name."""
    return [own for own in _bearers(reader, name) if fold(own.name) == fold(name)]


def key_in_view(case: Case, reader: Reader, name: str, scope: Scope) -> str:
    """Return an entity's key. The view of messages gives those names of its own."""
    if scope.view is View.MESSAGES:
        with suppress(NotFound), held_back():
            return directory_of(case.view(reader, scope).graph).key(name)
    return find_entity(reader, name, scope.view).key


def find_unmerged(
    reader: Reader, name: str, view: View = View.PEOPLE, *, strict: bool = False
) -> Mention:
    """Return the entity that bears this name before any merge, which a decision refers to.

    Unless `strict`, namesakes that have been merged count as one.
    """
    merges = reader.rules.merges
    found = _bearers(reader, merges.head(name))
    if not Directory.of(found).bearers(merges.head(name)):
        raise _not_found(reader, name)
    if not found[1:] and found[0].key not in merges.heads:
        return Mention(found[0].key, found[0].name)
    part = RecordCache.around(reader, (entity.key for entity in found), mail=False)
    directory = Directory.of(part.apart.entities.values())
    keys = [directory.keys[place] for place in directory.bearers(name)]
    in_view = {entity.key for entity in _in_view(found, view)}
    keys = [key for key in keys if merges.head(key) in in_view] or keys
    heads = {*map(merges.head, keys)}
    if name in part.entities and name not in part.apart.entities:
        key = part.shown(name)
    elif strict or len(heads) != 1:
        key = directory.key(name)
    else:
        key = next(iter(heads.intersection(keys)), keys[0])
    return Mention(key, part.apart.entities[key].name)


def find_predicate(reader: Reader, name: str) -> bool:
    """Check that some link has this predicate, and return whether none gives it a direction."""
    held, sense = reader.predicates(), reader.rules.vocabulary.sense
    if SENT in held:
        held |= {WROTE_TO: True, FOLLOWED_BY: True}
    wanted = predicate_key(sense(name).predicate)
    directed = [held[own] for own in held if predicate_key(sense(own).predicate) == wanted]
    if not directed:
        raise no_predicate(name, {sense(own).predicate for own in held})
    return not any(directed)


def _bearers(reader: Reader, name: str, unreviewed: bool = False) -> list[EntitySummary]:
    """Return every entity that could bear the name or, if none does, has it for its number.

    Accents are not yet compared.
    """
    if not isinstance(name, str):
        raise BadArgument(f"A name or a key is text, and not {name!r}.")
    keys, _ = reader.keys_holding([f"\n{plain(name)}\n"], unreviewed=unreviewed)
    address = reader.rules.merges.head(f"{ADDRESS}:{fold(name)}")
    found = reader.entities_by_id([fold(name), *map(entity_id, (name, address, *keys))])
    named = [entity for entity in found.values() if entity.claims or unreviewed]
    if Directory.of(named).bearers(name):
        return named
    return [*reader.entities(reader.keys_numbered(f"{plain(name)}\n")[0]).values()]


def _in_view(entities: Iterable[EntitySummary], view: View) -> list[EntitySummary]:
    return [
        entity
        for entity in entities
        if view is View.RECORD
        or (
            entity.claims > entity.mentions
            and not entity.key.startswith((f"{MESSAGE}:", f"{DOCUMENT}:"))
        )
    ]


def _not_found(reader: Reader, name: str) -> NotFound:
    """Return the error, with names that hold these words or, failing that, an end of one."""
    words = plain(name).split()[:MAX_WORDS]
    keys = {*reader.keys_holding(words, MAX_LOOKALIKES)[0]}
    ends = {end for word in words for size in (3, 5) for end in (word[:size], word[-size:])}
    for end in () if keys else ends:
        keys.update(reader.keys_holding([end], MAX_LOOKALIKES)[0])
    return no_entity(name, ((own.name, own.aliases) for own in reader.entities(keys).values()))
