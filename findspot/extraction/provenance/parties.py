"""Who some words of a clause name, where they were, and what type of party they are."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.periods import MONTH
from findspot.extraction.provenance.places import has_place, is_place, is_state
from findspot.extraction.provenance.words import WORDS, any_of
from findspot.extraction.sentences import ends_abbreviation
from findspot.identity.names import Name, parse_name
from findspot.record.placeholders import is_generic

NAMES = {name: any_of(words) for name, words in WORDS["names"].items()}
TITLE = NAMES["titles"]
ARTIST = re.compile(
    r"(?i)(?:the )?(?:artist|maker|designer|photographer|architect)s?|künstler(?:in)?|artiste"
)
IDENTIFIED = re.compile(f"(?i)(?:the |das |dem |le )?{NAMES['identified']}")
NAMELESS = re.compile(f"(?i)(?:the |an? )?{NAMES['described']}")
NATIONALITY = re.compile(f"(?:{NAMES['nationalities']}[/ -]?)+")
PROPER = re.compile(
    r"(?:(?:[Tt]he|de[lrnm]?|van|von|die|das|d[iau’']|l[ae’']|[ae]l-|['‘]|\d{1,3} |"
    rf"{TITLE}) ?){{0,4}}[^\W\d_a-z]"
)
# These follow a comma and are still part of the name.
OF_THE_NAME = re.compile(
    r"(?i:inc|ltd|llc|limited|co|jr|sr|esq|m\.d|s\.?a|s\.?p\.?a|gmbh|ph\.?d)\b\.?(?:$| (?:and|&) )|"
    r"[IVX]{2,4}$|& [A-Z]|[\w'. ]+ (?:& [A-Z]|and (?:Co|Company|Sons?)\b)|"
    rf"(?i:(?:the )?(?:\d+\w\w |\w+(?:st|nd|rd|th) )?{TITLE}\b)|(?:Mrs?|Ms|Dr)\.? |"
    r"(?:and )?[A-Z][a-z]+ [A-Z]\. [A-Z]\w+$"
)
SURNAME = re.compile(r"(?:(?:de|van|von|der|di|du|la|le) ){0,2}[^\W\d_a-z][\w'’-]+")
GIVEN_NAMES = re.compile(
    rf"(?:(?:Dr|Mrs?|Prof)\.? |Sir )?{NAMES['given']}(?:[ -](?:{NAMES['given']}|[A-Z]\.?))*"
    r"(?: (?:de|van|von))?"
)
DIVISION = re.compile(r"(?i)(?:the )?(?:department|school|museum|library|section) of\b")
PARENT = re.compile(r"\b(?:Institut|Universit|College|Museum|Foundation)")
# An article or a description, as in "the art historian Kim Vey".
BODY = "galerie|famille|mus|maison"
LEAD = re.compile(
    rf"^(?:(?:of|and|at|[Ii][nm]) )*(?:[Ll][ae] (?={BODY})|l[’'](?=[A-Z])|"
    r"(?:the|(?:[Aa]rt )?dealer|bookseller|[Ll][ae]|de[rnm]|die|das)"
    rf"(?: (?!of |in |van |von |de |{BODY}|{TITLE})[a-z-]+){{0,3}} (?=[A-Z]))?"
)
PROSE = re.compile(
    rf"\b{NAMES['prose']}\b|^{NAMES['openers']}\b(?!-)(?! [A-Z]\w+ [A-Z])|\bet al\b|@|http| of$|"
    rf"^(?:The|A|An)(?: [a-z]+)*$|^[IVX]+$|^\d+ (?i:{MONTH})$"
)
# Few names hold a past tense, or end in a word with no capital.
RUNS_ON = re.compile(rf" [a-z]{{2,}}ed\b| (?!{NAMES['endings']}|younger|elder)[a-z]{{2,}}\.?$")
COMMON_WORD = re.compile(
    rf"(?<!\S)(?!{TITLE}|family|estate|collection|dell|heirs|younger|elder)[a-z]{{4,}}"
)
MAX_WORDS, MAX_COMMON_WORDS = 16, 1
TYPES = {kind: re.compile(f"(?i){any_of(words)}") for kind, words in WORDS["types"].items()}
AUCTION_HOUSES = TYPES[kinds.AUCTION_HOUSE]
BEFORE_PLACE = re.compile(r"(?<=[\w.]) (?:in|at|near) (?:the )?(?=[A-Z])")
# A town may follow a firm with no comma, where the firm's name has plainly ended.
FIRM_AND_TOWN = re.compile(
    r"(.{3,}(?:['’]s|\.|ollection)|Kunsthandel|Privatbesitz|Privatsammlung) (New York|\w+)"
)


class NamedParty(NamedTuple):
    """A name and its place. With no name, the words were only a place."""

    name: str
    place: str | None


def party_of(texts: Sequence[str]) -> NamedParty | None:
    """Return the party that these comma-separated words name, or None if they are no name."""
    parts = [part for text in texts for part in _parts(text)]
    if not parts:
        return None
    has_state = any(map(is_state, parts[1:2])) and not any(map(is_place, parts[2:3]))
    is_town = has_state and " " not in parts[0]
    if is_place(parts[0]) or (is_town and not type_of(parts[0])):
        # Some catalogues put the town first.
        firm = next((part for part in parts if type_of(part) or NAMELESS.match(part)), "")
        return NamedParty(firm, place_of([part for part in parts if part != firm]))
    if parts[1:] and parts[0].islower() and not is_name(parts[0]) and type_of(parts[1]):
        del parts[0]
    name = parts.pop(0)
    if parts and SURNAME.fullmatch(name) and GIVEN_NAMES.fullmatch(parts[0]) and not type_of(name):
        name = f"{parts.pop(0)} {name}"
    while parts and (
        (OF_THE_NAME.match(parts[0]) and not is_place(parts[0]))
        or (DIVISION.match(name) and PARENT.search(parts[0]))
    ):
        name = f"{name}, {parts.pop(0)}"
    if not is_name(name):
        return None
    is_described = re.fullmatch(r"(?:The |An? )?[a-z ]+", name) and not is_generic(name)
    bare = re.sub(r"(?i)^(?:the|an?) ", "", name).lower()
    return NamedParty(f"Unnamed {bare}" if is_described else name, place_of(parts))


def auction_house_of(texts: Sequence[str]) -> NamedParty:
    """Return the house among the words about a sale, which may also give its title."""
    parts = [part for text in texts for part in _parts(text) if text[0] not in '"“']
    town = next((n for n, part in enumerate(parts) if is_place(part)), len(parts))
    known = [n for n, part in enumerate(parts) if AUCTION_HOUSES.search(part) and is_name(part)]
    before = [n for n in range(town) if is_name(parts[n]) and not OF_THE_NAME.match(parts[n])]
    after = [n for n in range(town, len(parts)) if type_of(parts[n]) == kinds.DEALER]
    houses = [n for n in known if not re.search("(?i)h[oô]tel|palais", parts[n])]
    firms = [n for n in before if re.search(r"(?i)gall?er|&|\b(?:co|inc|ltd)\b", parts[n])]
    after += [n for n in range(town, len(parts)) if not town and _is_full_name(parts[n])]
    for start in (*houses[:1], *firms[-1:], *known, *before[-1:], *range(min(town, 1)), *after):
        if party := party_of(parts[start:]):
            return party._replace(place=place_of([*filter(has_place, parts)]) or party.place)
    return NamedParty("", place_of([*filter(has_place, parts)]))


def _is_full_name(words: str) -> bool:
    return bool(re.fullmatch(r"[A-Z]\S+(?: [A-Z]\S*){1,2}", words)) and not has_place(words)


def place_of(parts: Sequence[str]) -> str | None:
    parts = [re.sub(r"^(?:in|at|of|à|near) (?=[A-Z])", "", part) for part in parts]
    places = (
        part
        for part in parts
        if has_place(part)
        or (PROPER.match(part) and is_name(part) and not NATIONALITY.fullmatch(part))
    )
    return ", ".join(places) or None


def is_name(words: str) -> bool:
    if ARTIST.fullmatch(words) or IDENTIFIED.fullmatch(words):
        return True
    common = len(COMMON_WORD.findall(words)) - bool(type_of(words))
    is_long = len(words.split()) > MAX_WORDS or common > MAX_COMMON_WORDS
    is_proper = bool(PROPER.match(words)) and not is_long
    is_proper &= not RUNS_ON.search(words)
    return (is_proper or bool(NAMELESS.match(words))) and not PROSE.search(words)


@lru_cache(maxsize=4096)
def type_of(name: str) -> str | None:
    """Return the type of party that a name shows by its own words."""
    return next((kind for kind, pattern in TYPES.items() if pattern.search(name)), None)


def is_same_party(one: str, other: str, *, loosely: bool = False) -> bool:
    """Return whether one name is the other, or short for it.

    `loosely` lets "the Watson sale" be that of Watson's estate, or of Mr. and Mrs. Watson.
    """
    names = [name for text in (one, other) for name in parse_name(text)[:1] if name.words]
    if len(names) < 2:
        return one.casefold() == other.casefold()
    short, full = sorted(names, key=lambda name: len(name.words))
    if is_generic(one) or is_generic(other):
        return short.words == full.words
    if short.is_acronym and short.words[0] in full.initials:
        return True
    return not _are_told_apart(short, full, loosely=loosely) and _is_within(short, full)


def _are_told_apart(short: Name, full: Name, *, loosely: bool) -> bool:
    """Return whether a mark such as "Mrs.", "Jr." or "Foundation" is in only one of two names."""
    is_surname, is_couple = len(short.words) == 1, "and" in full.words and "and" not in short.words
    if short.numerals and full.numerals and short.numerals != full.numerals:
        return True
    is_spouse = short.is_wife != full.is_wife and (short.is_wife or not is_surname)
    if loosely:
        return is_spouse and not is_couple
    is_kin = not is_surname and (
        short.generation != full.generation or (is_couple and short.is_wife)
    )
    is_person = not (full.bodies or full.has_legal_form or "and" in full.words)
    is_kin |= is_person and short.main != full.main
    return is_spouse or is_kin or bool((short.bodies ^ full.bodies) - {"gallery", "collection"})


def _is_within(short: Name, full: Name) -> bool:
    """Return whether each word of a name has its own word or initial in another."""
    left = [*full.words]
    words = [word for word in short.words if word not in ("collection", "gallery", "and")]
    for word in sorted(words, key=lambda own: own not in full.words):
        is_whole = word == short.main or word in left
        fits = [word] if is_whole else [own for own in left if own[0] == word or own == word[0]]
        if not (fits and fits[0] in left):
            return False
        left.remove(fits[0])
    return any(len(word) > 1 and word in full.words for word in words)


def _parts(text: str) -> list[str]:
    """Return a name and any place that follows it with no comma, without stray marks."""
    text = re.sub(r"\.{2,}", ".", text).strip(" -–~…")
    text = text.strip(' "“”,') if text[:1] in '"“' else text
    if text.endswith(".") and not ends_abbreviation(text, len(text) - 1):
        text = text[:-1]
    text = LEAD.sub("", text).removesuffix(" and")
    name, *places = BEFORE_PLACE.split(
        re.sub(r"(?<=[A-Z])(.*) in [a-z ]+$", r"\1", text), maxsplit=1
    )
    if type_of(name) == kinds.INSTITUTION:
        return [text] if places and not is_place(places[0]) else [name, *places]
    firm = FIRM_AND_TOWN.fullmatch(name)
    if firm and is_place(firm[2]) and (type_of(firm[1]) or is_generic(firm[1])):
        return [*firm.groups(), *places]
    person, _, home = name.rpartition(" of ")
    is_titled = type_of(person) or re.search(f"(?i){TITLE}|king|queen", person)
    if is_place(home) and " " in person and not is_titled:
        return [person, home, *places]
    return [*filter(None, (name, *places))]
