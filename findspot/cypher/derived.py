"""Keeps the entities and facts in Neo4j equal to what the claims imply."""

from collections.abc import Sequence

from findspot.cypher import rows
from findspot.cypher.database import BATCH, Database
from findspot.cypher.reader import Reader
from findspot.record.claim import Claim
from findspot.record.entity import Entity, count_mentions, derive_entities
from findspot.record.fact import Fact, Triple, derive_facts
from findspot.record.keys import entity_id
from findspot.record.rules import Rules


class Derived:
    """Every method may be interrupted and run again."""

    def __init__(self, database: Database, rules: Rules) -> None:
        self.database = database
        self.rules = rules

    def include(self, arriving: Sequence[Claim]) -> int:
        """Take in claims that are not yet on record. Returns the number of new entities."""
        keys = {mention.key for mention in count_mentions(arriving)}
        known = self._existing(keys)
        on_record = self._claims_about(known) if known else []
        claims = [*on_record, *arriving]
        self._write_entities(self._entities(claims, keys), known)
        facts = derive_facts(claims, self.rules.vocabulary)
        if on_record:
            touched, held = self._triples(arriving), self._triples(on_record)
            self._delete_facts({id: touched[id] for id in touched.keys() & held.keys()})
            facts = [fact for fact in facts if fact.id in touched]
        self._create_facts(facts)
        return len(keys - known)

    def exclude(self, leaving: Sequence[Claim]) -> None:
        """Forget claims that are no longer on record."""
        keys = {mention.key for mention in count_mentions(leaving)}
        touched = self._triples(leaving)
        staying = self._claims_about(keys)
        entities = self._entities(staying, keys)
        self._delete_facts(touched)
        gone = sorted(keys - {entity.key for entity in entities})
        self.database.write_batches("delete_entities", gone, entity_id, "Removing entities")
        self._write_entities(entities, self._existing(keys))
        facts = derive_facts(staying, self.rules.vocabulary)
        self._create_facts([fact for fact in facts if fact.id in touched])

    def rebuild(self) -> None:
        """Derive everything again, as after a change of vocabulary."""
        self.database.write("set_rules", rules=None)
        while self.database.write("delete_any_facts", batch=BATCH)[0]["deleted"]:
            pass
        self._point_claims()
        claims = [cited.claim for cited in Reader(self.database).claims()]
        keys = {mention.key for mention in count_mentions(claims)}
        self._write_entities(self._entities(claims, keys), self._existing(keys))
        self._create_facts(derive_facts(claims, self.rules.vocabulary))
        self.database.write("set_rules", rules=self.rules.fingerprint)

    def _point_claims(self) -> None:
        moved = []
        for row in self.database.read("claimed_triples"):
            triple = Triple.of(
                row["subject"], row["predicate"], row["object"], self.rules.vocabulary
            )
            if triple.id != row["fact"]:
                moved.append({"claim": row["claim"], "fact": triple.id})
        self.database.write_batches("point_claims", moved, dict, "Applying the vocabulary")

    def _claims_about(self, keys: set[str]) -> list[Claim]:
        return [cited.claim for cited in Reader(self.database).claims(keys)]

    def _existing(self, keys: set[str]) -> set[str]:
        by_id = {entity_id(key): key for key in keys}
        return {by_id[id] for id in self.database.read("existing_entities", ids=[*by_id])[0]["ids"]}

    def _entities(self, claims: Sequence[Claim], keys: set[str]) -> list[Entity]:
        entities = derive_entities(count_mentions(claims), claims, self.rules.placeholders)
        return [entity for entity in entities if entity.key in keys]

    def _triples(self, claims: Sequence[Claim]) -> dict[str, Triple]:
        triples = {Triple.claimed(claim, self.rules.vocabulary) for claim in claims}
        return {triple.id: triple for triple in triples if triple}

    def _write_entities(self, entities: list[Entity], known: set[str]) -> None:
        new = [entity for entity in entities if entity.key not in known]
        old = [entity for entity in entities if entity.key in known]
        self.database.write_batches("create_entities", new, rows.entity_row, "Writing entities")
        self.database.write_batches("update_entities", old, rows.entity_row, "Updating entities")

    def _create_facts(self, facts: list[Fact]) -> None:
        self.database.write_batches("create_facts", facts, rows.fact_row, "Writing facts")

    def _delete_facts(self, triples: dict[str, Triple]) -> None:
        ends = [rows.ends_row(triple) | {"id": id} for id, triple in triples.items()]
        self.database.write_batches("delete_facts", ends, dict, "Updating facts")
