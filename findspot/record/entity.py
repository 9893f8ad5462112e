"""An entity is all that the claims say about one key."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from findspot.record.claim import (
    ALIAS,
    BY_AUTHORITY,
    BY_VERDICT,
    DESCRIPTION,
    NAME,
    PHOTOGRAPH,
    TYPE,
    Claim,
    Stance,
    Value,
)
from findspot.record.decision import NAMED, TYPED
from findspot.record.documents import is_of_a_document
from findspot.record.fact import commonest
from findspot.record.keys import BY_NAME, Mention, entity_id, predicate_key
from findspot.record.numbers import numbers_of
from findspot.record.overrides import Overrides
from findspot.record.placeholders import Placeholders


class Entity(NamedTuple):
    """All that the claims say about one key."""

    id: str
    key: str
    name: str
    aliases: tuple[str, ...]
    types: tuple[str, ...]
    description: str
    attributes: Mapping[str, tuple[Value, ...]]
    placeholder: bool

    @property
    def numbers(self) -> tuple[str, ...]:
        """Its accession or stock numbers, with the one that it goes by first."""
        return numbers_of([self.key], self.attributes)

    @property
    def number(self) -> str | None:
        return self.numbers[0] if self.numbers else None


class EntitySummary(NamedTuple):
    """What an entity's node says of it, which is enough to list it or to draw it."""

    key: str
    name: str
    aliases: Sequence[str]
    types: Sequence[str]
    placeholder: bool
    claims: int
    """How many claims that count are about it. None are, if only unreviewed ones name it."""
    mentions: int
    """How many of those only record a document, or a mention in one."""
    numbers: Sequence[str] = ()

    @property
    def number(self) -> str | None:
        return self.numbers[0] if self.numbers else None


def count_mentions(claims: Iterable[Claim]) -> Counter[Mention]:
    """Count each spelling. A decision only repeats a name, and a photograph has only a file's.

    So their claims count 0.
    """
    used: list[Mention | None] = []
    repeated: list[Mention | None] = []
    for claim in claims:
        ends = repeated if claim.method in (BY_VERDICT, BY_AUTHORITY, PHOTOGRAPH) else used
        ends += claim.subject, claim.object
    counts = Counter(filter(None, used))
    counts.update(dict.fromkeys(filter(None, repeated), 0))
    return counts


def derive_entities(
    mentions: Counter[Mention],
    claims: Iterable[Claim],
    placeholders: Placeholders,
    overrides: Overrides | None = None,
) -> list[Entity]:
    """Return an entity for each mentioned key, in key order, with its asserted values."""
    spellings: dict[str, dict[str, int]] = defaultdict(dict)
    for (key, name), count in mentions.items():
        spellings[key][name] = count
    values: dict[str, dict[str, list[Value]]] = defaultdict(lambda: defaultdict(list))
    for claim in claims:
        # A property on a node cannot show doubt, so only plain assertions become one. A name
        # found in a text has no other type than the one that was guessed.
        is_plain = not claim.certainty or (claim.predicate == TYPE and is_of_a_document(claim))
        if claim.value is not None and claim.stance is Stance.ASSERTED and is_plain:
            values[claim.subject.key][predicate_key(claim.predicate)].append(claim.value)
    found = (_entity(k, spellings[k], values.get(k, {}), placeholders) for k in sorted(spellings))
    return [_overridden(entity, overrides) for entity in found] if overrides else [*found]


def _overridden(entity: Entity, overrides: Overrides) -> Entity:
    if name := overrides.get((NAMED, entity.key)):
        aliases = sorted({entity.name, *entity.aliases} - {name})
        entity = entity._replace(name=name, aliases=(*aliases,))
    kind = overrides.get((TYPED, entity.key))
    return entity._replace(types=(kind,)) if kind else entity


def _entity(
    key: str, spellings: dict[str, int], values: dict[str, list[Value]], placeholders: Placeholders
) -> Entity:
    def take(predicate: str) -> Mapping[str, int]:
        return Counter(map(str, values.pop(predicate))) if predicate in values else {}

    names, aliases, types, descriptions = map(take, (NAME, ALIAS, TYPE, DESCRIPTION))
    # A source that knows an entity only by its id must not outvote one that names it.
    identifier = key.partition(":")[2]
    worded = {name: n for name, n in spellings.items() if name != identifier}
    name = commonest(names or (spellings if key.startswith(f"{BY_NAME}:") else worded) or spellings)
    return Entity(
        id=entity_id(key),
        key=key,
        name=name,
        aliases=tuple(sorted({*spellings, *names, *aliases} - {name})),
        types=tuple(sorted(types, key=lambda kind: (-types[kind], kind))),
        description=" ".join(sorted(descriptions)),
        attributes={
            attribute: tuple(sorted(set(found), key=lambda v: (isinstance(v, str), v)))
            for attribute, found in sorted(values.items())
        },
        placeholder=placeholders.covers(Mention(key, name)),
    )
