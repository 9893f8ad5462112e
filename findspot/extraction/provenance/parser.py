"""From a statement, in any house style, to a chain of holdings."""

import re

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.clauses import Clause, clauses_of
from findspot.extraction.provenance.grammar import ReadClause, read_clause
from findspot.extraction.provenance.handovers import HEIRS, complete, with_partners
from findspot.extraction.provenance.holding import Chain, Holding
from findspot.extraction.provenance.parties import is_same_party
from findspot.extraction.provenance.periods import as_sighting, first_year, is_exact, last_year
from findspot.record.dates import DateOrder

MAX_STATEMENT_LENGTH, MAX_CLAUSE_LENGTH, MAX_BRACKETS = 200_000, 2_000, 60
# Two dates in the wrong order are more likely a mistake than a house style.
MIN_REVERSED = 3


def parse(statement: str, order: DateOrder | None = None) -> Chain:
    """Return a statement's chain. `order` is that of day and month in dates such as 3/4/1971."""
    chain = Chain()
    if len(statement) > MAX_STATEMENT_LENGTH:
        words = f"{statement[:80]}… (more than {MAX_STATEMENT_LENGTH:,} characters, so not read)"
        return Chain([Holding("", words, is_unread=True)])
    clauses = [(clause, _read(clause, order)) for clause in clauses_of(statement)]
    if _is_newest_first([read for _, read in clauses]):
        clauses = [(own._replace(follows_directly=False), read) for own, read in clauses[::-1]]
    for clause, read in clauses:
        chain.findspots += read.findspots
        if read.may_be_giver and read.holdings:
            _take_no_side(chain.holdings, read)
        if read.holdings or read.accessioned:
            chain.accessioned = read.accessioned
        if (
            read.holdings
            and not _is_signature(chain.holdings, read, clause)
            and not _inserted(chain.holdings, read, clause)
        ):
            _extend(chain.holdings, read, clause)
    complete(chain.holdings)
    return chain


def _read(clause: Clause, order: DateOrder | None) -> ReadClause:
    if len(clause.text) > MAX_CLAUSE_LENGTH or sum(map(clause.text.count, "([")) > MAX_BRACKETS:
        return ReadClause([Holding("", clause.text, is_unread=True)])
    return read_clause(clause, order)


def _is_newest_first(clauses: list[ReadClause]) -> bool:
    dates = ([own.held_by for own in read.holdings if own.period] for read in clauses)
    years = [year for own in dates if (year := next(filter(None, own), None))]
    return len({*years}) >= MIN_REVERSED and years == sorted(years, reverse=True)


def _take_no_side(chain: list[Holding], read: ReadClause) -> None:
    """Keep only that a party who bought or sold had it then. The last holder can only sell."""
    first, *rest = read.holdings
    if rest or first.until:
        return
    when, method = first.acquired, first.method
    first.acquired, first.method, first.is_handed_over = when and as_sighting(when), None, False
    if chain and is_same_party(first.name, chain[-1].name, loosely=True):
        first.acquired, first.until, first.parted_by = None, when, method
        read.opens_with_giver, read.accessioned = True, when


def _is_signature(chain: list[Holding], read: ReadClause, clause: Clause) -> bool:
    """Return whether a clause after the museum's is only an editor's initials and a date."""
    first, *rest = read.holdings
    is_bare = not (rest or first.place or first.is_handed_over or clause.follows_directly)
    is_last = bool(chain) and chain[-1].type == kinds.INSTITUTION
    return is_bare and is_last and bool(re.fullmatch("[A-Z]{2,3}", first.name))


def _inserted(chain: list[Holding], read: ReadClause, clause: Clause) -> bool:
    """Insert a clause that says where the last holder got the object. Returns whether it does."""
    if not chain or not chain[-1].name:
        return False
    last, (first, *rest) = chain[-1], read.holdings
    is_other = not is_same_party(first.name, last.name, loosely=True)
    if re.match(r"(?i)ex\W", clause.text):
        if is_earlier := not clause.follows_directly and bool(
            last.parted_by or last.is_handed_over
        ):
            first.follows_directly = False
            chain[:0] = read.holdings
        return is_earlier
    if read.is_source and not (first.name or last.period) and last.type == kinds.INSTITUTION:
        # "Acquired 1945", after the museum's own name
        last.method, last.acquired = last.method or first.parted_by, first.until
        return True
    if (
        rest
        and is_other
        and not last.acquired
        and is_same_party(rest[-1].name, last.name, loosely=True)
    ):
        # "Acquired by Dr. Vey from Roke"
        _fuse(last, read.holdings.pop())
    elif read.is_source and is_other and first.is_named and last.is_named:
        if clause.follows_directly or last.period:
            return False
        # "Purchased from Roke", on the line below a holder
        last.method, last.acquired = last.method or first.parted_by, first.until
    else:
        return False
    first.follows_directly = last.follows_directly
    last.follows_directly = last.is_handed_over = True
    chain[-1:-1] = read.holdings
    return True


