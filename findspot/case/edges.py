"""Claims as the edges of a drawing, so that a fact looks the same in all of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from findspot.case.citations import CitedFact, is_contested
from findspot.record.claim import Stance
from findspot.record.diagram import CONTESTED, UNCERTAIN, UNREAD, Edge, Years
from findspot.record.fact import Triple, Undirected
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary
from findspot.record.when import UNDATED, Day, day_of


class Support(NamedTuple):
    """What a drawing shows of a claim."""

    stance: str
    certainty: str | None
    unread: bool
    earliest: Day | None
    latest: Day | None


def edges_of(
    claims: Iterable[Cited], vocabulary: Vocabulary, admits: Callable[[Cited], bool]
) -> dict[str, Edge]:
    """Return an edge for each fact of the admitted claims, by id. Any denial contests it."""
    triples: dict[str, Triple] = {}
    support: dict[str, list[Support]] = defaultdict(list)
    denied = set[str]()
    for cited in claims:
        claim = cited.claim
        if not (triple := Triple.claimed(claim, vocabulary)):
            continue
        if claim.stance is Stance.DENIED:
            denied.update((triple.id, *triple.counterparts))
        if admits(cited):
            id, (_, *days) = triple.id, claim.when or UNDATED
            triples[id] = min(triple, triples.get(id, triple))
            support[id].append(Support(claim.stance, claim.certainty, claim.unread, *days))
    return {id: _edge(triple, support[id], id in denied) for id, triple in triples.items()}


def cited_edge(fact: CitedFact) -> Edge:
    """Return the edge of a fact as the public calls give it."""
    kind = Undirected if fact["undirected"] else Triple
    support = [
        Support(
            c["stance"], c["certainty"], c["unread"], *map(day_of, (c["earliest"], c["latest"]))
        )
        for c in fact["claims"]
    ]
    triple = kind(fact["subject_key"], fact["predicate"], fact["object_key"])
    return _edge(triple, support, is_contested(fact))


def years_of(first: int | None, last: int | None) -> Years | None:
    """Return a date's years. An open date, such as "by 1985", counts as the year that it gives."""
    known = [year for year in (first, last) if year is not None]
    return (known[0], known[-1]) if known else None


def _edge(triple: Triple, support: Sequence[Support], is_denied: bool) -> Edge:
    stance = str(min((own.stance for own in support), default=Stance.DENIED))
    firmest = [own for own in support if own.stance == stance]
    doubt = min((own.certainty or "" for own in firmest), default="")
    is_unread = {own.unread for own in firmest} == {True}
    kind = CONTESTED if is_denied and stance != Stance.DENIED else stance
    if kind == Stance.ASSERTED:
        kind = UNREAD if is_unread else UNCERTAIN if doubt else kind
    mark = ", ".join(filter(None, (doubt, UNREAD * (is_unread and kind != UNREAD))))
    dates = {
        years_of(*(day.year if day else None for day in (own.earliest, own.latest)))
        for own in support
        if stance == Stance.DENIED or own.stance != Stance.DENIED
    }
    return Edge(*triple, kind, isinstance(triple, Undirected), mark).dated(dates)
