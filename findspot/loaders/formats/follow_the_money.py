"""FollowTheMoney, as Aleph and OpenSanctions write it. An ownership or a payment is a link."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product, zip_longest

from findspot.errors import BadFile, FindspotError
from findspot.loaders.formats.json_records import (
    Item,
    Located,
    amount,
    in_words,
    listed,
    note_unread,
    texts,
)
from findspot.loaders.tables.events import event_label
from findspot.loaders.tables.table import rejecting
from findspot.loaders.text import quoted
from findspot.record.claim import ALIAS, DESCRIPTION, NAME, TYPE, Claim
from findspot.record.dates import DateOrder, parse_when
from findspot.record.documents import document_claims
from findspot.record.follow_the_money import EDGES, EITHER_WAY, EXPORTED, LOADED, Edge
from findspot.record.keys import Mention, entity_id, fold
from findspot.record.money import currency_called, with_currency
from findspot.record.source import Reading
from findspot.record.when import When
from findspot.util.limits import PairLimit
from findspot.util.words import count

METHOD = "FollowTheMoney"
# These only say something of the entity in this property.
ABOUT = dict.fromkeys(("Sanction", "Risk", "Note"), "entity") | {
    **dict.fromkeys(("Identification", "Passport"), "holder"),
    "TaxRoll": "taxee",
}
GUESSES = ("Mention", "Similar")
REFERENCES = re.compile(
    r"addressEntity|parent|owner|operator|holder|issuer|bank|organization|organizer|involved|proof|"
    r"sender|recipients|emitters|partOf|pictured|vehicle|project|(?:start|end)Location"
)
NAMES = ("name", "full", "title", "subject", "fileName", "iban", "accountNumber", "publicKey")
NAME_PARTS = ("firstName", "secondName", "middleName", "fatherName", "lastName")
ADDRESS_PARTS = ("street", "postalCode", "city")
PREDICATES = {"name": ALIAS, "previousName": ALIAS, "summary": DESCRIPTION, "type": "kind"}
DATES = ("startDate", "endDate", "date")
AMOUNTS = {"amount": None, "amountUsd": "USD", "amountEur": "EUR"}
# Aleph's index of an entity, and what its models found in it.
UNREAD = re.compile(r"index\w+|\w+Mentioned|detected\w+|processing\w+|ancestors|bodyHtml|headers")
# A hash, a UUID, Wikidata's id or one with its publisher's prefix means one thing in any file.
UNIVERSAL_ID = re.compile(r".{16,}|Q\d+|[A-Za-z]{2,}-(?=.*[A-Za-z]|\d{5}).{4,}")


@dataclass
class Proxy:
    """One entity of the file, with all its fragments joined."""

    id: str
    schema: str
    locator: str
    caption: str = ""
    properties: dict[str, list[str]] = field(default_factory=dict)

    def values(self, *names: str) -> list[str]:
        """Return the values of the first of these properties that it has."""
        return next(filter(None, map(self.properties.get, names)), [])

    @property
    def is_a_thing(self) -> bool:
        is_remark = ABOUT.get(self.schema) in self.properties
        return not (is_remark or self.schema in EDGES or self.schema in GUESSES)

    @property
    def name(self) -> str:
        if self.caption and self.caption.replace(" ", "").lower() != self.schema.lower():
            return self.caption
        is_person = self.schema == "Person"
        parts = (self.values(part)[:1] for part in (NAME_PARTS if is_person else ADDRESS_PARTS))
        joined = " ".join(word for part in parts for word in part)
        return next(iter(self.values(*(NAMES[:1] if is_person else NAMES))), joined)


def is_entity(item: Item) -> bool:
    schema = item.get("schema")
    is_schema = isinstance(schema, str) and re.fullmatch(r"[A-Z][A-Za-z]+", schema)
    return bool(is_schema) and isinstance(item.get("properties"), dict)


def read(records: Sequence[Located], reading: Reading) -> None:
    """Add the claims of a file's entities."""
    entities = Entities()
    for locator, item in records:
        with rejecting(reading, locator):
            entities.add(item, locator)
    for proxy in entities.proxies.values():
        with rejecting(reading, proxy.locator):
            reading.claims += [*entities.claims(proxy)]
    reading.notes.append("It was read as FollowTheMoney.")
    if entities.absent:
        reading.notes.append(
            f"It refers to {count(len(entities.absent), 'entity')} that it does not hold, such as "
            f"{quoted(min(entities.absent))}. Each goes by its id."
        )
    if entities.guesses:
        guesses = ", ".join(f"{n:,} of {schema}" for schema, n in sorted(entities.guesses.items()))
        reading.notes.append(f"Left out, as they are a program's guesses: {guesses}.")
    note_unread(reading, entities.unread)


