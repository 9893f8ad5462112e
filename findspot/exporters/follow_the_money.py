"""FollowTheMoney, for Aleph and OpenSanctions' tools. Only a plain assertion becomes a link.

The format cannot mark a link as hearsay or as denied, so such a claim is a `Note` on its ends.
"""

import json
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

from findspot.exporters.export import Export
from findspot.record import money
from findspot.record.claim import ALIAS, DESCRIPTION, NAME, TYPE, Claim, Stance
from findspot.record.documents import BY_RECOGNISER, TEXT, is_catalogued
from findspot.record.entity import Entity
from findspot.record.follow_the_money import EDGES, EITHER_WAY, EXPORTED, LOADED
from findspot.record.keys import digest, entity_id, fold, predicate_key
from findspot.record.kinds import A_THING
from findspot.record.lives import BORN, DIED, life_date
from findspot.record.pictures import PICTURE
from findspot.record.source import Cited
from findspot.record.when import Day, When
from findspot.util.notices import notify
from findspot.util.words import count, in_words

Properties = dict[str, list[str]]

# The first that matches a type's words gives the schema.
SCHEMATA = {
    "Person": r"\b(?:person|people|individual)\b",
    "Company": r"\b(?:company|firm|corporation|auction house)\b",
    "PublicBody": r"\b(?:government|(?:public|state) body)\b",
    "Organization": r"\b(?:organi[sz]ation|institution|museum|gallery|university|library)\b",
    "Address": r"^(?:address|place|location|site|findspot|city|town|region|country)$",
    "Document": r"^(?:document|message|email|picture|image)$",
    "Event": r"^(?:event|exhibition)$",
    "Asset": rf"{A_THING.pattern.removeprefix('(?i)')}|^(?:asset|sculpture|coin|manuscript)$",
    **{
        schema: f"^{re.sub('(?<=.)(?=[A-Z])', ' ', schema).lower()}$"
        for schema in (
            *("Airplane", "BankAccount", "CourtCase", "CryptoWallet", "LegalEntity", "Position"),
            *("Project", "RealEstate", "Security", "Vehicle", "Vessel"),
        )
    },
}
BODIES = {"Organization", "Company", "PublicBody"}
PARTIES = {"LegalEntity", "Person", *BODIES}
ASSETS = {
    "Asset",
    "Company",
    "Airplane",
    "BankAccount",
    "RealEstate",
    "Security",
    "Vehicle",
    "Vessel",
}
PERSONS = {"Person"}
# Each schema's other predicates, and what may stand at its ends.
LINKS = {
    "Ownership": ("owned|owner of", PARTIES, ASSETS),
    "Payment": ("pays", PARTIES, PARTIES),
    "Debt": ("owed", PARTIES, PARTIES),
    "Control": ("controlled", PARTIES, PARTIES),
    "Directorship": ("directed|director of", PARTIES, BODIES),
    "Employment": ("worked for|employed by|employee of", PERSONS, BODIES),
    "Membership": ("was a member of", PARTIES, BODIES),
    "Representation": ("represented|agent (?:of|for)", PARTIES, PARTIES),
    "Family": ("(?:spouse|child|parent|sibling|relative) of|married(?: to)?", PERSONS, PERSONS),
    "Associate": ("associate of", PERSONS, PERSONS),
    "Occupancy": ("held the post of", PERSONS, {"Position"}),
    "Succession": ("preceded", PARTIES, PARTIES),
}
OWNED_BY = re.compile(r"owned by|(?:has )?(?:current |former )?owner")
PARTY_DETAILS = ("registrationNumber", "taxNumber", "idNumber", "legalForm")
PERSON_DETAILS = ("firstName", "middleName", "lastName", "birthPlace", "position", "passportNumber")
ISO_DATE = re.compile(r"[12]\d{3}(?:-(?:0\d|1[0-2])(?:-[0-3]\d)?)?")
VAGUE = re.compile(
    r"(?i)\b(?:c|ca|circa|about|around|by|before|after|or|between|least)\b|\?|0'?s|centur"
)
BETWEEN = re.compile(r"\b(?:to|until)\b|–|(?<=^\d{4}) ?- ?(?=\d{4}$)")
# The format's limits on a name, and on a short text.
LONGEST_NAME, LONGEST_STRING = 384, 1024


