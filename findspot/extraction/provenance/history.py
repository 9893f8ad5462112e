"""An object's one chain, from all its statements and facts."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from findspot.extraction.provenance import gaps
from findspot.extraction.provenance.accounts import Account, Combined
from findspot.extraction.provenance.claims import METHOD, is_statement
from findspot.extraction.provenance.clauses import plain_text
from findspot.extraction.provenance.disagreements import Disagreement, of_finding
from findspot.extraction.provenance.facts import acts_on, findspots_of, holding_of, is_a_party
from findspot.extraction.provenance.holding import Chain, Evidence, Holding
from findspot.extraction.provenance.objects import ObjectRecord, object_record
from findspot.extraction.provenance.periods import first_year, last_year
from findspot.extraction.provenance.tenures import tenures
from findspot.record.documents import is_catalogued
from findspot.record.entity import Entity
from findspot.record.kinds import A_THING
from findspot.record.rules import Rules
from findspot.record.source import Cited

A_PARTY = re.compile(r"(?i)person|people|organi|dealer|collector|compan|institution|museum|place")


@dataclass
class History:
    """All that the case says of who held one object."""

    entity: Entity
    record: ObjectRecord
    holdings: list[Holding]
    unplaced: list[Holding]
    """The holders whom no source dates or puts in any order."""
    disagreements: list[Disagreement]
    accounts: list[Account]
    findspots: list[Holding]
    statements: list[Cited]
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By key, the other names of the holders."""
    namesakes: list[Account] = field(default_factory=list)
    """The first account of each other entity that may be this object."""

    @cached_property
    def intervals(self) -> list[gaps.Interval]:
        # A find that an earlier holder contradicts must not close that holder's gaps.
        unopposed = (own for own in self.findspots if not any(of_finding(own, self.holdings)))
        found = [own.acquired for own in unopposed if not own.certainty]
        made = next(filter(first_year, found), None) or self.record.made
        return gaps.intervals(self.holdings, first_year(made), last_year(self.record.accessioned))

    @cached_property
    def texts(self) -> list[str]:
        """The statements' words, footnotes and all."""
        return [plain_text(str(claim.value)) for claim, _ in self.statements]

    @cached_property
    def gaps(self) -> list[gaps.Interval]:
        return [*gaps.gaps(self.intervals)]


def history_of(
    entity: Entity,
    claims: Sequence[Cited],
    rules: Rules,
    names: Mapping[str, str],
    parse: Callable[[Cited], Chain],
) -> History | None:
    """Return the history of an entity, from the claims about it, or None if no one held it.

    `names` has the names of the holders by their keys, and `parse` reads a statement.
    """
    statements = sorted(
        (cited for cited in claims if is_statement(cited.claim)),
        key=lambda cited: (cited.source.title, cited.claim.locator),
    )
    chains, record = [*map(parse, statements)], object_record(entity)
    accounts = [
        Account(cited.source.title, cited.claim.locator, _cited(chain, cited, rules))
        for cited, chain in zip(statements, chains, strict=True)
    ]
    # What was extracted from a statement only repeats it.
    facts = [cited for cited in claims if not (statements and cited.claim.method == METHOD)]
    acts = [*acts_on(entity.key, facts, rules.vocabulary)]
    is_held = any(act.is_plain for _, act in acts)
    is_held = is_held and not is_a_party(entity.key, claims, rules.vocabulary)
    if not (statements or _is_object(entity, is_held)):
        return None
    by_source: dict[str, list[Holding]] = defaultdict(list)
    for cited, act in sorted(acts, key=lambda pair: (pair[0].source.title, pair[0].claim.locator)):
        by_source[cited.source.title].append(holding_of(cited, act, names))
    accounts += [Account(title, None, tenures(own)) for title, own in by_source.items()]
    # A row of provenance whose statement is empty accounts for no year.
    rows = (cited for cited in claims if is_catalogued(cited.claim.subject.key))
    accounts = accounts or [Account(s.title, c.locator, []) for c, s in islice(rows, 1)]
    if not accounts:
        return None
    one = Combined.of(accounts)
    holdings, unplaced, disagreements = one.holdings, one.unplaced, one.disagreements
    if holdings and record.is_maker(holdings[0].name):
        holdings[0] = replace(holdings[0], is_maker=True)
    if last_year(record.accessioned) is None:
        dates = (chain.accessioned for chain in chains if chain.accessioned)
        record = record._replace(accessioned=next(dates, record.accessioned))
    findspots = []
    for chain, (claim, source), account in zip(chains, statements, accounts, strict=False):
        for place in chain.findspots:
            found = replace(place, evidence=[Evidence(source.title, claim.locator, place.clause)])
            findspots.append(found)
            for other in (x for x in accounts if x is not account):
                disagreements += of_finding(found, other.holdings)
    for place in findspots_of(entity.key, facts, names):
        findspots.append(place)
        disagreements += of_finding(place, holdings)
    return History(
        entity, record, holdings, unplaced, disagreements, accounts, findspots, statements
    )


def _is_object(entity: Entity, is_plainly_held: bool) -> bool:
    types = " ".join(entity.types)
    return bool(A_THING.search(types)) or (is_plainly_held and not A_PARTY.search(types))


def _cited(chain: Chain, statement: Cited, rules: Rules) -> list[Holding]:
    """Return a statement's holdings, each with its evidence and under any merge of its holder."""
    claim, source = statement
    doubt = claim.certainty or ("attributed" if claim.attributed_to else None)
    return [
        replace(
            own,
            evidence=[
                Evidence(source.title, claim.locator, x) for x in (own.clause, *own.other_clauses)
            ],
            certainty=own.certainty or doubt,
            key=rules.merges.heads.get(own.entity),
        )
        for own in chain.holdings
    ]
