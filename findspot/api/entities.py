"""All that the sources say about one entity, and finding it by part of a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.chains import AccountRow, ChainLink, disagreeing_accounts, links
from findspot.case.citations import (
    Citations,
    CitedFact,
    ClaimRow,
    claim_row,
    is_contested,
    reading_order,
)
from findspot.case.lookup import key_in_view
from findspot.case.passages import Passage, passage_of, with_texts
from findspot.case.pictures.showing import PictureRow, picture_row
from findspot.case.review_queue import offer_waiting
from findspot.case.scopes import with_known_sources
from findspot.case.search.cited import place_citations
from findspot.case.statements import history
from findspot.cypher.reader import Reader
from findspot.extraction.provenance.standard import written
from findspot.record.claim import SAME_AS, Claim, Stance
from findspot.record.documents import MENTIONED_IN, MENTIONS_DATE, is_of_a_document
from findspot.record.entity import EntitySummary
from findspot.record.keys import fold, plain
from findspot.record.lives import life_date
from findspot.record.mail import is_unsent
from findspot.record.pictures import picture_of
from findspot.record.scope import Scope, View
from findspot.record.source import Cited
from findspot.record.when import Day, day_of
from findspot.util.notices import checked_top, cut
from findspot.util.results import Results


class EntityRow(TypedDict):
    """An entity in a list."""

    name: str
    key: str
    """What tells it from its namesakes. Any call takes it in place of the name."""
    number: str | None
    """An object's accession or stock number, which any call takes too."""
    types: list[str]
    aliases: list[str]
    claims: int
    """How many claims are about it."""


class MentionRow(ClaimRow):
    """A place where a document names an entity."""

    passage: Passage | None


class Companion(TypedDict):
    """An entity that is named in the same sentences as another."""

    name: str
    key: str
    sentences: int


class Dossier(TypedDict):
    """All that the sources say about one entity."""

    name: str
    key: str
    number: str | None
    placeholder: bool
    """Whether the name stands for no one in particular."""
    types: list[str]
    aliases: list[str]
    values: list[ClaimRow]
    """The claims that describe it, such as a date of birth."""
    pictures: list[PictureRow]
    facts: list[CitedFact]
    denied: list[CitedFact]
    """The links that sources only deny."""
    contradictions: list[list[ClaimRow]]
    """Groups of claims that cannot all be true."""
    chain: list[ChainLink]
    """For an object, those who held it, the earliest first."""
    accounts: list[AccountRow]
    """Each source's own chain, if they disagree."""
    statement: str | None
    """The chain in the museums' standard form."""
    authorities: list[str]
    mentions: list[MentionRow]
    mentioned_with: list[Companion]
    """Those named in one sentence with it, which is no sign of any dealing."""


class Moment(NamedTuple):
    """A dated claim, with the first and the last day on which it could fall."""

    first: Day | None
    last: Day | None
    fact: CitedFact
    claim: ClaimRow


def find(case: Case, text: str, *, top: int = 20) -> Results[EntityRow]:
    """Find entities by part of a name, an alias or a mail address, whatever its accents.

    An object is also found by the start of its accession or stock number. Other scripts are
    compared by their Latin spelling, so "Иванов" also finds "Ivanov". For words in the case's
    texts, use `search`.

    Args:
        text: Words, or parts of words, that must all be in the entity's names.
        top: How many entities to return.

    Returns:
        Those with exactly this name or number, and then those about which most is claimed.

    Example:
        >>> findspot.find(case, "varro")
    """
    words = plain(text := str(text)).split()
    # One Latin spelling can stand for many characters of another script.
    letters = "" if text.isascii() else fold(text)
    with case.reading() as reader:
        keys, total = reader.keys_holding(words, checked_top(top), letters=letters)
        if not total and (bare := [re.sub(r"(?<=\w{3})s$", "", own) for own in words]) != words:
            # Harcourts is how people type Harcourt's.
            keys, total = reader.keys_holding(bare, top, letters=letters)
        start = plain(text) if any(map(str.isdigit, text)) else f"{plain(text)}\n"
        numbered, more = reader.keys_numbered(start, top, unless=words)
        found = reader.entities(keys := keys + numbered)

    def rank(own: EntitySummary) -> tuple[bool, bool]:
        return fold(own.name) != fold(text), plain(text) not in map(plain, own.numbers)

    ordered = [found[key] for key in keys]
    ordered = sorted(ordered, key=rank) if numbered else ordered
    return cut([*map(_row, ordered)], top, "entities", total=total + more)


def entity(case: Case, key: str) -> EntityRow | None:
    """Return the entity that has this key, or has absorbed it. There is none if it has gone."""
    with case.reading() as reader:
        found = reader.entities([reader.rules.merges.head(key)])
    return next((_row(own) for own in found.values() if own.claims), None)


def existing(case: Case, keys: Sequence[str]) -> set[str]:
    """Return those of the keys that have a dossier. A holder has none until it is extracted."""
    with case.reading() as reader:
        return {key for key, own in reader.entities(keys).items() if own.claims}


def shown_key(case: Case, key: str) -> str:
    """Return the key, of those merged with this one, whose name the merged entity goes by.

    A decision on what a list showed must hold that key, so that it survives their parting.
    """
    with case.reading() as reader:
        is_merged = key in reader.rules.merges.heads
        return RecordCache.around(reader, [key], mail=False).shown(key) if is_merged else key


