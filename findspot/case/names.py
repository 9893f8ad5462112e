"""From what a user typed to an entity or a predicate."""

import difflib
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cached_property

from findspot.errors import Ambiguous, NotFound
from findspot.record.entity import Entity, EntitySummary
from findspot.record.graph import Graph
from findspot.record.keys import entity_id, fold, predicate_key
from findspot.record.keys import plain as plain
from findspot.record.mail import ADDRESS
from findspot.record.vocabulary import Vocabulary
from findspot.util.caching import cached_on_owner

MOST_SUGGESTIONS = 5


class Directory:
    def __init__(
        self, keys: Sequence[str], names: Sequence[str], aliases: Sequence[Sequence[str]]
    ) -> None:
        self.keys, self.names, self.aliases = keys, names, aliases or [()] * len(keys)
        self.places = {key: place for place, key in enumerate(keys)}

    @classmethod
    def of(cls, entities: Iterable[Entity | EntitySummary]) -> "Directory":
        listed = list(entities)
        return cls([e.key for e in listed], [e.name for e in listed], [e.aliases for e in listed])

    def place(self, name: str, among: Container[int] = ()) -> int:
        """By name, or else by alias. A key, an id, an address or `among` tells namesakes apart."""
        found = self.bearers(name)
        found = [place for place in found if place in among] or found
        if not found:
            raise self.not_found(name)
        if len(found) > 1:
            keys = "; ".join(self.keys[place] for place in found[:MOST_SUGGESTIONS])
            raise Ambiguous(f"{len(found)} entities are called “{name}”. Give one's key: {keys}")
        return found[0]

    def bearers(self, name: str) -> list[int]:
        if name in self.places:
            return [self.places[name]]
        return self._by_name.get(fold(name)) or self._by_other.get(fold(name), [])

    def key(self, name: str) -> str:
        return self.keys[self.place(name)]

    def containing(self, text: str) -> list[int]:
        """Those whose name or aliases hold every word, whatever their accents."""
        words = plain(text).split()
        if not words:
            return []
        longest, names = max(words, key=len), self._plain
        likely = [place for place, name in enumerate(names) if longest in name]
        return [place for place in likely if all(word in names[place] for word in words)]

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        return _index([name] for name in self.names)

    @cached_property
    def _by_other(self) -> dict[str, list[int]]:
        return _index(
            [entity_id(key), key.removeprefix(f"{ADDRESS}:"), *aliases]
            for key, aliases in zip(self.keys, self.aliases, strict=True)
        )

    @cached_property
    def _plain(self) -> list[str]:
        both = zip(self.names, self.aliases, strict=True)
        return [plain(" ".join([name, *aliases])) for name, aliases in both]

    def not_found(self, name: str) -> NotFound:
        """Return the error for a name that no one here bears, with the nearest that some do."""
        holding = sorted({self.names[place] for place in self.containing(name)}, key=len)
        offer = _offered(holding) or _suggestions(name, self.names)
        return NotFound(f"No entity is called “{name}”.{offer}")


def entity_named(graph: Graph, name: str, among: Container[int] = ()) -> int:
    return directory_of(graph).place(name, among)


@cached_on_owner(2)
def directory_of(graph: Graph) -> Directory:
    return Directory(graph.keys, graph.names, graph.aliases)


def predicate_named(graph: Graph, name: str, vocabulary: Vocabulary) -> int:
    wanted = predicate_key(vocabulary.sense(name).predicate)
    for index, predicate in enumerate(graph.predicates):
        if predicate_key(predicate) == wanted:
            return index
    raise no_predicate(name, graph.predicates)


def no_predicate(name: str, known: Iterable[str]) -> NotFound:
    return NotFound(f"No predicate is called “{name}”.{_suggestions(name, known)}")


def _index(names_of_each: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, names in enumerate(names_of_each):
        for name in {*map(fold, names)}:
            places[name].append(place)
    return places


def _suggestions(name: str, names: Iterable[str]) -> str:
    wanted, by_fold = fold(name), {fold(own): own for own in names}
    close = sorted((own for own in by_fold if wanted in own), key=len)
    close = close or difflib.get_close_matches(wanted, by_fold, MOST_SUGGESTIONS, cutoff=0.7)
    return _offered([by_fold[own] for own in close])


def _offered(names: Sequence[str]) -> str:
    quoted = " or ".join(f"“{name}”" for name in names[:MOST_SUGGESTIONS])
    return f" Did you mean {quoted}?" if names else ""
