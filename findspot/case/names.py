"""Finding an entity or a predicate by name, among some that are in memory."""

import difflib
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property

from findspot.errors import Ambiguous, NotFound
from findspot.record.entity import Entity, EntitySummary
from findspot.record.graph import Graph
from findspot.record.keys import entity_id, fold, plain, predicate_key
from findspot.record.mail import ADDRESS
from findspot.record.vocabulary import Vocabulary
from findspot.util.caching import cached_on_owner

MAX_SUGGESTIONS = 5


class Directory:
    """An index of some entities' names, in memory. Each entity is known by its place in it."""

    def __init__(
        self,
        keys: Sequence[str],
        names: Sequence[str],
        aliases: Sequence[Sequence[str]],
        numbers: Sequence[Sequence[str]] = (),
    ) -> None:
        self.numbers = numbers or [()] * len(keys)
        self.keys, self.names, self.aliases = keys, names, aliases or [()] * len(keys)
        self.places = {key: place for place, key in enumerate(keys)}

    @classmethod
    def of(cls, entities: Iterable[Entity | EntitySummary]) -> "Directory":
        listed = list(entities)
        keys, names = [e.key for e in listed], [e.name for e in listed]
        return cls(keys, names, [e.aliases for e in listed], [e.numbers for e in listed])

    def place(self, name: str, among: Container[int] = ()) -> int:
        """Return the place of the entity with this name or, failing that, this alias or number.

        A key, an id, an address or `among` tells namesakes apart.
        """
        found = self.bearers(name)
        found = [place for place in found if place in among] or found
        if not found:
            raise no_entity(name, zip(self.names, self.aliases, strict=True))
        if len(found) > 1:
            raise self._ambiguous(name, found)
        return found[0]

    def bearers(self, name: str) -> list[int]:
        if name in self.places:
            return [self.places[name]]
        own = fold(name)
        return self._by_name.get(own) or self._by_other.get(own) or self._by_number.get(own, [])

    def key(self, name: str) -> str:
        return self.keys[self.place(name)]

    def _ambiguous(self, name: str, found: Sequence[int]) -> Ambiguous:
        """Return the error, with a number for each namesake that has one of its own, or its key."""
        shown = sorted(found, key=lambda place: [*self.numbers[place]])[:MAX_SUGGESTIONS]
        numbers = [
            next((own for own in self.numbers[place] if self.bearers(own) == [place]), None)
            for place in shown
        ]
        told = "; ".join(
            own or self.keys[at] + f" ({self.names[at]})" * (fold(self.names[at]) != fold(name))
            for own, at in zip(numbers, shown, strict=True)
        )
        what = "number or key" if any(numbers) else "key"
        more = ". `findspot.find` lists them all." * (len(found) > len(shown))
        return Ambiguous(
            f"{len(found)} entities are called “{name}”. Give one's {what}: {told}{more}"
        )

    @cached_property
    def _by_number(self) -> dict[str, list[int]]:
        return _index(self.numbers)

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        return _index([name] for name in self.names)

    @cached_property
    def _by_other(self) -> dict[str, list[int]]:
        return _index(
            [entity_id(key), key.removeprefix(f"{ADDRESS}:"), *aliases]
            for key, aliases in zip(self.keys, self.aliases, strict=True)
        )


def no_entity(name: str, entities: Iterable[tuple[str, Sequence[str]]]) -> NotFound:
    """Return the error for an unknown name, with the nearest of these names and their aliases."""
    spellings = {own: main for main, aliases in entities for own in (*aliases, main)}
    return NotFound(f"No entity is called “{name}”.{_suggestions(name, spellings)}")


def entity_named(graph: Graph, name: str, among: Container[int] = ()) -> int:
    return directory_of(graph).place(name, among)


@cached_on_owner(2)
def directory_of(graph: Graph) -> Directory:
    return Directory(graph.keys, graph.names, graph.aliases)


def predicate_named(graph: Graph, name: str, vocabulary: Vocabulary) -> int:
    """Return the number of a predicate in a graph, under any of its wordings."""
    wanted = predicate_key(vocabulary.sense(name).predicate)
    for index, predicate in enumerate(graph.predicates):
        if predicate_key(predicate) == wanted:
            return index
    raise no_predicate(name, graph.predicates)


def no_predicate(name: str, known: Iterable[str]) -> NotFound:
    return NotFound(
        f"No predicate is called “{name}”.{_suggestions(name, {own: own for own in known})}"
    )


def _index(names_of_each: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, names in enumerate(names_of_each):
        for name in {*map(fold, names)}:
            places[name].append(place)
    return places


def _suggestions(typed: str, names: Mapping[str, str]) -> str:
    """Offer the names, given by their spellings, that hold every word or else are spelt alike."""
    wanted, spellings = plain(typed), {plain(own): name for own, name in names.items()}
    close = sorted((own for own in spellings if all(w in own for w in wanted.split())), key=len)
    close = close or difflib.get_close_matches(wanted, spellings, MAX_SUGGESTIONS, cutoff=0.7)
    offered = [*dict.fromkeys(f"“{spellings[own]}”" for own in close)][:MAX_SUGGESTIONS]
    return f" Did you mean {' or '.join(offered)}?" if offered and wanted else ""
