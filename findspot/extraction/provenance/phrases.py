"""A clause's tokens gathered into steps, each with a verb, its parties and its dates."""

import re
from dataclasses import dataclass, field

from findspot.extraction.provenance.parties import (
    AUCTION_HOUSES,
    NATIONALITY,
    PROPER,
    is_name,
    type_of,
)
from findspot.extraction.provenance.periods import Period, full_year, period_of
from findspot.extraction.provenance.places import has_place, is_place
from findspot.extraction.provenance.tokens import (
    AGENT,
    ASIDE,
    AT,
    BY,
    FROM,
    THROUGH,
    TO,
    WITH,
    Part,
    Token,
    Verb,
    Voice,
    tokens_of,
)
from findspot.record.dates import DateOrder

YEAR_OF_LIFE = r"(?:ca?\. ?|after |before )?\d{3,4}(?:/\d\d?)?\??"
BORN, DIED = r"(?:b\.|born|geb\.|née? en) ?", r"(?:d[.,]|died|gest\.|†|mort en) ?"
LIFE = re.compile(
    rf"(?:{BORN})?(?P<born>{YEAR_OF_LIFE}|\?)? ?[-–—] ?"
    rf"(?:{DIED})?(?P<died>{YEAR_OF_LIFE}|\d\d|\?)?|"
    rf"{BORN}(?P<only_born>{YEAR_OF_LIFE})|{DIED}(?:\w+ )?(?P<only_died>{YEAR_OF_LIFE})"
)
LIFE_IN_WORDS = re.compile(
    rf"(?<![(\[\w])(?<![-–—])(?<!until )(?<!his )(?<!her )(?<!- )"
    rf"(?:{BORN}|{DIED})(?:{YEAR_OF_LIFE})(?![-–—\d])|"
    r"(?<![(\[\w])(?:active|founded|dissolved|established|in business|reigned|fl\.|r\.) "
    r"(?:ca?\. )?\d{4}s?(?:[-–](?:\d+s?|present))?"
)
UNKNOWN_MANNER = re.compile(r"(?i)(?:mode|manner|method|date)\b.* (?:unknown|not known)")
# The less a span of years stands where a life would, the longer it must be to count as one.
SHORTEST_LIFE, SHORT_LIFE, LONGEST_TENURE = 15, 35, 60


@dataclass
class Phrase:
    """The words about one party."""

    role: str | None = None
    """None for a party that no preposition introduces."""
    texts: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    kin: str | None = None
    doubt: str | None = None
    is_dealer: bool = False
    is_joint: bool = False
    lives: list[tuple[str | None, str | None]] = field(default_factory=list)


@dataclass
class Step:
    """One transfer or, with no verb, one holding."""

    verb: Verb | None = None
    phrases: list[Phrase] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    is_dated_first: bool = False
    is_sighting: bool = False
    """Whether its date follows "in"."""
    refers_back: bool = False
    """Whether the giver is the last holder, as in "his sale" and "from whom"."""
    is_linked: bool = False
    """Whether it is tied to the clause before, as by "thence" and "from the above"."""
    is_auction: bool = False
    has_lot: bool = False
    is_unexplained: bool = False
    """Whether it says that the date or the manner of the acquisition is unknown."""

    @property
    def parties(self) -> list[Phrase]:
        return [own for own in self.phrases if (own.texts or own.kin) and own.role != ASIDE]


