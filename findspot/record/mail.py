"""A message, and the claims that record it: who sent it, to whom, and what it said."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from findspot.record.claim import DESCRIPTION, TYPE, Claim, Stance
from findspot.record.keys import Mention, digest
from findspot.record.source import Cited
from findspot.record.when import When

MESSAGE, ADDRESS = "mail-message", "mail"
SENT, SENT_TO, COPIED_TO = "sent", "sent_to", "copied_to"
DRAFTED_BY, ADDRESSED_TO = "drafted_by", "addressed_to"
METHOD = "mail"
QUOTED_CHARACTERS = 240


class Message(NamedTuple):
    """A message as its file has it."""

    sender: Mention
    to: list[Mention]
    copies: list[Mention]
    when: When | None
    instant: str
    """The moment of sending, spelt the same in every time zone."""
    subject: str
    body: str

    @property
    def id(self) -> str:
        """The same for all copies, whatever their Message-IDs, folders and line breaks."""
        people = [self.sender.key, *sorted({person.key for person in self.to + self.copies})]
        return digest(*people, self.instant, self.subject, *self.body.split())

    def claims(self, locator: str) -> list[Claim]:
        event = self.id
        own = Mention.keyed(MESSAGE, event, self.subject or "(no subject)")
        base = Claim(own, TYPE, when=self.when, event=event, locator=locator, method=METHOD)
        words = " ".join([f"{self.subject}:", *self.body.split()]).strip(": ")
        quote = words if len(words) <= QUOTED_CHARACTERS else f"{words[:QUOTED_CHARACTERS]}…"
        return [
            base._replace(subject=self.sender, predicate=SENT, object=own, quote=quote or None),
            *(base._replace(predicate=SENT_TO, object=person) for person in self.to),
            *(base._replace(predicate=COPIED_TO, object=person) for person in self.copies),
            base._replace(value="Message"),
            *([base._replace(predicate=DESCRIPTION, value=self.body)] if self.body else []),
        ]


class Posted(NamedTuple):
    """A message as the record has it."""

    sent: Cited
    message: Mention
    to: list[Mention]
    copies: list[Mention]
    body: str

    @property
    def recipients(self) -> list[Mention]:
        return self.to + self.copies

    @property
    def sender(self) -> Mention:
        return self.sent.claim.subject


def message_key(claim: Claim) -> str | None:
    """Return the message that this claim helps to record, if any."""
    end = claim.object if claim.predicate == SENT else claim.subject
    return end.key if end and end.key.startswith(f"{MESSAGE}:") and claim.event else None


def is_unsent(claim: Claim) -> bool:
    """Return whether it links a draft to its author or to a recipient."""
    return claim.predicate in (DRAFTED_BY, ADDRESSED_TO) and bool(message_key(claim))


def posted(claims: Iterable[Cited]) -> list[Posted]:
    """Return each message once, however many sources hold it."""
    sent: dict[str, Cited] = {}
    people: dict[tuple[str, str], dict[str, Mention]] = defaultdict(dict)
    bodies: dict[str, str] = {}
    for cited in claims:
        claim = cited.claim
        if not (key := message_key(claim)) or claim.stance is Stance.DENIED:
            continue
        if claim.predicate == SENT:
            sent[key] = min(cited, sent.get(key, cited), key=lambda each: each.source.id)
        elif claim.object:
            people[key, claim.predicate][claim.object.key] = claim.object
        elif claim.predicate == DESCRIPTION:
            bodies[key] = str(claim.value)
    return [
        Posted(
            cited,
            cited.claim.object,
            to=sorted(people[key, SENT_TO].values()),
            copies=sorted(people[key, COPIED_TO].values()),
            body=bodies.get(key, ""),
        )
        for key, cited in sorted(sent.items())
        if cited.claim.object
    ]


def is_in(person: Mention, domains: Iterable[str]) -> bool:
    host = person.key.rpartition("@")[2]
    return any(f".{host}".endswith(f".{domain.lstrip('@').casefold()}") for domain in domains)
