"""The holder whom one phrase of a clause names."""

import re

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.parties import (
    ARTIST,
    IDENTIFIED,
    NamedParty,
    auction_house_of,
    is_name,
    party_of,
    place_of,
    type_of,
)
from findspot.extraction.provenance.phrases import Phrase
from findspot.extraction.provenance.places import has_place
from findspot.extraction.provenance.tokens import TO, WITH
from findspot.extraction.provenance.words import WORDS, any_of
from findspot.record.placeholders import is_generic

UNKNOWN = re.compile(rf"(?i){any_of(WORDS['clauses']['unknown'])}\W*")
# These stand where a party might: "through the 51st International", "Patrons Art Fund, 1956".
SHOW = re.compile(
    r"\b(?:Exhibition|Exposition|Biennale|Prize|Show)$|\bAnnual\b|\d.* International$"
)
FUND = re.compile(r"\b(?:Funds?|Endowment|Bequest|Gift|Grant-in-Aid)\W*$")
ACRONYM = re.compile(r"[A-Z][A-Za-z]?[A-Z]{1,4}")


def is_no_party(phrase: Phrase) -> bool:
    """Return whether a phrase names an exhibition, or the fund that paid."""
    texts = [text.strip(" .") for text in phrase.texts] or [""]
    is_fund = (FUND.search(texts[0]) or texts[-1] == "Fund") and not re.search(
        "Trustees|Exploration", texts[0]
    )
    return bool(SHOW.search(texts[0]) or (is_fund and phrase.role != TO and not phrase.kin))


def holder_of(phrase: Phrase, *, is_sale_room: bool = False) -> Holding | None:
    """Return the phrase's holder, as yet with no clause or dates, or None if it is no name."""
    if not (party := _sale_room(phrase) if is_sale_room else _party(phrase)):
        return None
    own = Holding(party.name, "", party.place or place_of([*filter(has_place, phrase.asides)]))
    own.certainty, own.follows_directly, own.is_joint = phrase.doubt, True, phrase.is_joint
    own.is_dealer = phrase.is_dealer or phrase.role == WITH
    if phrase.kin:
        own.is_handed_over = own.is_identified = True
        own.method = None if re.search("friend|partner", phrase.kin) else kinds.DESCENT
        own.name = own.name or f"Unnamed {phrase.kin.split()[-1].lower()}"
    own.is_maker = any(map(ARTIST.fullmatch, (own.name, *phrase.asides)))
    own.is_identified |= own.is_maker or bool(IDENTIFIED.fullmatch(own.name))
    own.type = kinds.AUCTION_HOUSE if is_sale_room else _type(own, phrase)
    # A couple has two lives, and neither is the couple's.
    is_one = len(phrase.lives) == 1 and not re.search(r" and |^(?:Estate|Heirs)|&", own.name)
    if is_one and own.type in (kinds.PERSON, kinds.DEALER, None):
        own.born, own.died = phrase.lives[0]
    return own


def _sale_room(phrase: Phrase) -> NamedParty:
    """Return the house of a sale. Some catalogues put it in brackets after the town."""
    house = auction_house_of(phrase.texts)
    others = (own for aside in phrase.asides if (own := party_of([aside])) and own.name)
    return house if house.name else next(others, house)._replace(place=house.place)


def _party(phrase: Phrase) -> NamedParty | None:
    texts = phrase.texts
    if texts and UNKNOWN.fullmatch(texts[0]):
        return NamedParty("", None)
    if texts[1:] and ARTIST.fullmatch(texts[0]) and _is_a_person(texts[1:]):
        phrase.asides.append(texts.pop(0))
    party = party_of(texts)
    if phrase.kin and not (party and party.name):
        return NamedParty("", party and party.place)
    # "Private collection (possibly Kim Vey)" names its holder after all.
    doubt, _, guess = "".join(phrase.asides[:1]).partition(" ")
    is_guessed = doubt in ("possibly", "probably") and is_name(guess) and not has_place(guess)
    if party and is_guessed and is_generic(party.name):
        phrase.doubt = doubt
        return party._replace(name=guess)
    return party


def _type(own: Holding, phrase: Phrase) -> str | None:
    if not own.name or (is_generic(own.name) and not own.is_identified):
        return None
    shown = type_of(own.name) or (type_of(phrase.texts[0]) if phrase.texts else None)
    if shown in (kinds.AUCTION_HOUSE, kinds.STATE_BODY):
        return shown
    if own.is_dealer:
        return kinds.DEALER
    if ACRONYM.fullmatch(own.name) or re.fullmatch(r"(?i)(?:the )?gallery", own.name):
        return kinds.INSTITUTION
    is_personal = phrase.lives or phrase.kin or own.is_maker or " " in own.name
    is_group = re.search(r"(?i)collection|estate|family|heirs|trustees|^the ", own.name)
    return shown or (kinds.PERSON if is_personal and not is_group else None)


def _is_a_person(parts: list[str]) -> bool:
    """Return whether the words after "the artist" are a name, and not a town."""
    is_town = has_place(parts[0]) or (parts[1:] and len(parts[1]) < 4)
    return not is_town and bool(re.fullmatch(r"[A-Z]\S+(?: [A-Z]\S*){1,3}", parts[0]))
