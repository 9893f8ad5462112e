"""The record in memory: all of it, or the part around some entities."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from findspot.case.scopes import view_of
from findspot.cypher.reader import Reader
from findspot.identity.entities import profiles_of
from findspot.identity.profile import Profile
from findspot.record.claim import Stance
from findspot.record.documents import Document, documents_in
from findspot.record.entity import Entity, count_mentions, derive_entities
from findspot.record.graph import Graph
from findspot.record.mail import message_key
from findspot.record.merges import Merges
from findspot.record.rules import Rules
from findspot.record.scope import Scope
from findspot.record.snapshot import snapshot
from findspot.record.source import Cited, Source
from findspot.util.caching import cached_on_owner
from findspot.util.notices import held_back, notify
from findspot.util.progress import step

VIEWS_KEPT = 4


class ScopedClaims:
    """The claims inside a scope and outside it, and their graph."""

    def __init__(self, record: "RecordCache", scope: Scope) -> None:
        with held_back() as self.notices:
            self.inside, self.outside = view_of(record.claims, scope)
        self.rules = record.rules

    @cached_property
    def graph(self) -> Graph:
        with step("Building the graph"):
            counted, excluded = ([c.claim for c in part] for part in (self.inside, self.outside))
            rules = self.rules
            return snapshot(
                counted, excluded, rules.vocabulary, rules.placeholders, rules.overrides
            )

    @cached_property
    def about(self) -> dict[str, list[Cited]]:
        """With all denials, as no limit may hide that a fact is contested."""
        denials = (cited for cited in self.outside if cited.claim.stance is Stance.DENIED)
        return by_entity([*self.inside, *denials])

    @cached_property
    def keys(self) -> set[str]:
        return {*self.about, *by_entity(self.outside)}


class RecordCache:
    """Claims in memory, with indexes that are built when first used.

    It holds the whole record, or the part `around` some entities. A part is right only about those.
    """

    def __init__(self, sources: list[Source], stated: list[Cited], rules: Rules) -> None:
        self.sources, self.stated, self.rules = sources, stated, rules

    @classmethod
    def around(cls, reader: Reader, keys: Iterable[str], *, mail: bool = True) -> "RecordCache":
        """Read the claims about these entities and, with `mail`, about their messages."""
        own = {member for key in keys for member in reader.rules.merges.members(key)}
        stated = reader.stated(own)
        if messages := mail and {*filter(None, (message_key(c) for c, _ in stated))} - own:
            stated = [*dict.fromkeys([*stated, *reader.stated(messages)])]
        return cls([*reader.sources()], stated, reader.rules)

    def updated(self, reader: Reader) -> "RecordCache":
        """Return the whole record as it is now, reading only the sources that this one lacks."""
        sources, rules = [*reader.sources()], reader.rules
        if sources == self.sources and rules.fingerprint == self.rules.fingerprint:
            self.rules = rules
            return self
        stated, now = self.stated, {source.id: source for source in sources}
        if sources != self.sources:
            stated = [Cited(claim, now[old.id]) for claim, old in stated if old.id in now]
            known = {source.id for source in self.sources}
            stated += reader.stated_by(source for source in sources if source.id not in known)
        record, kept = RecordCache(sources, stated, rules), self.apart
        # A merge changes nothing of what its parts are on their own.
        if sources == self.sources and record.apart.rules.fingerprint == kept.rules.fingerprint:
            record._apart = kept
        return record

    @property
    def apart(self) -> "RecordCache":
        """The same record before any merge."""
        return self._apart if self.rules.merges.heads else self

    @cached_property
    def _apart(self) -> "RecordCache":
        return RecordCache(self.sources, self.stated, replace(self.rules, merges=Merges()))

    @cached_property
    def claims(self) -> list[Cited]:
        """Those that count, about merged entities."""
        return [cited for cited in map(self.rules.applied, self.stated) if cited.claim.counts]

    @cached_property
    def entities(self) -> dict[str, Entity]:
        return self.entities_of(self.claims)

    @cached_property
    def about(self) -> dict[str, list[Cited]]:
        return by_entity(self.claims)

    @cached_property
    def documents(self) -> dict[str, Document]:
        """By id. A text that several sources hold belongs to the one that it was read in."""
        read = {(c.excerpt.document, s.origin.id) for c, s in self.stated if c.excerpt and s.origin}
        found = documents_in(self.stated)
        return {d.id: d for d in found} | {d.id: d for d in found if (d.id, d.source.id) in read}

    def shown(self, key: str) -> str:
        """Return the key, of those merged with this one, whose name the merged entity goes by."""
        parts = self.apart.entities
        members = [each for each in self.rules.merges.members(key) if each in parts]
        whole = self.entities.get(self.rules.merges.head(key))
        name = whole and whole.name
        return min(members, key=lambda each: parts[each].name != name, default=key)

    def view(self, scope: Scope | None = None) -> ScopedClaims:
        view = self._view(scope or Scope())
        for notice in view.notices:
            notify(notice)
        return view

    def entities_of(self, cited: Sequence[Cited]) -> dict[str, Entity]:
        claims = [claim for claim, _ in cited]
        rules = self.rules
        found = derive_entities(count_mentions(claims), claims, rules.placeholders, rules.overrides)
        return {entity.key: entity for entity in found}

    @cached_on_owner(VIEWS_KEPT)
    def _view(self, scope: Scope) -> ScopedClaims:
        return ScopedClaims(self, scope)


def by_entity(claims: Sequence[Cited]) -> dict[str, list[Cited]]:
    """Group claims by each key that they mention."""
    found = defaultdict(list)
    for cited in claims:
        for key in {*cited.claim.keys}:
            found[key].append(cited)
    return dict(found)


@cached_on_owner()
def profiles(record: RecordCache) -> dict[str, Profile]:
    return profiles_of(record.entities, record.claims)
