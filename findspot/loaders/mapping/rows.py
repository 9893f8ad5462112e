"""The claims that a mapping makes of each row."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from findspot.errors import BadFile, FindspotError
from findspot.loaders.mapping.fitting import Columns, Group, parts
from findspot.loaders.mapping.rules import ClaimRule, EntityRule, TableRules, Template
from findspot.loaders.mapping.values import ValueReader
from findspot.loaders.tables.dittos import empty_words
from findspot.loaders.tables.events import event_label
from findspot.loaders.tables.number_column import is_money
from findspot.loaders.tables.stances import check_flags, qualified
from findspot.loaders.tables.table import count_filled, unformatted
from findspot.loaders.tables.ties import NO_TIE
from findspot.loaders.text import clean, quoted
from findspot.record.claim import NAME, Claim
from findspot.record.keys import Mention, digest
from findspot.record.source import Reading, Rejected
from findspot.util.limits import PairLimit, TooManyPairs

LONE_CELL = "Its only cell was loaded, with no link. If it is a heading, delete the row."


class RowEntity(NamedTuple):
    """An entity in a row: in which numbered column, and where among the values of its cell."""

    mention: Mention
    group: Group
    position: int
    among: int


def read_mapped(rules: TableRules, columns: Columns, reading: Reading) -> None:
    """Add the claims that the rules make of each row, and list the rows that make none."""
    columns.table.report(reading, columns.used)
    start = len(reading.rejected)
    reader = _RowReader(rules, columns, reading)
    for row, (locator, _) in enumerate(columns.table.rows):
        try:
            reading.claims += reader.claims(row, locator)
        except TooManyPairs:
            raise
        except FindspotError as error:
            reading.rejected.append(Rejected(locator, str(error)))
        reading.rejected += (Rejected(locator, gap) for gap in columns.gaps.get(row, ()))
    reading.rejected[start:] = dict.fromkeys(reading.rejected[start:])
    for role, count in reader.keyless.items():
        reading.notes.append(
            f"{quoted(role)} has no key in {count:,} places, and each is an entity of its own. "
            'To join them by name, give it without_key = "name".'
        )


class _RowReader:
    """A maker of claims from one table's rows, which remembers what earlier rows said."""

    def __init__(self, rules: TableRules, columns: Columns, reading: Reading) -> None:
        self._rules, self._columns, self._limit = rules, columns, PairLimit()
        self._values = ValueReader(rules, columns, reading)
        self._groups, self._named = cache(columns.groups), cache(Mention.named)
        # Each of a cell's entities asks for the same parts.
        self._split = lru_cache(maxsize=64)(parts)
        self._is_linking = any(rule.object for rule in rules.claims)
        self._said: set[object] = set()
        self._mentioned: set[Mention] = set()
        self._twins: Counter[str] = Counter()
        self.keyless: Counter[str] = Counter()

    def claims(self, row: int, locator: str) -> list[Claim]:
        """Return what the row says, less what an earlier row said of the same entity."""
        entities = self._rules.entities
        found = {role: list(self._entities(role, rule, row)) for role, rule in entities.items()}
        blank = Claim(Mention("", ""), "", citation=self._text(self._rules.citation, row) or None)
        blank = blank._replace(locator=locator)
        stated = [
            (claim, rule.once)
            for rule in self._rules.claims
            for claim in self._stated(rule, found, row, blank)
        ]
        claims = [claim for claim, once in stated if not once or self._is_new(claim)]
        for role, rule in entities.items():
            for entity in found[role]:
                claims += self._attributes(rule, entity, row, blank)
        self._mentioned.update(end for c in claims for end in (c.subject, c.object) if end)
        for mention in (entity.mention for each in found.values() for entity in each):
            if mention not in self._mentioned:
                self._mentioned.add(mention)
                claims.append(blank._replace(subject=mention, predicate=NAME, value=mention.name))
        if not claims and NO_TIE not in self._columns.gaps.get(row, ()):
            absent = " and no ".join(role for role in found if not found[role])
            cause = f"It has no {absent}" if absent else "It repeats earlier rows"
            raise BadFile(f"{cause}, and so adds nothing.")
        if not stated and self._is_linking and count_filled(self._columns.table.rows[row][1]) == 1:
            self._columns.gaps.setdefault(row, {})[LONE_CELL] = None
        return list(dict.fromkeys(claims))

    def _is_new(self, claim: Claim) -> bool:
        content = claim._replace(locator="", citation=None)
        is_new = content not in self._said
        self._said.add(content)
        return is_new

    def _text(self, template: Template | None, row: int, group: Group = None) -> str:
        return self._columns.texts(template, group)[row] if template else ""

    def _parts(self, template: Template | None, row: int, group: Group) -> list[str]:
        text = self._text(template, row, group)
        if not (template and text):
            return []
        return self._split(template, text) if template.split else [text]

    def _entities(self, role: str, rule: EntityRule, row: int) -> Iterator[RowEntity]:
        for group in self._groups(rule.name, rule.key):
            names, keys = self._parts(rule.name, row, group), self._parts(rule.key, row, group)
            if names and keys and len(names) != len(keys):
                raise BadFile(f"Its {role} has {len(names)} names but {len(keys)} keys.")
            pairs = list(zip(names or keys, keys or [""] * len(names), strict=True))
            for _, value in rule.attributes if pairs[1:] else ():
                for own in self._groups(value.template) if group is None else [group]:
                    # As many values as entities are read side by side, and do not multiply.
                    if (values := len(self._parts(value.template, row, own))) != len(pairs):
                        self._limit.count(self._columns.table.rows[row][0], len(pairs), values)
            for position, (name, key) in enumerate(pairs):
                if key:
                    mention = Mention.keyed(rule.namespace, key, name or key)
                elif not name:
                    continue
                elif rule.without_key == "row":
                    self.keyless.update([role] if rule.key else [])
                    mention = Mention.keyed(rule.namespace, self._own_key(role, name, row), name)
                else:
                    mention = self._named(name)
                yield RowEntity(mention, group, position, len(pairs))

    def _own_key(self, role: str, name: str, row: int) -> str:
        """Return a key from the row's cells, which outlasts sorting and changes to other rows."""
        cells = self._columns.table.rows[row][1]
        content = digest(role, name, *sorted(filter(None, map(clean, map(unformatted, cells)))))
        self._twins[content] += 1
        return f"{content}-{self._twins[content]}"

    def _attributes(
        self, rule: EntityRule, entity: RowEntity, row: int, blank: Claim
    ) -> Iterator[Claim]:
        for predicate, value in rule.attributes:
            groups = self._groups(value.template) if entity.group is None else [entity.group]
            for group in groups:
                texts = self._parts(value.template, row, group)
                if len(texts) == entity.among > 1:
                    texts = [texts[entity.position]]
                for text in filter(None, texts):
                    claim = blank._replace(subject=entity.mention, predicate=predicate)
                    # The same price in another row is that of another sale.
                    is_price = value.kind == "number" and is_money(predicate, text)
                    given = self._values.give(claim, value, text)
                    yield from (own for own in given if is_price or self._is_new(own))

    def _stated(
        self, rule: ClaimRule, found: dict[str, list[RowEntity]], row: int, blank: Claim
    ) -> Iterator[Claim]:
        for group in self._groups(*rule.templates):
            subjects, targets = (
                [e for e in found.get(role, ()) if group is None or e.group in (None, group)]
                for role in (rule.subject, rule.object or "")
            )
            if not subjects or not (targets or rule.value):
                continue
            predicates = [*filter(None, self._parts(rule.predicate, row, group))]
            texts = [*filter(None, self._parts(rule.text or rule.number, row, group))]
            others = len(texts) if rule.value else 1 if rule.paired else len(targets)
            self._limit.count(blank.locator, len(subjects), len(predicates), others)
            pairs = _side_by_side if rule.paired else product
            for claim in self._detailed(rule, predicates, row, group, blank):
                for subject, target in pairs(subjects, targets):
                    if subject is not target:
                        yield claim._replace(subject=subject.mention, object=target.mention)
                for subject, text in product(subjects, texts):
                    about = claim._replace(subject=subject.mention)
                    if rule.value:
                        currency = self._text(rule.currency, row, group)
                        yield from self._values.give(about, rule.value, text, currency)

    def _detailed(
        self, rule: ClaimRule, predicates: list[str], row: int, group: Group, blank: Claim
    ) -> Iterator[Claim]:
        """Yield the rule's claim for each of its predicates, with all but its ends."""
        details = {
            name: text
            for name, template in rule.details.items()
            if (text := self._text(template, row, group)) and text not in empty_words(name)
        }
        if not predicates and rule.object:
            self._columns.gaps.setdefault(row, {})[f"{rule.predicate.place} is empty here."] = None
        check_flags(*predicates, details.get("quote", ""))
        try:
            weight = self._values.weight(rule, details, blank.locator)
        except BadFile:
            self._columns.gaps.setdefault(row, {})[NO_TIE] = None
            return
        key = details.get("key", "")
        event = rule.event and event_label(f"{rule.event} {key}", "" if key else blank.locator)
        for predicate in predicates:
            claim = qualified(blank, predicate, details)
            when = self._values.when(rule, details, blank.locator)
            yield claim._replace(when=when, event=event, weight=weight, undirected=rule.undirected)


def _side_by_side(
    subjects: list[RowEntity], targets: list[RowEntity]
) -> Iterator[tuple[RowEntity, RowEntity]]:
    places = {(target.group, target.position): target for target in targets}
    for subject in subjects:
        if target := places.get((subject.group, subject.position)):
            yield subject, target
