"""The numbers and dates in a mapped table."""

from findspot.loaders.mapping.fitting import Columns
from findspot.loaders.mapping.rules import ClaimRule, TableRules, Template, ValueRule
from findspot.loaders.tables.date_column import DateColumn
from findspot.loaders.tables.number_column import NumberColumn, marks_shown
from findspot.loaders.tables.ties import usual_mark, weight_of
from findspot.record.claim import Claim
from findspot.record.source import Reading
from findspot.record.when import When


class ValueReader:
    """The readers of a mapped table's columns of numbers, weights and dates."""

    def __init__(self, rules: TableRules, columns: Columns, reading: Reading) -> None:
        self._rules, self._columns, self._reading = rules, columns, reading
        self._typed = columns.table.grid.typed
        self._dates: dict[tuple[tuple[Template, ...], bool], DateColumn] = {}
        values = [value for entity in rules.entities.values() for _, value in entity.attributes]
        values += [claim.value for claim in rules.claims if claim.value]
        cells = {t: columns.all_texts(t) for kind, t in values if kind == "number"}
        shown = {t: marks_shown(c for c in cells[t] if c not in self._typed) for t in cells}
        # A column that does not show its own decimal mark has that of the columns beside it.
        beside = {mark for marks in shown.values() for mark in marks}
        common = beside.pop() if len(beside) == 1 else None

        def numbers(t: Template, mark: str | None, beside: str | None = None) -> NumberColumn:
            texts, at = columns.all_texts(t), columns.indices(t)
            return NumberColumn(_heading(t), texts, mark, reading, columns.table, at, beside)

        self._numbers = {t: numbers(t, rules.decimal, common) for t in shown}
        weights = filter(None, (claim.weight for claim in rules.claims))
        self._numbers |= {
            t: numbers(t, rules.decimal or usual_mark(columns.all_texts(t))) for t in weights
        }
        # Settled now, an ambiguous column stops the load and is not taken for one row's fault.
        for kind, template in values:
            if kind == "date":
                self._date_column((template,), False)
        for claim in rules.claims:
            self.when(claim, {}, "")

    def give(
        self, claim: Claim, rule: ValueRule, text: str, currency: str | None = None
    ) -> list[Claim]:
        """Return the claim with the value in this text, if any, and perhaps its currency."""
        if rule.kind == "date":
            words, when = self._date_column((rule.template,), False).as_value(text, claim.locator)
            return [claim._replace(value=words, when=when)]
        if rule.kind == "text":
            return [claim._replace(value=text)]
        return self._numbers[rule.template].give(claim, text, currency)

    def weight(self, rule: ClaimRule, details: dict[str, str], locator: str) -> float | None:
        text = details.get("weight")
        return weight_of(self._numbers[rule.details["weight"]], text, locator) if text else None

    def when(self, rule: ClaimRule, details: dict[str, str], locator: str) -> When | None:
        sides = ("date", "until")
        if templates := tuple(rule.details[side] for side in sides if side in rule.details):
            dates = self._date_column(templates, rule.precision == "year")
            return dates.period(details.get("date", ""), details.get("until", ""), locator)
        return None

    def _date_column(self, templates: tuple[Template, ...], by_year: bool) -> DateColumn:
        if (templates, by_year) not in self._dates:
            cells = [text for template in templates for text in self._columns.all_texts(template)]
            heading, rules = " and ".join(map(_heading, templates)), self._rules
            self._dates[templates, by_year] = DateColumn(
                heading, cells, self._reading, self._typed, by_year, rules.date_order, rules.century
            )
        return self._dates[templates, by_year]


def _heading(template: Template) -> str:
    return ", ".join(dict.fromkeys(template.columns)) or template.place
