"""Who made an object. "Workshop of Lenz" and "formerly attributed to Lenz" are not Lenz."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from findspot.record.claim import Claim, Stance
from findspot.record.keys import Mention
from findspot.record.placeholders import is_generic

MADE_BY, FORMERLY, ATTRIBUTED = "made by", "formerly attributed to", "attributed to"
OF = r"(?: (?:of|de|du|van|von|di)\b| d['’])"
NEAR = "near|close to|related to|connected with|compare with|recalls"
# The first that matches gives the predicate. Each has forms before a name, and forms alone.
QUALIFIERS = {
    FORMERLY: (
        r"(?:formerly|previously|once|traditionally|wrongly|erroneously)"
        r"(?: (?:attr\w*\.?|ascribed|given|thought|considered)(?: to)?)?|"
        r"(?:former|previous|rejected|old) attribution|voorheen(?: toegeschreven aan)?|"
        r"verworpen toeschrijving|anciennement(?: attribuée? à)?|ehemals(?: zugeschrieben)?",
        "obsolete|rejected",
    ),
    "in the manner of": (
        rf"(?:manner|style|imitator|imitation|pastiche|forgery|forger|manière|manier|stijl){OF}",
        "manner|style|imitator|forgery|fake",
    ),
    "made after": (
        r"(?:cop(?:y|ied) )?after(?! \d)|(?:copy|copyist|replica) of|based on|d['’]après|naar|nach",
        "copy|copyist",
    ),
    "attributed to the workshop of": (
        rf"(?:workshop|studio|atelier|werkstatt|bottega|firm|assistants?){OF}",
        "workshop|studio|atelier|werkstatt|assistants?",
    ),
    "attributed to a follower of": (
        rf"(?:followers?|pupils?|students?|suiveur|navolger){OF}",
        "followers?|pupils?|nachfolger?",
    ),
    "attributed to the circle of": (
        rf"(?:circle|school|associate|entourage|école|omgeving){OF}|"
        rf"(?:{NEAR})(?= (?:the )?(?-i:[A-Z]))",
        f"circle|school|umkreis|schule|{NEAR}",
    ),
    "influenced by": ("(?:influenced|inspired) by", "influence"),
    ATTRIBUTED: (
        r"attributed(?: to)?|attr(?:ib)?\b\.?(?: to)?|ascribed(?: to)?|possibly|probably|perhaps|"
        r"presumably|(?:said|thought|believed) to be|toegeschreven(?: aan)?|mogelijk|"
        r"attribuée?(?: à)?|zugeschrieben",
        r"uncertain|possible|probable|attribution(?! qualifier)|or|\?",
    ),
}
BEFORE = "|".join(before for before, _ in QUALIFIERS.values())
ANY = "|".join(f"{before}|{alone}" for before, alone in QUALIFIERS.values())
A_QUALIFIER = re.compile(rf"(?i)(?<!\w)(?:{ANY})(?!\w)|\?")
IN_A_PHRASE = re.compile(rf"(?i)(?<!\w)(?:{BEFORE})(?:(?!\w)|(?<=['’]))|\bor(?= *$)")
LEADING = re.compile(
    rf"(?i)(?:(?:{BEFORE})(?:[ :,]+|(?<=['’]))(?:(?:by|in|from|an?|the) )*)+(?=\w)"
)
# "Lenz (workshop of)", "Lenz (Austrian, 1870-1944), and Workshop" and "Lenz or Roke"
TRAILING = re.compile(
    rf"(?i)(?: ?\([^()]*\))??[ ,]*\(?(?<!\w)((?:(?:and|or|&|with) (?:his |her )?)?(?:{ANY}))"
    r"(?:\)|(?= *(?:$|[.,;(\n]))|(?<=\bor)(?= ))|(?: ?\([^()]*\))?? ?(\?)"
)
# Whatever "cerchia di" means, it does not say that Lenz made it.
RELATING = re.compile(r"(?i)[^\W\d][\w' -]{1,40} (?:of|to|an?|à|al|d[eiuo]|del(?:la)?|v[ao]n|av)")
PHRASE_END = re.compile(r"(?i)[;)\n]|(?<!attr)(?<!attrib)(?<!\b\w)\. ")
# Whoever has one of these roles did not make the object.
OTHER_ROLES = re.compile(
    r"(?i)\b(author|publisher|editor|translator|ruler|issuer|authority|emperor|patron|dedicatee|"
    r"sitter|subject|depicted|retailer|dealer|donor|owner|collector|commissioner|recipient|"
    r"correspondent|composer|poet|distributor)s?\b"
)
VERBS = {"published": "publisher", "retailed": "retailer", "commissioned": "patron"}
VERBS |= {"issued": "issuer", "written": "author"}
NO_ONE = re.compile(
    r"(?i)null|none|others?|maker|painter|photographer|sculptor|printer|anoniem|anonyme?|unbekannt"
)
BIOGRAPHY = re.compile(r" \((?=[A-Z\d]|b\.|active|born|died)(?:[^()]|\([^()]*\))*\)")
LONGEST = 300


class Attribution(NamedTuple):
    """How a record relates someone to the making of an object."""

    name: str
    predicate: str
    qualifier: str | None
    """The record's own words of doubt or distance."""

    @classmethod
    def of(
        cls, name: str, qualifiers: Iterable[str], captions: Iterable[str], roles: Iterable[str]
    ) -> "Attribution":
        """Read a name with the fields that qualify it, and the captions in which it may stand."""
        qualifiers, roles, name = [*qualifiers], [*roles], " ".join(name.split())[:LONGEST]
        said = (*qualifiers, *(role.replace(" or ", " ") for role in roles))
        found = [own for words in said for own in A_QUALIFIER.findall(words[:LONGEST])]
        if leading := LEADING.match(name):
            found, name = found + A_QUALIFIER.findall(leading[0]), name[leading.end() :]
        if trailing := _trailing(name):
            found, name = [*found, trailing[1] or trailing[2]], name[: trailing.start()]
        name = BIOGRAPHY.sub("", name)
        found += (words for caption in captions for words in _beside(name, caption))
        found = found or [own.strip() for own in qualifiers if RELATING.fullmatch(own.strip())]
        if not found:
            return cls(name, _by_role(roles), None)
        kinds: dict[str, str] = {}
        for words in found:
            kinds.setdefault(_kind(words), "uncertain" if words in ("or", "?") else words.lower())
        return cls(name, min(kinds, key=[*QUALIFIERS].index), ", ".join(kinds.values()))

    @property
    def names_someone(self) -> bool:
        is_qualifier = re.fullmatch(rf"(?i)(?:and )?(?:{ANY})", self.name)
        return not (is_qualifier or NO_ONE.fullmatch(self.name) or is_generic(self.name))

    def claims(self, base: Claim, maker: Mention) -> Iterator[Claim]:
        """Yield the link from the object. The audit looks for a sure maker among its values."""
        stance = Stance.ATTRIBUTED if self.predicate == FORMERLY else Stance.ASSERTED
        yield base._replace(
            predicate=self.predicate, object=maker, stance=stance, certainty=self.qualifier
        )
        if self.predicate == MADE_BY:
            yield Claim(
                base.subject, "maker", None, maker.name, locator=base.locator, method=base.method
            )


