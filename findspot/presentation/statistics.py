"""Totals and brokers as parts of a report: a sentence, a chart and a table."""

from collections import Counter
from collections.abc import Sequence

import plotly.graph_objects as go

import findspot
from findspot.api import redacted
from findspot.api.totals import Totals
from findspot.case.case import Case
from findspot.case.outline import Finding
from findspot.case.redaction.redactor import Redactor
from findspot.case.scopes import limits_in_words
from findspot.presentation import brokers, period_charts
from findspot.presentation import totals as words
from findspot.presentation.blocks import Block, Chart, Item, Items, Paragraph, Table
from findspot.presentation.chart_picture import png
from findspot.presentation.remarks import remarks_of
from findspot.record.periods import Unit
from findspot.record.scope import Scope
from findspot.util.notices import held_back
from findspot.util.results import Results
from findspot.util.words import count, numbered

QUESTIONS = {
    "totals": "How many events do the sources tell of, and what do their prices come to",
    "centrality": "Who stands between others most",
}
COUNTED = (
    "An event counts once, however many sources tell of it. Currencies are never converted, and no "
    "sum allows for inflation."
)
LIMITS = {
    "predicate": "only links of {}",
    "party": "only the links of {}",
    "role": "only where the party is the {}",
    "linked_to": "only what is linked to {}",
    "without": "without {}",
    "type": "listing only those of the type {}",
    "price": "adding up the {}",
    "currency": "only prices in {}",
    "period": "only in {}",
    "marked": "only events marked {}",
    "weight": "with each tie weighted by its strength",
}
ROWS, ROWS_PER_PERIOD, SUMS_CHARTED, EVERY = 20, 3, 3, 10**9


def limits(case: Case, own: Finding, redactor: Redactor | None) -> str:
    """Return what a finding's figures are limited to, in words."""
    with case.reading() as reader:
        of_scope, head = limits_in_words(reader, own.scope or Scope()), reader.rules.merges.head
        entities = reader.entities(map(head, own.keys))

    def written(option: str, value: object) -> str:
        if (key := str(value)) in own.keys:
            return f"“{redactor.name(key) if redactor else entities[head(key)].name}”"
        term = redactor.term(key) if redactor else key
        return f"“{term}”" if option in ("predicate", "type") else term

    said = [
        LIMITS[option].format(joint.join(written(option, value) for value in values))
        for option, given in own.options.items()
        if option in LIMITS
        for values in [given if isinstance(given, list) else [given]]
        for joint in [" or " if option in ("predicate", "type") else " and "]
    ]
    return "; ".join([*said, *map(redactor.sentence if redactor else str, of_scope)])


def totals(case: Case, own: Finding, redactor: Redactor | None) -> tuple[str, list[Block]]:
    """Return what a reader must know of totals, and the totals."""
    with held_back() as heard:
        found = findspot.totals(case, scope=own.scope, events=EVERY, **own.options)
    unit = next((Unit(by) for by in found["by"] if by in [*Unit]), None)
    is_series = unit and not found["by"][1:]
    groups = words.groups(found["totals"])
    if redactor and "party" in found["by"]:
        # Ties must not stand in the order of the hidden names.
        groups.sort(key=lambda x: (-x.events, redactor.id(x.first["key"] or "")))
    shown = groups[: own.top or (None if is_series else ROWS)]
    if redactor:
        found["sums"] = Results(redacted.summed(redactor, row) for row in found["sums"])
        shown = [_redacted_group(redactor, group) for group in shown]
    blocks: list[Block] = [Items([Item(words.headline(found), _sources(found, redactor))])]
    marks = (f"{n:,} {meaning}" for _, n, meaning in words.cautions(found) if n)
    if marked := "; ".join(marks):
        blocks.append(Paragraph(f"Among them: {marked}.", "quiet"))
    blocks += remarks_of(heard, redactor)
    if not shown:
        return COUNTED, blocks
    kinds = words.kinds(row for group in shown for row in group.sums.values())
    years, by = unit.years if unit and is_series else 0, " and ".join(found["by"])
    for kind in None, *kinds[:SUMS_CHARTED]:
        chart = period_charts.bars(shown, kind, None, years)
        blocks += _chart(
            chart, f"{words.heading(kind) + ', summed' if kind else 'Events'}, by {by}."
        )
    rows = [
        [group.label, f"{group.events:,}", *(_sum(group, kind) for kind in kinds)]
        for group in shown
    ]
    blocks.append(Table([by.capitalize(), "Events", *map(words.heading, kinds)], rows))
    remarks = [_first(len(shown), len(groups), "rows"), "" if is_series else words.OVERLAP]
    return COUNTED, [*blocks, *(Paragraph(remark, "quiet") for remark in remarks if remark)]