class Entities:
    """The entities of one file, which refer to one another by their ids."""

    def __init__(self) -> None:
        self.proxies: dict[str, Proxy] = {}
        self.absent: set[str] = set()
        self.unread: set[str] = set()
        self.guesses: Counter[str] = Counter()
        self._merged_into: dict[str, str] = {}
        self._pairs = PairLimit()

    def add(self, item: Item, locator: str) -> str:
        """Add an entity and any that are nested in it, as an API gives them. Return its id."""
        if not (id := "".join(texts(item.get("id"))[:1])):
            raise BadFile("It has no id.")
        proxy = self.proxies.setdefault(id, Proxy(id, item["schema"], locator))
        if proxy.schema == "LegalEntity":
            proxy.schema = item["schema"]
        proxy.caption = proxy.caption or "".join(texts(item.get("caption"))[:1])
        self._merged_into |= dict.fromkeys(texts(item.get("referents")), id)
        self.unread.update(name for name in ["referents"] if item.get(name))
        for name, given in ({"dataset": item.get("datasets")} | item["properties"]).items():
            inner = [each for each in listed(given) if isinstance(each, dict)]
            ids = [self.add(each, locator) for each in inner if is_entity(each)]
            ids += (id for each in inner if not is_entity(each) for id in texts(each.get("id")))
            # An API also lists, under each entity, the links that lead to it.
            ids = [id for id in ids if id not in self.proxies or self.proxies[id].is_a_thing]
            if values := [*proxy.values(name), *texts(given), *ids]:
                proxy.properties[name] = [*dict.fromkeys(values)]
        return id

    def claims(self, proxy: Proxy) -> Iterator[Claim]:
        self.unread.update(filter(UNREAD.fullmatch, proxy.properties))
        if proxy.schema in GUESSES:
            self.guesses[proxy.schema] += 1
        elif proxy.schema in EDGES:
            yield from self._links(proxy, EDGES[proxy.schema])
        elif proxy.is_a_thing:
            yield from self._thing(proxy)
        else:
            yield from self._remarks(proxy)

    def _found(self, id: str) -> Proxy | None:
        return self.proxies.get(id) or self.proxies.get(self._merged_into.get(id, ""))

    def _mention(self, id: str) -> Mention:
        proxy = self._found(id)
        if not proxy:
            self.absent.add(id)
        id, name = (proxy.id, proxy.name) if proxy else (id, "")
        if proxy and proxy.values("bodyText"):
            return _document(proxy)[0].subject
        if name and id.startswith(EXPORTED + entity_id(Mention.named(name).key)):
            return Mention.named(name)
        if name and not UNIVERSAL_ID.fullmatch(id):
            return Mention.keyed("id", f"{id} {fold(name)}", name)
        namespace, _, identifier = f"{LOADED}{id}".partition(":")
        return Mention.keyed(namespace, identifier, name or identifier)

    def _claim(self, proxy: Proxy, subject: Mention) -> Claim:
        citation = "; ".join(proxy.values("sourceUrl", "publisher")) or None
        return Claim(subject, "", citation=citation, locator=proxy.locator, method=METHOD)

    def _thing(self, proxy: Proxy) -> Iterator[Claim]:
        base = self._claim(proxy, self._mention(proxy.id))
        if proxy.values("bodyText"):
            yield from _document(proxy)
        elif proxy.name:
            yield base._replace(predicate=NAME, value=proxy.name)
        yield base._replace(predicate=TYPE, value=in_words(proxy.schema).capitalize())
        for name, values in proxy.properties.items():
            if name == "bodyText" or UNREAD.fullmatch(name):
                continue
            predicate = PREDICATES.get(name) or in_words(name)
            for value in values:
                is_reference = REFERENCES.fullmatch(name) and " " not in value
                if is_reference or (name in ("authority", "document") and self._found(value)):
                    role = predicate.removesuffix(" entity")
                    yield base._replace(predicate=f"has {role}", object=self._mention(value))
                elif value != proxy.name:
                    when = _when(value) if name.endswith(("Date", "date")) else None
                    # Only what was paid is a price. This is what a vessel or a contract is worth.
                    worded = predicate.replace("amount", "value") if name in AMOUNTS else predicate
                    yield base._replace(predicate=worded, value=value, when=when)

    def _links(self, proxy: Proxy, edge: Edge) -> Iterator[Claim]:
        # A payment may name only the accounts, and a call only the numbers.
        subjects, objects = (
            [*map(self._mention, proxy.values(end, f"{end}Account"))]
            or [*map(Mention.named, proxy.values(f"{end}Number"))]
            for end in (edge.subject, edge.object)
        )
        if not (subjects and objects):
            lacking = edge.object if subjects else edge.subject
            raise BadFile(f"This {proxy.schema} has no {lacking}, and a link needs two ends.")
        self._pairs.count(proxy.locator, len(subjects), len(objects))
        roles = proxy.values("role")
        is_worded = proxy.schema == "UnknownLink" and len(roles) == 1
        periods = _spells(proxy) or [_period(proxy)]
        base = self._claim(proxy, subjects[0])._replace(
            when=periods[0], event=event_label(proxy.id)
        )
        link = base._replace(
            predicate=roles[0] if is_worded else edge.predicate,
            undirected=edge.undirected and (not is_worded or EITHER_WAY in proxy.values("summary")),
            quote=self._details(proxy, edge.subject, edge.object, *["role"] * is_worded),
        )
        for subject, target, (spell, when) in product(subjects, objects, enumerate(periods)):
            event = event_label(proxy.id, str(spell)) if spell else link.event
            yield link._replace(subject=subject, object=target, when=when, event=event)
        if name := next(filter(proxy.values, AMOUNTS), None):
            currencies = [AMOUNTS[name] or own for own in proxy.values("currency")[:1] or [""]]
            is_paid = proxy.schema == "Payment"
            predicate = "amount" if is_paid else f"value of {in_words(proxy.schema)}"
            for text in proxy.values(name):
                price = base._replace(predicate=predicate, value=amount(text))
                yield from with_currency(price, currency_called(currencies[0]))

    def _remarks(self, proxy: Proxy) -> Iterator[Claim]:
        about = ABOUT[proxy.schema]
        details = self._details(proxy, about)
        for subject in map(self._mention, proxy.values(about)):
            base = self._claim(proxy, subject)._replace(when=_period(proxy), quote=details)
            if proxy.schema == "Sanction" and (authorities := proxy.values("authority")):
                for authority in map(Mention.named, authorities):
                    yield base._replace(predicate="sanctioned by", object=authority)
            elif numbers := proxy.values("number", "passportNumber"):
                predicate = f"{in_words(proxy.schema)} number"
                yield from (base._replace(predicate=predicate, value=own) for own in numbers)
            else:
                words = proxy.values("description", "summary", "name")[:1] or [details or "yes"]
                yield base._replace(predicate=in_words(proxy.schema), value=words[0])

    def _details(self, proxy: Proxy, *said: str) -> str | None:
        """Return, as a quotation, all of a link's properties but those that its claim has."""

        def named(value: str) -> str:
            return ((found := self._found(value)) and found.name) or value

        return (
            "; ".join(
                f"{in_words(name)}: {', '.join(map(named, values))}"
                for name, values in proxy.properties.items()
                if name not in (*said, *DATES, "sourceUrl") and not UNREAD.fullmatch(name)
            )
            or None
        )


