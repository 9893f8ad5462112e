"""Who a part of a clause names: the name, the place, and what is left over."""

import re
from typing import NamedTuple

from findspot.extraction.sentences import ends_abbreviation

KIN = re.compile(
    r"(?i)(?:his|her|their|the)? ?(?:\w+['’]s )?(?:great-?|grand-?)*(?:sons?|daughters?|widower|"
    r"widow|wife|husband|nephew|niece|brother|sister|cousin|father|mother|children|heirs?|sitter)"
    r"\b ?(?!of )"
)
ARTIST = re.compile(r"(?i)(?:the )?(?:artist|maker|designer|photographer|architect)s?")
# These follow a comma and are still part of the name.
OF_THE_NAME = re.compile(
    r"(?i:inc|ltd|llc|co|jr|sr|esq|m\.?d|s\.?a|s\.?p\.?a|gmbh|ph\.?d)\b\.?(?:$| (?:and|&) )|"
    r"[IVX]{2,4}$|(?:&|and) [A-Z]|[\w'. ]+ (?:& [A-Z]|and (?:Co|Company|Sons?)\b)|"
    r"(?:\d+\w\w )?(?:Duke|Duchess|Duc|Earl|Baron|Baroness|Count|Countess|Comte|Lord|Lady) |"
    r"(?:Mrs?|Ms|Dr)\.? "
)
DIVISION = re.compile(r"(?i)(?:the )?(?:department|school|museum|library|section) of\b")
PARENT = re.compile(r"\b(?:Institut|Universit|College|Museum|Foundation)")
NAMELESS = re.compile(
    r"(?i)(?:the |an? |his |her )?(?:anonymous|unknown|unidentified|private|artist|museum|"
    r"donor|estate|family|collection|heirs|\w+ (?:art market|collector|collection|dealer))\b"
)
PROPER = re.compile(r"(?:(?:the|de|van|von|d'|la|le) ?)*[^\W_a-z]")
# A purchase fund, an editor's initials and a remark are no owners.
PROSE = re.compile(
    r"\b(?:is|are|was|were|has|had|have|no|not|see|this|these|that|which|label|stamp|sticker|"
    r"[Ii]nscri\w+|updated|review\w*|research\w*)\b|^(?:In|And|It|See|This|These|No|Updated|Review\w*|Label|Lot|"
    r"Exhibited|Provenance|Research\w*|Under review)\b|\bFund\b|^[A-Z]{2,3}$|^[\d\W]+$"
)
BETWEEN_PARTS = re.compile(
    r",|:| -+ |(?<=\w) (?=(?:in|at) (?:the )?[A-Z]|as |in (?:honou?r|memory) |for (?:Mr|Dr|th))"
)
NO_PLACE = re.compile(r"(?i)\b(?:lot|sale|no|cat|stock|lugt|fund)\b|#|^\W*[\d\W]*$")
# A name has few words that are neither capitalised nor particles.
COMMON_WORD = re.compile(r"(?<!\S)[a-z]{4,}")
MAX_WORDS, MAX_COMMON_WORDS = 14, 2


class NamedParty(NamedTuple):
    name: str
    place: str | None
    rest: list[str]


def party_of(words: str) -> NamedParty | None:
    """Return the party that these words name, or None if they are no name."""
    rest = re.findall(r"\(([^()]*)\)|\[([^\[\]]*)\]", words)
    words = re.sub(r" ?(?:\([^()]*\)|\[[^\[\]]*\])|[()\[\]]", "", words.replace(",)", "),"))
    parts = [*filter(None, map(_trimmed, BETWEEN_PARTS.split(words)))]
    left_over = [*filter(None, map("".join, rest))]
    if not parts:
        return None
    name = parts.pop(0)
    if kin := KIN.match(name):
        own = name[kin.end() :] if PROPER.match(name, kin.end()) else parts and parts.pop(0)
        if not own:
            return None
        left_over, name = [*left_over, kin[0].strip()], str(own)
    elif ARTIST.fullmatch(name) and parts and _is_a_person(parts):
        left_over, name = [*left_over, name], parts.pop(0)
    while parts and (
        OF_THE_NAME.match(parts[0]) or (DIVISION.match(name) and PARENT.search(parts[0]))
    ):
        name = f"{name}, {parts.pop(0)}"
    is_name = PROPER.match(name) or NAMELESS.match(name)
    is_long = len(name.split()) > MAX_WORDS or len(COMMON_WORD.findall(name)) > MAX_COMMON_WORDS
    if is_long or not is_name or PROSE.search(name):
        return None
    name = re.sub(r"^the (?=[A-Z])", "", name)
    parts = [re.sub(r"^(?:in|at|of) (?=[A-Z])", "", part) for part in parts]
    places = [part for part in parts if not (part[0].islower() or NO_PLACE.search(part))]
    left_over += [part for part in parts if part not in places]
    return NamedParty(name, ", ".join(places) or None, left_over)


def _trimmed(part: str) -> str:
    part = re.sub(r"\.{2,}", ".", part).strip(' -–~"“”')
    stop = part.endswith(".") and not ends_abbreviation(part, len(part) - 1)
    return part[: len(part) - stop].strip(' "“”')


def _is_a_person(parts: list[str]) -> bool:
    """Return whether the words after "the artist" are a name, and not a town."""
    has_state = parts[1:] and len(parts[1]) < 4
    is_town = has_state or re.match(r"(?:New|San|Santa|Los|St\.) ", parts[0])
    return not is_town and bool(re.fullmatch(r"[A-Z]\S+(?: [A-Z]\S*){1,3}", parts[0]))
