"""Who is known to be dead or to be no person. Everyone else may be living."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from findspot.case.cache import RecordCache
from findspot.case.redaction.declarations import Declarations
from findspot.case.redaction.words import PUBLIC_BODIES, is_common, words_in
from findspot.extraction.genders import GIVEN_NAMES
from findspot.extraction.provenance import claims as statements
from findspot.extraction.provenance.holding import INHERITANCES, Holding
from findspot.extraction.provenance.places import is_place
from findspot.identity.names import ASIDE, BODIES, LEGAL, life_in
from findspot.record.claim import BY_MODEL, TYPE, Claim, Stance
from findspot.record.decision import TYPED
from findspot.record.documents import BY_RECOGNISER, DESCRIBED, DOCUMENT, is_catalogued
from findspot.record.keys import BY_NAME, Mention, fold, plain, predicate_key
from findspot.record.kinds import PERSON
from findspot.record.lives import LIFE_DATES, life_date
from findspot.record.mail import ADDRESS, MESSAGE
from findspot.record.pictures import PICTURED
from findspot.util.caching import cached_on_owner

LONGEST_LIFE, ESTATE_YEARS, SHORTEST_GENERATION = 110, 10, 15
FILES = {DOCUMENT: "Document", MESSAGE: "Message", PICTURED: "Picture"}
NO_PERSONS = {
    *("organisation", "organization", "institution", "company", "firm", "museum", "gallery"),
    *("auction house", "university", "library", "government", "state body", "place", "location"),
    *("site", "findspot", "city", "town", "region", "country", "object", "artwork", "artefact"),
    *("artifact", "antiquity", "painting", "sculpture", "manuscript", "coin", "work", "event"),
    *("exhibition", "sale", "auction", "material", "culture", "period", "role"),
}
KIN = {"family", "heirs", "brothers", "sisters", "widow", "mr", "mrs", "ms", "dr"}
INHERITING = re.compile(r"(?i)descen|inherit|beque|\b(?:his|her|their|whose) ")
GENERATION = re.compile(r"(?:father|mother|parent|son|daughter|child|uncle|aunt|nephew|niece)\b")
NAMING = re.compile(r"name|alias|\baka\b|variant|mail|initials")


class Reason(StrEnum):
    """Why a name is hidden or shown."""

    NAMED = "you named it"
    MAY_BE_LIVING = "not known to be dead or to be no person"
    ACTS_LATER = "acts long after the death on record, so may be a namesake"
    SHARED = "the sources give this name to two people"
    NAMESAKE = "its name may be that of someone hidden"
    FILE = "the name of a file or a message"
    DECLARED = "you declared it"
    DEAD = "died, as a source says"
    TOO_OLD = f"born over {LONGEST_LIFE} years ago"
    LONG_AGO = "all its links end before the year that you gave"
    NO_PERSON = "no person, by its stated type"
    PUBLIC_BODY = "a well-known public body"
    PLACEHOLDER = "no one in particular"

    @property
    def hides(self) -> bool:
        return self in (self.NAMED, self.MAY_BE_LIVING, self.NAMESAKE, self.FILE) or self.is_of_two

    @property
    def is_of_two(self) -> bool:
        return self in (self.ACTS_LATER, self.SHARED)


@dataclass
class Named:
    """An entity, or someone whom only a statement, an attribution or a decision names."""

    key: str
    name: str
    names: set[str] = field(default_factory=set)
    """Every way in which the case writes it."""
    types: Sequence[str] = ()
    """Those that a source or the user states. No guess is among them."""
    claims: list[Claim] = field(default_factory=list)
    is_placeholder: bool = False
    read_years: list[int] = field(default_factory=list)
    """Years of its life as a machine read them, which may really be years of ownership."""
    is_shared: bool = False
    """Whether the sources give this very name to two people, such as a father and his son."""
    held_by: list[int] = field(default_factory=list)
    """The years by which a statement says that it had an object."""
    unlike: set[str] = field(default_factory=set)
    """The keys of those from whom a statement says that it inherited, or who did from it."""

    @property
    def births(self) -> list[int]:
        """The years of birth that sources plainly state."""
        born = (c for c in self.claims if life_date(c.predicate) == LIFE_DATES[0] and not c.object)
        return _years(claim.value for claim in born if _is_stated(claim))

    @property
    def first_seen(self) -> int | None:
        """The year by which it had surely done something."""
        days = (claim.when.latest for claim in self.claims if claim.object and claim.when)
        return min([*self.held_by, *(day.year for day in days if day)], default=None)

    @property
    def is_person(self) -> bool:
        return fold(PERSON) in map(fold, self.types)


@cached_on_owner()
def everyone(record: RecordCache, authors: tuple[str, ...]) -> dict[str, Named]:
    """Return all who are named anywhere in the record, by key."""
    found = {
        key: Named(key, own.name, {own.name, *own.aliases}, own.types, [], own.placeholder)
        for key, own in record.entities.items()
    }

    def add(mention: Mention) -> Named:
        key = record.rules.merges.head(mention.key)
        if key not in found:
            is_placeholder = record.rules.placeholders.covers(mention)
            found[key] = Named(key, mention.name, is_placeholder=is_placeholder)
        found[key].names.add(mention.name)
        if mention.key.startswith(f"{ADDRESS}:"):
            found[key].names.add(mention.key.partition(":")[2])
        return found[key]

    extracted = {s.origin.id for s in record.sources if s.origin and s.is_from_statements}
    speakers, to_parse = {*authors}, defaultdict(list)
    for cited in record.stated:
        claim = record.rules.applied(cited).claim
        ends = [*map(add, cited.claim.ends)]
        for own in ends if claim.counts else ():
            own.claims.append(claim)
        if isinstance(claim.value, str) and NAMING.search(predicate_key(claim.predicate)):
            ends[0].names.update(filter(None, map(str.strip, re.split("[;|]", claim.value))))
        # Extracted claims have the holders already, but not who is whose heir.
        if statements.is_statement(claim) and (
            cited.source.id not in extracted or INHERITING.search(str(claim.value))
        ):
            to_parse[cited.source.id].append(claim)
        speakers.add(claim.attributed_to or "")
    for claims in to_parse.values():
        for _, chain in statements.parsed(claims):
            _note_holders([(x, add(Mention.named(x.name))) for x in chain.holdings if x.name])
    known = {fold(name) for own in found.values() for name in own.names}
    for speaker in sorted(speakers):
        if fold(speaker) not in known and not is_plain(speaker):
            add(Mention.named(speaker))
    for own in found.values():
        own.is_shared |= _is_two(own)
        typing = [c for c in own.claims if predicate_key(c.predicate) == TYPE and not c.object]
        guessed = {c.value for c in typing} - {c.value for c in typing if _is_stated(c)}
        guessed.discard(record.rules.overrides.get((TYPED, own.key)))
        own.types = [kind for kind in own.types if kind not in guessed]
    return found


def _note_holders(holders: Sequence[tuple[Holding, Named]]) -> None:
    """Note what one statement shows of who its holders are."""
    for place, (holding, own) in enumerate(holders):
        own.read_years += _years([holding.born or holding.died])
        own.held_by += filter(None, [holding.held_by])
        for _, earlier in holders[:place] if holding.method in INHERITANCES else ():
            own.is_shared |= earlier is own and holding.is_named
            own.unlike.add(earlier.key)
            earlier.unlike.add(own.key)


def _is_two(own: Named) -> bool:
    """Return whether it was born twice, a generation apart, or is its own father or child."""
    links = (claim for claim in own.claims if claim.object and len({*claim.keys}) == 1)
    is_own_kin = any(GENERATION.search(predicate_key(claim.predicate)) for claim in links)
    births = own.births
    return is_own_kin or bool(births and max(births) - min(births) > SHORTEST_GENERATION)


def reasons(
    named: Iterable[Named], declared: Declarations, record: RecordCache
) -> dict[str, Reason]:
    """Return why each is hidden or shown, by key."""
    head = record.rules.merges.head
    hidden_keys, hidden_names = {*map(head, declared.hide)}, {*map(plain, declared.hide.values())}
    seen = defaultdict(set)
    for key, name in declared.show.items():
        seen[head(key)].add(name)
    things = NO_PERSONS | {*map(fold, declared.show_types)}

    def reason(own: Named) -> Reason:
        if own.key in hidden_keys or (hidden_names and hidden_names & {*map(plain, own.names)}):
            return Reason.NAMED
        # A row's key may pass to someone else, so the name must still be the one that was seen.
        if own.key in seen and seen[own.key] & own.names:
            return Reason.DECLARED
        if own.key.partition(":")[0] in FILES:
            return Reason.FILE
        if {*map(fold, own.types)} <= things and (own.types or _is_object(own)):
            return Reason.NO_PERSON
        if plain(own.name).removeprefix("the ") in PUBLIC_BODIES and not own.is_person:
            return Reason.PUBLIC_BODY
        if own.is_placeholder and is_plain(own.name):
            return Reason.PLACEHOLDER
        return Reason.SHARED if own.is_shared else _by_dates(own, declared.dead_before)

    return {own.key: reason(own) for own in named}


def is_plain(text: str) -> bool:
    """Return whether a text has only common words, as it is written or with a small initial."""
    return all(is_common(word.text) for word in words_in(text[:1].lower() + text[1:]))


def may_hold_a_person(name: str) -> bool:
    """Return whether a name that looks like a thing's may be, or end in, a person's."""
    words = [word.text for word in words_in(ASIDE.sub("", name))]
    if any(word.lower() in KIN for word in words):
        return True
    *before, given, surname = "", "", *words
    is_named = given.istitle() and surname.istitle() and not is_place(f"{given} {surname}")
    # As in "the archaeologist Mara Quill".
    is_after_a_role = before[-1].islower() and before[-1][4:] and not is_common(surname)
    is_called = given.lower() in GIVEN_NAMES and surname.lower() not in BODIES.keys() | LEGAL
    return bool(is_named and (is_called or (is_after_a_role and not is_common(given))))


def last_year(own: Named) -> int | None:
    """Return the year by which all its links had ended, if every one is dated."""
    ends = [claim.when and claim.when.latest for claim in own.claims if claim.object]
    return max(end.year for end in ends if end) if ends and all(ends) else None


def _is_object(own: Named) -> bool:
    is_described = own.key.startswith(f"{DESCRIBED}:")
    return is_catalogued(own.key) or is_described or any(map(statements.is_statement, own.claims))


def _is_stated(claim: Claim) -> bool:
    """Return whether a source plainly says it, or a person has checked a machine's reading."""
    is_guess = claim.method.startswith((BY_RECOGNISER, statements.METHOD))
    is_unchecked = claim.method.startswith(BY_MODEL) and claim.unread
    return claim.stance is Stance.ASSERTED and not (claim.certainty or is_guess or is_unchecked)


