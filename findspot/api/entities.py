"""All that the sources say about one entity, and finding it by part of a name."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from findspot.case.cache import RecordCache, View
from findspot.case.case import Case
from findspot.case.chains import Link, chain_of
from findspot.case.citations import Citations, CitedFact, ClaimRow, claim_row, reading_order
from findspot.case.names import directory_of, plain
from findspot.case.passages import Passage, passage_of
from findspot.errors import NotFound
from findspot.record.claim import SAME_AS, Stance
from findspot.record.documents import MENTIONED_IN, MENTIONS_DATE, is_of_a_document
from findspot.record.keys import predicate_key
from findspot.record.mail import is_unsent
from findspot.record.scope import Scope
from findspot.record.source import Cited
from findspot.record.when import Day
from findspot.util.notices import cut

SINGLE_VALUED = ("born", "died")


class Found(TypedDict):
    name: str
    key: str
    types: list[str]
    aliases: list[str]
    claims: int


class MentionRow(ClaimRow):
    passage: Passage | None


class Companion(TypedDict):
    name: str
    key: str
    sentences: int


class Dossier(TypedDict):
    name: str
    key: str
    placeholder: bool
    types: list[str]
    aliases: list[str]
    values: list[ClaimRow]
    facts: list[CitedFact]
    denied: list[CitedFact]
    contradictions: list[list[ClaimRow]]
    chain: list[Link]
    authorities: list[str]
    mentions: list[MentionRow]
    mentioned_with: list[Companion]
    """In one sentence, which is no dealing."""


def find(case: Case, text: str, *, top: int = 20) -> list[Found]:
    """Entities by part of a name or an alias, whatever its accents. The best attested first."""
    record, wanted = case.record(), plain(text)
    found = [record.entities[record.directory.keys[n]] for n in record.directory.containing(text)]
    found.sort(key=lambda entity: -len(record.about[entity.key]))
    exact = [
        entity
        for entity in found
        if len(entity.name) <= 2 * len(text) and plain(entity.name) == wanted
    ]
    best = {entity.key: entity for entity in [*exact, *found]}
    return [
        Found(
            name=e.name,
            key=key,
            types=[*e.types],
            aliases=[*e.aliases],
            claims=len(record.about[key]),
        )
        for key, e in cut([*best.items()], top, "entities")
    ]


def show(case: Case, name: str, *, scope: Scope | None = None) -> Dossier:
    """All that the sources say about one entity."""
    record = case.record()
    view = record.view(scope)
    entity = record.entities[key := _key(record, view, name)]
    textual = [cited for cited in record.about[key] if is_of_a_document(cited.claim)]
    # A message has claims of its own in the record, and none in the view of people.
    claims = view.about.get(key, []) if key in view.keys else record.about[key]
    mentions = [cited for cited in textual if cited.claim.predicate == MENTIONED_IN]
    values = [
        cited
        for cited in dict.fromkeys([*claims, *textual])
        if not cited.claim.object and cited.claim.predicate not in (MENTIONED_IN, MENTIONS_DATE)
    ]
    drafts = [c for c in record.about[key] if is_unsent(c.claim)]
    unsent = {c.subject.key: f"Unsent draft “{c.subject.name}”" for c, _ in drafts}
    linking = dict.fromkeys([*claims, *filter((scope or Scope()).admits, drafts)])
    facts = Citations(linking, record.rules.vocabulary).all(ChainMap(unsent, record.names))
    contested = [
        f["claims"] for f in facts if len({c["stance"] == Stance.DENIED for c in f["claims"]}) == 2
    ]
    mentions.sort(key=lambda cited: reading_order(claim_row(cited)))
    return Dossier(
        name=entity.name,
        key=key,
        placeholder=entity.placeholder,
        types=[*entity.types],
        aliases=[*entity.aliases],
        values=sorted(
            map(claim_row, values), key=lambda row: (row["predicate"], reading_order(row))
        ),
        facts=[fact for fact in facts if fact["stance"] != Stance.DENIED],
        denied=[fact for fact in facts if fact["stance"] == Stance.DENIED],
        contradictions=[*contested, *_conflicting(values)],
        chain=chain_of(record, entity, claims),
        authorities=[str(uri) for uri in entity.attributes.get(SAME_AS, ())],
        mentions=[
            MentionRow(**claim_row(c), passage=passage_of(record, c.claim)) for c in mentions
        ],
        mentioned_with=_companions(record, key, mentions),
    )


def _key(record: RecordCache, view: View, name: str) -> str:
    """Where a person and a message share a name, the view's own entity is meant."""
    head = record.rules.merges.head(name)
    if head in record.entities:
        return head
    try:
        return directory_of(view.graph).key(head)
    except NotFound:
        return record.directory.key(head)


def _conflicting(values: Sequence[Cited]) -> list[list[ClaimRow]]:
    """Dates of birth or of death that no one day could satisfy."""
    dated = defaultdict(list)
    for cited in values:
        if predicate_key(cited.claim.predicate) in SINGLE_VALUED and cited.claim.when:
            dated[predicate_key(cited.claim.predicate)].append(cited)

    def clash(claims: list[Cited]) -> bool:
        whens = [claim.when for claim, _ in claims if claim.when]
        return any(a.latest and b.earliest and a.latest < b.earliest for a in whens for b in whens)

    return [[*map(claim_row, claims)] for claims in dated.values() if clash(claims)]


def _companions(record: RecordCache, key: str, mentions: Sequence[Cited]) -> list[Companion]:
    sentences = {(claim.event, claim.quote) for claim, _ in mentions}
    shared = Counter(other for each in sentences for other in record.named_in[each] - {key})
    ranked = sorted(shared.items(), key=lambda item: (-item[1], item[0]))
    return [Companion(name=record.names[other], key=other, sentences=n) for other, n in ranked]


class Moment(NamedTuple):
    first: Day | None
    last: Day | None
    fact: CitedFact
    claim: ClaimRow


def timeline(dossier: Dossier) -> list[Moment]:
    moments = [
        Moment(_day(claim["earliest"]), _day(claim["latest"]), fact, claim)
        for fact in (*dossier["facts"], *dossier["denied"])
        for claim in fact["claims"]
        if claim["earliest"] or claim["latest"]
    ]
    return sorted(moments, key=lambda moment: moment.first or moment.last or ())


def _day(iso: str | None) -> Day | None:
    return Day.from_iso(iso) if iso else None