class StepReader:
    """Reads a clause from left to right."""

    def __init__(self, clause: str, order: DateOrder | None) -> None:
        self.order, self.steps = order, [Step()]
        self._phrase: Phrase | None = None
        self._doubt: str | None = None
        self._last: Part | None = None
        self._is_dealer = False
        self._read(tokens_of(LIFE_IN_WORDS.sub(lambda life: f"[{life[0]}]", clause)))

    @property
    def _step(self) -> Step:
        return self.steps[-1]

    def _read(self, tokens: list[Token]) -> None:
        for at, token in enumerate(tokens):
            rest = [each for each in tokens[at + 1 : at + 6] if each.part is not Part.COMMA]
            match token.part:
                case Part.TEXT:
                    self._text(token.text)
                case Part.BRACKET:
                    self._bracket(token.text, bool(rest))
                case Part.DATE:
                    self._date(token.text)
                case Part.VERB:
                    self._verb(token, rest, next(iter(tokens[at + 1 : at + 2]), None))
                case Part.ROLE:
                    self._role(str(token.role))
                case Part.KIN:
                    self._open().kin = token.text
                case Part.DOUBT:
                    self._doubted(token.text)
                case Part.LOT:
                    self._step.has_lot |= token.text.lower().startswith("lot")
                case Part.LAST_HOLDER:
                    self._last_holder()
                case Part.ABOVE:
                    self._step.is_linked = True
                case Part.FILLER:
                    self._step.is_unexplained |= bool(UNKNOWN_MANNER.match(token.text))
            if token.part is not Part.BRACKET:
                self._last = token.part

    def _open(self, role: str | None = None) -> Phrase:
        """Return the phrase that is being read, or start one."""
        if role or not self._phrase:
            self._phrase = Phrase(role, doubt=self._doubt)
            self._step.phrases.append(self._phrase)
        self._phrase.is_dealer |= self._is_dealer and not self._phrase.texts
        return self._phrase

    def _new_step(self) -> None:
        self.steps.append(Step())
        self._phrase = None

    def _text(self, text: str) -> None:
        if self._last is Part.VERB and (lead := re.match(r"(?i)(of|at|in)(?: |$)", text)):
            is_family = re.search(r"[A-Z]\w+ [Ff]amily", text)
            role = {"of": FROM, "at": AT, "in": TO if is_family else ASIDE}[lead[1].lower()]
            # "By descent in the family" names its holder next.
            self._open(None if text == "in" else role).texts += filter(None, [text[3:]])
            return
        if self._last is Part.DATE and self._step.verb and text.startswith("at "):
            self._open(AT)
        # In "vente Roke, Paris, Hôtel Drouot", only the first words name the seller.
        if (
            self._step.is_auction
            and self._phrase
            and self._phrase.role == FROM
            and (is_place(text) or AUCTION_HOUSES.search(text))
        ):
            self._phrase = None
        phrase = self._open()
        other = re.fullmatch(r"(?:and|und|et|&) (.+)", text)
        is_placed = any(map(has_place, [*phrase.texts[1:], *phrase.asides]))
        is_whole = not other and (has_place(text) or (phrase.lives and _is_whole(phrase.texts[-1])))
        if other and is_placed and PROPER.match(other[1]) and not has_place(other[1]):
            self._phrase = Phrase(phrase.role, [other[1]], doubt=phrase.doubt, is_joint=True)
            self._phrase.is_dealer = phrase.is_dealer
            self._step.phrases.append(self._phrase)
        elif phrase.texts and self._last is Part.TEXT and not (is_placed or is_whole):
            # Only a bracket stood between, as in "Mr. [1897-1984] and Mrs. Brandt".
            phrase.texts[-1] += f" {text}"
        else:
            phrase.texts.append(text)
        # Only the first party in a bracket is its dealer.
        self._is_dealer = False

    def _bracket(self, bracket: str, goes_on: bool) -> None:
        inner, phrase = bracket[1:-1].strip(), self._phrase
        if UNKNOWN_MANNER.match(inner):
            self._step.is_unexplained = True
            return
        if phrase and phrase.texts and self._life(bracket, phrase, goes_on):
            return
        # After "by purchase", a bracket is a remark on the holder before it.
        is_said = any(own.parties for own in self.steps) and not self._step.is_auction
        is_party = not (phrase and phrase.texts) and (bool(phrase) or not is_said)
        for number, piece in enumerate(_split(inner)):
            tokens = [each for each in tokens_of(piece) if each.part is not Part.FILLER]
            words = [each for each in tokens if each.part is not Part.DOUBT]
            if not words:
                self._read(tokens)
            elif is_party and not number and _opens_party(words[0]):
                self._is_dealer = True
                self._read(tokens)
                self._is_dealer = False
            elif not number and self._step.periods and _is_a_sale(words):
                self._new_step()
                titled = [n + 1 for n, own in enumerate(tokens[:2]) if _is_auction(own)]
                self._read([*tokens_of("his sale,"), *tokens[max(titled, default=0) :]])
            elif _continues(words):
                self._last = Part.COMMA
                self._read(tokens)
            elif words[0].part is Part.KIN and phrase:
                phrase.kin = phrase.kin or words[0].text
            elif phrase and not number:
                phrase.asides.append(piece)
        if is_party:
            self._last = Part.TEXT if self._phrase and " " not in inner else Part.COMMA

    def _life(self, bracket: str, phrase: Phrase, goes_on: bool) -> bool:
        """Take a bracket for the holder's life, unless it more likely dates the holding."""
        pieces = re.split(r"[,;] ", bracket[1:-1].strip())
        if LIFE_IN_WORDS.fullmatch(pieces[0]) and not LIFE.fullmatch(pieces[0]):
            return True
        found = next(filter(None, map(LIFE.fullmatch, pieces[:2])), None)
        if not found or any(_continues(tokens_of(piece)) for piece in pieces if piece != found[0]):
            return False
        born = (found["born"] or found["only_born"] or "").strip("?") or None
        died = (found["died"] or found["only_died"] or "").strip("?") or None
        if died and len(died) == 2:
            died = full_year(died, born or "")
        years = [int(re.findall(r"\d+", year)[0]) for year in (born, died) if year]
        length = years[1] - years[0] if years[1:] else None
        is_said = re.match(f"{BORN}|{DIED}", found[0])
        is_after_name = not any(map(has_place, phrase.texts[1:]))
        is_likely = bracket[0] == "[" or (is_after_name and (goes_on or self._step.periods))
        shortest = SHORTEST_LIFE if is_likely else SHORT_LIFE if is_after_name else LONGEST_TENURE
        is_life = is_likely if length is None else length >= shortest
        if is_said or is_life:
            phrase.lives.append((born, died))
        return bool(is_said or is_life)

    def _date(self, text: str) -> None:
        period, phrase, step = period_of(text, self.order), self._phrase, self._step
        life = LIFE.fullmatch(text)
        if (
            phrase
            and phrase.texts
            and life
            and len(life["died"] or "") > 2
            and period.years >= SHORTEST_LIFE
        ):
            is_described = step.is_dated_first or NATIONALITY.fullmatch(phrase.texts[-1])
            is_long, name = period.years >= LONGEST_TENURE and not phrase.lives, phrase.texts[0]
            if is_described or (is_long and not (type_of(name) or "family" in name.lower())):
                phrase.lives.append((life["born"], life["died"]))
                return
        if not (step.periods or step.parties or step.verb or self.steps[1:]):
            step.is_dated_first = True
        step.is_sighting |= text.lower().startswith("in ") and not step.periods
        step.periods.append(period)
        if phrase and phrase.role == ASIDE:
            self._phrase = None

    def _verb(self, token: Token, rest: list[Token], next_token: Token | None) -> None:
        verb, step = token.verb, self._step
        assert verb
        if verb.voice is Voice.FAILED:
            if step.is_auction or step.has_lot or step.verb:
                step.verb = Verb(Voice.NO_TRANSFER)
                return
            verb = Verb(Voice.NO_TRANSFER)
        if self._last is Part.TEXT and self._phrase and _is_adjective(self._phrase):
            step.phrases.remove(self._phrase)
            self._phrase = None
        is_noun = not re.search(r"(?i)(?:ed|ld|ght|en|t\.?|ée?)$", token.text) or re.search(
            "(?i)gift|bequest", token.text
        )
        possessor = self._phrase if self._last is Part.TEXT and is_noun else None
        if verb.voice not in (Voice.AUCTION, Voice.GIVING) or (possessor and possessor.texts[1:]):
            possessor = None
        has_subject = any(own.role is None for own in step.parties)
        leads_on = bool(rest) and rest[0].part is Part.ROLE and rest[0].role != ASIDE
        if possessor and not step.verb and possessor.role is None:
            # "The Lenz sale" and "Lenz's gift" name the giver first.
            possessor.role, possessor.texts[0] = FROM, re.sub("['’]s$", "", possessor.texts[0])
            step.verb, self._phrase = verb, None
        elif possessor and verb.voice is Voice.AUCTION and not (possessor.role or step.phrases[1:]):
            # "Sold, Lenz sale, Quill's" names the giver too.
            possessor.role, self._phrase = FROM, None
        elif step.verb and _describes(verb, step, leads_on):
            voice = verb.voice if step.verb.voice is Voice.MANNER else step.verb.voice
            voice = Voice.NO_TRANSFER if verb.voice is Voice.NO_TRANSFER else voice
            is_vaguer = verb.voice is Voice.AUCTION and step.verb.method
            step.verb = Verb(
                voice, step.verb.method if is_vaguer else verb.method or step.verb.method
            )
            self._phrase = None
        else:
            # In "to Kim Vey, 1950, gift", the gift is the next transfer.
            is_next = step.parties and self._last is Part.COMMA and verb.voice is Voice.GIVING
            if step.verb or has_subject or (is_next and is_noun):
                self._new_step()
                # In "1928 bought by Vey, 1950 sold to Roke", each date stands before its verb.
                if step.is_dated_first and step.periods[1:] and self._last is Part.DATE:
                    self._step.periods.append(step.periods.pop())
            self._step.verb, self._phrase = verb, None
        self._step.is_auction |= verb.voice is Voice.AUCTION
        self._step.refers_back |= bool(re.match("(?i)(?:at|in) (?:his|her|their) ", token.text))
        # "Vente Roke" and "sale Kim Vey" name the seller, unless that is a firm or a town.
        seller = next_token.text if next_token and next_token.part is Part.TEXT else ""
        is_seller = seller[:1].isupper() and not (type_of(seller) or is_place(seller))
        if token.text.lower() in ("vente", "sale") and is_seller and not self._step.parties:
            self._open(FROM)
        if re.match("(?i)museum purchase", token.text):
            self._open(BY).texts.append("Museum")
            self._phrase = None

    def _role(self, role: str) -> None:
        step = self._step
        if role == AGENT:
            if self._phrase and (step.verb or self._phrase.role):
                self._phrase.role = THROUGH
            self._open().is_dealer = True
            return
        is_taken = role != ASIDE and any(own.role == role for own in step.parties)
        has_subject = not step.verb and any(own.role is None for own in step.parties)
        if role != WITH and (is_taken or (has_subject and role != ASIDE)):
            self._new_step()
        self._open(role)

    def _doubted(self, word: str) -> None:
        phrase = self._phrase
        if phrase and phrase.texts and self._last in (Part.TEXT, Part.DATE):
            # A question mark after a place doubts only the place.
            if not (phrase.texts[1:] or self._last is Part.DATE or is_place(phrase.texts[-1])):
                phrase.doubt = word.lower()
        elif phrase and not phrase.texts:
            phrase.doubt = word.lower()
        elif self._last is not Part.VERB:
            self._doubt = word.lower()

    def _last_holder(self) -> None:
        if self._step.parties:
            self._new_step()
        self._step.refers_back, self._phrase = True, None


