"""What a mapping may say. Each rule is a section of its TOML, and each field a setting.

A ValueError here finishes a sentence that starts with the setting's or the section's name.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, Field, PlainValidator, model_validator

from findspot.loaders.tables.date_column import CENTURIES
from findspot.loaders.text import clean, quoted
from findspot.record.claim import ALIAS, DESCRIPTION, TYPE
from findspot.record.dates import DateOrder
from findspot.record.keys import BY_NAME

COLUMN = re.compile(r"\{([^{}]+)\}")
WHOLE_CLAIM = "needs a `subject`, a `predicate`, and one of `object`, `text` and `number`."


@dataclass(eq=False)
class Template:
    """Words with `{column}` in them. Of several choices, the first with all its cells counts."""

    choices: tuple[str, ...]
    split: str | None = None
    """What parts a cell's values. If it is None, the entity's `split` may apply."""
    place: str = ""

    @property
    def columns(self) -> list[str]:
        return [name for choice in self.choices for name in COLUMN.findall(choice)]


class ValueRule(NamedTuple):
    """Where a value comes from, and how it is read."""

    kind: Literal["text", "number", "date"]
    template: Template


def _words(given: object) -> tuple[str, ...]:
    words = given if isinstance(given, list) else [given]
    if not all(type(word) in (str, int) for word in words):
        raise ValueError("must be words in quotes, or a list of them.")
    return tuple(map(str, words))


def _template(given: object) -> Template:
    own = CellRule.model_validate(given) if isinstance(given, dict) else None
    choices = tuple(map(clean, own.cell if own else _words(given)))
    if not choices or not all(choices):
        raise ValueError('is empty. Name a column, as in "{Seller}".')
    if any(re.search("[{}]", COLUMN.sub("", choice)) for choice in choices):
        raise ValueError("has a brace with no partner.")
    return Template(choices, own.split if own else None)


Word = Annotated[str, Field(min_length=1)]
Words = Annotated[tuple[str, ...], PlainValidator(_words)]
Cell = Annotated[Template, PlainValidator(_template)]
ByColumn = BeforeValidator(lambda given: given if isinstance(given, dict) else {"": given})
FileOrWords = PlainValidator(lambda given: given if isinstance(given, str) else _words(given))


class MappingRule(BaseModel, strict=True, defer_build=True):
    """A section of a mapping, which refuses a setting that it does not have."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, given: Any) -> Any:
        for name in given if isinstance(given, dict) else ():
            if name not in cls.model_fields:
                raise ValueError(f"has no setting “{name}”. {hint(name, cls.model_fields)}")
        return given


class CellRule(MappingRule):
    """A template with a `split` of its own."""

    cell: Words = ()
    split: Word = ""


class EntityRule(MappingRule):
    """An entity that each row names: [entities.NAME]."""

    name: Cell | None = None
    key: Cell | None = None
    namespace: Word = "row"
    without_key: Literal["name", "row"] | None = None
    split: Word | None = None
    type: Cell | None = None
    alias: Cell | None = None
    description: Cell | None = None
    image: Cell | None = None
    text: dict[str, Cell] = {}
    numbers: dict[str, Cell] = {}
    dates: dict[str, Cell] = {}

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (self.name or self.key):
            raise ValueError("needs a `name` or a `key`.")
        if self.key and "namespace" not in self.model_fields_set:
            raise ValueError('needs a `namespace` that says whose ids these are, such as "ulan".')
        if ":" in self.namespace or self.namespace == BY_NAME:
            raise ValueError("cannot have a `namespace` that is “name” or holds a colon.")
        for template in filter(None, (self.name, self.key, self.type, self.alias)):
            template.split = self.split if template.split is None else template.split
        self.without_key = self.without_key or ("row" if self.key else "name")
        return self

    @cached_property
    def attributes(self) -> list[tuple[str, ValueRule]]:
        """Each predicate that describes the entity, with where its value comes from."""
        cells = self.type, self.alias, self.description, self.image
        own = zip((TYPE, ALIAS, DESCRIPTION, "image"), cells, strict=True)
        return [
            *((p, ValueRule("text", cell)) for p, cell in (*own, *self.text.items()) if cell),
            *((p, ValueRule("number", cell)) for p, cell in self.numbers.items()),
            *((p, ValueRule("date", cell)) for p, cell in self.dates.items()),
        ]


