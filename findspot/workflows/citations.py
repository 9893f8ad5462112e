"""Facts shown with the claims behind them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict

from findspot.record.claim import Stance, Value
from findspot.record.fact import Triple
from findspot.record.graph import Graph
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary
from findspot.record.when import UNDATED

Numbered = Sequence[int]
"""A subject, a predicate and an object, by their places in a Graph."""


class ClaimRow(TypedDict):
    subject: str
    predicate: str
    object: Value | None
    stance: str
    attributed_to: str | None
    certainty: str | None
    when: str | None
    earliest: str | None
    latest: str | None
    quote: str | None
    citation: str | None
    source: str
    locator: str
    method: str


class NamedTriple(TypedDict):
    subject: str
    predicate: str
    object: str


class CitedFact(NamedTriple):
    subject_key: str
    object_key: str
    stance: str
    claims: list[ClaimRow]
    """Denials too, so that they show beside what they contradict."""


def claim_row(cited: Cited) -> ClaimRow:
    claim, source = cited
    when, earliest, latest = claim.when or UNDATED
    return ClaimRow(
        subject=claim.subject.name,
        predicate=claim.predicate,
        object=claim.object.name if claim.object else claim.value,
        stance=claim.stance.value,
        attributed_to=claim.attributed_to,
        certainty=claim.certainty,
        when=when if claim.when else None,
        earliest=earliest.iso if earliest else None,
        latest=latest.iso if latest else None,
        quote=claim.quote,
        citation=claim.citation,
        source=source.title,
        locator=claim.locator,
        method=claim.method,
    )


def keyed(graph: Graph, triple: Numbered, vocabulary: Vocabulary) -> Triple:
    subject, predicate, target = triple
    return Triple.of(
        graph.keys[subject], graph.predicates[predicate], graph.keys[target], vocabulary
    )


def named(graph: Graph, triple: Numbered) -> NamedTriple:
    subject, predicate, target = triple
    return NamedTriple(
        subject=graph.names[subject],
        predicate=graph.predicates[predicate],
        object=graph.names[target],
    )


class Citations:
    def __init__(self, claims: Iterable[Cited], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._by_fact: dict[str, list[Cited]] = defaultdict(list)
        self._triples: dict[str, Triple] = {}
        for cited in claims:
            if triple := Triple.claimed(cited.claim, vocabulary):
                self._by_fact[id := triple.id].append(cited)
                self._triples[id] = min(triple, self._triples.get(id, triple))

    def cite(self, graph: Graph, triple: Numbered) -> CitedFact:
        """With no claim on record, the stance is `denied` and the list is empty."""
        keys = graph.keys[triple[0]], graph.keys[triple[2]]
        return self._cited(keyed(graph, triple, self.vocabulary).id, named(graph, triple), *keys)

    def all(self, names: Mapping[str, str]) -> list[CitedFact]:
        """By predicate. `names` are by key."""
        facts = [
            self._cited(
                id, NamedTriple(subject=names[a], predicate=predicate, object=names[b]), a, b
            )
            for id, (a, predicate, b) in self._triples.items()
        ]
        return sorted(facts, key=lambda fact: (fact["predicate"], fact["subject"], fact["object"]))

    def _cited(self, id: str, triple: NamedTriple, subject: str, target: str) -> CitedFact:
        claims = self._by_fact.get(id, [])
        return CitedFact(
            **triple,
            subject_key=subject,
            object_key=target,
            stance=min((cited.claim.stance for cited in claims), default=Stance.DENIED).value,
            claims=sorted(map(claim_row, claims), key=reading_order),
        )


def reading_order(row: ClaimRow) -> tuple[str, str, int, str]:
    return row["stance"], row["source"], len(row["locator"]), row["locator"]