def _describes(verb: Verb, step: Step, leads_on: bool) -> bool:
    """Return whether a second verb only says more of the same transfer."""
    assert step.verb
    if step.verb.voice is Voice.NO_TRANSFER:
        is_offer = verb.voice in (Voice.AUCTION, Voice.MANNER) and not step.verb.method
        return is_offer or not (step.parties or leads_on)
    if verb.voice is Voice.NO_TRANSFER:
        return False
    if verb.voice is Voice.AUCTION:
        return (
            all(own.role in (THROUGH, AT) for own in step.parties)
            or step.verb.voice is Voice.TAKING
        )
    return not step.parties or (verb.voice is Voice.MANNER and not leads_on and not step.is_auction)


def _is_adjective(phrase: Phrase) -> bool:
    """Return whether some words only describe the verb after them, as in "year-end gift"."""
    words = " ".join(phrase.texts)
    is_plain = re.fullmatch(r"(?!.*artist)[a-z-]+", words) or NATIONALITY.fullmatch(words)
    return not phrase.role and bool(is_plain)


def _split(text: str) -> list[str]:
    return [piece.strip() for piece in re.split(r";(?![^()\[\]]*[)\]])", text)]


def _opens_party(token: Token) -> bool:
    """Return whether a bracket that starts so holds a dealer or a sale, and no remark."""
    if token.part is Part.TEXT:
        return is_name(token.text) or bool(PROPER.match(token.text))
    return token.role != ASIDE and token.part is not Part.LOT


