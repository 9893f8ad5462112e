"""Keeps the entities and facts in Neo4j equal to what the claims imply."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from findspot.cypher import rows
from findspot.cypher.database import Row
from findspot.cypher.reader import Reader
from findspot.record.claim import BY_VERDICT, DISMISSED, UNREVIEWED, Claim, Stance
from findspot.record.documents import is_of_a_document
from findspot.record.entity import Entity, count_mentions, derive_entities
from findspot.record.fact import Fact, Triple, derive_edges, derive_facts
from findspot.record.keys import Mention, entity_id
from findspot.record.source import Cited


class Derived:
    """Derives entities and facts from claims. Every method may be interrupted and run again."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.database, self.rules = reader, reader.database, reader.rules

    def refresh(self, keys: Iterable[str], arriving: Sequence[Cited] = ()) -> int:
        """Derive these entities and their facts, from the record and claims about to join it.

        Returns the number of new entities.
        """
        if len(arriving) == 1 and self._add_confirmation(arriving[0]):
            return 0
        merges = self.rules.merges
        asked = {*keys}
        heads = {*map(merges.head, asked)}
        known = set(self._nodes(asked | heads))
        # An entity that a load is the first to name has no claims on record.
        recorded = [key for head in (known if arriving else heads) for key in merges.members(head)]
        stated = [*self.reader.stated(recorded), *arriving]
        claims = [c for c, _ in map(self.rules.applied, stated) if c.review != DISMISSED]
        counting = [claim for claim in claims if claim.counts]
        sizes, mentions = _sizes(counting), _sizes(filter(is_of_a_document, counting))
        # An unreviewed claim names only an entity that nothing else names.
        waiting = [claim for claim in claims if not claim.counts]
        entities = [
            *(e for e in self._entities(counting) if e.key in heads),
            *(e for e in self._entities(waiting) if e.key in heads and e.key not in sizes),
        ]
        write = self.database.write_batches

        def as_row(own: Entity) -> Row:
            row = rows.entity_row(own, merges)
            counts = sizes[own.key], mentions[own.key]
            row["properties"] |= rows.lookup_properties(own, merges.members(own.key), *counts)
            return row

        new = [entity for entity in entities if entity.key not in known]
        write("create_entities", new, as_row, "Writing entities", length=_text_length)
        old = [entity for entity in entities if entity.key in known]
        write("update_entities", old, as_row, "Updating entities", length=_text_length)
        facts = derive_edges(claims, self.rules.vocabulary)
        self._replace_facts(known, [fact for fact in facts if fact.triple.subject in heads])
        gone = sorted(known - {entity.key for entity in entities})
        merged = [key for key in gone if key in merges.heads]
        write("set_vectors_aside", merged, entity_id, "Removing entities")
        write("delete_entities", gone, entity_id, "Removing entities")
        return len(new)

    def follow_rules(self, keys: set[str]) -> set[str]:
        """Point the claims of these keys to their facts and their reviews anew.

        Returns the keys with the ends of each claim that moved, which the journal then holds.
        """
        moved: list[Row] = []
        stale = {*keys}
        for page in self.database.read("claimed_triples", keys=[*keys]):
            for node, id, subject, predicate, target, is_undirected, *held in page["claims"]:
                fact = self.rules.triple(subject, predicate, target, undirected=bool(is_undirected))
                review = held[1] and self.rules.reviews.get(id, UNREVIEWED)
                unread = id in self.rules.unread or None
                if [fact.id, review, unread] != held:
                    moved.append(
                        {"claim": node, "fact": fact.id, "review": review, "unread": unread}
                    )
                    stale |= {subject, target}
        if stale != keys:
            self.database.write("set_stale", keys=[*stale])
        self.database.write_batches("point_claims", moved, dict, "Applying the rules")
        return stale

    def _add_confirmation(self, cited: Cited) -> bool:
        """Derive just the fact of a confirmed link, and return whether that was enough.

        It is enough if the claim only repeats the names of its ends, however many claims they have.
        """
        claim, vocabulary = self.rules.applied(cited).claim, self.rules.vocabulary
        triple = Triple.claimed(claim, vocabulary)
        is_confirmed = claim.method == BY_VERDICT and claim.stance is Stance.ASSERTED
        if not (triple and is_confirmed and claim.counts) or is_of_a_document(claim):
            return False
        ends = [end for end in self.reader.entities(claim.keys).values() if end.claims]
        if {claim.subject, claim.object} != {Mention(end.key, end.name) for end in ends}:
            return False
        stated = [own for own, _ in self.reader.claims_of([triple.id, *triple.counterparts])]
        facts = derive_facts([*stated, claim], vocabulary)
        self._replace_facts({triple.subject}, [f for f in facts if f.id == triple.id], triple.id)
        self.database.write("count_claims", rows=[[entity_id(e.key), e.claims + 1] for e in ends])
        return True

    def _entities(self, claims: Sequence[Claim]) -> list[Entity]:
        rules = self.rules
        return derive_entities(count_mentions(claims), claims, rules.placeholders, rules.overrides)

    def _replace_facts(self, subjects: set[str], facts: list[Fact], id: str | None = None) -> None:
        """Make these the subjects' only facts, or only ones with this id, writing what differs."""
        pages = self.database.read("facts_from", ids=[*map(entity_id, subjects)], fact=id)
        held = {rows.fact_from(row): row["edge"] for page in pages for row in page["facts"]}
        missing = [fact for fact in facts if not held.pop(fact, None)] if held else facts
        self.database.write_batches("delete_facts", [*held.values()], str, "Updating facts")
        # A transaction that touches fewer nodes is quicker.
        missing.sort(key=lambda fact: fact.triple.subject)
        nodes = self._nodes({key for fact in missing for key in fact.triple[::2]})
        as_row = partial(rows.fact_row, nodes=nodes)
        self.database.write_batches("create_facts", missing, as_row, "Writing facts")

    def _nodes(self, keys: set[str]) -> dict[str, str]:
        """Return the element id of each key that has a node.

        It finds the node faster than an index.
        """
        by_id = {entity_id(key): key for key in keys}
        found = self.database.read("entity_nodes", ids=[*by_id])[0]["nodes"]
        return {by_id[id]: node for id, node in found}


def _sizes(claims: Iterable[Claim]) -> Counter[str]:
    return Counter(key for claim in claims for key in {*claim.keys})


def _text_length(entity: Entity) -> int:
    values = (value for own in entity.attributes.values() for value in own)
    return len(entity.description) + sum(len(value) for value in values if isinstance(value, str))
