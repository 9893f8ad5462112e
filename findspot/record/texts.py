"""All the prose in a record: documents, messages, provenance statements and quotations."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from findspot.record.claim import DESCRIPTION, TYPE, Claim, Excerpt
from findspot.record.documents import DOCUMENT, PROVENANCE, Document, documents_in, is_prose
from findspot.record.keys import Mention, digest
from findspot.record.mail import DRAFTED_BY, SENT, message_key
from findspot.record.money import CURRENCY
from findspot.record.source import Cited, Source

MESSAGE, DRAFT, QUOTATION = "message", "draft", "quotation"
PLACE = re.compile(r"([0-9a-f]{20})(?::(\d{1,9})[-–](\d{1,9}))?")


class Envelope(NamedTuple):
    """Who wrote a message, to whom and when."""

    sender: Mention | None = None
    recipients: tuple[Mention, ...] = ()
    date: str | None = None

    @property
    def people(self) -> list[Mention]:
        return [*filter(None, [self.sender, *self.recipients])]


@dataclass(frozen=True)
class Text:
    """Some prose, with the entity that it belongs to and the source that holds it."""

    id: str
    kind: str
    own: Mention
    words: str
    source: Source
    locator: str = ""
    document: Document | None = None
    envelope: Envelope = Envelope()  # noqa: RUF009

    def locator_of(self, start: int, end: int) -> str:
        return self.document.locator_of(start, end) if self.document else self.locator


class Place(NamedTuple):
    """A place in a text, as a user gives it. With no `end`, it is the whole text."""

    text: str
    start: int
    end: int | None

    @classmethod
    def parse(cls, typed: str) -> "Place | None":
        found = PLACE.fullmatch(typed.strip())
        return found and cls(found[1], int(found[2] or 0), int(found[3]) if found[3] else None)


def place_of(excerpt: Excerpt) -> str:
    return "{}:{}-{}".format(*excerpt)


def texts_in(claims: Sequence[Cited]) -> list[Text]:
    """Return each text once for each source that holds it."""
    documents = (
        Text(each.id, DOCUMENT, each.own, each.text, each.source, document=each)
        for each in documents_in(claims)
    )
    found = [*documents, *_messages(claims), *_statements(claims), *_quotations(claims)]
    return [*{(text.id, text.source.id): text for text in reversed(found)}.values()][::-1]


def _messages(claims: Sequence[Cited]) -> Iterator[Text]:
    mail = [cited for cited in claims if message_key(cited.claim)]
    bodies = {c.subject.key: str(c.value) for c, _ in mail if c.predicate == DESCRIPTION}
    senders, recipients = {}, defaultdict[str, set[Mention]](set)
    for claim, _ in mail:
        if claim.object and claim.predicate == SENT:
            senders[claim.object.key] = claim.subject
        elif claim.object and claim.predicate == DRAFTED_BY:
            senders[claim.subject.key] = claim.object
        elif claim.object:
            recipients[claim.subject.key].add(claim.object)
    for claim, source in mail:
        if claim.predicate == TYPE:
            own, kind = claim.subject, DRAFT if claim.value == "Draft" else MESSAGE
            words = f"{own.name}\n\n{bodies.get(own.key, '')}".rstrip()
            to = dict(sorted(recipients[own.key]))
            envelope = Envelope(
                senders.get(own.key),
                (*map(Mention._make, to.items()),),
                claim.when and claim.when.text,
            )
            yield Text(
                digest(own.key, words), kind, own, words, source, claim.locator, None, envelope
            )


def _statements(claims: Sequence[Cited]) -> Iterator[Text]:
    for claim, source in claims:
        if is_prose(claim, PROVENANCE):
            own, words = claim.subject, str(claim.value)
            yield Text(digest(own.key, words), PROVENANCE, own, words, source, claim.locator)


def _quotations(claims: Sequence[Cited]) -> Iterator[Text]:
    """The claims of one row share their quotation, which goes to the first of them by key."""
    quoting = (cited for cited in claims if _quotes_another_work(cited.claim))
    for claim, source in sorted(quoting, key=lambda cited: cited.claim.subject):
        words = claim.quote or ""
        id = digest(source.sha256, claim.locator, words)
        yield Text(id, QUOTATION, claim.subject, words, source, claim.locator)


def _quotes_another_work(claim: Claim) -> bool:
    """Return whether its quotation is from none of the case's own texts."""
    words = claim.quote or ""
    # A number's quotation may be only its cell, such as "£52 10s".
    if claim.value is not None and not isinstance(claim.value, str):
        words = "".join(re.findall(r"[^\W\d]{3,}", CURRENCY.sub("", words)))
    return bool(words) and not (claim.excerpt or message_key(claim))
