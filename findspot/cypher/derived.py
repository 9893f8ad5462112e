"""Keeps the entities and facts in Neo4j equal to what the claims imply."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from findspot.cypher import rows
from findspot.cypher.reader import Reader
from findspot.record.claim import DISMISSED, UNREVIEWED
from findspot.record.entity import count_mentions, derive_entities
from findspot.record.fact import Fact, Triple, derive_edges
from findspot.record.keys import entity_id
from findspot.record.rules import Rules
from findspot.record.source import Cited


class Derived:
    """Every method may be interrupted and run again."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.database, self.rules = reader, reader.database, reader.rules

    def refresh(self, keys: Iterable[str], arriving: Sequence[Cited] = ()) -> int:
        """Derive these entities and their facts, from the record and claims about to join it.

        Returns the number of new entities.
        """
        merges = self.rules.merges
        asked = {*keys}
        heads = {*map(merges.head, asked)}
        known = set(self._nodes(asked | heads))
        # An entity that a load is the first to name has no claims on record.
        recorded = [key for head in (known if arriving else heads) for key in merges.members(head)]
        stated = [*(self.reader.stated(recorded) if recorded else ()), *arriving]
        claims = [c for c, _ in map(self.rules.applied, stated) if c.review != DISMISSED]
        derived = derive_entities(count_mentions(claims), claims, self.rules.placeholders)
        entities = [entity for entity in derived if entity.key in heads]
        write, as_row = self.database.write_batches, partial(rows.entity_row, merges=merges)
        new = [entity for entity in entities if entity.key not in known]
        write("create_entities", new, as_row, "Writing entities")
        old = [entity for entity in entities if entity.key in known]
        write("update_entities", old, as_row, "Updating entities")
        facts = derive_edges(claims, self.rules.vocabulary)
        self._replace_facts(known, [fact for fact in facts if fact.triple.subject in heads])
        if not arriving:
            self._move_predictions()
        gone = sorted(known - {entity.key for entity in entities})
        write("delete_entities", gone, entity_id, "Removing entities")
        return len(new)

    def rebuild(self) -> None:
        """Derive everything again, as after a crash or a change of vocabulary."""
        self.database.write("set_rules", rules=None)
        self._point_claims(None)
        self.refresh(self.database.read("all_keys")[0]["keys"])
        self.database.write("set_rules", rules=self.rules.fingerprint)

    def follow(self, earlier: Rules) -> None:
        """Derive again only what the decisions since the earlier rules have touched."""
        if earlier.vocabulary != self.rules.vocabulary:
            self.rebuild()
            return
        before, now = earlier.merges, self.rules.merges
        changed = {key for key, _ in before.heads.items() ^ now.heads.items()}
        moved = self._point_claims(changed)
        self.refresh({end for key in changed | moved for end in (key, before.head(key))})
        self.database.write("set_rules", rules=self.rules.fingerprint)

    def _replace_facts(self, subjects: set[str], facts: list[Fact]) -> None:
        """Only the facts that differ are written."""
        pages = self.database.read("facts_from", ids=[*map(entity_id, subjects)])
        held = {rows.fact_from(row): row["edge"] for page in pages for row in page["facts"]}
        missing = [fact for fact in facts if not held.pop(fact, None)] if held else facts
        self.database.write_batches("delete_facts", [*held.values()], str, "Updating facts")
        # A transaction that touches fewer nodes is quicker.
        missing.sort(key=lambda fact: fact.triple.subject)
        nodes = self._nodes({key for fact in missing for key in fact.triple[::2]})
        as_row = partial(rows.fact_row, nodes=nodes)
        self.database.write_batches("create_facts", missing, as_row, "Writing facts")

    def _point_claims(self, keys: Collection[str] | None) -> set[str]:
        """Point the claims of these keys, and of models, anew. Returns the ends of those moved."""
        head, moved, ends = self.rules.merges.head, [], set()
        asked = None if keys is None else [*keys]
        for page in self.database.read("claimed_triples", keys=asked):
            for node, id, subject, predicate, target, *held in page["claims"]:
                triple = Triple.of(head(subject), predicate, head(target), self.rules.vocabulary)
                review = held[1] and self.rules.reviews.get(id, UNREVIEWED)
                if [triple.id, review] != held:
                    moved.append({"claim": node, "fact": triple.id, "review": review})
                    ends |= {subject, target}
        self.database.write_batches("point_claims", moved, dict, "Applying the rules")
        return ends

    def _move_predictions(self) -> None:
        """A guess follows its entities into a merge and out again, and remembers its own keys."""
        moved = []
        for edge, made, held in self.database.read("predicted_ends")[0]["edges"]:
            if (ends := [*map(self.rules.merges.head, made)]) != held:
                kept = None if ends == made else made
                moved.append({"edge": edge, "ends": [*map(entity_id, ends)], "made": kept})
        self.database.write_batches("move_predictions", moved, dict, "Moving predictions")

    def _nodes(self, keys: set[str]) -> dict[str, str]:
        """The element id of each key that has a node. It finds the node faster than an index."""
        by_id = {entity_id(key): key for key in keys}
        found = self.database.read("entity_nodes", ids=[*by_id])[0]["nodes"]
        return {by_id[id]: node for id, node in found}