def show(case: Case, name: str, *, scope: Scope | None = None) -> Dossier:
    """Gather all that the sources say about one entity.

    Args:
        name: The entity's name, an alias, its number or its key.
        scope: Limits on the claims, from `limit_to`. A denial is shown whatever they are.

    Returns:
        Its facts with their sources, and its values, contradictions, holders and mentions.

    Raises:
        NotFound: No entity has that name.
        Ambiguous: Several have, and the message gives their keys.

    Example:
        >>> findspot.show(case, "Giulio Varro", scope=findspot.limit_to(before="1970"))
    """
    with case.reading() as reader:
        scope = with_known_sources(scope or Scope(), reader)
        key = key_in_view(case, reader, name, scope)
        is_of_all_mail = scope.view is View.MESSAGES
        record = case.record(reader) if is_of_all_mail else RecordCache.around(reader, [key])
        return _dossier(case, reader, record, key, scope)


def timeline(dossier: Dossier) -> list[Moment]:
    """Return a dossier's dated claims in order."""
    moments = [
        Moment(day_of(claim["earliest"]), day_of(claim["latest"]), fact, claim)
        for fact in (*dossier["facts"], *dossier["denied"])
        for claim in fact["claims"]
        if claim["earliest"] or claim["latest"]
    ]
    return sorted(moments, key=lambda moment: moment.first or moment.last or ())


def _row(own: EntitySummary) -> EntityRow:
    return EntityRow(
        name=own.name,
        key=own.key,
        number=own.number,
        types=[*own.types],
        aliases=[*own.aliases],
        claims=own.claims,
    )


def _dossier(case: Case, reader: Reader, record: RecordCache, key: str, scope: Scope) -> Dossier:
    view, about, vocabulary = record.view(scope), record.about[key], reader.rules.vocabulary
    own = record.entities_of(about)[key]
    textual = [cited for cited in about if is_of_a_document(cited.claim)]
    # A message has claims of its own in the record, and none in the view of people.
    claims = view.about.get(key, []) if key in view.keys else about
    mentions = [cited for cited in textual if cited.claim.predicate == MENTIONED_IN]
    values = [
        cited
        for cited in dict.fromkeys([*claims, *textual])
        if not cited.claim.object and cited.claim.predicate not in (MENTIONED_IN, MENTIONS_DATE)
    ]
    pictures = case.pictures.held(values)
    hashes = {own.sha256 for own in pictures}
    values = [cited for cited in values if (picture_of(cited.claim) or " ")[0] not in hashes]
    drafts = [cited for cited in about if is_unsent(cited.claim)]
    linking = dict.fromkeys([*claims, *filter(scope.admits, drafts)])
    ends = reader.entities({end for claim, _ in linking for end in claim.keys})
    names = {end: other.name for end, other in ends.items()}
    names |= {c.subject.key: f"Unsent draft “{c.subject.name}”" for c, _ in drafts}
    facts = Citations(linking, vocabulary).all(names)
    offer_waiting(facts, record, scope)
    place_citations(reader, facts)
    bearers = Counter(names.values())
    numbers = {end: x.number for end, x in ends.items() if bearers[x.name] > 1 and end != key}
    for fact in facts:
        if number := numbers.get(fact["subject_key"]):
            fact["subject_number"] = number
        if number := numbers.get(fact["object_key"]):
            fact["object_number"] = number
    mentions.sort(key=lambda cited: reading_order(claim_row(cited)))
    texts = with_texts(reader, mentions)
    held = history(own, claims, names, reader)
    return Dossier(
        name=own.name,
        key=key,
        number=own.number,
        placeholder=own.placeholder,
        types=[*own.types],
        aliases=[*own.aliases],
        values=sorted(
            map(claim_row, values), key=lambda row: (row["predicate"], reading_order(row))
        ),
        pictures=[*map(picture_row, pictures)],
        facts=[fact for fact in facts if fact["stance"] != Stance.DENIED],
        denied=[fact for fact in facts if fact["stance"] == Stance.DENIED],
        contradictions=[*(f["claims"] for f in facts if is_contested(f)), *_conflicting(values)],
        chain=links(held),
        accounts=disagreeing_accounts(held),
        statement=written(held) if held else None,
        authorities=[str(uri) for uri in own.attributes.get(SAME_AS, ())],
        mentions=[MentionRow(**claim_row(c), passage=passage_of(texts, c.claim)) for c in mentions],
        mentioned_with=_companions(reader, key, [claim for claim, _ in mentions]),
    )


def _conflicting(values: Sequence[Cited]) -> list[list[ClaimRow]]:
    """Return the dates of birth or of death that no one day could satisfy."""
    dated = defaultdict(list)
    for cited in values:
        if cited.claim.when and (event := life_date(cited.claim.predicate)):
            dated[event].append(cited)

    def clash(claims: list[Cited]) -> bool:
        whens = [claim.when for claim, _ in claims if claim.when]
        return any(a.latest and b.earliest and a.latest < b.earliest for a in whens for b in whens)

    return [[*map(claim_row, claims)] for claims in dated.values() if clash(claims)]


def _companions(reader: Reader, key: str, mentions: Sequence[Claim]) -> list[Companion]:
    sentences = {(claim.event, claim.quote) for claim in mentions}
    named = {
        (claim.event, claim.quote, claim.subject.key)
        for claim, _ in reader.claims_quoting(mentions)
        if claim.predicate == MENTIONED_IN and (claim.event, claim.quote) in sentences
    }
    shared = Counter(other for *_, other in named if other != key)
    others = reader.entities(shared)
    ranked = sorted(shared.items(), key=lambda item: (-item[1], item[0]))
    return [Companion(name=others[other].name, key=other, sentences=n) for other, n in ranked]
