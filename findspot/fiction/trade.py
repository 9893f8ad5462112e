"""Objects pass from diggers through middlemen and dealers to collectors and museums.

Everyone has a few habitual partners and sometimes strays from them, so that the record has a
pattern to learn and noise to be misled by.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import NamedTuple

OBJECTS = 240
COUNTRIES = 6
LOYALTY = 0.85
PARTNERS = 2
ARCHIVES = ("Customs file", "Dealer's ledger", "Auction catalogue", "Court record", "Newspaper")
OPENINGS = (
    "Az Brev Cael Dro Esk Fen Gul Hath Isk Jor Kesh Lom Myr Nev Orl Pry Quil Ruv Syl Thar Zeph"
)
MIDDLES = "a e i o u ae ar el ith on um"
ENDINGS = "bek dane frith gost keth lund mire nox pell quist rane sorn thal vash wick zar"
MATERIALS = "Bronze Marble Terracotta Gold Ivory Limestone Silver Jade"
FORMS = "mask krater stela torso diadem relief figurine rhyton plaque lamp"


class TradeLink(NamedTuple):
    subject: str
    predicate: str
    object: str


class TradeStatement(NamedTuple):
    link: TradeLink
    date: str
    source: str


@dataclass
class Trade:
    types: dict[str, str] = field(default_factory=dict)
    statements: list[TradeStatement] = field(default_factory=list)


def invent_trade(seed: int) -> Trade:
    return _Inventor(Random(seed)).invent()


class InventedNames:
    """Names that are put together from syllables, so that they belong to no one."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.used: set[str] = set()

    def word(self) -> str:
        while True:
            word = "".join(self._pick(part) for part in (OPENINGS, MIDDLES, ENDINGS))
            if word not in self.used:
                self.used.add(word)
                return word

    def person(self) -> str:
        return f"{self._pick(OPENINGS)}{self._pick(MIDDLES)} {self.word()}"

    def artefact(self, number: int) -> str:
        return f"{self._pick(MATERIALS)} {self._pick(FORMS)} no. {number}"

    def _pick(self, words: str) -> str:
        return self.random.choice(words.split())


class _Inventor:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.names = InventedNames(random)
        self.trade = Trade()
        self.partners: dict[str, list[str]] = {}

    def invent(self) -> Trade:
        person, word = self.names.person, self.names.word
        countries = self._cast("Country", [f"Republic of {word()}" for _ in range(COUNTRIES)])
        cities = self._cast("City", [f"Port {word()}" for _ in range(5)])
        sites = self._cast("Site", [f"Necropolis of {word()}" for _ in range(24)])
        diggers = self._cast("Person", [person() for _ in range(36)])
        middlemen = self._cast("Person", [person() for _ in range(18)])
        dealers = self._cast("Gallery", [f"Galerie {word()}" for _ in range(16)])
        restorers = self._cast("Person", [person() for _ in range(8)])
        buyers = self._cast("Person", [person() for _ in range(34)])
        buyers += self._cast("Museum", [f"{word()} Museum" for _ in range(14)])

        for index, country in enumerate(countries):
            local = slice(index, None, COUNTRIES)
            self._tie(sites[local], "located_in", [country])
            self._tie(diggers[local] + middlemen[local], "based_in", [country])
            self._pair(sites[local], diggers[local])
            self._pair(diggers[local], middlemen[local])
        self._tie(dealers + restorers + buyers, "based_in", cities)
        self._pair(middlemen, dealers)
        self._pair(dealers, buyers, count=2 * PARTNERS)
        workshops = {dealer: self.random.choice(restorers) for dealer in dealers}

        for number in range(1, OBJECTS + 1):
            [artefact] = self._cast("Object", [self.names.artefact(number)])
            route = [self.random.choice(sites)]
            for everyone in (diggers, middlemen, dealers, buyers):
                is_loyal = self.random.random() < LOYALTY
                route.append(self.random.choice(self.partners[route[-1]] if is_loyal else everyone))
            self._move(artefact, route, workshops[route[3]])
        return self.trade

    def _move(self, artefact: str, route: list[str], restorer: str) -> None:
        site, *owners = route
        year = self.random.randint(1958, 1999)
        self._record(TradeLink(artefact, "excavated_at", site), year)
        self._record(TradeLink(owners[0], "dug_at", site), year)
        self._record(TradeLink(owners[0], "handled", artefact), year, chance=0.5)
        for seller, buyer in pairwise(owners):
            year += self.random.randint(0, 4)
            self._record(TradeLink(seller, "sold_to", buyer), year, chance=0.6)
            held = "acquired" if buyer == owners[-1] else "handled"
            self._record(TradeLink(buyer, held, artefact), year, chance=0.85)
        self._record(TradeLink(restorer, "restored", artefact), year, chance=0.3)
        self._record(TradeLink("Private collection", "acquired", artefact), year + 5, chance=0.1)

    def _cast(self, kind: str, names: list[str]) -> list[str]:
        self.trade.types |= dict.fromkeys(names, kind)
        return names

    def _pair(self, members: list[str], others: list[str], count: int = PARTNERS) -> None:
        self.partners |= {member: self.random.sample(others, count) for member in members}

    def _tie(self, members: list[str], predicate: str, places: list[str]) -> None:
        for member in members:
            self._record(TradeLink(member, predicate, self.random.choice(places)), None)

    def _record(self, link: TradeLink, year: int | None, chance: float = 1) -> None:
        """Record a link with this chance, as only some of what happens leaves a trace."""
        if self.random.random() < chance:
            wordings = [f"{year}", f"{year}", f"c. {year}", f"by {year}"] if year else [""]
            source = f"{self.random.choice(ARCHIVES)} {self.random.randint(1, 40)} (fictional)"
            self.trade.statements.append(TradeStatement(link, self.random.choice(wordings), source))
