"""The nodes of a Linked Art file, in the same shape whichever version wrote them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from findspot.loaders.formats.json_records import Item, Located, listed, texts
from findspot.record.keys import Mention, digest
from findspot.record.placeholders import is_generic
from findspot.util.limits import containers

OBJECTS = ("HumanMadeObject", "ManMadeObject", "PhysicalObject", "BiologicalObject")
PARTS = ("part", "consists_of")
LABELS = ("_label", "label", "notation")
NAMING = ("id", "type", *LABELS)
NUMBER = re.compile(r"[:/](\d{8,9})$")
ENGLISH, PREFERRED = "300388277|english", "300404670|primary|preferred"
DOUBT = re.compile(r"(?i)\b(?:possibly|probably|perhaps|presumably|allegedly|uncertain)\b")
SHORTENED = re.compile(r"^(?:https://vocab\.getty\.edu/|(?=(?:ulan|tgn|aat):))(\w+)[:/]")
# These say how a node is written, and nothing of the thing.
FORMAL = {
    *("@context", "_links", "format", "language", "content", "value", "assigned_property"),
    *("classified_as", "motivated_by", "identified_by", *NAMING),
}


class Graph:
    """What one file says under each id, and which of its properties were read."""

    def __init__(self, records: Sequence[Located]) -> None:
        self.known: dict[str, Item] = {}
        self.asked: dict[int, tuple[Item, set[str]]] = {}
        self.skipped: set[str] = set()
        level = [item for _, item in records]
        while level := [part for whole in level for part in containers(whole)]:
            for item in (own for own in level if isinstance(own, dict) and len(own) > 2):
                # What else a nested node says may hold only of the record that it is in.
                for id in texts(item.get("id"))[:1]:
                    kept = {name: item[name] for name in (*NAMING, "identified_by") if name in item}
                    self.known[id] = kept | self.known.get(id, {})
        self.known |= {id: item for _, item in records for id in texts(item.get("id"))[:1]}

    def unread(self) -> Iterator[str]:
        yield from self.skipped
        for item, asked in self.asked.values():
            yield from (name for name in item.keys() - asked - FORMAL if listed(item[name]))


class Node:
    """One object of the JSON. A bare reference is filled in from the rest of the file."""

    def __init__(self, given: Any, graph: Graph) -> None:
        item = given if isinstance(given, dict) else {"id": given}
        id = "".join(texts(item.get("id"))[:1])
        self.item = graph.known.get(id, item) if item.keys() <= {"id", "type"} else item
        self.id, self.graph = SHORTENED.sub(r"http://vocab.getty.edu/\1/", id), graph
        self.type = "".join(texts(self.item.get("type"))[:1])

    def peek(self, *names: str) -> list["Node"]:
        """Return the nodes under these properties, without counting them as read."""
        return [Node(own, self.graph) for name in names for own in listed(self.item.get(name))]

    def all(self, *names: str) -> list["Node"]:
        """Return the nodes under these properties. Any other of this node's counts as not read."""
        self.graph.asked.setdefault(id(self.item), (self.item, set()))[1].update(names)
        return self.peek(*names)

    def text(self, *names: str) -> str:
        """Return the first of these properties' texts, in English if there is a choice."""
        given = [own for name in names for own in listed(self.item.get(name))]
        given.sort(key=lambda own: isinstance(own, dict) and own.get("@language") != "en")
        plain = [own.get("@value") if isinstance(own, dict) else own for own in given]
        return "".join(texts(plain)[:1])

    def skip(self, what: str) -> None:
        """Count it as not read, under its own class if it has one."""
        self.graph.skipped.add(f"{what} “{self.classes[0]}”" if self.classes else what)

    @property
    def label(self) -> str:
        return self.text(*LABELS)

    @property
    def content(self) -> str:
        return self.text("content", "value")

    @cached_property
    def classes(self) -> list[str]:
        """The labels of the terms that classify it."""
        return [own.label for own in self.peek("classified_as") if own.label]

    @cached_property
    def terms(self) -> str:
        """Its classes' labels and their numbers in the AAT, as a text to search."""
        kinds = self.peek("classified_as", "motivated_by")
        kinds += [same for own in kinds for same in own.peek("equivalent")]
        return "; ".join(x for own in kinds for x in (*NUMBER.findall(own.id), own.label) if x)

    def is_a(self, pattern: str) -> bool:
        """Return whether its classes match. A statement's own label, too, names its kind."""
        label = self.label if self.content else ""
        return bool(re.search(pattern, f"{self.terms}; {label}", re.IGNORECASE))

    @property
    def is_english(self) -> bool:
        return any(re.search(ENGLISH, f"{x.id} {x.label}".lower()) for x in self.peek("language"))

    @cached_property
    def names(self) -> list[str]:
        """Its names, with the best first."""
        found = [own for own in self.peek("identified_by") if own.type != "Identifier"]
        found.sort(key=lambda own: (not own.is_english, not own.is_a(PREFERRED)))
        return [*dict.fromkeys(own.content for own in found if own.content)]

    @property
    def name(self) -> str:
        known = Node(self.item.get("id"), self.graph)
        return next(iter(self.names), self.label) or next(iter(known.names), known.label)

    @property
    def uri(self) -> str:
        """Its id, if that means the same in every file."""
        return self.id if re.match(r"[a-z][\w+.-]*:\S", self.id) else ""

    def party(self, name: str | None = None) -> Mention | None:
        """Return it as a person, a group or a place, if it has a name or an id."""
        name = name or self.name
        # Museums give one id to every "Private collection".
        if name and (is_generic(name) or not self.uri):
            return Mention.named(name)
        return Mention.keyed("uri", self.uri, name or self.uri) if self.uri else None

    def thing(self) -> Mention:
        """Return it as an object of a catalogue, which the audit covers even if no one held it."""
        numbers = [own.content for own in self.peek("identified_by")]
        content = digest(self.uri) if self.uri else digest(self.id, self.name, *numbers)
        name = self.name or next(filter(None, numbers), self.id) or "Untitled"
        return Mention(f"object:{content}-1", name)

    def statements(self) -> list["Node"]:
        """Return the texts about it, with those that are only assigned to it."""
        assigned = (x for own in self.peek("assigned_by") for x in own.peek("assigned"))
        texts = [own for own in assigned if own.type == "LinguisticObject"]
        return [own for own in (*self.all("referred_to_by"), *texts) if own.content]


def in_english(statements: Sequence[Node]) -> list[Node]:
    """Leave out the translations, if there are statements in English."""
    is_english = any(own.is_english for own in statements)
    return [
        own for own in statements if own.is_english or not (is_english and own.peek("language"))
    ]