def _document(proxy: Proxy) -> list[Claim]:
    text = "\n".join(proxy.values("bodyText"))
    return document_claims(proxy.name or proxy.id, text, proxy.locator)


def _spells(proxy: Proxy) -> list[When | None]:
    """Return the periods of a link that ended and began again. Other dates are only variants."""
    starts, ends = (sorted(proxy.values(name)) for name in ("startDate", "endDate"))
    dates = [date for pair in zip_longest(starts, ends) for date in pair if date]
    if not starts[1:] or len(starts) - len(ends) not in (0, 1) or dates != sorted({*dates}):
        return []
    spells = ({"startDate": [a], "endDate": [b] if b else []} for a, b in zip_longest(starts, ends))
    return [_period(replace(proxy, properties=own)) for own in spells]


def _period(proxy: Proxy) -> When | None:
    """Return the widest time that an entity's dates give."""
    starts = [*map(_when, proxy.values("startDate", "listingDate", "periodStart"))]
    ends = [*map(_when, proxy.values("endDate", "periodEnd"))]
    dates = [*map(_when, proxy.values("date"))]
    start = min(starts or dates, key=lambda own: own.earliest or (), default=None)
    end = max(ends or ([] if starts else dates), key=lambda own: own.latest or (), default=None)
    if start and end:
        word = "to" if starts or ends else "or"
        text = start.text if start == end else f"{start.text} {word} {end.text}"
        is_ordered = not (start.earliest and end.latest) or start.earliest <= end.latest
        return When(text, start.earliest, end.latest) if is_ordered else When(text)
    if start:
        # A payment is over on the day on which it starts.
        is_moment = proxy.schema in ("Payment", "Call")
        return start if is_moment else When(f"since {start.text}", start.earliest)
    return end and When(f"until {end.text}", None, end.latest)


def _when(text: str) -> When:
    day = re.sub(r"(?<=\d)T\d.*", "", text)
    with suppress(FindspotError):
        return parse_when(day, DateOrder.YMD if re.match(r"\d{4}-\d\d\b", day) else None)
    return When(text)
