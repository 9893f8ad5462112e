"""A first plan for a table, guessed from its headings, and what looks wrong in its cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from findspot.loaders.mapping.plan import EACH_ROW, Column, Link, MappableTable, Party, Plan
from findspot.loaders.tables.headings import IDENTIFYING
from findspot.loaders.text import quoted
from findspot.record.money import OUTLAY

NAMING = re.compile(
    r"(?:display|full|object|work|artwork)? ?(?:name|title|label|object|item|work|artwork)"
)
CITING = re.compile(r"sources?|citation|reference|link|url")
PLACE = r"site|findspot|place|city|country|location"
# The two sides of a dealing: who does it, what is done, and to whom.
SELLER, BUYER = "seller|vendor|consignor", "buyer|purchaser"
DEALINGS = (
    (SELLER, "sold to", BUYER),
    ("donor|giver", "gave to", "recipient|donee"),
    ("author|sender|writer", "wrote to", "recipient|addressee|receiver"),
    ("lender", "lent to", "borrower"),
    ("payer", "paid", "payee"),
)
PARTIES = (
    "dealer|collector|owner|artist|creator|maker|person|member|curator|institution|museum|"
    "organi[sz]ation|company|gallery|auction house|exhibition",
    PLACE,
    *(side for giver, _, taker in DEALINGS for side in (giver, taker)),
)
OBJECT = re.compile("title|object|item|work")
PERSONAL = re.compile(
    r"(?:ulan|viaf)(?: id)?|born|died|(?:\w+ of )?(?:birth|death)(?: ?\w+)?|gender|sex|"
    r"nationality|occupation|profession|role|address|e-?mail"
)
NOT_PERSONAL = re.compile(r"\b(?:own|joint|attrib|qualif)")
OF_THE_SALE = re.compile(r"(?:sale|transaction)\b")
CONTINUING = re.compile(r"wikidata|coordinates|lat(?:itude)?\b|lo?ng?(?:itude)?\b")
MONEY = re.compile(r"\b(?:price|amount|paid|cost|estimate|premium|commission|fee|currency)\b")
NOTES = re.compile(
    r"(?:notes?|read ?me|about|info(?:rmation)?|legend|key|instructions|comments|remarks|"
    r"abbreviations|glossary|contents|cover)\W*\d*",
    re.IGNORECASE,
)
DAY_AND_MONTH = re.compile(r"\d{4}[-/.](\d\d?)[-/.](\d\d?)\b.*|(\d\d?)[-/.](\d\d?)[-/.]\d{2,4}")
# By chance, one date in thirty has its month's number as its day.
MIN_DOUBLED, DOUBLED_SHARE = 5, 0.25


def guess(table: MappableTable, *, is_alone: bool = True) -> Plan:
    """Return a plan: what the rows are about, whom they name, and which columns describe which.

    A sheet of notes beside other sheets gets an empty plan.
    """
    columns = [*table.columns.values()]
    if not columns or (not is_alone and (NOTES.fullmatch(table.sheet.strip()) or not columns[1:])):
        return Plan()
    worded = [c for c in columns if c.kind == "text" and not IDENTIFYING.search(c.words)]
    parties = [c for c in worded if _is(c, "|".join(PARTIES))]
    parties = [c for c in parties if not any(_describes(c, other) for other in parties)]
    dealing = _dealing(parties)
    item = next((c for c in worded if NAMING.fullmatch(c.words)), None)
    free = [c for c in worded if c not in parties and not any(map(c.aspect_of, parties))]
    if not (item or dealing):
        item = (worded or columns)[0]
    elif not item and dealing and dealing[1] != "wrote to":
        item = next((c for c in free if c is worded[0]), None)
    if item:
        parties = [item, *(c for c in parties if c is not item and not c.aspect_of(item))]
    elif dealing:
        parties = [dealing[0], dealing[2]]
    citation = next((c for c in free if c not in parties and CITING.fullmatch(c.words)), None)
    links = _links(item, parties, dealing, [c for c in columns if c.kind == "dates"])
    dated = {link.date for link in links}
    rest = [c for c in columns if c not in (*parties, citation) and c.heading not in dated]
    owners = {c: next((p for p in parties if c.aspect_of(p)), item) for c in rest}
    if not item or OBJECT.search(item.words):
        people = [p for p in parties if p is not item and not _is(p, PLACE)]
        owners |= {c: p for c, p in _following(columns, people) if owners.get(c, c) is item}
    if any(link.is_event for link in links):
        of_the_sale = (c for c in rest if owners[c] is item and OF_THE_SALE.match(c.words))
        owners |= dict.fromkeys(
            [*_prices(rest, table), *(c for c in of_the_sale if not IDENTIFYING.search(c.words))]
        )
    return Plan(
        tuple(_party(p, [c for c in rest if owners[c] is p], p is item, table) for p in parties),
        tuple(links),
        tuple(c.heading for c in rest if owners[c] is None),
        citation.heading if citation else None,
    )


def doubts(table: MappableTable) -> list[str]:
    """Return remarks on columns of dates whose day is too often the number of their month."""
    remarks = []
    for column in (c for c in table.columns.values() if c.kind == "dates"):
        found = filter(None, map(DAY_AND_MONTH.fullmatch, column.cells))
        pairs = [[int(part) for part in each.groups() if part] for each in found]
        doubled = sum(first == second > 0 for first, second in pairs)
        if doubled >= max(MIN_DOUBLED, DOUBLED_SHARE * len(pairs)):
            remarks.append(
                f"In {quoted(column.heading)}, {doubled:,} of {len(pairs):,} dates have a day that "
                "equals their month, which chance does not explain. Their days or months may be "
                "false: if so, keep only the years."
            )
    return remarks


def _is(column: Column, roles: str) -> bool:
    return bool(re.search(rf"(?:{roles})s?(?: name)?(?: #)?$", column.words))


def _dealing(parties: Sequence[Column]) -> tuple[Column, str, Column] | None:
    """Return the first dealing that has both its sides among the parties."""
    for (first, predicate, second), giver, taker in product(DEALINGS, parties, parties):
        if _is(giver, first) and _is(taker, second):
            return giver, predicate, taker
    return None


def _describes(column: Column, party: Column) -> bool:
    """Return whether a column describes a party, as `Buyer city` does `Buyer`."""
    return column is not party and bool(column.aspect_of(party))


def _following(
    columns: Sequence[Column], people: Sequence[Column]
) -> Iterator[tuple[Column, Column]]:
    """Yield each column that is plainly a person's, with the last person to its left."""
    person, is_theirs = None, False
    for column in columns:
        if column in people:
            person, is_theirs = column, column.label != column.words
        elif person:
            # Objects have coordinates and Wikidata ids too, so those count only among a person's.
            is_next = bool(CONTINUING.match(column.words)) or _is_numbered_with(column, person)
            is_plain = PERSONAL.fullmatch(column.label) or column.aspect_of(person)
            if is_theirs := bool(is_plain) or (is_theirs and is_next):
                yield column, person