def write_follow_the_money(export: Export, path: Path) -> None:
    # A name that a model found in a text is a guess, and so is its type.
    stated = [own for own in export.claims if not own.claim.method.startswith(BY_RECOGNISER)]
    stream = Stream(export.entities, stated)
    lines = (json.dumps(entity, ensure_ascii=False) + "\n" for entity in stream.entities())
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
    if doubtful := sum(not _is_plain(claim) for claim, _ in stated):
        notify(
            "FollowTheMoney cannot mark a link as denied, hearsay or doubtful. Written as notes, "
            f"and not as links or properties: {count(doubtful, 'claim')}."
        )
    if found := len(export.claims) - len(stated):
        notify(f"Left out: {count(found, 'claim')} of names that a model found in documents.")


class Stream:
    """Some claims as FollowTheMoney's entities."""

    def __init__(self, entities: Sequence[Entity], claims: Sequence[Cited]) -> None:
        named = {key for claim, _ in claims for key in claim.keys}
        self._entities = {own.key: own for own in entities if own.key in named}
        self._claims = claims
        self._values: dict[str, list[Claim]] = defaultdict(list)
        self._events: dict[Hashable, list[Claim]] = defaultdict(list)
        self._denied = {_triple(c) for c, _ in claims if c.object and c.stance is Stance.DENIED}
        self._owned: set[str] = set()
        for cited in (own for own in claims if _is_plain(own.claim)):
            self._events[_event(cited)].append(claim := cited.claim)
            if not claim.object:
                self._values[claim.subject.key].append(claim)
            elif (link := _link(claim))[0] == "Ownership":
                self._owned.add(link[2])
        self._schemata = {key: self._schema(own) for key, own in self._entities.items()}

    def entities(self) -> Iterator[dict[str, Any]]:
        for key, entity in self._entities.items():
            if not entity.placeholder:
                yield self._thing(entity, _id(key))
        seen: dict[str, int] = defaultdict(int)
        for cited in self._claims:
            claim = cited.claim
            if _is_plain(claim) and not claim.object:
                continue
            # Aleph replaces an entity that comes again with the same id.
            seen[content := digest(*claim.keys, *claim.wording)] += 1
            id, ids = f"{EXPORTED}{content}-{seen[content]}", {key: _id(key) for key in claim.keys}
            # One "Private collection" must not join everyone who sold to one.
            for number, key in enumerate(ids):
                if self._entities[key].placeholder:
                    ids[key] = f"{id}-{number}"
                    yield self._thing(self._entities[key], ids[key])
            schema, own = self._edge(cited, ids) if _is_plain(claim) else _note(claim, ids)
            yield _proxy(id, schema, own | _origin(cited))

    def _schema(self, entity: Entity) -> str:
        stated = {c.value for c in self._values[entity.key] if predicate_key(c.predicate) == TYPE}
        kinds = [fold(kind) for kind in sorted(entity.types, key=lambda own: own not in stated)]
        found = (name for kind in kinds for name in SCHEMATA if re.search(SCHEMATA[name], kind))
        is_object = entity.key in self._owned or is_catalogued(entity.key)
        schema = next(found, "Asset" if is_object else "LegalEntity")
        has_text = any(claim.predicate == TEXT for claim in self._values[entity.key])
        return "PlainText" if schema == "Document" and has_text else schema

    def _thing(self, entity: Entity, id: str) -> dict[str, Any]:
        schema, name = self._schemata[entity.key], entity.name[:LONGEST_NAME]
        own: Properties = defaultdict(list, name=[name])
        if required := {"Address": "full", "Document": "fileName", "PlainText": "fileName"}.get(
            schema
        ):
            own[required].append(name[:250])
        own["keywords"] += (
            kind for kind in entity.types if fold(kind).replace(" ", "") != fold(schema)
        )
        for claim in () if entity.placeholder else self._values[entity.key]:
            is_of_a_deal = claim.event and _is_money(claim)
            if predicate_key(claim.predicate) not in (TYPE, PICTURE) and not is_of_a_deal:
                property, text = _property(schema, claim)
                own[property] += [text] * (text != name or property != "alias")
        return _proxy(id, schema, own)

    def _edge(self, cited: Cited, ids: dict[str, str]) -> tuple[str, Properties]:
        claim = cited.claim
        schema, subject, target = _link(claim)
        _, starts, ends = LINKS.get(schema, ("", (), ()))
        if self._schemata[subject] not in starts or self._schemata[target] not in ends:
            schema, (subject, target) = "UnknownLink", claim.keys
        edge, words = EDGES[schema], in_words(claim.predicate)[:LONGEST_STRING]
        own = {edge.subject: [ids[subject]], edge.object: [ids[target]], **_dates(claim.when)}
        if schema == "UnknownLink":
            own["role"] = [words]
        elif words != edge.predicate and schema in ("Family", "Associate"):
            own["relationship"] = [words]
        event = self._events[_event(cited)]
        prices = [*_prices(event)]
        # An amount on each of an event's payments would be added up as many times.
        alike = sum(bool(other.object) and _link(other)[0] == schema for other in event)
        paid = [price for price in prices if not money.NOT_PAID.search(price[0])]
        if schema == "Payment" and alike == 1 and len(paid) == 1:
            prices.remove(paid[0])
            own |= {"amount": [paid[0][1]], "currency": [paid[0][2]]}
        remarks = [f"{name}: {sum} {currency}".strip() for name, sum, currency in prices]
        remarks += [f"That is for {alike:,} links together."] * bool(prices and alike > 1)
        remarks += [EITHER_WAY] * (claim.undirected and schema == "UnknownLink")
        remarks += [f"Date: {claim.when.text}"] if claim.when and not _is_whole(claim.when) else []
        remarks += ["Another claim denies this."] * (_triple(claim) in self._denied)
        return schema, own | {"summary": remarks, "description": [claim.quote or ""]}


