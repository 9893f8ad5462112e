"""A first mapping for a table, guessed from its headings and cells."""

import re
from collections import Counter
from typing import Any, NamedTuple

from findspot.loaders.date_column import are_dates
from findspot.loaders.headings import COMMON_HEADINGS, DATED, IDENTIFYING
from findspot.loaders.number_column import are_numbers
from findspot.loaders.table import Grid, Table

Settings = dict[str, Any]

NAMING = re.compile(r"(?:display|full|object)? ?(?:name|title|label|object|item|work|artwork)")
CITING = re.compile(r"sources?|citation|reference|link|url")
PARTY = re.compile(
    r"(?:seller|vendor|consignor|buyer|purchaser|dealer|collector|donor|owner|artist|creator|maker|"
    r"author|person|member|curator|institution|museum|organi[sz]ation|company|gallery|"
    r"auction house|exhibition|site|findspot|place|city|country|location)s?(?: name)?(?: #)?$"
)
SELLING, BUYING = re.compile("seller|vendor|consignor"), re.compile("buyer|purchaser")
NUMBERED = re.compile(r"(?<!\d)\d\d?$")


class Column(NamedTuple):
    heading: str
    cells: list[str]
    """Those that are filled."""

    @property
    def words(self) -> str:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]|(?=#$)", " ", self.heading)
        return " ".join(spaced.lower().split())

    @property
    def label(self) -> str:
        return self.words.removesuffix(" #") or self.heading

    @property
    def template(self) -> str:
        return f"{{{self.heading}}}"

    @property
    def kind(self) -> str:
        if DATED.search(self.words) and are_dates(self.cells):
            return "dates"
        return (
            "numbers" if are_numbers(self.cells) and not IDENTIFYING.search(self.words) else "text"
        )


def guess(grid: Grid, namespace: str) -> Settings:
    """A mapping's settings, or none if the grid has no rows to map."""
    table = headed(grid)
    settings: Settings = {} if table.has_header else {"headings": table.headings}
    if not (columns := columns_of(table)):
        return {}
    if zeroed := [c.heading for c in columns if c.kind == "dates" and "0" in c.cells]:
        settings["missing"] = dict.fromkeys(zeroed, "0")
    return settings | _settings(columns, table, namespace)


def headed(grid: Grid) -> Table:
    table = grid.under(grid.likely_header())
    if any(map(str.isdigit, table.keys)) and not COMMON_HEADINGS.intersection(table.keys):
        return grid.headed([""] * len(table.headings))
    return table


def _settings(columns: list[Column], table: Table, namespace: str) -> Settings:
    """One entity that the rows are about, the parties that they name, and all else as values."""
    texts = [column for column in columns if column.kind == "text"]
    worded = [column for column in texts if not IDENTIFYING.search(column.words)]
    name = next((c for c in worded if NAMING.fullmatch(c.words)), (worded or columns)[0])
    key = next((c for c in texts if c is not name and _is_key(c, name, table)), None)
    citation = next((c for c in worded if c is not name and CITING.fullmatch(c.words)), None)
    parties = [c for c in worded if c is not name and PARTY.search(c.words)]
    rest = [column for column in columns if column not in (name, key, citation, *parties)]

    subject: Settings = {"name": name.template}
    if key:
        subject |= {"key": key.template, "namespace": namespace}
    elif re.search("title|object|item|work", name.words):
        subject["without_key"] = "row"
    for column in rest:
        if column.words in ("type", "description"):
            subject[column.words] = column.template
        else:
            subject.setdefault(column.kind, {})[column.label] = column.template
    main = name.label if PARTY.search(name.words) else "item"
    entities = {main: subject} | {_role(party): _party(party) for party in parties}
    dates = [column for column in rest if column.kind == "dates"]
    return {
        **({"citation": citation.template} if citation else {}),
        "entities": entities,
        "claims": _claims(main, list(entities)[1:], dates),
    }


def columns_of(table: Table) -> list[Column]:
    """The filled columns, with each numbered group as one."""
    stems = [NUMBERED.sub("#", heading) for heading in table.headings]
    uses, sizes, cells = Counter(table.headings), Counter(stems), dict[str, list[str]]()
    for index, (heading, stem) in enumerate(zip(table.headings, stems, strict=True)):
        if uses[heading] == 1 and not re.search("[{}]", heading):
            is_group = sizes[stem] > 1 and stem not in ("#", "column #")
            cells.setdefault(stem if is_group else heading, []).extend(
                filter(None, table.column(index))
            )
    return [Column(heading, filled) for heading, filled in cells.items() if filled]


def _is_key(column: Column, name: Column, table: Table) -> bool:
    """An id that nearly every row has, and that tells at least as many apart as the name does."""
    is_full = 0.9 * len(table.rows) < len(column.cells) <= len(table.rows)
    is_fine = len(set(column.cells)) >= len(set(name.cells))
    return bool(IDENTIFYING.search(column.words)) and is_full and is_fine


def _role(party: Column) -> str:
    return party.label.replace(" ", "_")


def _party(column: Column) -> Settings:
    has_several = any(";" in cell for cell in column.cells)
    return {"name": column.template, **({"split": ";"} if has_several else {})}


def _claims(main: str, roles: list[str], dates: list[Column]) -> list[Settings]:
    seller, buyer = (next(filter(side.search, roles), None) for side in (SELLING, BUYING))
    claims: list[Settings] = [
        {
            "subject": main,
            "predicate": f"has {role.replace('_', ' ')}",
            "object": role,
            "once": True,
        }
        for role in roles
        if not (seller and buyer and role in (seller, buyer))
    ]
    if seller and buyer:
        dated = [column for column in dates if re.search("sale|sold", column.words)] or dates
        sale = {"event": "sale", **({"date": dated[0].template} if dated else {})}
        links = [(seller, "sold to", buyer), (seller, "sold", main), (buyer, "bought", main)]
        claims += [{"subject": s, "predicate": p, "object": o, **sale} for s, p, o in links]
    return claims
