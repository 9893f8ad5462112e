"""The common part of a mapping as a few choices, which a form can ask and a guess can make."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from findspot.loaders.tables.date_column import are_dates
from findspot.loaders.tables.headings import COMMON_HEADINGS, DATED, IDENTIFYING
from findspot.loaders.tables.number_column import are_numbers
from findspot.loaders.tables.table import Grid, Table
from findspot.record.claim import DESCRIPTION, NAME, TYPE
from findspot.record.keys import digest

Settings = dict[str, Any]

EACH_ROW = "Each row is another"
EVENT = "row"
PROPOSED = "table-"
KINDS = ("text", "numbers", "dates")
NUMBERED = re.compile(r"(?<!\d)\d\d?$")


class Party(NamedTuple):
    """An entity that each row names, and the columns that describe it."""

    column: str
    """Or else a name that holds for every row, such as the firm whose ledger it is."""
    type: str = ""
    told_apart_by: str | None = None
    """A column of ids, or EACH_ROW. Otherwise equal names are one entity."""
    described_by: tuple[str, ...] = ()
    namespace: str = ""
    """Whose ids those are, if an earlier mapping has said."""


class Link(NamedTuple):
    """A claim that each row makes between two parties."""

    subject: str
    predicate: str
    object: str
    date: str | None = None

    @property
    def is_event(self) -> bool:
        """Whether it happened, as a sale does. That a painting has an artist did not."""
        return bool(self.date) or not self.predicate.startswith("has ")


class Plan(NamedTuple):
    """The choices from which a mapping is written."""

    parties: tuple[Party, ...] = ()
    links: tuple[Link, ...] = ()
    values: tuple[str, ...] = ()
    """Columns that describe the row's event, as a price does its sale."""
    citation: str | None = None
    years_only: bool = False
    decimal: str | None = None


