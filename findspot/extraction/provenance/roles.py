"""Who gave, who acted between and who received, and how."""

import re

from findspot.extraction.provenance import holding as by
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.parties import party_of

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
        (r"^([A-Z][^,]{1,200} [A-Z][^,]{1,200}?),? (gift|bequest) to ", r"\2 of \1 to "),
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
SENTENCE = re.compile(r"\b(?:is|are|was|were|has|had|have)\b")


def holdings_in(base: Holding, words: str) -> list[Holding]:
    """Return those of the giver, the agent and the receiver that a clause names, in that order."""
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
    if not verb and SENTENCE.search(re.sub(r"\(.{0,999}?\)", "", words).partition(",")[0]):
        return []
    holdings = []
    for side in ("from", "through", "to"):
        if party := parties.get(side):
            name, place, rest = party
            own = Holding(name, base.clause, place, certainty=base.certainty, notes=base.notes)
            own.rest = rest
            own.is_dealer = side == "through" or (base.is_dealer and len(parties) == 1)
            own.follows_directly, own.parted_by = True, method if side == "from" else None
            holdings.append(own)
    if not holdings:
        return []
    unread = (text for side, text in sides.items() if side not in parties)
    holdings[0].rest += (text for text in unread if text.strip(" ,."))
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
    """Return the words for each side. After “sold”, “by” is the giver; after “bought”, not."""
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
        gives = not verb and sides.keys() & {"to", "through"} and "from" not in sides
        own = "from" if gives else "to"
        own = "through" if verb.endswith(("sale", "auction")) else own
        sides[own] = f"{lead}, {sides[own]}" if own in sides else lead
    return sides