def _is_plain(claim: Claim) -> bool:
    is_doubtful = claim.certainty or claim.attributed_to or claim.unread
    return claim.stance is Stance.ASSERTED and not is_doubtful


def _triple(claim: Claim) -> tuple[str, ...]:
    return predicate_key(claim.predicate), *claim.keys


def _event(cited: Cited) -> Hashable:
    return cited.source.id, cited.claim.event or cited.claim


def _id(key: str) -> str:
    """Return the id that an entity had in FollowTheMoney, or else one that shows no name."""
    own = key.removeprefix(LOADED)
    is_kept = own != key and re.fullmatch(r"[0-9a-zA-Z](?:[0-9a-zA-Z.-]*[0-9a-zA-Z])?", own)
    return own if is_kept else EXPORTED + entity_id(key)


def _link(claim: Claim) -> tuple[str, str, str]:
    """Return the schema that a link's words suggest, and its ends in that schema's order."""
    words, (subject, target) = predicate_key(claim.predicate), claim.keys
    if OWNED_BY.fullmatch(words):
        return "Ownership", target, subject
    found = (s for s in LINKS if re.fullmatch(f"{EDGES[s].predicate}|{LINKS[s][0]}", words))
    return next(found, "UnknownLink"), subject, target


def _property(schema: str, claim: Claim) -> tuple[str, str]:
    """Return the property that can hold a value. Any other goes into the notes."""
    words, text = predicate_key(claim.predicate), str(claim.value)
    is_person, is_party = schema == "Person", schema in PARTIES
    dates = {BORN: "birthDate", DIED: "deathDate"} if is_person else {}
    if (date := dates.get(life_date(words) or "")) and ISO_DATE.fullmatch(text):
        return date, text
    if words in (NAME, ALIAS):
        return "alias", text[:LONGEST_NAME]
    if words == DESCRIPTION or (words == TEXT and schema == "PlainText"):
        return "bodyText" if words == TEXT else "description", text
    forms = {"country": "[a-z]{2}", "wikidataId": r"Q\d+", "notes": "(?s).+"}
    forms |= {"jurisdiction": "[a-z]{2}", "incorporationDate": ISO_DATE.pattern} if is_party else {}
    forms |= {"nationality": "[a-z]{2}"} if is_person else {}
    forms |= dict.fromkeys(PARTY_DETAILS * is_party + PERSON_DETAILS * is_person, ".{1,64}")
    for name, form in forms.items():
        if name.lower() == words.replace(" ", "") and re.fullmatch(form, text):
            return name, text
    return "notes", f"{in_words(claim.predicate)}: {text}"