def _is_a_sale(tokens: list[Token]) -> bool:
    """Return whether a bracket gives an auction house or a sale's title, a date and a lot."""
    is_named = AUCTION_HOUSES.search(tokens[0].text) or any(map(_is_auction, tokens[1:2]))
    is_lot = {Part.DATE, Part.LOT} <= {token.part for token in tokens}
    return tokens[0].part is Part.TEXT and bool(is_named) and is_lot


def _is_auction(token: Token) -> bool:
    return token.verb is not None and token.verb.voice is Voice.AUCTION


def _continues(tokens: list[Token]) -> bool:
    """Return whether a bracket after a holder gives its dates, or says how the object went on."""
    words = [token for token in tokens if token.part not in (Part.COMMA, Part.DOUBT, Part.FILLER)]
    first = next((token for token in words if token.part not in (Part.DATE, Part.LOT)), None)
    if not first:
        return bool(words) and words[0].part is Part.DATE
    if first.verb:
        return first.verb.voice not in (Voice.NO_TRANSFER, Voice.FINDING)
    is_sold_on = first.role == TO and words[-1].part is Part.TEXT and words[-1].text[0].isupper()
    return is_sold_on or (first.part is Part.LAST_HOLDER and first.text.lower() != "who")


def _is_whole(name: str) -> bool:
    """Return whether a name could end here, as "Mr. and Mrs." and "Jo and Ida" could not."""
    return " " in name.rpartition(" and ")[2]
