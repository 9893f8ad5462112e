"""The part of the graph that a search for paths has come to, read from the store in batches."""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from enum import IntFlag, auto
from functools import partial
from math import inf

from findspot.case.cache import ScopedClaims
from findspot.case.names import directory_of
from findspot.cypher.names import relationship_type
from findspot.cypher.reader import Reader
from findspot.network.paths import PathFinder, Span
from findspot.record import mail
from findspot.record.claim import UNREVIEWED, Claim, Stance
from findspot.record.keys import entity_id
from findspot.record.scope import Scope, View
from findspot.record.source import Cited
from findspot.record.views import most_recipients, viewed
from findspot.record.when import UNDATED
from findspot.util.notices import held_back, notify
from findspot.util.words import count

# In links. A batch is as large as half of what has been read, so that there are few.
MIN_BATCH = 200
MAIL = (mail.SENT, mail.SENT_TO, mail.COPIED_TO, mail.DRAFTED_BY, mail.ADDRESSED_TO)


class Obstacle(IntFlag):
    """What keeps a path from using a link."""

    AVOIDED = auto()
    PLACEHOLDER = auto()
    OUTSIDE = auto()
    DENIED = auto()
    UNREVIEWED = auto()
    DRAFT = auto()
    CIRCULAR = auto()


NONE = Obstacle(0)
Arc = tuple[str, str, Obstacle, Span | None]
"""A link as one of its ends has it: that end, the other, what bars it, and its days if dated."""


def span_of(claim: Claim) -> Span | None:
    """Return the first and last day on which it could have happened, if it has a date."""
    _, earliest, latest = claim.when or UNDATED
    days = earliest.number if earliest else -inf, latest.number if latest else inf
    return days if earliest or latest else None


