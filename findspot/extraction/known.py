"""From a name in a text to the entity that it means."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set

from findspot.extraction.gazetteer import Gazetteer, words_of
from findspot.extraction.recogniser import KINDS
from findspot.identity.entities import profiles_of
from findspot.identity.matcher import Matcher
from findspot.identity.profile import Profile
from findspot.record.claim import Claim
from findspot.record.entity import Entity
from findspot.record.keys import Mention
from findspot.record.merges import Merges

LIKELY = 0.8


class KnownEntities:
    """The case's unmerged entities, so that a link holds if a merge is undone."""

    def __init__(
        self, entities: Mapping[str, Entity], merges: Merges, in_texts: Set[str] = frozenset()
    ) -> None:
        self.listed = entities.keys() - in_texts
        """The keys of those that the case has from more than a passage of a text."""
        self.entities, self.merges, self.profiles = entities, merges, profiles_of(entities, ())
        self._bearers: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for key, profile in self.profiles.items():
            for words in {*map(words_of, profile.names)}:
                self._bearers[words].append(key)

    def gazetteer(self) -> Gazetteer:
        gazetteer = Gazetteer()
        for profile in self.profiles.values():
            kinds = (KINDS.get(own.upper()) for own in sorted(profile.types))
            kind = next(filter(None, kinds), None)
            for name in profile.names:
                gazetteer.add(name, kind)
        return gazetteer

    def exactly(self, name: str) -> Mention | None:
        """Return the one entity that bears the name. A text cannot choose among namesakes."""
        own, bearers = Mention.named(name).key, self._bearers.get(words_of(name), [])
        if own in bearers or len({*map(self.merges.head, bearers)}) == 1:
            return self._mention(own if own in bearers else bearers[0])
        return None

    def mention(self, name: str) -> Mention:
        """Return the name as written, with the key of its one bearer, or else a key of its own."""
        return Mention((self.exactly(name) or Mention.named(name)).key, name)

    def probably(self, names: Iterable[str]) -> dict[str, Mention]:
        """Return the likeliest entity for each name that very probably has one."""
        strangers = [Profile.of(name, [name], {}) for name in sorted(names)]
        found = Matcher([*strangers, *self.profiles.values()]).matches(len(strangers))
        likely = [m for m in reversed(found) if m.probability >= LIKELY and not m.tie]
        return {match.left.key: self._mention(match.right.key) for match in likely}

    def respelt(self, claims: Sequence[Claim]) -> list[Claim]:
        """Return the claims with the entities to which their names would now be linked."""
        names = {end.name for claim in claims for end in claim.ends}
        now = {name: entity for name in names if (entity := self.exactly(name))}
        now |= self.probably(others) if (others := names - now.keys()) else {}
        return [
            claim._replace(
                subject=now.get(claim.subject.name, claim.subject),
                object=claim.object and now.get(claim.object.name, claim.object),
            )
            for claim in claims
        ]

    def _mention(self, key: str) -> Mention:
        return Mention(key, self.entities[key].name)
