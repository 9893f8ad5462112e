"""The holdings that one clause states: who gave, who acted between, and who received."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance import tokens as role
from findspot.extraction.provenance.clauses import MARK, Clause
from findspot.extraction.provenance.holders import holder_of, is_no_party
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.parties import ARTIST, is_name, is_same_party, party_of, type_of
from findspot.extraction.provenance.periods import Period, as_sighting, is_exact, last_year
from findspot.extraction.provenance.phrases import Phrase, Step, StepReader
from findspot.extraction.provenance.places import has_place, is_region
from findspot.extraction.provenance.tokens import Part, Verb, Voice, tokens_of
from findspot.extraction.provenance.words import WORDS, any_of
from findspot.record.dates import DateOrder
from findspot.record.when import When

EDITORIAL = re.compile(rf"(?i)\W{{0,3}}{any_of(WORDS['clauses']['editorial'])}")
CITATION = re.compile(
    r"(?:\[[^\[\]]*(?:[^\W\d] \d{4}(?:, (?:pp?\. )?\d[^\[\]]*)?|[a-z], \d{1,3}\b[^\[\]]*|"
    r"[A-Z] \d+/\d+)\]\W*)+|\d{1,3}\W*"
)
DOUBTED = re.compile(f"(?i){any_of(WORDS['losses']['doubted'])}")
ACCESSION = re.compile(r"(?i)\W*(?:accession(?:ed| date)?|date of accession)\W(?!.*\b(?:by|from) )")
# The number of an object's part, before its own history.
LABEL = re.compile(r"^(?:[A-Z][a-z]+s? )?\d+\.[A-Z\d]+(?!\.\d{4}:)(?:\.\w+)*(?:, [\w.]+)*:")
MAX_LEAD_WORDS = 3
NO_VERB = Verb(Voice.MANNER)


@dataclass
class ReadClause:
    """What one clause says. Its first holding may be one that an earlier clause has named."""

    holdings: list[Holding] = field(default_factory=list)
    findspots: list[Holding] = field(default_factory=list)
    accessioned: When | None = None
    """The date of a gift or a purchase with no receiver, who is then the statement's writer."""
    opens_with_giver: bool = False
    """Whether the first holding is named only as the giver. With no name, it is the last holder."""
    is_source: bool = False
    """Whether it only says from whom someone bought the object."""
    is_linked: bool = False
    """Whether its words tie it to the clause before, whatever mark stands between."""
    may_be_giver: bool = False
    """Whether the taker could as well be the giver: "erworben von" means "by" and "from"."""


def read_clause(clause: Clause, order: DateOrder | None) -> ReadClause:
    """Return what a clause says. An editor's remark and a citation say nothing."""
    words = LABEL.sub("", MARK.sub("", clause.text)).strip()
    if EDITORIAL.match(words) or (CITATION.fullmatch(words) and not _names_holder(words)):
        return ReadClause()
    steps = StepReader(words if any(map(str.isalnum, words)) else "", order).steps
    if ACCESSION.match(words):
        return ReadClause(accessioned=_period(steps).start)
    read = _ClauseReader(steps).read
    if DOUBTED.search(words) and read.holdings:
        read.holdings[-1].certainty = read.holdings[-1].certainty or "reportedly"
    for own in *read.holdings, *read.findspots:
        own.clause, own.notes = clause.text, clause.notes
    return read


def _names_holder(bracket: str) -> bool:
    """Return whether a bracket with a year in it is a dealer's, and not a book's."""
    is_cited = re.search(r"(?i)\b(?:cat|exh\w*|pp?)\.|revised", bracket)
    parts = {token.part for token in tokens_of(bracket.strip("[]. "))}
    return not is_cited and (has_place(bracket.strip("[]")) or bool(parts & {Part.VERB, Part.ROLE}))


def _names_seller_first(sale: Phrase) -> bool:
    """Return whether a sale is given as "Kim Vey (1744-99), Amsterdam (Quill)"."""
    is_placed = sale.texts[1:] and has_place(sale.texts[1]) and not has_place(sale.texts[0])
    houses = (aside for aside in sale.asides if is_name(aside) and not has_place(aside))
    return bool(is_placed and not type_of(sale.texts[0]) and sale.lives and any(houses))


def _period(steps: Sequence[Step]) -> Period:
    """Return the first start and the first end that these steps give."""
    periods = [period for step in steps for period in step.periods]
    start = next((period.start for period in periods if period.start), None)
    return Period(start, next((period.end for period in periods if period.end), None))


def _sale(step: Step, tenure: Period) -> Period:
    """Return the date of an agent's sale, which ends where the buyer's tenure only begins."""
    return _period([step]) if step.periods else Period(tenure.start)


