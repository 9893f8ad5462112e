"""Graphs that are computed from mail, and never stored."""

from collections import defaultdict
from collections.abc import Sequence

from findspot.errors import FindspotError
from findspot.record.claim import DESCRIPTION, Claim
from findspot.record.documents import is_of_a_document
from findspot.record.keys import Mention
from findspot.record.mail import METHOD, Posted, is_in, message_key, posted
from findspot.record.scope import Scope, View
from findspot.record.source import Cited
from findspot.util.notices import notify

WROTE_TO, FOLLOWED_BY = "wrote_to", "followed_by"
MAX_RECIPIENTS = {View.PEOPLE: 10, View.MESSAGES: 1}
MAX_MESSAGE_LINKS = 2_000_000
# The text encoder reads 256 tokens, which are rarely more characters than this.
READ_CHARACTERS = 2000


def viewed(claims: Sequence[Cited], scope: Scope) -> list[Cited]:
    """Return the claims of the scope's view. Only the record itself has documents and mentions."""
    if scope.view is View.RECORD:
        return list(claims)
    claims = [cited for cited in claims if not is_of_a_document(cited.claim)]
    others = [cited for cited in claims if not message_key(cited.claim)]
    if scope.view is View.PEOPLE and len(others) == len(claims):
        return others
    messages = posted(claims)
    if scope.view is View.PEOPLE:
        return [*others, *(tie for message in _kept(messages, scope) for tie in _ties(message))]
    confirmed = [cited for cited in others if cited.claim.predicate == FOLLOWED_BY]
    uncopied = [message._replace(copies=[]) for message in messages]
    return [*confirmed, *_chains(_kept(uncopied, scope))]


def most_recipients(scope: Scope) -> int:
    """Return the most people that mail may go to and still make ties."""
    return scope.most_recipients or MAX_RECIPIENTS[scope.view]


def _kept(messages: list[Posted], scope: Scope) -> list[Posted]:
    most = most_recipients(scope)
    kept = [message for message in messages if len(message.recipients) <= most]
    if len(kept) < len(messages):
        notify(
            f"Mailings to more than {most} {'person' if most == 1 else 'people'} make no ties: "
            f"{len(messages) - len(kept):,} of {len(messages):,} messages. "
            "`most_recipients=…` sets the number."
        )
    if not scope.domains:
        return kept

    def inside(people: list[Mention]) -> list[Mention]:
        return [person for person in people if is_in(person, scope.domains)]

    return [
        message._replace(to=inside(message.to), copies=inside(message.copies))
        for message in kept
        if is_in(message.sender, scope.domains)
    ]


def _ties(message: Posted) -> list[Cited]:
    claim, source = message.sent
    return [
        Cited(claim._replace(predicate=WROTE_TO, object=person), source)
        for person in message.recipients
        if person.key != message.sender.key
    ]


def _chains(messages: list[Posted]) -> list[Cited]:
    """Link each message to those that its recipient sent to someone else, before or after."""
    by_sender: dict[str, list[tuple[Posted, Mention]]] = defaultdict(list)
    named = [
        (message, _named(message))
        for message in messages
        if any(to.key != message.sender.key for to in message.to)
    ]
    for message, name in named:
        by_sender[message.sender.key].append((message, name))
    links = sum(len(by_sender[to.key]) for message, _ in named for to in message.recipients)
    if links > MAX_MESSAGE_LINKS:
        raise FindspotError(
            f"These messages would have about {links:,} links, and the limit is "
            f"{MAX_MESSAGE_LINKS:,}. Narrow them with `after=…`, `before=…` or `domains=…`."
        )
    found: list[Cited] = []
    linked: set[Mention] = set()
    for first, name in named:
        claim, source = first.sent
        for person in first.recipients:
            for second, other in by_sender[person.key]:
                if any(to.key != first.sender.key for to in second.recipients):
                    locator = f"{claim.locator}, and {second.sent.claim.locator}"
                    link = Claim(name, FOLLOWED_BY, other, locator=locator, method=METHOD)
                    found.append(Cited(link, source))
                    linked.update((name, other))
    return found + [
        Cited(Claim(name, DESCRIPTION, value=message.body[:READ_CHARACTERS]), message.sent.source)
        for message, name in named
        if name in linked and message.body
    ]


def _named(message: Posted) -> Mention:
    key, subject = message.message
    recipients = ", ".join(person.name for person in message.recipients)
    return Mention(key, f"{message.sender.name} to {recipients}: {subject}")