def _is_money(claim: Claim) -> bool:
    words = predicate_key(claim.predicate)
    return money.is_named_as_money(words) or bool(money.NAMES_A_CURRENCY.search(words))


def _prices(event: Sequence[Claim]) -> Iterator[tuple[str, str, str]]:
    """Yield the name, the amount and the currency of each sum in an event."""
    values = {predicate_key(claim.predicate): claim for claim in event if not claim.object}
    for words, claim in values.items():
        if money.is_named_as_money(words):
            stated = values.get(f"currency of {words}") or values.get("currency")
            currency = money.currency_of(claim, stated and money.currency_called(str(stated.value)))
            yield money.price_name(words), str(claim.value), currency or ""


def _note(claim: Claim, ids: dict[str, str]) -> tuple[str, Properties]:
    marks = {Stance.DENIED: "Denied", Stance.ATTRIBUTED: "Hearsay"}
    mark = marks.get(claim.stance, "Not established")
    reasons = [claim.attributed_to and f"according to {claim.attributed_to}", claim.certainty]
    reasons.append("read by a model, and by no person" if claim.unread else None)
    why = ", ".join(filter(None, reasons))
    words = claim._replace(stance=Stance.ASSERTED).sentence
    text = f"{mark}{f' ({why})' * bool(why)}: {words}{f', {claim.when.text}' if claim.when else ''}"
    own = {"name": [text[:LONGEST_NAME]], "description": [text], "notes": [claim.quote or ""]}
    return "Note", own | {"entity": [*ids.values()]}


def _origin(cited: Cited) -> Properties:
    claim, source = cited
    place = ", ".join(filter(None, (source.title, claim.locator)))
    return {"publisher": [own[:LONGEST_STRING] for own in (place, claim.citation or "")]}


def _dates(when: When | None) -> Properties:
    """Return a date, or a start and an end. The format has no "about" or "by", so those go."""
    if not when:
        return {}
    text, first, last = when
    head, *rest = BETWEEN.split(text, maxsplit=1)
    start = _prefix(first, is_end=False) if not VAGUE.search(head) else ""
    # One "c." widens both ends of a range, so that neither is the year that was written.
    tail = rest[0] if rest else head
    is_widened = last and VAGUE.search(head) and f"{last.year % 100:02}" not in tail
    end = "" if VAGUE.search(tail) or is_widened else _prefix(last, is_end=True)
    if first and last and start and end and not rest:
        if first == last:
            return {"date": [first.iso]}
        if start == end or (
            first.year == last.year and first.month == last.month and first.day == 1
        ):
            return {"date": [max(start, end, key=len)[:7]]}
    return {"startDate": [start], "endDate": [end]}


def _is_whole(when: When) -> bool:
    return not VAGUE.search(when.text) and any(map(any, _dates(when).values()))


def _prefix(day: Day | None, *, is_end: bool) -> str:
    """Return a bound as the year or the month that it starts or ends, or else as a day."""
    if not day or not 1000 <= day.year <= 9999:
        return ""
    beyond = Day.from_number(day.number + (1 if is_end else -1))
    return day.iso[: 4 if beyond.year != day.year else 7 if beyond.month != day.month else 10]


def _proxy(id: str, schema: str, properties: Properties) -> dict[str, Any]:
    filled = {name: [*dict.fromkeys(filter(None, own))] for name, own in properties.items()}
    return {"id": id, "schema": schema, "properties": {k: own for k, own in filled.items() if own}}