class _ClauseReader:
    """Follows the object through the steps of a clause."""

    def __init__(self, steps: list[Step]) -> None:
        self.read = ReadClause(is_linked=any(step.is_linked for step in steps))
        self._is_unexplained = any(step.is_unexplained for step in steps)
        self._is_unsure = False
        self._holders: list[Holding] = []
        """Those who have the object at this point of the clause."""
        for number, step in enumerate(steps):
            if not step.verb and all(own.role in (None, role.WITH) for own in step.parties):
                self._holding(step, steps[number + 1 :])
            elif (verb := step.verb or NO_VERB).voice is Voice.FINDING:
                self._finding(step)
            elif verb.voice is not Voice.NO_TRANSFER:
                self._transfer(step, verb)
            elif verb.method == role.CARRIED_OFF:
                self._is_unsure = True
            elif verb.method == role.MOVED:
                self._is_unsure |= any(own.role == role.BY for own in step.parties)
        if self._is_unsure:
            self._mark_unread(steps[0])
        elif self._is_unexplained and self.read.holdings:
            self.read.holdings[0].follows_directly = False

    def _mark_unread(self, first: Step) -> None:
        """Mark the clause. A sentence of prose is not trusted to name any holder at all."""
        opening = first.parties[0].texts if first.parties and not first.verb else []
        is_prose = opening and not party_of(opening) and len(opening[0].split()) > MAX_LEAD_WORDS
        if is_prose or not any(own.name for own in self.read.holdings):
            self.read = ReadClause([Holding("", "")], self.read.findspots)
        self.read.holdings[-1].is_unread = True

    def _finding(self, step: Step) -> None:
        period = _period([step])
        finders = self._named([own for own in step.parties if own.role == role.BY])
        texts = [text for own in step.phrases if own.role is None for text in own.texts]
        site = re.sub(r"^(?:in|at|near) ", "", ", ".join(texts).strip(" ."))
        if (site := site or (finders[0].place if finders else "") or "") and not self.read.holdings:
            doubt = step.parties[0].doubt or (step.verb and step.verb.method)
            self.read.findspots.append(Holding(site, "", certainty=doubt, acquired=period.start))
        self._add(finders, period)

    def _holding(self, step: Step, later: list[Step]) -> None:
        holders, period = self._named(step.parties), _period([step])
        if not holders:
            self.read.accessioned = period.start if step.parties else None
            if not (step.parties or later or self.read.holdings):
                self._add([Holding("", "")], period)
            return
        is_parted = any(own.verb and own.verb.voice is not Voice.NO_TRANSFER for own in later)
        is_moment = len(step.periods) == 1 and step.periods[0].is_moment
        is_the_sales = last_year(_period(later).start) in (None, last_year(period.start))
        if is_moment and step.is_dated_first and is_parted and is_the_sales:
            # In "1950, Kim Vey, sold to Lee Roke", the one date is that of the sale.
            later[0].periods.append(period)
            period = Period()
        elif period.start and step.is_sighting and not (holders[0].is_handed_over or is_parted):
            period = period._replace(start=as_sighting(period.start))
        if step.has_lot and holders[0].is_dealer:
            holders[0].type = kinds.AUCTION_HOUSE
        holders[0].is_handed_over |= step.refers_back or step.is_linked
        self._add(holders, period)

    def _transfer(self, step: Step, verb: Verb) -> None:
        givers, agents, receivers = self._sides(step, verb)
        period, is_loss = _period([step]), verb.method in kinds.LOSSES
        if (
            self._holders
            and givers
            and receivers
            and is_same_party(receivers[0].name, self._holders[0].name)
        ):
            receivers = []
        if givers and self._holders and step.is_auction:
            givers = [
                x for x in givers if not is_same_party(x.name, self._holders[0].name, loosely=True)
            ]
        is_got = bool(givers) or (verb is not NO_VERB and verb.voice is Voice.MANNER)
        is_got |= (verb.voice is Voice.TAKING and not is_loss) or step.is_linked
        is_sold_on = step.is_auction and verb.voice is not Voice.TAKING
        if self._holders and is_got and not (receivers or step.refers_back or is_sold_on):
            # "Kim Vey, 1950, by purchase from Lee Roke" says how its subject came by it.
            receivers, self._holders = self._holders, []
            del self.read.holdings[-len(receivers) :]
            period = Period(receivers[0].acquired or period.start, receivers[0].until or period.end)
        if (
            not (givers or agents or receivers or self._holders)
            and verb.method in kinds.INHERITANCES
            and not (step.refers_back and verb.method == kinds.BEQUEST)
        ):
            receivers = [Holding("Unnamed heir", "", follows_directly=True)]
        if not self.read.holdings and (givers or step.refers_back or not (receivers or agents)):
            givers = givers or [Holding("", "")]
            self.read.opens_with_giver = True
            self.read.is_source = verb.voice is Voice.TAKING and not (receivers or is_loss)
            if not receivers and (
                self.read.is_source or verb.method in (kinds.GIFT, kinds.BEQUEST)
            ):
                self.read.accessioned = period.start
        self._add(givers, Period())
        when = period.start or (None if receivers else period.end)
        for giver in self._holders:
            giver.parted_by = verb.method
            giver.until = giver.until or (when if is_exact(when) else None)
        # A bare sale does not say whose goods were sold.
        is_stated = not self._is_unexplained and bool(
            self._holders or verb.voice is not Voice.AUCTION
        )
        for agent in agents:
            is_dated = agent.type == kinds.AUCTION_HOUSE or not receivers
            agent.method, agent.is_handed_over = verb.method if is_dated else None, is_stated
            self._add([agent], _sale(step, period) if is_dated else Period())
        for own in receivers:
            if verb.method == kinds.RETURN and not own.name and is_region(own.place or ""):
                own.name, own.place, own.type = str(own.place), None, kinds.STATE_BODY
            # In "descended in the family to Kim Vey", the descent goes on.
            is_kin = any("family" in giver.name.lower() for giver in self._holders)
            own.method = verb.method or own.method or (self._holders[0].method if is_kin else None)
            own.is_handed_over = is_stated or (bool(agents) and not self._is_unexplained)
        self._add(receivers, period)
        if not (givers or agents or receivers):
            self._holders = []

    def _sides(self, step: Step, verb: Verb) -> tuple[list[Holding], list[Holding], list[Holding]]:
        """Return a step's givers, agents and receivers."""
        sides: dict[str, list[Phrase]] = {role.FROM: [], role.THROUGH: [], role.TO: []}
        principals = [own for own in step.parties if own.role == role.FOR and party_of(own.texts)]
        if verb.method == kinds.COMMISSION and any(own.role == role.BY for own in step.parties):
            principals = []
        for own in step.parties:
            if own.role != role.FOR or own in principals:
                side = self._side(own, step, verb, has_receiver=bool(sides[role.TO]))
                side = (
                    role.THROUGH
                    if principals and side == role.TO and own not in principals
                    else side
                )
                own.is_joint |= own.role == role.WITH and bool(sides[side])
                sides[side].append(own)
        agents: list[Holding] = []
        for own in sides[role.THROUGH]:
            is_bare = own.role is None and verb.voice is Voice.GIVING
            is_room = step.is_auction or is_bare or (step.has_lot and own.role == role.AT)
            if is_room and _names_seller_first(own):
                sides[role.FROM].append(Phrase(role.FROM, [own.texts.pop(0)], lives=own.lives))
            agents += self._named([own], is_sale_room=is_room and not agents)
        if step.is_auction and not agents:
            agents = [Holding("", "", type=kinds.AUCTION_HOUSE, follows_directly=True)]
        for agent in agents:
            agent.is_dealer = True
            agent.type = kinds.DEALER if agent.type in (kinds.PERSON, None) else agent.type
        return self._named(sides[role.FROM]), agents, self._named(sides[role.TO])

    def _side(self, own: Phrase, step: Step, verb: Verb, *, has_receiver: bool) -> str:
        """Return a party's side. After "sold", "by" is the giver's; after "bought", it is not."""
        is_giving = verb.voice in (Voice.GIVING, Voice.AUCTION)
        match own.role:
            case None if step.is_auction or (
                is_giving and verb.method in (kinds.SALE, kinds.FORCED_SALE)
            ):
                return role.THROUGH
            case None:
                return role.FROM if is_giving and verb.method == kinds.GIFT else role.TO
            case role.BY:
                return role.FROM if is_giving else role.TO
            case role.BY_OR_FROM if verb.method == kinds.SEIZURE:
                return role.TO if type_of(" ".join(own.texts)) == kinds.STATE_BODY else role.FROM
            case role.BY_OR_FROM:
                is_alone = not self._holders and len(step.parties) == 1
                is_alone &= not (own.texts and ARTIST.fullmatch(own.texts[0]))
                if not (is_alone and verb.voice is Voice.TAKING):
                    return role.FROM
                is_museum = type_of(" ".join(own.texts)) == kinds.INSTITUTION
                self.read.may_be_giver = not (step.refers_back or is_museum)
                return role.TO
            case role.WITH:
                return role.TO if has_receiver or verb.method == kinds.EXCHANGE else role.THROUGH
            case role.AT:
                return role.THROUGH
        return role.TO if own.role == role.FOR else own.role

    def _named(self, phrases: Sequence[Phrase], *, is_sale_room: bool = False) -> list[Holding]:
        parties = (own for own in phrases if is_sale_room or not is_no_party(own))
        found = [holder_of(own, is_sale_room=is_sale_room) for own in parties]
        self._is_unsure |= not all(found)
        return [*filter(None, found)]

    def _add(self, holders: list[Holding], period: Period) -> None:
        for number, own in enumerate(holders):
            own.acquired, own.until = own.acquired or period.start, own.until or period.end
            own.is_joint |= number > 0
            if own.type == kinds.AUCTION_HOUSE and is_exact(own.acquired):
                own.until = own.until or own.acquired
        self.read.holdings += holders
        self._holders = holders or self._holders
