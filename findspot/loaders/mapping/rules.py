"""What a mapping says of one table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from findspot.loaders.mapping.sections import Template
from findspot.record.dates import DateOrder

DETAILS = ("date", "until", "stance", "attributed_to", "certainty", "quote", "citation")


class ValueRule(NamedTuple):
    kind: str
    """`text`, `number` or `date`."""
    template: Template


class EntityRule(NamedTuple):
    name: Template | None
    key: Template | None
    namespace: str
    one_a_row: bool
    """Whether, with no key, each row's entity is a thing of its own and not known by its name."""
    attributes: Sequence[tuple[str, ValueRule]]


class ClaimRule(NamedTuple):
    subject: str
    predicate: Template
    object: str | None
    value: ValueRule | None
    details: dict[str, Template]
    """Those of DETAILS that it has, its `weight`, and its event's `key`."""
    by_year: bool
    event: str | None
    paired: bool
    once: bool
    undirected: bool

    @property
    def templates(self) -> list[Template]:
        return [self.predicate, *self.details.values(), *(self.value or ())[1:]]


@dataclass(frozen=True)
class TableRules:
    entities: dict[str, EntityRule]
    claims: Sequence[ClaimRule]
    citation: Template | None
    date_order: DateOrder | None
    century: int | None
    decimal: str | None
    missing: dict[str, tuple[str, ...]]
    """Cells that stand for nothing, by column. Those under "" do so in every column."""
    headings: str | tuple[str, ...]
    """For a table with no header: its headings, or the file that has them."""

    def templates(self) -> Iterator[Template]:
        for entity in self.entities.values():
            yield from filter(None, (entity.name, entity.key))
            yield from (value.template for _, value in entity.attributes)
        for claim in self.claims:
            yield from claim.templates
        yield from filter(None, [self.citation])
