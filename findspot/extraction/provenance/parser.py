"""From a statement in the museums' standard form to a chain of holdings."""

import re
from dataclasses import replace

from findspot.extraction.provenance.clauses import clauses_of
from findspot.extraction.provenance.holding import Chain, Holding
from findspot.extraction.provenance.marks import marks_of
from findspot.extraction.provenance.roles import holdings_in
from findspot.identity.names import parse_name
from findspot.record.dates import DateOrder

MAX_STATEMENT_LENGTH = 20_000
FOUND = re.compile(
    r"(?i)(?:said to have been )?(?:found|excavated|discovered|unearthed) (?:in|at|near) "
)


def parse(statement: str, order: DateOrder | None = None) -> Chain:
    """Return a statement's chain. `order` is that of day and month in dates such as 3/4/1971."""
    if len(statement) > MAX_STATEMENT_LENGTH:
        return Chain(unparsed=[statement])
    chain, is_broken, unread = Chain(), False, list[str]()
    for clause in clauses_of(statement):
        base, words = marks_of(clause, order)
        found = FOUND.match(words)
        holdings = [] if found else holdings_in(base, words)
        if holdings:
            # What could not be read may have been an owner.
            holdings[0].follows_directly = clause.follows_directly and not is_broken
            holdings[0].unread_before, unread = unread, []
            _extend(chain.holdings, holdings[:])
        elif found:
            chain.findspots.append(replace(base, name=words[found.end() :].strip(" .,")))
        else:
            chain.unparsed.append(clause.text)
            unread.append(clause.text)
        is_broken = not holdings
    return chain


def _extend(chain: list[Holding], new: list[Holding]) -> None:
    """Add a clause's holdings. It may repeat the last holder, or say where that one got it."""
    last = chain[-1] if chain else None
    if last and last.is_named and re.fullmatch(r"(?i)(?:his|her|their) estate", new[0].name):
        new[0].name = f"Estate of {last.name}"
    if last and last.parted_by and re.match(r"(?i)ex\W", new[0].clause):
        new[0].follows_directly = False
        chain[:0] = new
        return
    if last and (last.parted_by or new[1:]) and _is_short_for(new[-1], last) and not last.acquired:
        last.acquired, last.method = new[-1].acquired, new[-1].method
        last.follows_directly, last.clause = bool(new[:-1]), f"{last.clause}; {new[-1].clause}"
        new[0].follows_directly = False
        chain[-1:-1] = new[:-1]
        return
    is_giver, is_same = new[0].parted_by is not None, last and new[0].name == last.name
    if last and is_giver and (not new[0].is_named or _is_short_for(new[0], last)):
        giver = new.pop(0)
        last.until, last.parted_by = last.until or giver.until, giver.parted_by
    elif last and is_same and last.is_named and not (last.until and new[0].acquired):
        again = new.pop(0)
        last.acquired, last.until = last.acquired or again.acquired, again.until or last.until
    if last and new and new[0].follows_directly:
        new[0].method = new[0].method or last.parted_by or None
    chain += new


def _is_short_for(short: Holding, full: Holding) -> bool:
    one, other = (parse_name(holding.name) for holding in (short, full))
    return bool(one and other and one[0].words and {*one[0].words} <= {*other[0].words})
