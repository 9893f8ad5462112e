"""What a clause says apart from who: doubt, life dates, parentheses and dates."""

import re

from findspot.extraction.dates import DATE, when_of
from findspot.extraction.provenance.clauses import MARK, Clause
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.roles import VERB
from findspot.record.dates import DateOrder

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


def marks_of(clause: Clause, order: DateOrder | None) -> tuple[Holding, str]:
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