def _extend(chain: list[Holding], read: ReadClause, clause: Clause) -> None:
    """Add a clause's holdings, of which the first may only repeat the last holder."""
    first, *rest = read.holdings
    is_linked = read.is_linked or (first.is_handed_over and first.method in kinds.INHERITANCES)
    first.follows_directly &= bool(chain) and (clause.follows_directly or is_linked)
    if again := _named_again(chain, read):
        _fuse(again, first, is_subject=not read.opens_with_giver)
    elif first.name or not (read.opens_with_giver and rest):
        chain.append(first)
    chain += rest


def _named_again(chain: list[Holding], read: ReadClause) -> Holding | None:
    """Return the holding at the chain's end on which a clause's first only enlarges."""
    if not chain:
        return None
    first, last = read.holdings[0], chain[-1]
    if read.opens_with_giver and not first.is_named:
        return last if not first.is_maker or len(chain) == 1 else None
    if _is_named_next(chain, first):
        return last
    if not last.name:
        # "Anonymous sale; Christie's, London" is one sale.
        is_its_house = last.type == first.type == kinds.AUCTION_HOUSE and not last.acquired
        return last if is_its_house else None
    for own in with_partners(chain, len(chain)) if first.name else ():
        # A giver may go by a later name, or by a firm's, that the last clause gave too.
        is_alias = first.name in own.clause.partition(own.name.split()[-1])[2]
        is_short = own.is_joint or len(first.name.split()) <= len(own.name.split())
        is_short |= own.type == kinds.PERSON
        # A person's trust or foundation is a holder of its own.
        is_short &= not (own.type == kinds.PERSON and first.type == kinds.INSTITUTION)
        is_giver = is_alias or is_same_party(first.name, own.name, loosely=is_short)
        if _is_kin(first) and not _is_kin(own) and own.method not in kinds.INHERITANCES:
            continue
        if read.opens_with_giver and is_giver:
            return own
        if is_same_party(first.name, own.name) and not _is_another_tenure(own, first):
            return own
    return None


def _is_kin(own: Holding) -> bool:
    """Return whether words such as "his son" go with a name, and so tell it from the last one."""
    return own.is_named and own.is_identified and own.method == kinds.DESCENT


def _is_named_next(chain: list[Holding], first: Holding) -> bool:
    """Return whether a clause names the one who was only "his wife" in the clause before."""
    if len(chain) < 2 or not (chain[-1].name.startswith("Unnamed") and first.is_named):
        return False
    giver, heir = chain[-2:]
    is_met = is_exact(giver.until) and giver.until == first.acquired
    return is_met and heir.clause == giver.clause and not (heir.period or first.is_handed_over)


def _is_another_tenure(own: Holding, later: Holding) -> bool:
    """Return whether two mentions of one name are a father and a son, two branches or two sales."""
    is_heir = later.is_handed_over and later.method in kinds.INHERITANCES
    is_heir &= own.method not in kinds.INHERITANCES or (_is_kin(later) and _is_kin(own))
    is_heir |= later.is_handed_over and bool(HEIRS.match(later.name)) and not HEIRS.match(own.name)
    is_namesake = later.died and own.died and later.died != own.died
    # An unnamed buyer is repeated only where one clause names the next: "sold to a collector".
    is_stranger = not own.is_known and (later.is_handed_over or not own.is_handed_over)
    is_bare = is_exact(later.acquired) and not (own.is_handed_over or later.is_handed_over)
    left = last_year(own.until) or (last_year(own.acquired) if is_bare else None)
    came = first_year(later.acquired) or last_year(later.acquired)
    is_back = (left and came and came > left) or (
        own.parted_by in kinds.LOSSES and later.is_handed_over
    )
    is_branch = later.is_handed_over and own.place and later.place and own.place not in later.place
    return bool(is_heir or is_namesake or is_stranger or is_back or (is_branch and own.is_in_trade))


def _fuse(own: Holding, again: Holding, *, is_subject: bool = False) -> None:
    """Add to a holding what a second mention says."""
    is_longer = len(again.name) > len(own.name) and not (own.place or HEIRS.match(again.name))
    if again.is_named and (not own.is_named or is_longer):
        own.name = again.name
    if is_subject:
        own.type = again.type or own.type
    if again.acquired and not is_exact(own.acquired):
        own.acquired = again.acquired
    if again.until and last_year(own.until) is None:
        own.until = again.until
    # "Possibly sold by Lenz to Roke" doubts the sale, and not that Lenz had it.
    doubted = ["certainty"] * (is_subject or not own.is_named)
    for field in "place", "method", "parted_by", "born", "died", "is_dealer", *doubted:
        setattr(own, field, getattr(own, field) or getattr(again, field))
    if again.clause != own.clause:
        is_fuller = again.is_unread or (is_subject and not own.is_unread)
        own.clause, other = (again.clause, own.clause) if is_fuller else (own.clause, again.clause)
        own.other_clauses = [*own.other_clauses, other]
    own.is_unread |= again.is_unread
    own.notes = [*dict.fromkeys([*own.notes, *again.notes])]