def centrality(case: Case, own: Finding, redactor: Redactor | None) -> tuple[str, list[Block]]:
    """Return what a reader must know of betweenness, and the first brokers."""
    with held_back() as heard:
        found = findspot.centrality(case, scope=own.scope, **own.options)
    if redactor:
        found.sort(key=lambda row: (row["year"] or 0, row["rank"], redactor.id(row["key"])))
    unit = Unit(own.options["by"].lower()) if "by" in own.options else None
    most, periods = own.top or (ROWS_PER_PERIOD if unit else ROWS), brokers.by_period(found)
    # The chart follows more ranks than the table lists.
    lowest = max(most, period_charts.RANKS * bool(unit))
    kept = [row for rows in periods.values() for row in rows if row["rank"] <= lowest]
    if redactor:
        kept = [redacted.central(redactor, row) for row in kept]
    # A period with no broker keeps one row, from which only its name is read.
    vacant = {row["period"]: row for row in found if not periods[row["period"] or ""]}
    ranked = sorted([*kept, *vacant.values()], key=lambda row: row["year"] or 0)
    blocks: list[Block] = [Paragraph(brokers.headline(ranked))]
    if hub := brokers.dominant(found):
        blocks.append(
            Paragraph(brokers.hides(redacted.central(redactor, hub) if redactor else hub))
        )
    blocks += remarks_of(heard, redactor)
    if kept:
        if unit:
            chart = period_charts.ranks(ranked, unit.years)
            blocks += _chart(chart, f"The ranks of the leading brokers, by {unit}.")
        blocks.append(
            _ranking([x for rows in brokers.by_period(kept).values() for x in rows[:most]])
        )
    longest = max(map(len, periods.values()), default=0)
    nouns = "brokers in the fullest period" if unit else "brokers"
    remarks = _first(most, longest, nouns), brokers.vacant(ranked)
    blocks += (Paragraph(remark, "quiet") for remark in remarks if remark)
    return f"{brokers.BETWEENNESS} {brokers.LIMITS}", blocks


def _sum(group: words.Group, kind: words.Kind) -> str:
    """Return a sum, with how many events it is from if that is not all of its row's."""
    if not (own := group.sums.get(kind)):
        return "–"
    return words.figure(own["sum"]) + f" (from {own['count']:,})" * (own["count"] < group.events)


def _ranking(rows: Sequence["findspot.Central"]) -> Table:
    start = 0 if rows[0]["period"] else 1
    cells = (
        [x["period"] or "", name, str(x["rank"]), f"{x['betweenness']:.4f}", f"{x['neighbours']:,}"]
        for x in rows
        for name in [numbered(x["entity"], x["number"])]
    )
    headings = ["Period", "Entity", "Rank", "Betweenness", "Neighbours"]
    return Table(headings[start:], [row[start:] for row in cells], 2 - start)


def _redacted_group(redactor: Redactor, group: words.Group) -> words.Group:
    rows = [redacted.total(redactor, row) for row in group.sums.values()]
    sums = {(row["price"] or "", row["currency"]): row for row in rows}
    return group._replace(first=redacted.total(redactor, group.first), sums=sums)


def _sources(found: Totals, redactor: Redactor | None) -> tuple[str, ...]:
    """Return each source that tells of the events, with how many."""
    told = Counter(x for event in found["events"] for x in {c["source"] for c in event["claims"]})
    title = redactor.source if redactor else str
    return (*sorted(f"{title(source)}: {count(n, 'event')}" for source, n in told.items()),)


def _chart(chart: go.Figure, caption: str) -> list[Block]:
    return [Chart(png(chart), caption)] if any(trace.x for trace in chart.data) else []


def _first(shown: int, total: int, nouns: str) -> str:
    return f"These are only the first {shown:,} of {total:,} {nouns}." * (shown < total)