class Region:
    """Every link that anything claims of the entities visited, with what bars a path from it."""

    def __init__(self, reader: Reader, scope: Scope, avoided: Collection[str]) -> None:
        self.reader, self.scope = reader, scope
        self.links: dict[str, dict[Obstacle, dict[str, set[Span]]]] = {}
        self.degrees: dict[str, int] = {}
        self.barred = dict.fromkeys(avoided, Obstacle.AVOIDED)
        """The entities that a path may not pass through."""
        self.obstacles = NONE
        """All that have been met."""
        self._most = most_recipients(scope) if scope.view is View.PEOPLE else None
        self._circulars: set[str | None] = set()
        self._unplaced: set[Cited] = set()
        self._size = 0

    def finder(self, *ends: str, allowed: Obstacle = NONE, in_order: bool = False) -> PathFinder:
        """Return a search between these ends, over the links that have no other obstacles."""
        self.meet(ends)
        return PathFinder(partial(self._neighbours, allowed), self.degrees.__getitem__, in_order)

    def meet(self, keys: Iterable[str]) -> None:
        """Read the degrees of those that are new, and note the placeholders."""
        if ids := [entity_id(key) for key in {*keys} if key not in self.degrees]:
            self._note(self.reader.database.read("degrees", ids=ids)[0]["entities"])

    def names(self, keys: Collection[str]) -> dict[str, str]:
        """Return each entity's name, by key."""
        return {key: entity.name for key, entity in self.reader.entities(keys).items()}

    def between(self, pairs: Iterable[tuple[str, str]]) -> list[Cited]:
        """Return claims that include all that joins each pair in the scope, and every denial."""
        ids = [[*map(entity_id, sorted(pair, key=self.degrees.__getitem__))] for pair in pairs]
        rows = self.reader.database.read("links_between", pairs=ids)
        claims = self.reader.claims_of({id for row in rows for id in row["facts"]})
        if self._most:
            claims += self.reader.claims({key for row in rows for key in row["messages"]})
        with held_back():
            claims = viewed([*dict.fromkeys(claims)], self.scope)
        return [c for c in claims if c.claim.stance is Stance.DENIED or self.scope.admits(c)]

    def say_left_out(self) -> None:
        """Give notice of what the search came upon, and did not use."""
        if self._circulars:
            notify(
                f"Mailings to more than {self._most} {'person' if self._most == 1 else 'people'} "
                f"make no ties: {count(len(self._circulars), 'message')} near these two. "
                "`most_recipients=…` sets the number."
            )
        if unplaced := len(self._unplaced):
            are = "is undated or straddles" if unplaced == 1 else "are undated or straddle"
            notify(
                f"{count(unplaced, 'claim')} {are} a limit of the period near these two: left out."
            )
        if met := sorted(key for key, own in self.barred.items() if Obstacle.PLACEHOLDER in own):
            [busiest] = self.names([max(met, key=self.degrees.__getitem__)]).values()
            notify(
                f"Paths leave out {count(len(met), 'name')} for no one in particular near these "
                f"two, such as “{busiest}”. `findspot.placeholders` lists them."
            )

    def _neighbours(
        self, allowed: Obstacle, key: str, upcoming: Iterable[str]
    ) -> Iterator[tuple[str, set[Span]]]:
        if key not in self.links:
            batch, room = {key}, max(MIN_BATCH, self._size // 2)
            for other in (other for other in upcoming if other not in self.links):
                if (room := room - self.degrees[other] - 1) < 0:
                    break
                batch.add(other)
            self._visit(batch)
        for obstacle, others in self.links[key].items():
            if obstacle in allowed:
                yield from others.items()

    def _visit(self, keys: set[str]) -> None:
        # Sorted, so that paths of equal cost do not come in the order of loading.
        arcs = sorted((arc for arc in self._arcs(keys) if arc[0] in keys), key=lambda arc: arc[:3])
        self.meet(arc[1] for arc in arcs)
        self.links |= {key: defaultdict(lambda: defaultdict(set)) for key in keys}
        for key, other, obstacle, span in arcs:
            barred = self.barred.get(other)
            spans = self.links[key][obstacle | barred if barred else obstacle][other]
            spans.update([span] if span else ())
        for obstacle in {own for key in keys for own in self.links[key]}:
            self.obstacles |= obstacle
        self._size += len(arcs)

    def _note(self, entities: Iterable[tuple[str, int, bool]]) -> None:
        for key, degree, is_placeholder in entities:
            self.degrees[key] = degree
            if is_placeholder:
                self.barred[key] = self.barred.get(key, NONE) | Obstacle.PLACEHOLDER

    def _arcs(self, keys: set[str]) -> Iterator[Arc]:
        for claim, obstacle in self._claims(keys):
            if claim.object:
                span = span_of(claim)
                yield claim.subject.key, claim.object.key, obstacle, span
                yield claim.object.key, claim.subject.key, obstacle, span

    def _claims(self, keys: set[str]) -> Iterator[tuple[Claim, Obstacle]]:
        rules, scope = self.reader.rules, self.scope
        members = [member for key in keys for member in rules.merges.members(key)]
        stated = [rules.applied(c) for c in self.reader.stated(members) if c.claim.object]
        for claim, _ in stated:
            if claim.review == UNREVIEWED and claim.stance is not Stance.DENIED:
                yield claim, Obstacle.UNREVIEWED
        claims = [cited for cited in stated if cited.claim.counts]
        if self._most:
            for cited in claims:
                if mail.is_unsent(cited.claim):
                    yield cited.claim, Obstacle.DRAFT | self._outside(cited, is_mail=True)
            claims += self.reader.claims({*filter(None, (mail.message_key(c) for c, _ in claims))})
        sent = {message.sent.claim.event: message for message in mail.posted(claims) if self._most}
        for cited in viewed(claims, Scope(view=scope.view, most_recipients=sys.maxsize)):
            claim, message = cited.claim, sent.get(cited.claim.event)
            if claim.stance is Stance.DENIED:
                yield claim, Obstacle.DENIED
            elif message and self._most and len(message.recipients) > self._most:
                self._circulars.add(claim.event)
                yield claim, Obstacle.CIRCULAR | self._outside(cited, is_mail=True)
            else:
                if scope.cannot_place(cited):
                    self._unplaced.add(cited)
                yield claim, self._outside(cited, is_mail=bool(message))

    def _outside(self, cited: Cited, *, is_mail: bool) -> Obstacle:
        """Return whether the scope would leave out this link, if nothing else did."""
        claim, domains = cited.claim, self.scope.domains if is_mail else ()
        people = [claim.object] + [claim.subject] * (not mail.is_unsent(claim))
        is_foreign = domains and not all(own and mail.is_in(own, domains) for own in people)
        return Obstacle.OUTSIDE if is_foreign or not self.scope.admits(cited) else NONE


class FactRegion(Region):
    """A region that follows the stored facts, which is quicker than reading their claims.

    It knows no dates or limits. It may have a link that the view lacks, such as a document's.
    """

    @staticmethod
    def serves(reader: Reader, scope: Scope) -> bool:
        """Return whether it has every link that counts: no limits, and mail in its own words."""
        is_as_loaded = all(reader.rules.triple("b", word, "a") == ("b", word, "a") for word in MAIL)
        return is_as_loaded and not scope.has_limits and scope.view is not View.MESSAGES

    def _arcs(self, keys: set[str]) -> Iterator[Arc]:
        for row in self.reader.database.read(
            "neighbours",
            ids=[*map(entity_id, keys)],
            mail=[*map(relationship_type, MAIL)] if self._most else [],
            message=f"{mail.MESSAGE}:",
            most=self._most,
        ):
            if row["is_circular"]:
                self._circulars.update(key for key, *_ in row["entities"])
            else:
                self._note(row["entities"])
                yield from ((row["key"], other, NONE, None) for other, *_ in row["entities"])


class MessageRegion(Region):
    """A region of the messages view, which is computed from all mail and so is in memory."""

    def __init__(
        self, reader: Reader, scope: Scope, avoided: Collection[str], view: ScopedClaims
    ) -> None:
        super().__init__(reader, scope, avoided)
        self._about, self._directory = view.about, directory_of(view.graph)

    def names(self, keys: Collection[str]) -> dict[str, str]:
        return {key: self._directory.names[self._directory.places[key]] for key in keys}

    def between(self, pairs: Iterable[tuple[str, str]]) -> list[Cited]:
        return [*{cited for key, _ in pairs for cited in self._about[key]}]

    def meet(self, keys: Iterable[str]) -> None:
        for key in {*keys}.difference(self.degrees):
            self.degrees[key] = sum(bool(claim.object) for claim, _ in self._about.get(key, ()))

    def _claims(self, keys: set[str]) -> Iterator[tuple[Claim, Obstacle]]:
        for claim, _ in (cited for key in keys for cited in self._about.get(key, ())):
            yield claim, Obstacle.DENIED if claim.stance is Stance.DENIED else NONE
