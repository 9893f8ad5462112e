"""Keeps the entities and facts in Neo4j equal to what the claims imply."""

from collections.abc import Sequence
from functools import partial

from findspot.cypher import rows
from findspot.cypher.database import Database
from findspot.cypher.reader import Reader
from findspot.record.claim import Claim
from findspot.record.entity import count_mentions, derive_entities
from findspot.record.fact import Fact, Triple, derive_facts
from findspot.record.keys import entity_id
from findspot.record.rules import Rules


class Derived:
    """Every method may be interrupted and run again."""

    def __init__(self, database: Database, rules: Rules) -> None:
        self.database = database
        self.rules = rules

    def refresh(self, keys: set[str], arriving: Sequence[Claim] = ()) -> int:
        """Derive these entities and their facts, from the record and claims about to join it.

        Returns the number of new entities.
        """
        known = set(self._nodes(keys))
        on_record = Reader(self.database).claims(known) if known else []
        claims = [*(cited.claim for cited in on_record), *arriving]
        derived = derive_entities(count_mentions(claims), claims, self.rules.placeholders)
        entities = [entity for entity in derived if entity.key in keys]
        write = self.database.write_batches
        new = [entity for entity in entities if entity.key not in known]
        write("create_entities", new, rows.entity_row, "Writing entities")
        old = [entity for entity in entities if entity.key in known]
        write("update_entities", old, rows.entity_row, "Updating entities")
        facts = derive_facts(claims, self.rules.vocabulary)
        self._replace_facts(known, [fact for fact in facts if fact.triple.subject in keys])
        gone = sorted(known - {entity.key for entity in entities})
        write("delete_entities", gone, entity_id, "Removing entities")
        return len(new)

    def rebuild(self) -> None:
        """Derive everything again, as after a crash or a change of vocabulary."""
        self.database.write("set_rules", rules=None)
        self._point_claims()
        self.refresh(set(self.database.read("entity_keys")[0]["keys"]))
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

    def _point_claims(self) -> None:
        moved = []
        for row in self.database.read("claimed_triples"):
            triple = Triple.of(
                row["subject"], row["predicate"], row["object"], self.rules.vocabulary
            )
            if triple.id != row["fact"]:
                moved.append({"claim": row["claim"], "fact": triple.id})
        self.database.write_batches("point_claims", moved, dict, "Applying the vocabulary")

    def _nodes(self, keys: set[str]) -> dict[str, str]:
        """The element id of each key that has a node. It finds the node faster than an index."""
        by_id = {entity_id(key): key for key in keys}
        found = self.database.read("entity_nodes", ids=[*by_id])[0]["nodes"]
        return {by_id[id]: node for id, node in found}
