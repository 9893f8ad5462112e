"""The provenance statements of a case, parsed and corrected, and the history of each object."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from findspot.case.cache import RecordCache
from findspot.case.namesakes import note_namesakes, possible_namesakes
from findspot.cypher.reader import Reader
from findspot.errors import NotFound
from findspot.extraction.dates import NUMERIC, has_ambiguous_date, order_of
from findspot.extraction.provenance.claims import Parse, is_statement, parsed
from findspot.extraction.provenance.corrections import CorrectedChain, Correction, corrected
from findspot.extraction.provenance.facts import act_of
from findspot.extraction.provenance.history import History, history_of
from findspot.extraction.provenance.holding import Chain
from findspot.extraction.provenance.parser import parse
from findspot.record.claim import Claim
from findspot.record.contents import by_source
from findspot.record.dates import DateOrder
from findspot.record.decision import AMENDED, Decision
from findspot.record.documents import PROVENANCE, is_catalogued
from findspot.record.entity import Entity
from findspot.record.merges import Merges
from findspot.record.source import Cited, Source
from findspot.util.caching import cached_on_owner

Corrections = Mapping[str, Sequence[Correction]]
"""By an object's key. Objects that are merged share theirs."""

SOURCES_KEPT = 100


def history(
    entity: Entity, claims: Sequence[Cited], names: Mapping[str, str], reader: Reader
) -> History | None:
    """Return one object's history from the claims about it. `names` has their ends' by key."""
    return history_of(entity, claims, reader.rules, names, _chains(reader, _corrections(reader)))


def one_history(reader: Reader, key: str) -> History:
    """Return the history of the merged entity that has this key, or say that it has none."""
    head = reader.rules.merges.head(key)
    if found := histories_of(reader, [head]):
        return found[0]
    raise NotFound(f"No source says who held “{reader.entities([head])[head].name}”.")


def histories_of(reader: Reader, keys: Collection[str], parser: Parse = parse) -> list[History]:
    """Return the histories of those merged entities that have one, reading only their claims."""
    wanted, keys = {*keys}, [*dict.fromkeys([*keys, *possible_namesakes(reader, keys)])]
    record = RecordCache.around(reader, keys, mail=False)
    found = _histories(reader, record, keys, _chains(reader, _corrections(reader), parser))
    return [own for own in found if own.entity.key in wanted]


def histories_as_read(reader: Reader, parser: Parse) -> list[History]:
    """Return the history of each object that has a statement, or a holder with a date.

    No correction is applied, so that the result outlasts them.
    """
    # What was extracted from the statements only repeats them.
    sources = [source for source in reader.sources() if not source.is_from_statements]
    record = RecordCache(sources, reader.stated_by(sources), reader.rules)
    predicates = {claim.predicate for claim, _ in record.claims if claim.object}
    acts = {predicate: act_of(predicate, record.rules.vocabulary) for predicate in predicates}
    keys = {claim.subject.key for claim, _ in record.claims if is_statement(claim)} | {
        (claim.subject if act.is_of_the_object else claim.object).key
        for claim, _ in record.claims
        if claim.object and claim.when and (act := acts[claim.predicate])
    }
    keys.update(filter(is_catalogued, record.entities))
    objects = sorted(key for key in keys if not record.entities[key].placeholder)
    return _histories(reader, record, objects, _chains(reader, {}, parser))


def parsed_statements(
    record: RecordCache, parser: Parse
) -> dict[Source, list[tuple[Claim, Chain]]]:
    """Return each source's provenance statements with their chains as read, in a fixed order."""
    found = by_source(cited for cited in record.apart.claims if is_statement(cited.claim))
    return {source: parsed(found[source], parser) for source in record.sources if source in found}


def unread_clauses(reader: Reader, statements: Iterable[tuple[Claim, Chain]]) -> int:
    """Count the clauses that neither the parser nor a person has read."""
    own = _corrections(reader)
    chains = (corrected(chain, str(c.value), own.get(c.subject.key, ())) for c, chain in statements)
    return sum(len(chain.unread) for chain in chains)


def has_statements(record: RecordCache) -> bool:
    return any(is_statement(cited.claim) for cited in record.apart.claims)


def as_read(reader: Reader, statement: Cited, parser: Parse = parse) -> Chain:
    """Return a stored statement's chain, before any correction."""
    text = str(statement.claim.value)
    return parser(text, _date_order(reader, statement.source) if has_ambiguous_date(text) else None)


def corrected_chains(
    reader: Reader, keys: Collection[str], more: Sequence[Correction] = ()
) -> list[CorrectedChain]:
    """Return the chain of each statement of these objects, under its corrections and `more`."""
    statements = (cited for cited in reader.claims(keys) if is_statement(cited.claim))
    return [
        CorrectedChain(as_read(reader, cited), str(cited.claim.value), [*own, *more])
        for cited in sorted(statements, key=lambda own: (own.source.title, own.claim.locator))
        for own in [_corrections(reader).get(cited.claim.subject.key, ())]
    ]


def corrections_by_key(decisions: Iterable[Decision], merges: Merges) -> Corrections:
    """Return the corrections among decisions that are in force."""
    found = defaultdict(list)
    for decision in decisions:
        for key in merges.members(decision.about[0]) if decision.kind == AMENDED else ():
            found[key].append(correction_in(decision))
    return dict(found)


def correction_in(decision: Decision) -> Correction:
    (_, clause, label), details = decision.about, decision.detail
    return Correction(decision.sequence, details["action"], clause, label, details["fields"])


def _histories(
    reader: Reader, record: RecordCache, keys: Iterable[str], chain_of: Callable[[Cited], Chain]
) -> list[History]:
    """Names come from the store, as this part of the record may lack their commonest spellings."""
    about = {key: record.about[key] for key in keys if key in record.about}
    linked = {key for own in about.values() for c, _ in own if c.object for key in c.keys}
    ends = reader.entities(linked | (about.keys() & reader.rules.merges.heads.keys()))
    names, found = {key: entity.name for key, entity in ends.items()}, list[History]()
    for key, claims in about.items():
        entity = record.entities[key]
        entity = entity._replace(name=names.get(key, entity.name))
        found += filter(None, [history_of(entity, claims, reader.rules, names, chain_of)])
    holders = {each.entity for own in found for each in own.holdings if each.is_named}
    known = ends | reader.entities(holders - ends.keys())
    aliases = {key: (own.name, *own.aliases) for key, own in known.items() if own.aliases}
    for own in found:
        own.aliases = aliases
    note_namesakes(found, reader)
    return found


def _chains(
    reader: Reader, corrections: Corrections, parser: Parse = parse
) -> Callable[[Cited], Chain]:
    def chain_of(statement: Cited) -> Chain:
        own = corrections.get(statement.claim.subject.key, ())
        return corrected(as_read(reader, statement, parser), str(statement.claim.value), own)

    return chain_of


@cached_on_owner()
def _corrections(reader: Reader) -> Corrections:
    return corrections_by_key(reader.decisions, reader.rules.merges)


@cached_on_owner(SOURCES_KEPT)
def _date_order(reader: Reader, source: Source) -> DateOrder | None:
    """Return the order of day and month that the source's statements show, if they show one."""
    found = reader.values_matching(source, PROVENANCE, f"(?s).*{NUMERIC.pattern}.*")
    return order_of(str(claim.value) for claim, _ in found if is_statement(claim))