@dataclass(eq=False)
class Column:
    """A filled column of a table, or a numbered group of them."""

    heading: str
    cells: list[str]
    """Those that are filled."""

    @cached_property
    def words(self) -> str:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]|['’]s\b|(?=#$)", " ", self.heading)
        return " ".join(spaced.lower().split())

    @property
    def label(self) -> str:
        return self.words.removesuffix(" #") or self.heading

    @property
    def template(self) -> str:
        return f"{{{self.heading}}}"

    @cached_property
    def kind(self) -> str:
        if DATED.search(self.words) and are_dates(self.cells):
            return "dates"
        is_amount = are_numbers(self.cells, self.heading) and not IDENTIFYING.search(self.words)
        return "numbers" if is_amount else "text"

    def aspect_of(self, party: "Column") -> str | None:
        """Return what it says of a party: `address`, for `Buyer's address` and `Buyer`."""
        stem = re.escape(re.sub(r"s?(?: name)?$", "", party.label, count=1))
        found = re.fullmatch(rf"{stem}s? (.+)|(.+) of (?:the )?{stem}s?", self.label)
        return found and (found[1] or found[2])


class MappableTable:
    """A table, with the mapping that a plan makes of it and the plan that a mapping came from."""

    def __init__(self, grid: Grid) -> None:
        self.sheet, self.table = grid.sheet, _headed(grid)
        self.columns = {column.heading: column for column in _columns(self.table)}

    @cached_property
    def namespace(self) -> str:
        """Whose ids the table's are: a hash of its rows, whatever their order and their file."""
        rows = zip(*map(self.table.column, range(len(self.table.headings))), strict=True)
        texts = sorted("\t".join(cells).rstrip() for cells in rows)
        return f"{PROPOSED}{digest(*self.columns, *texts)[:8]}"

    def settings(self, plan: Plan) -> Settings:
        """Return the mapping that a plan makes of this table.

        A row's links are one event, so that a back-test hides them together.
        """
        roles: dict[str, str] = {}
        for number, party in enumerate(plan.parties, start=1):
            role = re.sub(r"\W+", "_", self._column(party.column).label).strip("_")
            roles[party.column] = f"{role}{number}" if role in ("", *roles.values()) else role
        links = [
            {"subject": roles[link.subject], "predicate": _fixed(link.predicate)}
            | {"object": roles[link.object]}
            | ({"event": EVENT} if link.is_event else {"once": True})
            | self._dated(link.date, plan)
            for link in plan.links
        ]
        values = [{"subject": roles[plan.parties[0].column]} | v for v in self._values(plan)]
        zeroed = [c.heading for c in self.columns.values() if c.kind == "dates" and "0" in c.cells]
        settings = {
            "headings": None if self.table.has_header else self.table.headings,
            "missing": dict.fromkeys(zeroed, "0"),
            "decimal": plan.decimal,
            "citation": plan.citation and self._column(plan.citation).template,
            "entities": {roles[party.column]: self._entity(party) for party in plan.parties},
            "claims": links + values,
        }
        return {name: setting for name, setting in settings.items() if setting}

    def plan_of(self, settings: Settings) -> Plan | None:
        """Return the plan that gives just this mapping, or none if it says more than a plan can."""
        with suppress(LookupError, TypeError, AttributeError):
            plan = _plan_of(settings)
            if self.settings(plan) == settings:
                return plan
        return None

    def _column(self, heading: str) -> Column:
        return self.columns.get(heading) or Column(heading, [])

    def _entity(self, party: Party) -> Settings:
        own = self._column(party.column)
        entity: Settings = {"name": own.template if own.cells else _fixed(party.column)}
        if party.told_apart_by == EACH_ROW:
            entity["without_key"] = "row"
        elif party.told_apart_by:
            key = self.columns[party.told_apart_by]
            entity["key"] = key.template
            entity["namespace"] = party.namespace or self._namespace(own, key)
        elif any(";" in cell for cell in own.cells):
            entity["split"] = ";"
        if party.type.strip():
            entity[TYPE] = _fixed(party.type)
        for column in map(self.columns.__getitem__, party.described_by):
            aspect = column.aspect_of(own)
            label = column.label if aspect in (None, NAME) else aspect
            if label in (TYPE, DESCRIPTION) and label not in entity:
                entity[label] = column.template
            else:
                values = entity.setdefault(column.kind, {})
                values[column.heading if label in values else label] = column.template
        return entity

    def _namespace(self, party: Column, key: Column) -> str:
        """Return the namespace of a column of ids. Each has its own, as buyer 1 is not lot 1."""
        first = next((c for c in self.columns.values() if IDENTIFYING.search(c.words)), None)
        is_plain = key is first and not key.aspect_of(party)
        return (self.namespace if is_plain else f"{self.namespace} {key.label}").replace(":", "-")

    def _values(self, plan: Plan) -> Iterator[Settings]:
        """Yield each value's claim, dated as the row's links are unless it has its own date."""
        linked = next((link.date for link in plan.links if link.date), None)
        for column in map(self.columns.__getitem__, plan.values):
            own = self.date_of(column) or linked
            yield (
                {"predicate": _fixed(column.label)}
                | {"number" if column.kind == "numbers" else "text": column.template}
                | ({"event": EVENT} if own == linked else {})
                | self._dated(own, plan)
            )

    def date_of(self, value: Column) -> str | None:
        """Return the heading of a value's own date: `Purchase date`, for `Purchase price`."""
        dates = (c for c in self.columns.values() if c.kind == "dates" and c is not value)
        return next((c.heading for c in dates if c.words.split()[0] in value.words.split()), None)

    def _dated(self, date: str | None, plan: Plan) -> Settings:
        precision = {"precision": "year"} if plan.years_only else {}
        return {"date": self.columns[date].template} | precision if date else {}


def _plan_of(settings: Settings) -> Plan:
    entities, claims = settings["entities"], settings.get("claims", [])
    column = {role: _cell(entity["name"]) for role, entity in entities.items()}
    links, values = [], []
    for claim in claims:
        if "object" in claim:
            subject, target = column[claim["subject"]], column[claim["object"]]
            links.append(Link(subject, claim["predicate"], target, _cell_of(claim, "date")))
        else:
            values.append(_cell(claim.get("number") or claim["text"]))
    return Plan(
        tuple(map(_party_of, entities.values())),
        tuple(links),
        tuple(values),
        _cell_of(settings, "citation"),
        any("precision" in claim for claim in claims),
        settings.get("decimal"),
    )


def _party_of(entity: Settings) -> Party:
    templates = [entity.get(name, "") for name in (TYPE, DESCRIPTION)]
    templates += (each for kind in KINDS for each in entity.get(kind, {}).values())
    return Party(
        _cell(entity["name"]),
        "" if "{" in entity.get(TYPE, "") else entity.get(TYPE, ""),
        EACH_ROW if "without_key" in entity else _cell_of(entity, "key"),
        tuple(_cell(template) for template in templates if "{" in template),
        entity.get("namespace", ""),
    )


def _headed(grid: Grid) -> Table:
    table = grid.under(grid.likely_header())
    if any(map(str.isdigit, table.keys)) and not COMMON_HEADINGS.intersection(table.keys):
        return grid.headed([""] * len(table.headings))
    return table


def _columns(table: Table) -> list[Column]:
    """Return the filled columns, with each numbered group as one."""
    stems = [NUMBERED.sub("#", heading) for heading in table.headings]
    uses, sizes, cells = Counter(table.headings), Counter(stems), dict[str, list[str]]()
    for index, (heading, stem) in enumerate(zip(table.headings, stems, strict=True)):
        if uses[heading] == 1 and not re.search("[{}]", heading):
            is_group = sizes[stem] > 1 and stem not in ("#", "column #")
            name = stem if is_group else heading
            cells.setdefault(name, []).extend(filter(None, table.column(index)))
    return [Column(heading, filled) for heading, filled in cells.items() if filled]


def _cell(template: str) -> str:
    return template.removeprefix("{").removesuffix("}")


def _cell_of(settings: Settings, name: str) -> str | None:
    return _cell(settings.get(name, "")) or None


def _fixed(words: str) -> str:
    """Return the words without braces, which in a mapping would name a column."""
    return words.strip().translate(str.maketrans("{}", "()"))
