"""Facts shown with the claims behind them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypedDict

from findspot.record.claim import Stance, Value
from findspot.record.fact import Triple
from findspot.record.graph import Graph
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary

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
    stance: str
    claims: list[ClaimRow]
    """Denials too, so that they show beside what they contradict."""


def claim_row(cited: Cited) -> ClaimRow:
    claim, source = cited
    return ClaimRow(
        subject=claim.subject.name,
        predicate=claim.predicate,
        object=claim.object.name if claim.object else claim.value,
        stance=claim.stance.value,
        attributed_to=claim.attributed_to,
        certainty=claim.certainty,
        when=claim.when.text if claim.when else None,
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
    def __init__(self, graph: Graph, claims: Iterable[Cited], vocabulary: Vocabulary) -> None:
        self.graph = graph
        self.vocabulary = vocabulary
        self.by_fact: dict[str, list[Cited]] = defaultdict(list)
        for cited in claims:
            if triple := Triple.claimed(cited.claim, vocabulary):
                self.by_fact[triple.id].append(cited)

    def cite(self, triple: Numbered) -> CitedFact:
        """With no claim on record, the stance is `denied` and the list is empty."""
        claims = self.by_fact.get(keyed(self.graph, triple, self.vocabulary).id, [])
        rows = sorted(map(claim_row, claims), key=_reading_order)
        stance = min((cited.claim.stance for cited in claims), default=Stance.DENIED)
        return CitedFact(**named(self.graph, triple), stance=stance.value, claims=rows)


def _reading_order(row: ClaimRow) -> tuple[str, str, int, str]:
    return row["stance"], row["source"], len(row["locator"]), row["locator"]
