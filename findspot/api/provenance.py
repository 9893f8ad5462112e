"""Objects whose provenance raises a question."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypedDict

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.chains import parsed_statements
from findspot.case.files import File
from findspot.case.scopes import bounds
from findspot.errors import NotFound
from findspot.extraction.provenance.audit import (
    CONVENTION,
    gaps,
    impossible_orders,
    object_record,
    starts_late,
)
from findspot.extraction.provenance.holding import Holding
from findspot.identity.matcher import Matcher
from findspot.identity.profile import Profile
from findspot.loaders.text import decode
from findspot.record.entity import Entity
from findspot.record.keys import Mention, fold
from findspot.util.caching import cached_on_owner
from findspot.util.limits import file_bytes
from findspot.util.results import Results, Strings, listed

NAZI_ERA, LATE_START = "1933-45", f"before-{CONVENTION}"
MIN_LIKENESS = 0.3


class ProvenanceQuestion(TypedDict):
    """A question about an object's chain of holders, with the `clause` that raises it."""

    object: str
    key: str
    kind: str
    """`gap`, `no early history`, `impossible order` or `watch list`."""
    question: str
    clause: str | None
    source: str
    locator: str


def audit(
    case: Case, *, periods: Strings = (), watch: File | None = None, watch_names: Strings = ()
) -> Results[ProvenanceQuestion]:
    """List the questions that the objects' provenance statements raise.

    A question is no finding: a statement may just be brief.

    Args:
        periods: The years in which a gap between holders matters, such as `"1933-45"`.
            `"before-1970"` asks for objects with no holder dated before the UNESCO convention.
            The default is both of those.
        watch: A text file of holders to look out for, one name on each line.
        watch_names: More holders to look out for. Other spellings of a name are found too.

    Returns:
        The questions: watched holders, then impossible orders, gaps and missing early histories.

    Raises:
        NotFound: The case has no provenance statements.

    Example:
        >>> findspot.audit(case, periods="1933-45", watch_names="Giulio Varro").to_frame()
    """
    lines = decode(file_bytes(Path(watch))).splitlines() if watch else []
    asked = listed(periods) or (NAZI_ERA, LATE_START)
    found = questions_on(case.record(), asked, (*lines, *listed(watch_names)))
    return Results(question.copy() for question in found)


@cached_on_owner()
def questions_on(
    record: RecordCache, asked: tuple[str, ...], watch: tuple[str, ...]
) -> list[ProvenanceQuestion]:
    """Return the questions on all statements, which stay cached on the record."""
    periods = [re.sub(r"(?:before|pre)\W*1970", LATE_START, fold(period)) for period in asked]
    years = [bounds(period) for period in periods if period != LATE_START]
    if not (statements := parsed_statements(record)):
        raise NotFound("The case has no provenance statements. `findspot.load` adds them.")
    holders = {h.name for own in statements.values() for _, chain in own for h in chain.holdings}
    watched = _watched(record, holders, watch) if watch else {}

    def raised(entity: Entity, chain: list[Holding]) -> Iterator[tuple[str, str, Holding | None]]:
        yield from (("watch list", watched[h.name], h) for h in chain if h.name in watched)
        thing = object_record(entity, chain)
        for holding, words in impossible_orders(chain, thing.made):
            yield "impossible order", words, holding
        for gap in gaps(chain, thing):
            if any(gap.touches(first.year, last.year) for first, last in years):
                yield "gap", gap.words, gap.after or gap.before
        if LATE_START in periods and starts_late(chain, thing):
            yield "no early history", f"No holder is dated before {CONVENTION}.", None

    found = [
        ProvenanceQuestion(
            object=entity.name,
            key=entity.key,
            kind=kind,
            question=words,
            clause=holding.clause if holding else None,
            source=source.title,
            locator=claim.locator,
        )
        for source, own in statements.items()
        for claim, chain in own
        for entity in [record.entities[record.rules.merges.head(claim.subject.key)]]
        for kind, words, holding in raised(entity, chain.holdings)
    ]
    order = ("watch list", "impossible order", "gap", "no early history")
    return sorted(found, key=lambda row: order.index(row["kind"]))


def _watched(record: RecordCache, holders: Iterable[str], lines: Sequence[str]) -> dict[str, str]:
    """Return a warning for each holder who may be on the list, by an alias or another spelling."""
    names = [name for line in lines if (name := line.strip(' \t,;"')) and not name.startswith("#")]
    watched = [Profile.of(name, [name], {}) for name in dict.fromkeys(names)]

    def known_as(name: str) -> list[str]:
        entity = record.entities.get(record.rules.merges.head(Mention.named(name).key))
        return [name, *((entity.name, *entity.aliases) if entity else ())]

    profiles = [Profile.of(name, known_as(name), {}) for name in sorted(holders)]
    found = {
        match.right.key: match.left.key
        for match in Matcher([*watched, *profiles]).matches(len(watched))[::-1]
        if match.probability >= MIN_LIKENESS
    }
    # A watch list must not miss "Varro" in "Galleria Varro", though the two are not one.
    for own in profiles:
        for other in watched:
            if any(a.words and {*a.words} <= {*b.words} for a in other.parses for b in own.parses):
                found.setdefault(own.key, other.key)
    return {own: f"“{own}” may be “{name}”, who is watched." for own, name in found.items()}
