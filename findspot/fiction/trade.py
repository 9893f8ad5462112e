"""Objects pass from diggers through middlemen and dealers to collectors and museums.

Everyone has a few habitual partners and sometimes strays from them, so that the record has a
pattern to learn and noise to be misled by. In the 1980s, and only then, a broker comes between
many of the middlemen and their dealers.
"""

import tomllib
from dataclasses import dataclass, field
from itertools import pairwise, product
from pathlib import Path
from random import Random
from typing import NamedTuple

CAST = Path(__file__).with_name("cast.toml")
OBJECTS = 240
LOYALTY = 0.85
PARTNERS = 2
BROKERED_YEARS, BROKERED_SHARE = range(1980, 1990), 0.4
ARCHIVES = ("Customs file", "Dealer's ledger", "Auction catalogue", "Court record", "Newspaper")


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
    """Return the dealings of one cast. The seed decides who deals with whom, in what, and when."""
    return _Inventor(Random(seed)).invent()


class _Inventor:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.cast = tomllib.loads(CAST.read_text("utf-8"))
        self.trade = Trade()
        self.partners: dict[str, list[str]] = {}

    def invent(self) -> Trade:
        cast = self.cast
        sites, diggers, middlemen = list[str](), list[str](), list[str]()
        for country in cast["countries"]:
            home = self._typed("Country", [country["name"]])
            sites += self._typed("Site", country["sites"])
            diggers += self._typed("Person", country["diggers"])
            middlemen += self._typed("Person", country["middlemen"])
            self._tie(country["sites"], "located_in", home)
            self._tie(country["diggers"] + country["middlemen"], "based_in", home)
            self._pair(country["sites"], country["diggers"])
            self._pair(country["diggers"], country["middlemen"])

        dealers = self._typed("Gallery", cast["galleries"])
        restorers = self._typed("Person", cast["restorers"])
        buyers = self._typed("Person", cast["collectors"]) + self._typed("Museum", cast["museums"])
        self._tie(dealers + restorers + buyers, "based_in", self._typed("City", cast["towns"]))
        self._pair(middlemen, dealers)
        self._pair(dealers, buyers, count=2 * PARTNERS)
        workshops = {dealer: self.random.choice(restorers) for dealer in dealers}

        titles = [*map(" ".join, product(cast["motifs"], cast["forms"]))]
        for artefact in self._typed("Object", self.random.sample(titles, OBJECTS)):
            route = [self.random.choice(sites)]
            for everyone in (diggers, middlemen, dealers, buyers):
                is_loyal = self.random.random() < LOYALTY
                route.append(self.random.choice(self.partners[route[-1]] if is_loyal else everyone))
            self._move(artefact, route, workshops[route[3]])
        broker = cast["broker"]
        self._tie(self._typed("Person", [broker["name"]]), "based_in", [broker["town"]])
        return self.trade

    def _move(self, artefact: str, route: list[str], restorer: str) -> None:
        site, *owners = route
        years = [self.random.randint(1958, 1999)]
        for _ in owners[1:]:
            years.append(years[-1] + self.random.randint(0, 4))
        if years[2] in BROKERED_YEARS and self.random.random() < BROKERED_SHARE:
            owners.insert(2, self.cast["broker"]["name"])
            years.insert(2, years[2])

        self._record(TradeLink(artefact, "excavated_at", site), years[0])
        self._record(TradeLink(owners[0], "dug_at", site), years[0])
        self._record(TradeLink(owners[0], "handled", artefact), years[0], chance=0.5)
        for (seller, buyer), year in zip(pairwise(owners), years[1:], strict=True):
            self._record(TradeLink(seller, "sold_to", buyer), year, chance=0.6)
            held = "acquired" if buyer == owners[-1] else "handled"
            self._record(TradeLink(buyer, held, artefact), year, chance=0.85)
        self._record(TradeLink(restorer, "restored", artefact), years[-1], chance=0.3)
        self._record(TradeLink("Private collection", "acquired", artefact), years[-1] + 5, 0.1)

    def _typed(self, kind: str, names: list[str]) -> list[str]:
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
            wordings = [*[f"{year}"] * 8, f"c. {year}", f"by {year}"] if year else [""]
            source = f"{self.random.choice(ARCHIVES)} {self.random.randint(1, 40)} (fictional)"
            self.trade.statements.append(TradeStatement(link, self.random.choice(wordings), source))
