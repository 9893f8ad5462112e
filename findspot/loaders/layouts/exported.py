"""Findspot's own exports, whose rows hold whole claims with their keys and bounds."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from findspot.errors import BadFile
from findspot.loaders.tables.date_column import DateColumn, possible_readings
from findspot.loaders.tables.events import event_label
from findspot.loaders.tables.stances import qualified
from findspot.loaders.tables.table import Grid, Table, rejecting
from findspot.loaders.text import heading_key, quoted, storable, unguarded
from findspot.record.claim import BY_MODEL, Claim, Excerpt, Value
from findspot.record.documents import DOCUMENT
from findspot.record.exchange import CLAIM_COLUMNS
from findspot.record.keys import Mention
from findspot.record.source import Reading
from findspot.record.when import Day, When

TELLTALE = {"subject", "predicate", "subjectkey", "objectkey", "valuetype"}


def find_export(grid: Grid) -> Table | None:
    """Return the table, if it has the headings of an export."""
    return grid.find(TELLTALE.issubset, dittos=False)


def read_export(table: Table, reading: Reading) -> None:
    keys, reading.is_export = table.keys, True
    places = {n: keys.index(heading_key(n)) for n in CLAIM_COLUMNS if heading_key(n) in keys}
    table.report(reading, places.values())
    rows = [(locator, _as_written(cells, places)) for locator, cells in table.rows]
    unbounded = (row["date"] for _, row in rows if "date" in row and not _bounded(row))
    dates = DateColumn("date", unbounded, reading, table.grid.typed)
    for locator, row in rows:
        with rejecting(reading, locator):
            claim = _claim(row, locator)
            when = _bounded(row) or dates.read(row.get("date", ""), locator)
            reading.claims.append(claim._replace(when=when))
            reading.copied_from[locator] = row.get("source", "")


def _as_written(cells: Sequence[str], places: Mapping[str, int]) -> dict[str, str]:
    row = {n: cell for n, at in places.items() if (cell := unguarded(storable(cells[at]).strip()))}
    if row.get("method", "").startswith(DOCUMENT) and "value" in row:
        # Offsets count from the text's first character, even if that is a space.
        row["value"] = unguarded(cells[places["value"]]).replace("\x00", "\ufffd")
    return row


def _claim(row: dict[str, str], locator: str) -> Claim:
    origin = ", ".join(row[part] for part in ("source", "locator") if part in row)
    blank = Claim(Mention("", ""), "", citation=origin or None, locator=locator)
    claim = qualified(blank, row.get("predicate", ""), row)
    if not ("subject" in row and claim.predicate and ("object" in row) != ("value" in row)):
        raise BadFile("It needs a subject, a predicate, and either an object or a value.")
    event = row.get("event")
    if event and not re.fullmatch(r"[0-9a-f]{20}", event):
        event = event_label(event)
    method = row.get("method", "table")
    return claim._replace(
        subject=_mention(row, "subject"),
        object=_mention(row, "object") if "object" in row else None,
        value=_value(row["value"], row.get("value_type")) if "value" in row else None,
        event=event,
        method=method,
        weight=float(_value(row["weight"], "number")) if "weight" in row else None,
        undirected=row.get("undirected", "").casefold() in ("true", "1"),
        chain=row.get("chain"),
        excerpt=_excerpt(row),
        first_source=row.get("source_sha256"),
        # Reviews are not exported, so no file can pass a model's claim off as accepted.
        needs_review="object" in row and method.startswith(BY_MODEL),
    )


def _excerpt(row: dict[str, str]) -> Excerpt | None:
    start, end = row.get("start_offset", ""), row.get("end_offset", "")
    if "document" not in row or not re.fullmatch(r"\d{1,9}-\d{1,9}", f"{start}-{end}"):
        return None
    return Excerpt(row["document"], int(start), int(end))


def _mention(row: dict[str, str], role: str) -> Mention:
    if key := row.get(f"{role}_key"):
        namespace, _, identifier = key.partition(":")
        return Mention.keyed(namespace, identifier, row[role])
    return Mention.named(row[role])


def _value(text: str, kind: str | None) -> Value:
    if kind not in ("integer", "number"):
        return text
    with suppress(ValueError):
        number = int(text) if kind == "integer" and "." not in text else float(text)
        if (isinstance(number, float) and math.isfinite(number)) or abs(number) < 2**63:
            return number
    raise BadFile(f"Its value {quoted(text)} is not a number, as its value_type says.")


def _bounded(row: dict[str, str]) -> When | None:
    return _when(row.get("date", ""), row.get("earliest", ""), row.get("latest", ""))


@lru_cache(maxsize=4096)
def _when(text: str, *bounds: str) -> When | None:
    """Return the date with its exported bounds, unless those or its words were changed."""
    days = [re.fullmatch(r"[+-]?\d{4,}-[01]\d-[0-3]\d", bound) for bound in bounds]
    if not (text and any(days)) or list(map(bool, days)) != list(map(bool, bounds)):
        return None
    when = When(text, *(Day.from_iso(day[0]) if day else None for day in days))
    readings = [*possible_readings(text)]
    # A period that was joined from two columns does not always read as one.
    return when if when in readings or not readings or " to " in text else None
