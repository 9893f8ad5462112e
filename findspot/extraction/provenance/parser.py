"""From a statement in the museums' standard form to a chain of holdings."""

import re
from dataclasses import replace

from findspot.extraction.dates import DATE, when_of
from findspot.extraction.provenance import holding as by
from findspot.extraction.provenance.clauses import MARK, Clause, clauses_of
from findspot.extraction.provenance.holding import Chain, Holding
from findspot.extraction.provenance.parties import party_of
from findspot.identity.names import readings
from findspot.record.dates import DateOrder

LONGEST_STATEMENT = 20_000
METHODS = {
    by.GIFT: "gift(?:s|ed)?|given|donat(?:ed|ion)|presented",
    by.BEQUEST: "bequest|bequeathed",
    by.DESCENT: "descen(?:t|ded)|inherit(?:ed|ance)",
    by.SALE: "purchased?|bought|sold|auction(?:ed)?|sale",
    by.EXCHANGE: "exchanged?|traded",
    by.SEIZURE: "confiscated|seized|stolen|looted",
    by.RETURN: "restituted|returned|repatriated",
    by.COMMISSION: "commissioned",
    "": "acquired|transfer(?:red)?|consigned|owned|obtained|received|passed|"
    r"(?:ex\W{0,2}coll(?:ection)?|collections?(?=:| of [A-Z]))(?: of)?\W*",
}
LEAD = (
    "thence|then|by|his|her|their|an?|anonymous|partial|promised|estate|jointly|and|gift or|"
    "originally|later|formerly|previously|subsequently|directly"
)
VERB = re.compile(rf"(?i)(?:(?:{LEAD}) )*(?:({')|('.join(METHODS.values())}))(?!\w)")
# Other wordings of the standard ones.
REWORDINGS = [
    (re.compile(pattern), standard)
    for pattern, standard in (
        (r"(?i)^museum purchase\b", "purchase by Museum"),
        (r"(?i)(auction|sold|sale)( by [^,]+)?,? at ", r"\1\2 through "),
        (r"(?i) (?:at|in) (?:an? )?auction\b| directly\b| anonymously\b", ""),
        (r"(?i)^(?:formerly|ex|attributed to) (?!coll)", ""),
        (r"^([A-Z][^,]+ [A-Z][^,]+?),? (gift|bequest) to ", r"\2 of \1 to "),
        (r'\b(?:from|for|in) ["“]+([^"”]+?),?["”]+', r"(\1),"),
        (r"^([^,]+?),? as agent\b", r"through \1"),
        (r"^[A-Z][^,]* (?:estate )?sale,", "sale,"),
        (r"^\w+ (?=(?:acquired|purchased|bought|given|gifts?) (?:by|from|of|to) )", ""),
    )
]
ROLE = re.compile(
    r"(?:^|(?<=[ ,]))(?:(?:as a|by) (?:gift|descent|bequest|inheritance) )?"
    r"(?P<word>(?i:^of|^to|^from|^through)|to|by|from|through|via|^at|^with) "
)
SIDES = {"of": "from", "via": "through", "at": "through", "with": "through"}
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
SENTENCE = re.compile(r"\b(?:is|are|was|were|has|had|have)\b")
FOUND = re.compile(
    r"(?i)(?:said to have been )?(?:found|excavated|discovered|unearthed) (?:in|at|near) "
)


def parse(statement: str, order: DateOrder | None = None) -> Chain:
    """`order` is that of day and month in dates such as 3/4/1971."""
    if len(statement) > LONGEST_STATEMENT:
        return Chain(unparsed=[statement], clauses=1)
    chain, is_broken = Chain(), False
    for clause in clauses_of(statement):
        chain.clauses += 1
        base, words = _marks(clause, order)
        found = FOUND.match(words)
        holdings = [] if found else _holdings(base, words)
        if holdings:
            # What could not be read may have been an owner.
            holdings[0].follows_directly = clause.follows_directly and not is_broken
            _extend(chain.holdings, holdings[:])
        elif found:
            chain.findspots.append(replace(base, name=words[found.end() :].strip(" .,")))
        else:
            chain.unparsed.append(clause.text)
        is_broken = not holdings
    return chain


def _marks(clause: Clause, order: DateOrder | None) -> tuple[Holding, str]:
    """All that a clause says apart from who, and the words that are left."""
    base = Holding("", clause.text, notes=clause.notes)
    words = BARE_SPAN.sub(_as_life, MARK.sub("", clause.text).strip(" ,").replace(" at least", ""))
    if doubt := CERTAINTY.search(words):
        base.certainty, words = doubt[0].strip(" ,").lower(), CERTAINTY.sub("", words).strip()
    if lives := LIFE.findall(words):
        # A couple has two lives, and neither is the couple's.
        born, died, first, last = (
            ("",) * 4 if lives[1:] or " and " in words.partition(",")[0] else lives[0]
        )
        base.born, base.died = (
            (x or y).strip("?") or None for x, y in ((born, first), (died, last))
        )
        words = LIFE.sub(_instead_of_life, words)
    if dealer := re.fullmatch(r"(?:([\w ]+) )?\((.*)\)([^()]*)", words):
        lead = dealer[1] or ""
        if not lead or VERB.fullmatch(re.sub(r" (?:to|by|at|through)$", "", lead)):
            base.is_dealer, words = True, f"{lead} {dealer[2]},{dealer[3]}".strip()
    return base, _undated(base, words, order)


