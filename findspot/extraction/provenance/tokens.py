"""The words of a clause that have a part to play, in English, German and French."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from findspot.extraction.provenance import holding as by
from findspot.extraction.provenance.clauses import closing_brackets
from findspot.extraction.provenance.periods import MONTH, PERIOD
from findspot.extraction.provenance.words import WORDS, any_of


class Part(Enum):
    """What a token does in its clause."""

    TEXT = auto()
    COMMA = auto()
    BRACKET = auto()
    DATE = auto()
    VERB = auto()
    ROLE = auto()
    KIN = auto()
    DOUBT = auto()
    LOT = auto()
    LAST_HOLDER = auto()
    ABOVE = auto()
    FILLER = auto()


class Voice(Enum):
    """Whose act a verb describes."""

    GIVING = auto()
    """In "sold by A", A parts with the object."""
    TAKING = auto()
    """In "bought by A", A gets it."""
    MANNER = auto()
    """"By purchase" says how the holder beside it got the object."""
    AUCTION = auto()
    FINDING = auto()
    NO_TRANSFER = auto()
    """A loan, an offer or an exhibition."""
    FAILED = auto()
    """The sale before it did not take place."""


class Verb(NamedTuple):
    voice: Voice
    method: str | None = None
    """For a find, any doubt, and for no transfer, whether the object was moved."""


class Token(NamedTuple):
    part: Part
    text: str
    verb: Verb | None = None
    role: str | None = None


FROM, TO, THROUGH, AT, BY, FOR, WITH = "from", "to", "through", "at", "by", "for", "with"
BY_OR_FROM, ASIDE, AGENT = "von", "aside", "agent"
MOVED, CARRIED_OFF = "moved", "carried off"

FOREIGN = re.compile(rf"(?i)\b{any_of(WORDS['foreign'])}")
AUCTION = f"(?:{any_of(WORDS['sale_adjectives'])} )*{any_of(WORDS['auction'])}"
MODIFIERS = f"(?:{any_of(WORDS['modifiers'])} )*"
MANNER = rf"{any_of(WORDS['manner'])} (?:way of )?(?:\w+ or )?{MODIFIERS}"
FOUND = f"{any_of(WORDS['found'])}(?: (?:in|at|near|bei|à))?"
SAID_FOUND = (
    rf"{any_of(WORDS['said'])}(?: by [\w ]+?)? to (?:be|have been|have come|come) (?:from|{FOUND})|"
    "reportedly from"
)
KIN = (
    f"{any_of(WORDS['kin']['whose'])} (?:{any_of(WORDS['kin']['which'])}[ -]?)*"
    f"{any_of(WORDS['kin']['who'])}(?:-in-law)?(?: and heir(?:ess)?)?(?! of| fund)"
)
SUM = r"\d(?:[\d,.' ]*\d)?"
LOT = (
    rf"(?:{any_of(WORDS['number_kinds'])}[.-]? ?)?{any_of(WORDS['number_words'])} ?"
    rf"(?:n[or]s?\.? ?|#)?[A-Z]{{0,3}}[ .-]?\d[\w./–-]*|(?:for |für |pour )?"
    rf"(?:{any_of(WORDS['currency_signs'])} ?{SUM}|{SUM} ?{any_of(WORDS['currencies'])})|"
    rf"{MONTH} \d\d?(?=, (?!\d))|{any_of(WORDS['numbers'])}"
)
LAST_HOLDER = (
    rf"{any_of(WORDS['last_holder'])}|"
    rf"(?:his|her|their|its|sa)(?= (?:\w+ )?(?:{AUCTION}|gift|bequest|donation))"
)
WORD = re.compile(r'["“]{1,2}[^"“”]{1,200}["”]{1,2}|[^\s,:;()\[\]?]+')
LONG_VERBS = ("purchased", "bequeathed", "transferred", "acquired", "descent", "inheritance")
PARTICIPLE = re.compile(r"(?i)(?:ed|sold|ght|ven|bt\.?|ée?|kauft)$")
GOES_ON = re.compile(rf" (?!(?i:of|to|by|from)\b|{PERIOD})(?:[A-Z]|& |and Co)")
TAKES_FOR = re.compile(
    r"(?:Cent(?:er|re)|Society|Fund|Foundation|Institute|Museum|Trust|Office|Ministry|Commission|"
    r"Agency|Association|Council|Department)$"
)


def _verbs() -> Iterator[tuple[str, Verb]]:
    yield any_of(WORDS["no_transfer"]), Verb(Voice.NO_TRANSFER)
    yield any_of(WORDS["carried_off"]), Verb(Voice.NO_TRANSFER, CARRIED_OFF)
    yield any_of(WORDS["moved"]), Verb(Voice.NO_TRANSFER, MOVED)
    yield any_of(WORDS["failed"]), Verb(Voice.FAILED)
    yield SAID_FOUND, Verb(Voice.FINDING, "reportedly")
    yield FOUND, Verb(Voice.FINDING)
    for name, words in WORDS["methods"].items():
        method, nouns = name if name in by.METHODS else None, any_of(words["nouns"])
        is_taken = method in (by.SALE, by.SEIZURE, by.COMMISSION, by.DESCENT, None)
        yield f"{MANNER}{nouns}", Verb(Voice.MANNER, method)
        # Such nouns are methods only after "by".
        bare = f"(?!will|trade|marriage|erbe){MODIFIERS}{nouns}"
        yield bare, Verb(Voice.TAKING if is_taken else Voice.GIVING, method)
        yield any_of(words.get("giving", ())), Verb(Voice.GIVING, method)
        yield any_of(words.get("taking", ())), Verb(Voice.TAKING, method)
    yield (
        f"(?:(?:at|in) (?:his|her|their) |(?:at|in|by) (?:an? |the )?)?{AUCTION}",
        Verb(Voice.AUCTION, by.SALE),
    )


class Lexer:
    """Cuts a clause into tokens. German and French prepositions count only beside their verbs."""

    def __init__(self, *, is_foreign: bool) -> None:
        (_, asides), *roles = WORDS["roles"].items()
        roles += WORDS["foreign_roles"].items() if is_foreign else ()
        self.rules = [
            (LOT, Token(Part.LOT, "")),
            (PERIOD, Token(Part.DATE, "")),
            (any_of(WORDS["above"]), Token(Part.ABOVE, "")),
            (LAST_HOLDER, Token(Part.LAST_HOLDER, "")),
            *((words, Token(Part.VERB, "", verb)) for words, verb in _verbs()),
            (KIN, Token(Part.KIN, "")),
            (any_of(WORDS["doubt"]), Token(Part.DOUBT, "")),
            (any_of(asides), Token(Part.ROLE, "", role=ASIDE)),
            (any_of(WORDS["filler"]), Token(Part.FILLER, "")),
            *((any_of(words), Token(Part.ROLE, "", role=role)) for role, words in roles),
        ]
        choices = "|".join(f"(?P<r{n}>{words})" for n, (words, _) in enumerate(self.rules))
        self.pattern = re.compile(rf"(?i:{choices})(?![\w'’]|-\w)")

    def tokens(self, text: str) -> list[Token]:
        closes, at = closing_brackets(text), 0
        found: list[Token] = []
        while at < len(text):
            token, end = self._next(text, at, closes, found[-1] if found else None)
            if token and token.part is Part.TEXT and found and found[-1].part is Part.TEXT:
                token = token._replace(text=f"{found.pop().text} {token.text}")
            found += [token] if token else []
            at = end
        return found

    def _next(
        self, text: str, at: int, closes: dict[int, int], last: Token | None
    ) -> tuple[Token | None, int]:
        if at in closes:
            return Token(Part.BRACKET, text[at : closes[at] + 1]), closes[at] + 1
        if text[at].isspace():
            return None, at + 1
        if found := self.pattern.match(text, at):
            token = self.rules[int(str(found.lastgroup)[1:])][1]._replace(text=found[0])
            if not _is_of_a_name(token, last, text[found.end() : found.end() + 20]):
                return token, found.end()
        if text[at] in ",:;()[]" or re.match(r"[-–—]+\s", text[at : at + 3]):
            return Token(Part.COMMA, text[at]), at + 1
        if text[at] == "?":
            return Token(Part.DOUBT, "possibly"), at + 1
        word = WORD.match(text, at)
        assert word
        if word[0].islower() and (meant := _misspelt(word[0])):
            return self.tokens(meant)[0], word.end()
        return (Token(Part.TEXT, word[0]) if word[0].strip(".") else None), word.end()


@lru_cache(maxsize=4096)
def _misspelt(word: str) -> str | None:
    """Return the long verb from which a word differs by one letter."""
    return next(
        (verb for verb in LONG_VERBS if word != verb and OSA.distance(word, verb) == 1), None
    )


def _is_of_a_name(token: Token, last: Token | None, after: str) -> bool:
    """Return whether a word only looks like a token, as in "Gift Shop" and "Otto von Lenz"."""
    before, word = last.text if last and last.part is Part.TEXT else "", token.text
    if token.part in (Part.DATE, Part.LOT):
        return False
    if token.part is Part.ROLE and before:
        is_particle = word in ("von", "vom", "de", "du", "aus", "per")
        return is_particle or word.istitle() or bool(word == "for" and TAKES_FOR.search(before))
    if re.match("(?i)(?:collection|sammlung)$|museum ", word):
        return bool(before)
    if word[0].islower() or " " in word:
        return False
    goes_on = bool(GOES_ON.match(after))
    if token.verb and token.verb.voice is Voice.AUCTION:
        is_in_name = bool(before) or after.startswith(" &") or word == "Auction"
        return goes_on and is_in_name and word.lower() in ("auction", "sale", "sales")
    if token.verb and PARTICIPLE.search(word):
        return bool(before)
    if token.verb and FOREIGN.match(word):
        return word == "Don" and goes_on
    is_givers = word in ("Gift", "Bequest") and after.startswith(" to ")
    may_open_name = token.verb or word in ("Per", "See", "An", "De", "Du", "Via", "Now")
    return bool((before and not is_givers) or (goes_on and may_open_name))


def tokens_of(text: str) -> list[Token]:
    return _lexer(bool(FOREIGN.search(text))).tokens(text)


@cache
def _lexer(is_foreign: bool) -> Lexer:
    return Lexer(is_foreign=is_foreign)
