"""The surnames that `extract` found alone or with initials, and whom each may mean."""

from findspot.case.search.terms import terms
from findspot.cypher.reader import Reader
from findspot.extraction.recogniser import KINDS
from findspot.identity.names import PARTICLES, TITLES, WIVES, parse_name
from findspot.record.documents import DOCUMENT, is_catalogued
from findspot.record.entity import EntitySummary
from findspot.record.keys import entity_id
from findspot.record.kinds import PERSON, PLACE
from findspot.record.mail import MESSAGE

MAX_BEARERS = 500

Given = tuple[str, ...]


def short_forms(reader: Reader, own: EntitySummary) -> dict[str, list[str]]:
    """Return the ids of the names such as "J. Weiss" that may mean this person.

    Each comes with the case's other people whom it fits as well.
    """
    if not (_may_be_a_person(own) and (parsed := _parsed(own.name)) and _is_full(parsed[1])):
        return {}
    surname, given = parsed
    bearers = _bearers(reader, own.name, surname)
    full = {x.name: names[0] for x, names in bearers if _is_full(names[0]) and _may_be_a_person(x)}
    found = {}
    for short, names in bearers:
        is_short = short.mentions and not any(map(_is_full, names)) and _kinds(short) != {PLACE}
        is_apart = frozenset((own.key, short.key)) in reader.told_apart
        if is_short and not is_apart and _fits(names[0], given):
            others = [n for n, x in full.items() if _fits(names[0], x) and not _fits(x, given)]
            for key in sorted(reader.rules.merges.members(short.key)):
                found[entity_id(key)] = sorted(others)
    return found


def _bearers(reader: Reader, name: str, surname: str) -> list[tuple[EntitySummary, list[Given]]]:
    """Return the entities with this surname, each with the given names in its spellings."""
    # The index keeps the apostrophe of "O'Brien", which the parser drops. The model of names may
    # take only "Brien".
    ending = max((term for term in terms(name) if surname.endswith(term)), key=len, default=surname)
    asked = (reader.keys_holding([ending + after], MAX_BEARERS)[0] for after in "\n,")
    found = []
    for entity in reader.entities(key for keys in asked for key in keys).values():
        spellings = filter(None, map(_parsed, (entity.name, *entity.aliases)))
        if names := [x for last, x in spellings if last == surname or (last == ending and not x)]:
            found.append((entity, names))
    return found


def _parsed(written: str) -> tuple[str, Given] | None:
    """Return the surname and the given names, unless it cannot be a person's name."""
    name = next(iter(parse_name(written)), None)
    if not name or name.bodies or name.has_legal_form or "@" in written:
        return None
    given = (word for word in name.words if word not in TITLES | WIVES | PARTICLES)
    return name.main, tuple(word for word in given if word != name.main)


def _is_full(given: Given) -> bool:
    return any(len(word) > 1 for word in given)


def _fits(one: Given, other: Given) -> bool:
    """Return whether they agree as far as both go. An initial agrees with its name."""
    return all(a in (b, b[0]) or a[0] == b for a, b in zip(one, other, strict=False))


def _kinds(entity: EntitySummary) -> set[str]:
    return {KINDS[kind] for kind in map(str.upper, entity.types) if kind in KINDS}


def _may_be_a_person(entity: EntitySummary) -> bool:
    is_thing = is_catalogued(entity.key) or entity.key.partition(":")[0] in (DOCUMENT, MESSAGE)
    return not is_thing and PERSON in (_kinds(entity) or {PERSON})
