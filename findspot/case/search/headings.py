"""What stands over a text: its title, an object's number, and a message's people and date."""

from collections.abc import Iterable
from typing import TypedDict

from findspot.cypher.reader import Reader
from findspot.record.documents import PROVENANCE
from findspot.record.entity import EntitySummary
from findspot.record.texts import Text


class Heading(TypedDict):
    """What a text is."""

    kind: str
    """`document`, `message`, `draft`, `provenance` or `quotation`."""
    title: str
    key: str
    """The name and the key of the document, message or object, or of a quoting claim's subject."""
    number: str | None
    """An object's accession or stock number."""
    sender: str | None
    recipients: list[str]
    date: str | None
    """Who wrote a message, to whom and when."""


def objects_of(reader: Reader, texts: Iterable[Text]) -> dict[str, EntitySummary]:
    """Return the objects of these provenance statements, by the keys that those give them."""
    heads = {x.own.key: reader.rules.merges.head(x.own.key) for x in texts if x.kind == PROVENANCE}
    found = reader.entities(heads.values()) if heads else {}
    return {key: found[head] for key, head in heads.items() if head in found}


def heading_of(text: Text, thing: EntitySummary | None) -> Heading:
    sender, recipients, date = text.envelope
    return Heading(
        kind=text.kind,
        title=text.own.name,
        key=text.own.key,
        number=thing and thing.number,
        sender=sender and sender.name,
        recipients=[each.name for each in recipients],
        date=date,
    )
