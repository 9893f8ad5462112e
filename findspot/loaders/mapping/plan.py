"""The common part of a mapping as a few choices, which a form can ask."""

from typing import NamedTuple

from findspot.loaders.mapping.guesses import Settings, columns_of, guess, headed
from findspot.loaders.table import Grid

EACH_ROW = "Each row is another"


class Party(NamedTuple):
    column: str
    """Or else a name that holds for every row, such as the firm whose ledger it is."""
    type: str = ""
    told_apart_by: str | None = None
    """A column of ids, or EACH_ROW. Otherwise equal names are one entity."""


class Link(NamedTuple):
    subject: str
    predicate: str
    object: str
    date: str | None = None


class Plan(NamedTuple):
    parties: list[Party]
    """The first takes the unused columns as its attributes."""
    links: list[Link]
    years_only: bool = False


class MappableTable:
    def __init__(self, grid: Grid, namespace: str) -> None:
        self.sheet, self.namespace, self._guessed = grid.sheet, namespace, guess(grid, namespace)
        self.table = headed(grid)
        self.columns = {column.heading: column for column in columns_of(self.table)}

    @property
    def first_plan(self) -> Plan:
        entities = self._guessed["entities"]
        column = {role: entity["name"][1:-1] for role, entity in entities.items()}
        parties = [
            Party(column[role], "", EACH_ROW if "without_key" in own else _cell(own.get("key")))
            for role, own in entities.items()
        ]
        links = [
            Link(column[c["subject"]], c["predicate"], column[c["object"]], _cell(c.get("date")))
            for c in self._guessed["claims"]
        ]
        return Plan(parties, links)

    def settings(self, plan: Plan) -> Settings:
        """A row's links are one event, so that a back-test hides them together."""
        roles = {party.column: f"party{n}" for n, party in enumerate(plan.parties, start=1)}
        entities = {roles[party.column]: self._entity(party) for party in plan.parties}
        used = {*roles, *(p.told_apart_by for p in plan.parties), *(x.date for x in plan.links)}
        for column in (column for name, column in self.columns.items() if name not in used):
            entities["party1"].setdefault(column.kind, {})[column.label] = column.template
        claims = [
            {"subject": roles[subject], "predicate": _fixed(predicate), "object": roles[target]}
            | {"event": "row"}
            | ({"date": self.columns[date].template} if date else {})
            | ({"precision": "year"} if date and plan.years_only else {})
            for subject, predicate, target, date in plan.links
        ]
        whole = {key: self._guessed[key] for key in ("headings", "missing") if key in self._guessed}
        return whole | {"entities": entities, "claims": claims}

    def _entity(self, party: Party) -> Settings:
        column = self.columns.get(party.column)
        entity: Settings = {"name": column.template if column else _fixed(party.column)}
        if party.told_apart_by == EACH_ROW:
            entity["without_key"] = "row"
        elif party.told_apart_by:
            key = self.columns[party.told_apart_by]
            entity |= {"key": key.template, "namespace": f"{self.namespace} {key.label}"}
        elif column and any(";" in cell for cell in column.cells):
            entity["split"] = ";"
        return entity | ({"type": _fixed(party.type)} if party.type.strip() else {})


def _cell(template: str | None) -> str | None:
    return template and template[1:-1]


def _fixed(words: str) -> str:
    """In a mapping, braces would name a column."""
    return words.strip().translate(str.maketrans("{}", "()"))