def _by_dates(own: Named, dead_before: int | None) -> Reason:
    values = [claim for claim in own.claims if not claim.object]
    born, died = ([c for c in values if life_date(c.predicate) == event] for event in LIFE_DATES)
    is_denied = any(claim.stance is Stance.DENIED for claim in died)
    deaths = [] if is_denied else _years(c.value for c in died if _is_stated(c))
    # No one is born after the first year that is read beside their name, whatever it means.
    read = (c.value for c in born or died if _is_stated(c) or c.method == statements.METHOD)
    births = [*_years(read), *own.read_years, *_born_by_name(own)]
    is_too_old = births and max(births) < date.today().year - LONGEST_LIFE
    if deaths or is_too_old:
        end = max(deaths) if deaths else max(births) + LONGEST_LIFE
        acts = (
            c.when.earliest for c in own.claims if c.object and c.subject.key == own.key and c.when
        )
        # Only a name joins such claims, where an id would tell two people apart.
        is_by_name = own.key.startswith(f"{BY_NAME}:")
        if is_by_name and any(day and day.year > end + ESTATE_YEARS for day in acts):
            return Reason.ACTS_LATER
        return Reason.DEAD if deaths else Reason.TOO_OLD
    if dead_before and (last := last_year(own)) is not None and last < dead_before:
        return Reason.LONG_AGO
    return Reason.MAY_BE_LIVING


def _born_by_name(own: Named) -> list[int]:
    """Return the first year of "Otto Lenz (1850-1920)", but not of "Heir of Otto Lenz (1850-…"."""
    if not (born := life_in(own.name)[0]):
        return []
    words = [word.text for word in words_in(own.name) if word.key[3:] and not word.key.isdigit()]
    return [] if any(map(is_common, words)) or not own.name.endswith((")", "]")) else [born]


def _years(values: Iterable[object]) -> list[int]:
    """Return the last year in each value. Tables write 0 or 9999 for those who have not died."""
    found = (re.findall(r"(?<![\d.])\d{3,4}(?!\d)", str(value or "")) for value in values)
    years = (max(map(int, own)) for own in found if own)
    return [year for year in years if 0 < year <= date.today().year]