def _instead_of_life(life: re.Match[str]) -> str:
    """A name ends at its dates, unless they are one spouse's."""
    ends_name = re.search(r"[a-z]{3}$", life.string[: life.start()])
    return "," if ends_name and life.string[life.end() :][:2].istitle() else ""


def _as_life(span: re.Match[str]) -> str:
    """Few hold an object for as long as a life, so such a span is one that lacks its brackets."""
    return f" [{span[1]}-{span[2]}]" if int(span[2]) - int(span[1]) >= 60 else span[0]


def _undated(base: Holding, words: str, order: DateOrder | None) -> str:
    for found in DATED.finditer(words):
        word = (found["word"] or "").lower()
        # A year in brackets, or before a noun, belongs to a book or an exhibition.
        before = words[: found.start()]
        if before.count("(") > before.count(")") + words.startswith("(") and not before.endswith(
            "("
        ):
            continue
        is_open = word in ("by", "before", "after")
        when = when_of(f"{word} {found['date']}" if is_open else found["date"], order)
        if word in ("until", "till") or (base.acquired and (found["dash"] or word == "to")):
            base.until = base.until or when
        else:
            base.acquired = base.acquired or when
    return " ".join(DATED.sub(",", words).split())


def _holdings(base: Holding, words: str) -> list[Holding]:
    """The giver, the agent and the receiver: those of them that the clause names, in that order."""
    for wording, standard in REWORDINGS:
        words = wording.sub(standard, words)
    verb = VERB.match(words)
    # "Gift Shop" and "Sale & Sons" are names.
    if verb and verb.lastindex != len(METHODS) and re.match(r" [A-Z&](?!f )", words[verb.end() :]):
        verb = None if verb[0].istitle() else verb
    method = verb and [*METHODS][(verb.lastindex or 0) - 1]
    said = verb[0].lower() if verb else ""
    sides = _sides(words[len(said) :].strip(" ,:"), said)
    parties = {side: party for side, text in sides.items() if (party := party_of(text))}
    if not verb and SENTENCE.search(re.sub(r"\(.*?\)", "", words).partition(",")[0]):
        return []
    holdings = []
    for side in ("from", "through", "to"):
        if party := parties.get(side):
            name, place, rest = party
            own = Holding(name, base.clause, place, certainty=base.certainty, notes=base.notes)
            own.rest, own.is_dealer = (
                rest,
                side == "through" or (base.is_dealer and not parties.keys() - {side}),
            )
            own.follows_directly, own.parted_by = True, method if side == "from" else None
            holdings.append(own)
    if not holdings:
        return []
    holdings[0].rest += [
        text for side, text in sides.items() if side not in parties and text.strip(" ,.")
    ]
    # The date is the transfer's: for a giver alone, that is when the holding ended.
    if "from" in parties and verb and not parties.keys() - {"from"}:
        holdings[0].until = base.until or base.acquired
    else:
        last = holdings[-1] if verb else holdings[0]
        last.method, last.acquired, last.until = method or None, base.acquired, base.until
    first_named = min(holdings, key=lambda own: words.find(own.name))
    first_named.born, first_named.died = base.born, base.died
    return holdings


def _sides(words: str, verb: str) -> dict[str, str]:
    """ "Sold by" names the giver, and "bought by" the receiver."""
    is_giving = bool(re.search("sold|sale|gi[fv]|donat|presented|bequ|consigned|returned", verb))
    lead, *parts = ROLE.split(words)
    sides: dict[str, str] = {}
    for word, text in zip(parts[::2], parts[1::2], strict=True):
        side = SIDES.get(word.lower(), word.lower())
        side = ("from" if is_giving else "to") if side == "by" else side
        is_taken = party_of(sides.get(side, ""))
        sides[side] = f"{sides[side]}, {word} {text}" if is_taken else text
    is_unknown_verb = parts[:1] == ["by"] and re.fullmatch(r"\w+ed ", lead)
    if lead.strip(" ,.") and party_of(lead) and not is_unknown_verb:
        # With no verb, the first name is the holder, and the one before whoever follows "to".
        own = (
            "from"
            if not verb and sides.keys() & {"to", "through"} and "from" not in sides
            else "to"
        )
        own = "through" if verb.endswith(("sale", "auction")) else own
        sides[own] = f"{lead}, {sides[own]}" if own in sides else lead
    return sides


def _extend(chain: list[Holding], new: list[Holding]) -> None:
    """A clause may repeat the last holder, or go back to say where that one got it."""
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
    is_giver = new[0].parted_by is not None
    if last and is_giver and (not new[0].is_named or _is_short_for(new[0], last)):
        giver = new.pop(0)
        last.until, last.parted_by = last.until or giver.until, giver.parted_by
    elif (
        last and new[0].name == last.name and last.is_named and not (last.until and new[0].acquired)
    ):
        again = new.pop(0)
        last.acquired, last.until = last.acquired or again.acquired, again.until or last.until
    if last and new and new[0].follows_directly:
        new[0].method = new[0].method or last.parted_by or None
    chain += new


def _is_short_for(short: Holding, full: Holding) -> bool:
    one, other = (readings(holding.name) for holding in (short, full))
    return bool(one and other and one[0].words and {*one[0].words} <= {*other[0].words})
