"""A case's entities as profiles."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import log

from findspot.identity.identifiers import identifiers_in
from findspot.identity.profile import Profile
from findspot.record.claim import Stance
from findspot.record.documents import DOCUMENT, is_catalogued
from findspot.record.entity import Entity
from findspot.record.keys import BY_NAME, fold, predicate_key
from findspot.record.kinds import A_THING
from findspot.record.mail import ADDRESS, MESSAGE
from findspot.record.numbers import numbers_of
from findspot.record.pictures import PICTURE, PICTURED
from findspot.record.row_keys import BARE_ID, is_id
from findspot.record.source import Cited

# One person may have two addresses, two URIs, or an id in each of two files.
OPEN_NAMESPACES = {BY_NAME, ADDRESS, "uri", "id", PICTURED}
SAME_AS = re.compile(r"same ?as|exact ?match")


def profiles_of(entities: Mapping[str, Entity], claims: Iterable[Cited]) -> dict[str, Profile]:
    """Return a profile of each entity by key, but for placeholders, messages and documents."""
    profiles = {
        key: _profile(entity)
        for key, entity in entities.items()
        if not entity.placeholder and key.partition(":")[0] not in (MESSAGE, DOCUMENT)
    }
    linked: dict[str, set[str]] = defaultdict(set)
    for claim, source in claims:
        for key in claim.keys if source.has_rows else ():
            # Any file may have a bare id or an object, but two of one file are listed apart.
            if (key.startswith(BARE_ID) or is_catalogued(key)) and key in profiles:
                profiles[key].register = max(profiles[key].register or "", source.id)
                if numbers := numbers_of([], {claim.predicate: [*filter(None, [claim.value])]}):
                    profiles[key].listings.setdefault(source.id, set()).update(numbers)
        subject, target = claim.subject, claim.object
        if target and claim.stance is not Stance.DENIED and subject.key in profiles:
            if SAME_AS.search(predicate_key(claim.predicate)):
                profiles[subject.key].ids.update(identifiers_in(target.key))
            elif target.key in profiles and target.key != subject.key:
                linked[subject.key].add(target.key)
                linked[target.key].add(subject.key)
    for key, others in linked.items():
        profiles[key].neighbours = {other: 1 / log(1 + len(linked[other])) for other in others}
    return profiles


def register_of(key: str) -> str | None:
    """Return the list in which a key is a number, if that list has each thing only once."""
    namespace = key.partition(":")[0]
    return None if namespace in OPEN_NAMESPACES or is_catalogued(key) else namespace


def _profile(entity: Entity) -> Profile:
    fields = {"description": [entity.description], **entity.attributes}
    profile = Profile.of(entity.key, [entity.name, *entity.aliases], fields)
    profile.types.update(map(fold, entity.types))
    profile.ids.update(identifiers_in(entity.key, entity.key.partition(":")[0]))
    profile.register, profile.has_picture = register_of(entity.key), PICTURE in entity.attributes
    if is_id(entity.key) and any(map(A_THING.search, entity.types)):
        # Many works share a title. Those that one list numbers apart are as many objects.
        namespace, _, id = entity.key.partition(":")
        profile.listings[namespace] = {id}
    return profile
