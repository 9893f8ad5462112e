"""A table of triples: each row is one claim."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import repeat

from findspot.errors import BadFile, FindspotError
from findspot.loaders.layouts.roles import CORE, Layout
from findspot.loaders.tables.date_column import DateColumn
from findspot.loaders.tables.dittos import empty_words
from findspot.loaders.tables.events import event_label
from findspot.loaders.tables.headings import TIE_NAMES
from findspot.loaders.tables.number_column import NO_NUMBER, NumberColumn, is_sum
from findspot.loaders.tables.stances import FLAGGED, check_flags, qualified
from findspot.loaders.tables.table import rejecting
from findspot.loaders.tables.ties import is_undirected, usual_mark, weight_of
from findspot.loaders.text import quoted
from findspot.record.claim import ALIAS, TYPE, Claim, Stance
from findspot.record.dates import DateOrder, parse_when
from findspot.record.keys import Mention, fold, predicate_key
from findspot.record.lives import life_date
from findspot.record.money import is_named_as_money
from findspot.record.source import Reading, Rejected
from findspot.record.when import When

UNNAMED_TIE = "linked to"
STARTING = re.compile("start|begin|since|from")
ALIASES = {*map(predicate_key, (ALIAS, "has alias", "aka", "a.k.a.", "also known as"))}


def read_triples(
    layout: Layout,
    reading: Reading,
    subject_of: Callable[[str], Mention] = Mention.named,
    object_of: Callable[[str], Mention] = Mention.named,
) -> None:
    """Add a claim for each row. `subject_of` and `object_of` make an entity of a cell."""
    table, columns = layout
    if "hitrate" in table.keys and "stance" not in columns:
        raise BadFile(
            "It is a list of leads, and a prediction is never loaded as a claim. Put the links "
            "that you have confirmed in a file of their own, with their sources."
        )
    table.report(reading, columns.values())
    cells = {role: table.column(index, empty_words(role)) for role, index in columns.items()}
    flagged = _flagged(layout)
    predicates: Iterable[str] = cells.get("predicate") or repeat(UNNAMED_TIE)
    keys = table.keys
    is_named = keys[columns.get("predicate", 0)] not in TIE_NAMES
    is_gephi = keys[columns["subject"]] in ("source", "startid") and "relation" not in "".join(keys)
    if is_gephi or (layout.is_edge_list and not is_named):
        predicates = (word or UNNAMED_TIE for word in predicates)
    details, has_details = _Details(layout, cells, reading), bool(set(columns) - set(CORE))
    has_details |= bool(details.sums or details.lives or details.aliases)
    subject_of, object_of = cache(subject_of), cache(object_of)
    rows = zip(table.rows, cells["subject"], predicates, cells["object"], strict=False)
    for index, ((locator, _), subject, predicate, target) in enumerate(rows):
        if not (subject and predicate and target):
            triple = subject, predicate, target
            absent = [role for role, cell in zip(CORE, triple, strict=True) if not cell]
            reading.rejected.append(Rejected(locator, f"It has no {' and no '.join(absent)}."))
            continue
        claim = Claim(subject_of(subject), predicate, object_of(target), locator=locator)
        if not has_details and predicate[0] != "[" and index not in flagged:
            reading.claims.append(claim)
            continue
        with rejecting(reading, locator):
            check_flags(flagged.get(index, ""))
            reading.claims += details.complete(claim, index)


def _flagged(layout: Layout) -> dict[int, str]:
    """Return the flag of each row that an extractor flagged in any column but its ends."""
    table, columns = layout
    flagged: dict[int, str] = {}
    for column in set(range(len(table.headings))) - {columns["subject"], columns["object"]}:
        cells = [cells[column] for _, cells in table.rows]
        if flags := set(filter(FLAGGED.search, set(cells))):
            flagged |= {row: cell for row, cell in enumerate(cells) if cell in flags}
    return flagged


def _sums(cells: dict[str, list[str]]) -> set[int]:
    """Return the rows such as "Krater, price, £1,400"."""
    predicates = cells.get("predicate", [])
    priced = {word for word in {*predicates} if is_named_as_money(word)}
    rows = enumerate(zip(predicates, cells["object"], strict=False)) if priced else ()
    return {row for row, (word, text) in rows if word in priced and is_sum(word, text)}


def _lives(cells: dict[str, list[str]]) -> dict[int, str]:
    """Return the rows such as "Lenz, died, 1934", each with `born` or `died`."""
    predicates = cells.get("predicate", [])
    events = {word: event for word in {*predicates} if (event := life_date(word))}
    rows = enumerate(zip(predicates, cells["object"], strict=False)) if events else ()
    return {row: events[word] for row, (word, text) in rows if word in events and _is_date(text)}


def _is_date(text: str) -> bool:
    """Return whether a cell is a date or a blank for one, and not a place such as "75006 Paris"."""
    try:
        return bool(NO_NUMBER.fullmatch(text) or parse_when(text, DateOrder.DMY, 1900).year)
    except FindspotError:
        return bool(re.fullmatch(r"[\d\W]+", text))


def _aliases(cells: dict[str, list[str]]) -> set[int]:
    """Return the rows such as "Varro, alias, Il Professore", unless that name has other rows."""
    predicates = cells.get("predicate", [])
    if not (words := {word for word in {*predicates} if predicate_key(word) in ALIASES}):
        return set()
    uses = Counter(map(fold, (*cells["subject"], *cells["object"])))
    rows = enumerate(zip(predicates, cells["object"], strict=False))
    return {row for row, (word, name) in rows if word in words and uses[fold(name)] == 1}


class _Details:
    """What the columns beyond the first three add to a row's claim."""

    def __init__(self, layout: Layout, cells: dict[str, list[str]], reading: Reading) -> None:
        table, columns = layout
        dated = [role for role in ("date", "until") if role in columns]
        heading = " and ".join(table.headings[columns[role]] for role in dated)
        dates = (text for role in dated for text in cells[role])
        self._dates = DateColumn(heading, dates, reading, table.grid.typed)
        self._cells = cells
        self._is_open_ended = len(dated) == 2 and STARTING.search(table.keys[columns["date"]])
        if (at := columns.get("weight")) is not None:
            heading, texts = table.headings[at], cells["weight"]
            self._weights = NumberColumn(heading, texts, usual_mark(texts), reading, table, [at])
        if (at := columns.get("price")) is not None:
            self._price = table.headings[at]
            self._prices = NumberColumn(self._price, cells["price"], None, reading, table, [at])
        self.sums = _sums(cells)
        """The rows whose object is a sum of money, and so no entity."""
        if self.sums:
            texts, at = [cells["object"][row] for row in sorted(self.sums)], columns["object"]
            self._objects = NumberColumn(table.headings[at], texts, None, reading, table, [at])
        self.lives = _lives(cells)
        """The rows whose object is the date of a birth or a death."""
        texts = [cells["object"][row] for row in self.lives]
        heading = table.headings[columns["object"]]
        self._life_dates = DateColumn(heading, texts, reading, table.grid.typed)
        self.aliases = _aliases(cells)
        self._direction = table.keys[columns["direction"]] if "direction" in columns else ""
        self._names: dict[str, str] = {}
        self._typed: set[tuple[str, str]] = set()

    def complete(self, claim: Claim, index: int) -> list[Claim]:
        """Return the row's claim, and one for each type that it is the first to give."""
        row = {role: column[index] for role, column in self._cells.items() if column[index]}
        claim = qualified(claim, claim.predicate, row)
        weight = weight_of(self._weights, row["weight"], claim.locator) if "weight" in row else None
        when = self._dates.period(row.get("date", ""), row.get("until", ""), claim.locator)
        if self._is_open_ended and "until" not in row and when and when.earliest and when.latest:
            when = When(f"since {when.text}", when.earliest)
        assert claim.object
        subject = self._identified(claim.subject, row.get("subject_id"))
        target = self._identified(claim.object, row.get("object_id"))
        link = claim._replace(
            subject=subject,
            object=target,
            when=when,
            event=event_label(row["event"]) if "event" in row else None,
            weight=weight,
            undirected="direction" in row and is_undirected(row["direction"], self._direction),
        )
        claims, citation, locator = [link], claim.citation, claim.locator
        types = [(subject, row.get("subject_type")), (target, row.get("object_type"))]
        value = link._replace(object=None, weight=None, undirected=False)
        if index in self.sums:
            claims, types = self._objects.give(value, row["object"]), types[:1]
        elif index in self.lives:
            claims, types = self._life_date(value, self.lives[index], row["object"]), types[:1]
        elif index in self.aliases and link.stance is Stance.ASSERTED and not link.certainty:
            claims, types = [value._replace(predicate=ALIAS, value=target.name)], types[:1]
        elif "price" in row:
            event = link.event or event_label("row", locator)
            price = value._replace(predicate=self._price, event=event, quote=None)
            given = self._prices.give(price, row["price"], row.get("currency"))
            claims = [link._replace(event=event), *given]
        for entity, kind in types:
            if kind and (entity.key, kind) not in self._typed:
                self._typed.add((entity.key, kind))
                claims.append(Claim(entity, TYPE, value=kind, citation=citation, locator=locator))
        return claims

    def _life_date(self, claim: Claim, event: str, text: str) -> list[Claim]:
        if NO_NUMBER.fullmatch(text):
            raise BadFile(f"It gives no date: {quoted(text)}.")
        words, when = self._life_dates.as_value(text, claim.locator)
        return [claim._replace(predicate=event, value=words, when=when)]

    def _identified(self, mention: Mention, identifier: str | None) -> Mention:
        if identifier is None:
            return mention
        first_name = self._names.setdefault(identifier, mention.name)
        return identified(identifier, first_name, mention.name)


def identified(identifier: str, first_name: str, name: str) -> Mention:
    """Return the entity that has this id.

    Any file may have an id 17, so one that is no URI counts only with its entity's name.
    """
    if "://" in identifier:
        return Mention.keyed("uri", identifier, name)
    return Mention.keyed("id", f"{identifier} {fold(first_name)}", name)
