"""Reading a mapping file, with each mistake named."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from findspot.errors import FindspotError
from findspot.loaders.mapping.rules import DETAILS, ClaimRule, EntityRule, TableRules, ValueRule
from findspot.loaders.mapping.sections import Section, hint
from findspot.loaders.tables.date_column import CENTURIES
from findspot.loaders.tables.stances import stance_of
from findspot.record.claim import ALIAS, DESCRIPTION, TYPE
from findspot.record.dates import DateOrder
from findspot.record.keys import BY_NAME, fold
from findspot.util.limits import settings_text, toml

WHOLE = ("citation", "date_order", "century", "decimal", "missing", "headings")
TABLE = ("entities", "claims", "events", *WHOLE)
ENTITY = ("name", "key", "namespace", "without_key", "split", TYPE, DESCRIPTION, ALIAS)
ATTRIBUTES = {"text": "text", "numbers": "number", "dates": "date"}
EVENT = (*DETAILS, "precision", "key")
FLAGS = ("paired", "once", "undirected")
CLAIM = (*DETAILS, "precision", "subject", "predicate", "object", "text", "number", "event")


@dataclass(frozen=True)
class Mapping:
    """The rules for any table that has their columns, or for each sheet by its name."""

    table: TableRules | None
    sheets: dict[str, TableRules]

    @classmethod
    def from_file(cls, path: Path) -> "Mapping":
        try:
            return cls.from_toml(settings_text(path))
        except OSError as error:
            raise FindspotError(f"Cannot read the mapping {path}: {error.strerror}.") from error
        except UnicodeDecodeError as error:
            raise FindspotError(f"The mapping {path} is not UTF-8 text. Save it so.") from error
        except FindspotError as error:
            raise FindspotError(f"The mapping {path} has a mistake. {error}") from error

    @classmethod
    def from_toml(cls, text: str) -> "Mapping":
        entries = toml(text, "It is not valid TOML")
        if not entries.get("sheets"):
            return cls(_table(Section(entries, "the mapping", TABLE), ""), {})
        top = Section(entries, "a mapping of sheets", ["sheets", *WHOLE])
        shared = {setting: entries[setting] for setting in WHOLE if setting in entries}
        sheets = {}
        for name, settings in top.section("sheets").entries.items():
            sheet = Section(settings, f"[sheets.{name}]", TABLE)
            sheets[name] = _table(Section(shared | sheet.entries, sheet.place), f"sheets.{name}.")
        return cls(None, sheets)

    def for_sheet(self, name: str) -> TableRules | None:
        named = (rules for sheet, rules in self.sheets.items() if fold(sheet) == fold(name))
        return next(named, self.table)

    def check_sheets(self, names: Collection[str]) -> None:
        for sheet in self.sheets:
            if fold(sheet) not in map(fold, names):
                raise FindspotError(
                    f"The mapping's sheet “{sheet}” is absent. {hint(sheet, names)}"
                )


def _table(table: Section, prefix: str) -> TableRules:
    entities = {
        role: _entity(Section(entity, f"[{prefix}entities.{role}]", (*ENTITY, *ATTRIBUTES)))
        for role, entity in table.section("entities").entries.items()
    }
    if not entities:
        raise FindspotError(
            f'It needs an entity, such as [{prefix}entities.seller] name = "{{Seller}}".'
        )
    events = {
        name: Section(event, f"[{prefix}events.{name}]", EVENT)
        for name, event in table.section("events").entries.items()
    }
    if not isinstance(listed := table.entries.get("claims", []), list):
        raise table.wrong("claims", "must be a list: head each claim [[claims]], in two brackets.")
    claims = [
        _claim(
            Section(claim, f"[[{prefix}claims]] no. {n}", (*CLAIM, "weight", *FLAGS)),
            entities,
            events,
        )
        for n, claim in enumerate(listed, start=1)
    ]
    for name in events.keys() - {claim.event for claim in claims}:
        raise FindspotError(f'No claim has event = "{name}", so {events[name].place} does nothing.')
    order, headings = table.word("date_order", list(DateOrder)), table.entries.get("headings")
    century = table.entries.get("century")
    if century is not None and not (type(century) is int and century in CENTURIES):
        raise table.wrong("century", "must be a year such as 1800, with no quotes.")
    return TableRules(
        entities=entities,
        claims=claims,
        citation=table.template("citation"),
        date_order=DateOrder(order) if order else None,
        century=century,
        decimal=table.word("decimal", (".", ",")),
        missing=_missing(table),
        headings=headings if isinstance(headings, str) else table.words("headings"),
    )


def _missing(table: Section) -> dict[str, tuple[str, ...]]:
    if not isinstance(table.entries.get("missing"), dict):
        return {"": table.words("missing")}
    columns = table.section("missing")
    return {column: columns.words(column) for column in columns.entries}


def _entity(entity: Section) -> EntityRule:
    split, namespace = entity.word("split"), entity.word("namespace")
    name, key = entity.template("name", split), entity.template("key", split)
    if not (name or key):
        raise FindspotError(f"{entity.place} needs a `name` or a `key`.")
    without_key = entity.word("without_key", ("name", "row")) or ("row" if key else "name")
    if key and not namespace:
        raise entity.wrong(
            "key", 'needs a `namespace` that says whose ids these are, such as "ulan".'
        )
    if namespace and (":" in namespace or namespace == BY_NAME):
        raise entity.wrong("namespace", "cannot be “name” or hold a colon.")
    attributes = [
        (predicate, ValueRule("text", template))
        for predicate, splits in ((TYPE, split), (ALIAS, split), (DESCRIPTION, None))
        if (template := entity.template(predicate, splits))
    ]
    for setting, kind in ATTRIBUTES.items():
        section = entity.section(setting)
        attributes += [
            (predicate, ValueRule(kind, template))
            for predicate in section.entries
            if (template := section.template(predicate))
        ]
    for template in (key, *(value.template for _, value in attributes if value.kind == "number")):
        if template and not template.columns:
            raise FindspotError(f'{template.place} needs braces: "{{{template.choices[0]}}}".')
    return EntityRule(name, key, namespace or "row", without_key == "row", attributes)


def _claim(claim: Section, roles: Collection[str], events: dict[str, Section]) -> ClaimRule:
    subject, target = claim.word("subject", roles), claim.word("object", roles)
    predicate = claim.template("predicate")
    values = [
        ValueRule(kind, found) for kind in ("text", "number") if (found := claim.template(kind))
    ]
    if not (subject and predicate and bool(target) + len(values) == 1):
        raise FindspotError(
            f"{claim.place} needs a `subject`, a `predicate`, and one of `object`, `text` and "
            "`number`."
        )
    for setting in ("weight", "undirected"):
        if setting in claim.entries and not target:
            raise claim.wrong(setting, "needs an `object`.")
    event = claim.word("event", events or None)
    sections = [events[event], claim] if event in events else [claim]
    details = {
        name: template
        for section in sections
        for name in (*DETAILS, "key", "weight")
        if (template := section.template(name))
    }
    if "stance" in details and not details["stance"].columns:
        stance_of(details["stance"].choices[0])
    precisions = [section.word("precision", ("year", "day")) for section in reversed(sections)]
    return ClaimRule(
        subject=subject,
        predicate=predicate,
        object=target,
        value=values[0] if values else None,
        details=details,
        by_year=next(filter(None, precisions), None) == "year",
        event=event,
        paired=claim.flag("paired"),
        once=claim.flag("once"),
        undirected=claim.flag("undirected"),
    )
