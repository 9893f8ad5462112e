"""How many claims a mapping would make by pairing values, counted before any is made."""

from collections import Counter
from functools import cache

from findspot.loaders.mapping.fitting import Columns, Group
from findspot.loaders.mapping.rules import ClaimRule, EntityRule, TableRules
from findspot.loaders.tables.pairs import PairLimit


def check_pairs(rules: TableRules, columns: Columns) -> None:
    """Refuse a table whose values would pair up in too many ways."""
    if any(each.split or columns.groups(each) != [None] for each in rules.templates()):
        _Sizes(rules, columns).check()


class _Sizes:
    """A counter of the pairs that a mapping makes of one table."""

    def __init__(self, rules: TableRules, columns: Columns) -> None:
        self._rules, self._columns, self._pairs = rules, columns, PairLimit()
        self._groups = cache(columns.groups)

    def check(self) -> None:
        for row, (locator, _) in enumerate(self._columns.table.rows):
            entities = {
                role: self._entities(rule, row, locator)
                for role, rule in self._rules.entities.items()
            }
            for claim in self._rules.claims:
                self._claims(claim, entities, row, locator)

    def _entities(self, rule: EntityRule, row: int, locator: str) -> Counter[Group]:
        """Return how many the row has in each numbered column. Their attributes are counted too."""
        count, found = self._columns.count, Counter[Group]()
        for group in self._groups(rule.name, rule.key):
            found[group] = among = max(count(rule.name, row, group), count(rule.key, row, group))
            for _, (_, template) in rule.attributes if among > 1 else ():
                for own in self._groups(template) if group is None else [group]:
                    # As many values as entities are read side by side.
                    if (values := count(template, row, own)) != among:
                        self._pairs.count(locator, among, values)
        return found

    def _claims(
        self, rule: ClaimRule, entities: dict[str, Counter[Group]], row: int, locator: str
    ) -> None:
        for group in self._groups(*rule.templates):
            subjects, targets = (
                found.total() if group is None else found[None] + found[group]
                for found in (entities[rule.subject], entities[rule.object or rule.subject])
            )
            if rule.value:
                targets = self._columns.count(rule.value.template, row, group)
            elif rule.paired:
                subjects, targets = min(subjects, targets), 1
            predicates = self._columns.count(rule.predicate, row, group)
            self._pairs.count(locator, subjects, predicates, targets)