class DetailRules(MappingRule):
    """The settings that a claim takes from its event, unless it has its own."""

    date: Cell | None = None
    until: Cell | None = None
    stance: Cell | None = None
    attributed_to: Cell | None = None
    certainty: Cell | None = None
    quote: Cell | None = None
    citation: Cell | None = None
    precision: Literal["year", "day"] | None = None


class EventRule(DetailRules):
    """What the claims of one event share: [events.NAME]."""

    key: Cell | None = None


class ClaimRule(DetailRules):
    """A claim that each row makes: [[claims]]."""

    subject: Word
    predicate: Cell
    object: Word | None = None
    text: Cell | None = None
    number: Cell | None = None
    currency: Cell | None = None
    event: Word | None = None
    weight: Cell | None = None
    paired: bool = False
    once: bool = False
    undirected: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(map(bool, (self.object, self.text, self.number))) != 1:
            raise ValueError(WHOLE_CLAIM)
        for setting in () if self.object else {"weight", "undirected"} & self.model_fields_set:
            raise ValueError(f"needs an `object` for its `{setting}`.")
        if self.currency and not self.number:
            raise ValueError("needs a `number` for its `currency`.")
        return self

    @cached_property
    def value(self) -> ValueRule | None:
        template = self.text or self.number
        return ValueRule("text" if self.text else "number", template) if template else None

    @cached_property
    def details(self) -> dict[str, Template]:
        """Its templates beyond the predicate and the value, to which its event's are added."""
        own = {n: t for n, t in self if isinstance(t, Template)}
        return {n: t for n, t in own.items() if n not in ("predicate", "text", "number")}

    @property
    def templates(self) -> list[Template]:
        return [self.predicate, *self.details.values(), *filter(None, (self.text, self.number))]


class SharedRules(MappingRule):
    """The settings that may stand at the top of a mapping, for all its sheets."""

    citation: Cell | None = None
    date_order: Annotated[DateOrder | None, Field(strict=False)] = None
    century: Annotated[int | None, Field(ge=CENTURIES[0], le=CENTURIES[-1])] = None
    decimal: Literal[".", ","] | None = None
    missing: Annotated[dict[str, Words], ByColumn] = {}
    """Cells that stand for nothing, by column. Those under "" do so in every column."""
    headings: Annotated[str | tuple[str, ...], FileOrWords] = ()
    """For a table with no header: its headings, or the file that has them."""


class TableRules(SharedRules):
    """All that a mapping says of one table."""

    entities: dict[str, EntityRule] = {}
    events: dict[str, EventRule] = {}
    claims: list[ClaimRule] = []

    def templates(self) -> Iterator[Template]:
        for entity in self.entities.values():
            yield from filter(None, (entity.name, entity.key))
            yield from (value.template for _, value in entity.attributes)
        for claim in self.claims:
            yield from claim.templates
        yield from filter(None, [self.citation])


class SheetRules(SharedRules):
    """A mapping of several tables: [sheets.NAME]."""

    sheets: dict[str, TableRules]


def hint(word: str, known: Iterable[str]) -> str:
    """Return a sentence that suggests the nearest known word, or else lists them."""
    choices = {name.casefold(): name for name in known}
    if close := get_close_matches(word.casefold(), choices, n=1):
        return f"Did you mean {quoted(choices[close[0]])}?"
    listed = ", ".join(map(quoted, list(choices.values())[:20])) or "none"
    return f"The choices are: {listed}{', …' if len(choices) > 20 else '.'}"
