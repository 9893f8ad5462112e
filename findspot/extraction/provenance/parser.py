"""From a statement in the museums' standard form to a chain of holdings."""

import re
from dataclasses import replace

from findspot.extraction.dates import DATE, when_of
from findspot.extraction.provenance.clauses import MARK, Clause, clauses_of
from findspot.extraction.provenance.holding import Chain, Holding
from findspot.extraction.provenance.roles import VERB, holdings_in
from findspot.identity.names import parse_name
from findspot.record.dates import DateOrder

MAX_STATEMENT_LENGTH = 20_000
FOUND = re.compile(
    r"(?i)(?:said to have been )?(?:found|excavated|discovered|unearthed) (?:in|at|near) "
)
CERTAINTY = re.compile(
    r"(?i)\b(?:(?:most |very )?(?:probably|likely)|possibly|perhaps|presumably|reportedly)\b,? ?"
)
YEAR_OF_LIFE = r"(?:ca?\. ?|after |before )?\d{4}(?:/\d\d?)?\??"
LIFE = re.compile(
    rf" ?(?:\[|\((?=1[0-8]|19[0-4]|[bdc]))(?:(?:b\.|born) ?({YEAR_OF_LIFE})|"
    rf"(?:d\.|died) ?({YEAR_OF_LIFE})|({YEAR_OF_LIFE}|\?)? ?[-–] ?({YEAR_OF_LIFE}|\?)?)[\])]"
)
BARE_SPAN = re.compile(r"(?<=[a-z]) (\d{4})[-–](\d{4})\b")
DATED = re.compile(
    r"(?<!\b[Ll]ot )(?<!\b[Nn]o\. )(?<!\b[Ss]ale )(?<!Lugt )"
    r"(?:\b(?P<word>(?i:until|till|to|by|before|after|from|since|in|on|between))(?: the)? |"
    rf"(?P<dash>(?<=\d) ?[-–] ?|(?<=\d) and ))?(?P<date>{DATE})"
    r"(?! (?:[A-Z][a-z]+ )+(?:St|Ave|Int|Exh))"
)


def parse(statement: str, order: DateOrder | None = None) -> Chain:
    """Return a statement's chain. `order` is that of day and month in dates such as 3/4/1971."""
    if len(statement) > MAX_STATEMENT_LENGTH:
        return Chain(unparsed=[statement])
    chain, is_broken, unread = Chain(), False, list[str]()
    for clause in clauses_of(statement):
        base, words = _marks_of(clause, order)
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


def _marks_of(clause: Clause, order: DateOrder | None) -> tuple[Holding, str]:
    """Return a holding with all that a clause says apart from who, and the words that are left."""
    base = Holding("", clause.text, notes=clause.notes)
    words = BARE_SPAN.sub(_as_life, MARK.sub("", clause.text).strip(" ,").replace(" at least", ""))
    if doubt := CERTAINTY.search(words):
        base.certainty, words = doubt[0].strip(" ,").lower(), CERTAINTY.sub("", words).strip()
    if lives := LIFE.findall(words):
        # A couple has two lives, and neither is the couple's.
        if not (lives[1:] or " and " in words.partition(",")[0]):
            born, died, first, last = (year.strip("?") for year in lives[0])
            base.born, base.died = born or first or None, died or last or None
        words = LIFE.sub(_instead_of_life, words)
    if dealer := re.fullmatch(r"(?:([\w ]+) )?\((.*)\)([^()]*)", words):
        lead = dealer[1] or ""
        if not lead or VERB.fullmatch(re.sub(r" (?:to|by|at|through)$", "", lead)):
            base.is_dealer, words = True, f"{lead} {dealer[2]},{dealer[3]}".strip()
    return base, _undated(base, words, order)


def _instead_of_life(life: re.Match[str]) -> str:
    """Return what replaces life dates: a comma that ends the name, unless they are a spouse's."""
    ends_name = re.search(r"[a-z]{3}$", life.string[: life.start()])
    return "," if ends_name and life.string[life.end() :][:2].istitle() else ""


def _as_life(span: re.Match[str]) -> str:
    """Put a span in brackets if it is as long as a life, since few hold an object so long."""
    return f" [{span[1]}-{span[2]}]" if int(span[2]) - int(span[1]) >= 60 else span[0]


def _undated(base: Holding, words: str, order: DateOrder | None) -> str:
    for found in DATED.finditer(words):
        word = (found["word"] or "").lower()
        # A year amid other words in brackets belongs to a book or an exhibition.
        before = words[: found.start()]
        depth = before.count("(") - before.count(")") - words.startswith("(")
        if depth > 0 and not before.endswith("("):
            continue
        is_open = word in ("by", "before", "after")
        when = when_of(f"{word} {found['date']}" if is_open else found["date"], order)
        if word in ("until", "till") or (base.acquired and (found["dash"] or word == "to")):
            base.until = base.until or when
        else:
            base.acquired = base.acquired or when
    return " ".join(DATED.sub(",", words).split())
