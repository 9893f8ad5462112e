"""From claims to the arrays of a Graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from math import inf
from statistics import median

import numpy as np

from findspot.record import mail
from findspot.record.claim import Claim, Stance
from findspot.record.entity import count_mentions, derive_entities
from findspot.record.fact import Triple, commonest
from findspot.record.graph import NO_EVENT, Floats, Graph
from findspot.record.keys import predicate_key
from findspot.record.overrides import Overrides
from findspot.record.placeholders import Placeholders
from findspot.record.vocabulary import Vocabulary
from findspot.record.when import UNDATED, Day

# Encoding is the slowest step for mail, and more messages say little more about their sender.
PASSAGES_PER_SENDER = 8


def snapshot(
    claims: Sequence[Claim],
    excluded: Sequence[Claim] = (),
    vocabulary: Vocabulary | None = None,
    placeholders: Placeholders | None = None,
    overrides: Overrides | None = None,
) -> Graph:
    """Build the graph of `claims`, whatever their order. `excluded` ones add no edges."""
    vocabulary = vocabulary or Vocabulary()
    everything = [*claims, *excluded]
    entities = derive_entities(
        count_mentions(everything), everything, placeholders or Placeholders(), overrides
    )
    place = {entity.key: index for index, entity in enumerate(entities)}
    stated = [(Triple.claimed(claim, vocabulary), claim) for claim in everything]
    predicates = _predicates(triple for triple, _ in stated if triple)
    numbered = {predicate_key(predicate): index for index, predicate in enumerate(predicates)}
    events = {event: n for n, event in enumerate(sorted({c.event for c in claims if c.event}))}
    written = _written(claims)
    day_number = cache(_day_number)
    directed = {predicate_key(t.predicate) for t, claim in stated if t and not claim.undirected}
    symmetric = [
        vocabulary.sense(predicate).symmetric or predicate_key(predicate) not in directed
        for predicate in predicates
    ]

    rows, left_out = set(), set()
    for position, (triple, claim) in enumerate(stated):
        if triple is None:
            continue
        row = place[triple.subject], numbered[predicate_key(triple.predicate)], place[triple.object]
        if claim.undirected and not symmetric[row[1]]:
            # Other sources give this predicate a direction, and neither one is news.
            left_out.add(row[::-1])
        if position >= len(claims) or claim.stance is Stance.DENIED:
            left_out.add(row)
        else:
            _, earliest, latest = claim.when or UNDATED
            event = events[claim.event] if claim.event else NO_EVENT
            rows.add((*row, day_number(earliest), day_number(latest), event))

    table = np.array(sorted(rows), dtype=np.float64).reshape(-1, 6)
    attributes, numbers = _numbers(claims, place)
    return Graph(
        keys=tuple(place),
        names=tuple(entity.name for entity in entities),
        types=tuple(entity.types[0] if entity.types else "" for entity in entities),
        descriptions=tuple(entity.description for entity in entities),
        placeholder=np.array([entity.placeholder for entity in entities], dtype=bool),
        predicates=predicates,
        symmetric=np.array(symmetric, dtype=bool),
        triples=table[:, :3].astype(np.int64),
        spans=np.where(np.isinf(table[:, 3:5]), np.nan, table[:, 3:5]),
        events=table[:, 5].astype(np.int64),
        attributes=attributes,
        numbers=numbers,
        excluded=np.array(sorted(left_out), dtype=np.int64).reshape(-1, 3),
        passages=tuple(written.get(event, "") for event in events) if written else (),
        aliases=tuple(entity.aliases + entity.numbers for entity in entities),
        chains=_chains(events, claims),
    )


def _chains(events: dict[str, int], claims: Iterable[Claim]) -> tuple[int, ...]:
    """Link each message to those that its recipient sent to someone else, before or after."""
    chains = {claim.event: claim.chain for claim in claims if claim.chain}
    firsts: dict[str, int] = {}
    return tuple(firsts.setdefault(chains.get(event, event), n) for event, n in events.items())


def _written(claims: Iterable[Claim]) -> dict[str, str]:
    """Return the words of some of each sender's messages.

    An id is a hash, so the first are a sample.
    """
    by_sender: dict[str, dict[str, str]] = defaultdict(dict)
    for claim in claims:
        if claim.method == mail.METHOD and claim.event and claim.quote:
            by_sender[claim.subject.key][claim.event] = claim.quote
    return {
        event: quotes[event]
        for quotes in by_sender.values()
        for event in sorted(quotes)[:PASSAGES_PER_SENDER]
    }


def _day_number(day: Day | None) -> float:
    # Infinity stands in for NaN until the rows are distinct and sorted, which NaN would defeat.
    return day.number if day else inf


def _predicates(triples: Iterable[Triple]) -> tuple[str, ...]:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in Counter(triple.predicate for triple in triples).items():
        spellings[predicate_key(spelling)][spelling] = count
    return tuple(commonest(spellings[key]) for key in sorted(spellings))


def _numbers(claims: Iterable[Claim], place: dict[str, int]) -> tuple[tuple[str, ...], Floats]:
    found: dict[tuple[int, str], list[float]] = defaultdict(list)
    for claim in claims:
        # An event's values, such as a sale's price, would give away the sale when it is hidden.
        if claim.event or claim.stance is Stance.DENIED:
            continue
        if (number := _number(claim)) is not None:
            found[place[claim.subject.key], predicate_key(claim.predicate)].append(number)
    attributes = tuple(sorted({attribute for _, attribute in found}))
    column = {attribute: index for index, attribute in enumerate(attributes)}
    numbers = np.full((len(place), len(attributes)), np.nan)
    for (entity, attribute), values in found.items():
        numbers[entity, column[attribute]] = median(values)
    return attributes, numbers


def _number(claim: Claim) -> float | None:
    if isinstance(claim.value, int | float):
        return claim.value
    value_is_its_date = claim.when and claim.when.text == claim.value
    return claim.when.year if claim.when and value_is_its_date else None
