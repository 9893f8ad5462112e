"""Reading a mapping, with each mistake named in words and by its place."""

from collections.abc import Collection
from typing import NamedTuple, Self

from pydantic import BaseModel, ValidationError

from findspot.errors import BadFile
from findspot.loaders.mapping.rules import SheetRules, TableRules, Template, hint
from findspot.loaders.tables.stances import stance_of
from findspot.loaders.text import quoted
from findspot.record.keys import fold
from findspot.util.limits import toml

Location = tuple[str | int, ...]
"""The names and numbers that lead to a part of a mapping."""

# By the first word of the name of pydantic's error.
COMPLAINTS = {
    **dict.fromkeys(("dict", "model"), "must be a table of settings."),
    **dict.fromkeys(("int", "greater", "less"), "must be a year such as 1800, with no quotes."),
    "missing": "is missing. Each claim needs a `subject` and a `predicate`.",
    "string": "must be words in quotes.",
    "bool": "must be true or false, with no quotes.",
    "list": "must be a list: head each claim [[claims]], in two brackets.",
}


class MappingFile(NamedTuple):
    """The rules for any table that has their columns, or for each sheet by its name."""

    table: TableRules | None
    sheets: dict[str, TableRules]

    @classmethod
    def from_toml(cls, text: str) -> Self:
        entries = toml(text, "It is not valid TOML")
        try:
            top = (SheetRules if entries.get("sheets") else TableRules).model_validate(entries)
        except ValidationError as error:
            raise BadFile(_first_mistake(error)) from None
        _name_places(top, ())
        if isinstance(top, TableRules):
            return cls(_linked(top, ()), {})
        for rules in top.sheets.values():
            for setting in top.model_fields_set - rules.model_fields_set - {"sheets"}:
                setattr(rules, setting, getattr(top, setting))
        return cls(None, {name: _linked(own, ("sheets", name)) for name, own in top.sheets.items()})

    def for_sheet(self, name: str) -> TableRules | None:
        named = (rules for sheet, rules in self.sheets.items() if fold(sheet) == fold(name))
        return next(named, self.table)

    def check_sheets(self, names: Collection[str]) -> None:
        for sheet in self.sheets:
            if fold(sheet) not in map(fold, names):
                raise BadFile(f"The mapping's sheet “{sheet}” is absent. {hint(sheet, names)}")


def _linked(table: TableRules, at: Location) -> TableRules:
    """Check what the sections say of each other, and give each claim its event's details."""
    if not table.entities:
        example = _place((*at, "entities", "seller"))
        raise BadFile(f'It needs an entity, such as {example} name = "{{Seller}}".')
    for entity in table.entities.values():
        for fixed in (t for t in (entity.key, *entity.numbers.values()) if t and not t.columns):
            raise BadFile(f'{fixed.place} needs braces: "{{{fixed.choices[0]}}}".')
    among = {"subject": [*table.entities], "object": [*table.entities], "event": [*table.events]}
    for number, claim in enumerate(table.claims):
        for setting, known in among.items():
            if known and (word := getattr(claim, setting)) and word not in known:
                raise BadFile(_mistake((*at, "claims", number, setting), _unknown(word, known)))
        if event := table.events.get(claim.event or ""):
            claim.precision = claim.precision or event.precision
            claim.details = {n: t for n, t in event if isinstance(t, Template)} | claim.details
        if (stance := claim.details.get("stance")) and not stance.columns:
            stance_of(stance.choices[0])
    for name in table.events.keys() - {claim.event for claim in table.claims}:
        place = _place((*at, "events", name))
        raise BadFile(f'No claim has event = "{name}", so {place} does nothing.')
    return table


def _name_places(part: object, at: Location) -> None:
    """Tell each template where it stands, for the messages about its cells."""
    if isinstance(part, Template):
        part.place = _place(at)
    elif isinstance(part, BaseModel | dict | list):
        for step, inner in enumerate(part) if isinstance(part, list) else dict(part).items():
            _name_places(inner, (*at, step))


def _first_mistake(errors: ValidationError) -> str:
    error = errors.errors()[0]
    at, context = tuple(step for step in error["loc"] if step != ""), error.get("ctx", {})
    if "expected" in context:
        return _mistake(at, _unknown(str(error["input"]), context["expected"].split("'")[1::2]))
    return _mistake(at, COMPLAINTS.get(error["type"].partition("_")[0]) or str(context["error"]))


def _unknown(word: str, known: Collection[str]) -> str:
    return f"cannot be {quoted(word)}. {hint(word, known)}"


def _mistake(at: Location, complaint: str) -> str:
    if _is_section(at):
        return f"{_place(at) if at else 'It'} {complaint}"
    return f"In {_place(at[:-1])}, `{at[-1]}` {complaint}"


def _is_section(at: Location) -> bool:
    return len(at) % 2 == 0 and {*at[::2]} <= {"sheets", "entities", "events", "claims"}


def _place(at: Location) -> str:
    """Return a part's name as its file has it, such as `name` in [entities.seller]."""
    if not _is_section(at):
        return f"`{at[-1]}` in {_place(at[:-1])}"
    if at and isinstance(at[-1], int):
        return f"[[{'.'.join(map(str, at[:-1]))}]] no. {at[-1] + 1}"
    return f"[{'.'.join(map(str, at))}]" if at else "the mapping"