def _is_numbered_with(column: Column, person: Column) -> bool:
    """Return whether both are numbered groups, as `nationality_1` is beside `artist_1`."""
    # "Copy after" is said of one work, and not of its artist.
    is_own = not (MONEY.search(column.words) or NOT_PERSONAL.search(column.words))
    return is_own and all(own.words.endswith("#") for own in (column, person))


def _party(own: Column, about: Sequence[Column], is_item: bool, table: MappableTable) -> Party:
    key = next((c for c in about if _is_key(c, own, len(table.table.rows))), None)
    is_object = is_item and OBJECT.search(own.words)
    return Party(
        own.heading,
        told_apart_by=key.heading if key else EACH_ROW if is_object else None,
        described_by=tuple(column.heading for column in about if column is not key),
    )


def _is_key(column: Column, name: Column, rows: int) -> bool:
    """Return whether nearly every row has this id, and it tells as many apart as the name."""
    is_full = 0.9 * rows < len(column.cells) <= rows
    is_fine = len(set(column.cells)) >= len(set(name.cells))
    # A person's telephone or house number is not who they are.
    is_own = not column.aspect_of(name) or re.search(r"\b(?:q?id|ulan|viaf)$", column.words)
    return bool(IDENTIFYING.search(column.words) and is_own) and is_full and is_fine


def _links(
    item: Column | None,
    parties: Sequence[Column],
    dealing: tuple[Column, str, Column] | None,
    dates: Sequence[Column],
) -> list[Link]:
    # A party's own dates, such as the author's birth, are not the dealing's.
    dates = [c for c in dates if not any(map(c.aspect_of, parties))]
    # In a stock book, the seller parted with it when the firm got it.
    got = next((c.heading for c in dates if OUTLAY.search(c.words) or "entry" in c.words), None)
    dates = [c for c in dates if re.search("sale|sold|sent", c.words)] or [
        c for c in dates if not re.search("born|birth|died|death|made|creat|produc", c.words)
    ]
    date = dates[0].heading if dates else None
    links = [Link(dealing[0].heading, dealing[1], dealing[2].heading, date)] if dealing else []
    for party in parties[1:] if item else ():
        assert item
        if verb := "sold" if _is(party, SELLER) else "bought" if _is(party, BUYER) else None:
            links.append(Link(party.heading, verb, item.heading, (verb == "sold" and got) or date))
        else:
            links.append(
                Link(item.heading, f"has {party.label.removesuffix(' name')}", party.heading)
            )
    return sorted(links, key=lambda link: not link.is_event)


def _prices(columns: Sequence[Column], table: MappableTable) -> list[Column]:
    """Return the columns of money that belong to the row's sale.

    Beside a sale's price, what the seller once paid is not the sale's, unless it is dated.
    """
    money = [column for column in columns if MONEY.search(column.words)]
    of_sale = [c for c in money if not OUTLAY.search(c.words) or table.date_of(c)]
    return of_sale or money
