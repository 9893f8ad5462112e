"""Facts shown with the claims behind them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NotRequired, TypedDict

from findspot.record.claim import Stance, Value
from findspot.record.fact import Triple
from findspot.record.graph import Graph
from findspot.record.keys import Mention
from findspot.record.row_keys import is_id
from findspot.record.source import Cited
from findspot.record.texts import place_of
from findspot.record.vocabulary import Vocabulary
from findspot.record.when import UNDATED

Numbered = Sequence[int]
"""A subject, a predicate and an object, by their places in a Graph."""


class ClaimRow(TypedDict):
    """One statement by one source, with the place where that source makes it."""

    subject: str
    predicate: str
    object: Value | None
    is_value: bool
    """Whether `object` is a value, such as a price, and not an entity's name."""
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
    place: str | None
    """Where `read` opens the text that it was read in, or that its row cites."""
    place_is_guess: bool
    """Whether that text was chosen by the names in it, as the number cited fits no other."""
    method: str
    unread: bool
    """Whether a model made it and it was reviewed in bulk, so that no person read it."""


class WaitingClaim(ClaimRow):
    """A model's claim that waits for a review, and is no fact."""

    id: str
    confidence: float | None
    """The offline reader's estimate that it read the text rightly. A language model gives none."""


class NamedTriple(TypedDict):
    """A link, by the names of its two ends."""

    subject: str
    predicate: str
    object: str


class CitedFact(NamedTriple):
    """A fact, with every claim that supports or denies it."""

    subject_key: str
    object_key: str
    subject_number: NotRequired[str]
    object_number: NotRequired[str]
    """In a dossier, the number of an end that has a namesake there."""
    stance: str
    undirected: bool
    claims: list[ClaimRow]
    """Denials too, so that they show beside what they contradict."""
    support: NotRequired[list[WaitingClaim]]
    """In a dossier, the unreviewed claims that repeat it, the surest first."""
    against: NotRequired[list[WaitingClaim]]
    """Likewise those that contradict it: its denials or, if it is only denied, its assertions."""


def claim_row(cited: Cited) -> ClaimRow:
    """Return a claim as the public calls give it."""
    claim, source = cited
    when, earliest, latest = claim.when or UNDATED
    excerpt = claim.excerpt
    return ClaimRow(
        subject=claim.subject.name,
        predicate=claim.predicate,
        object=claim.object.name if claim.object else claim.value,
        is_value=claim.object is None,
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
        place=place_of(excerpt) if excerpt and excerpt.start < excerpt.end else None,
        place_is_guess=False,
        method=claim.method,
        unread=claim.unread,
    )


def waiting_row(cited: Cited) -> WaitingClaim:
    """Return a model's claim, as stated, as the public calls give it."""
    claim, source = cited
    id = claim.id_in(source.sha256)
    return WaitingClaim(**claim_row(cited), id=id, confidence=claim.confidence)


def keyed(graph: Graph, triple: Numbered, vocabulary: Vocabulary) -> Triple:
    """Return the triple that a graph's numbers stand for, by keys."""
    subject, predicate, target = triple
    return Triple.of(
        graph.keys[subject], graph.predicates[predicate], graph.keys[target], vocabulary
    )


def named(graph: Graph, triple: Numbered) -> NamedTriple:
    """Return the triple that a graph's numbers stand for, by names."""
    subject, predicate, target = triple
    return NamedTriple(
        subject=graph.names[subject],
        predicate=graph.predicates[predicate],
        object=graph.names[target],
    )


class Citations:
    """Some claims, grouped by the fact that each is about."""

    def __init__(self, claims: Iterable[Cited], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._by_fact: dict[str, list[Cited]] = defaultdict(list)
        self._triples: dict[str, Triple] = {}
        for cited in claims:
            if triple := Triple.claimed(cited.claim, vocabulary):
                self._by_fact[id := triple.id].append(cited)
                self._triples[id] = min(triple, self._triples.get(id, triple))

    def cite(self, graph: Graph, triple: Numbered) -> CitedFact:
        """Return one of a graph's facts with its claims. With none, its stance is `denied`.

        An undirected tie supports both directions.
        """
        keys = graph.keys[triple[0]], graph.keys[triple[2]]
        fact = keyed(graph, triple, self.vocabulary)
        claims = self._claims(fact.id, *fact.counterparts)
        if claims and not self._claims(fact.id):
            claims += self._denials(fact.reversed.id)
        return _cited(claims, named(graph, triple), *keys)

    def all(self, names: Mapping[str, str]) -> list[CitedFact]:
        """Return every fact with its claims, by predicate. `names` are by key."""
        facts = []
        for id, triple in self._triples.items():
            (a, predicate, b), claims = triple, self._claims(id)
            if self._denials(id) != claims:
                claims += self._denials(*triple.counterparts)
            words = NamedTriple(subject=names[a], predicate=predicate, object=names[b])
            facts.append(_cited(claims, words, a, b))
        return sorted(facts, key=lambda fact: (fact["predicate"], fact["subject"], fact["object"]))

    def _claims(self, *ids: str) -> list[Cited]:
        return [cited for id in {*ids} for cited in self._by_fact.get(id, ())]

    def _denials(self, *ids: str) -> list[Cited]:
        return [cited for cited in self._claims(*ids) if cited.claim.stance is Stance.DENIED]


def _cited(claims: Sequence[Cited], triple: NamedTriple, subject: str, target: str) -> CitedFact:
    stance = min((claim.stance for claim, _ in claims), default=Stance.DENIED)
    names = {subject: triple["subject"], target: triple["object"]}

    def titled(end: Mention) -> Mention:
        """A table may give only the id of something that another names."""
        is_bare = is_id(end.key) and end.is_known_by_name
        return end._replace(name=names.get(end.key, end.name)) if is_bare else end

    claims = [
        Cited(c._replace(subject=titled(c.subject), object=c.object and titled(c.object)), source)
        for c, source in claims
    ]
    return CitedFact(
        subject=triple["subject"],
        predicate=triple["predicate"],
        object=triple["object"],
        subject_key=subject,
        object_key=target,
        stance=stance.value,
        undirected={claim.undirected for claim, _ in claims if claim.stance is stance} == {True},
        claims=sorted(map(claim_row, claims), key=reading_order),
    )


def is_contested(fact: CitedFact) -> bool:
    """Return whether one claim supports the fact and another denies it."""
    return len({claim["stance"] == Stance.DENIED for claim in fact["claims"]}) == 2


def is_unread(fact: CitedFact) -> bool:
    """Return whether every claim with the fact's stance was accepted in bulk."""
    return {c["unread"] for c in fact["claims"] if c["stance"] == fact["stance"]} == {True}


def reading_order(row: ClaimRow) -> tuple[str, str, int, str]:
    return row["stance"], row["source"], len(row["locator"]), row["locator"]


def citation(claim: "ClaimRow") -> str:
    """Return one line that says who claims it, when, in what words and where."""
    machine = claim["method"].partition(":")[2]
    is_undated = not (claim["earliest"] or claim["latest"])
    parts = [
        claim["stance"] if claim["stance"] != "asserted" else None,
        claim["attributed_to"] and f"according to {claim['attributed_to']}",
        claim["certainty"],
        claim["when"] and claim["when"] + " (counts as undated)" * is_undated,
        claim["quote"] and f"“{claim['quote']}”",
        claim["citation"] != claim["source"] and claim["citation"],
        f"{claim['source']}, {claim['locator']}",
        machine and f"read by {machine}",
        claim["unread"] and "no person has read this claim",
    ]
    return " · ".join(part for part in parts if part)