def qualifiers_in(phrase: str) -> list[str]:
    """Return the qualifiers in a caption that is about one maker, but for any of their dates."""
    return IN_A_PHRASE.findall(re.sub(r"\([^()]*\d[^()]*\)", "", phrase[:LONGEST].split("\n")[0]))


def _kind(words: str) -> str:
    forms = ((kind, rf"(?i)(?<!\w)(?:{'|'.join(own)})(?!\w)") for kind, own in QUALIFIERS.items())
    return next((kind for kind, form in forms if re.search(form, words)), ATTRIBUTED)


def _trailing(name: str) -> re.Match[str] | None:
    """Return a qualifier that ends a name. The last word of "Lenz Studio" is none."""
    starts = re.finditer(r" ?[(?]|, | (?:and|or|&|with) ", name)
    found = (TRAILING.fullmatch(name, start.start()) for start in starts if start.start())
    return next(filter(None, found), None)


def _beside(name: str, caption: str) -> Iterator[str]:
    """Yield the qualifiers that stand just before or after a name in a caption."""
    surname, _, given = name.partition(", ")
    forms = name, f"{given.partition(',')[0]} {surname}".strip(), surname
    places = (
        [*re.finditer(rf"(?i)(?<!\w){re.escape(own)}(?!\w)", caption)] for own in forms if own
    )
    # A title such as "Portrait after Lenz" comes before the makers.
    for place in next(filter(None, places), [])[-1:]:
        before = caption[max(0, place.start() - LONGEST) : place.end()]
        phrase = PHRASE_END.split(before[: -len(place[0])])[-1]
        found = IN_A_PHRASE.finditer(phrase + place[0][:1])
        yield from (own[0] for own in found if own.end() <= len(phrase))
        yield from re.findall(r"\bor(?= $)", phrase)
        if after := TRAILING.match(caption[: place.end() + LONGEST], place.end()):
            yield after[1] or after[2]


def _by_role(roles: Iterable[str]) -> str:
    for role in roles:
        if other := OTHER_ROLES.search(role):
            return f"has {other[1].lower()}"
        if verb := re.search(rf"(?i)\b({'|'.join(VERBS)}) by", role):
            return f"has {VERBS[verb[1].lower()]}"
    return MADE_BY
