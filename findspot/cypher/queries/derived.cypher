// name: all_keys
CALL () {
  MATCH (e:Entity {by_findspot: true}) RETURN e.key AS key
  UNION
  MATCH (c:Claim {by_findspot: true}) UNWIND [c.subject_key, c.object_key] AS key RETURN key
}
RETURN collect(key) AS keys;

// name: entity_nodes
MATCH (e:Entity) WHERE e.id IN $ids
RETURN collect([e.id, elementId(e)]) AS nodes;

// name: create_entities
UNWIND $rows AS row
CREATE (e:Entity) SET e = row.properties, e:$(row.labels);

// name: update_entities
UNWIND $rows AS row
MATCH (e:Entity {id: row.properties.id})
WITH e, row, e {.transe, .distmult} AS vectors,
     [label IN labels(e) WHERE label <> 'Entity'] AS old_labels
REMOVE e:$(old_labels)
SET e = row.properties, e += vectors, e:$(row.labels);

// name: count_claims
UNWIND $rows AS row
MATCH (e:Entity {id: row[0], by_findspot: true}) SET e.findspot_claims = row[1];

// An entity that is merged into another leaves its vectors here, in case the merge is undone.
// name: set_vectors_aside
UNWIND $rows AS id
MATCH (e:Entity {id: id, by_findspot: true}) WHERE coalesce(e.transe, e.distmult) IS NOT NULL
CREATE (:Embedding {entity: id, transe: e.transe, distmult: e.distmult, by_findspot: true})
REMOVE e.transe, e.distmult;

// name: restore_vectors
MATCH (v:Embedding {by_findspot: true}) WHERE v.entity IS NOT NULL
MATCH (e:Entity {id: v.entity, by_findspot: true})
SET e.transe = v.transe, e.distmult = v.distmult
DETACH DELETE v;

// An entity that someone's own edge points to is emptied and kept, so that their edge stays.
// name: delete_entities
UNWIND $rows AS id
MATCH (e:Entity {id: id, by_findspot: true})
CALL (e) { MATCH (e)-[r {by_findspot: true}]-() DELETE r }
SET e = e {.id, .name}
WITH e WHERE NOT EXISTS { (e)--() }
DELETE e;

// name: create_facts
UNWIND $rows AS row
MATCH (a) WHERE elementId(a) = row.subject
MATCH (b) WHERE elementId(b) = row.object
CREATE (a)-[:$(row.type) {
  id: row.id, predicate: row.predicate, stance: row.stance, claims: row.claims,
  denials: row.denials, earliest: date(row.earliest), latest: date(row.latest),
  weight: row.weight, undirected: row.undirected, denied_as: row.denied_as, unread: row.unread,
  by_findspot: true
}]->(b);

// An element id can pass to someone else's edge between two transactions, so the mark is checked.
// name: delete_facts
UNWIND $rows AS edge
MATCH ()-[r]->() WHERE elementId(r) = edge AND r.by_findspot
DELETE r;

// name: facts_from
MATCH (a:Entity)-[r:!PREDICTED {by_findspot: true}]->(b)
WHERE a.id IN $ids AND ($fact IS NULL OR r.id = $fact)
RETURN a.id AS subject, collect(r {
  .id, .predicate, .stance, .claims, .denials, .weight, .undirected, .denied_as, .unread,
  subject: a.key, object: b.key, edge: elementId(r),
  earliest: toString(r.earliest), latest: toString(r.latest), unreviewed: r:UNREVIEWED
}) AS facts;

// name: claimed_triples
CALL () {
  MATCH (c:Claim) WHERE c.subject_key IN $keys RETURN c
  UNION
  MATCH (c:Claim) WHERE c.object_key IN $keys RETURN c
}
MATCH (c {by_findspot: true})-[:FROM]->(s) WHERE c.object_key IS NOT NULL AND s.pending IS NULL
WITH collect([
  elementId(c), c.id, c.subject_key, c.predicate, c.object_key, c.undirected,
  c.fact, c.review, c.unread
]) AS rows
UNWIND range(0, size(rows) - 1, 5000) AS start
RETURN rows[start..start + 5000] AS claims;

// name: point_claims
UNWIND $rows AS row
MATCH (c:Claim) WHERE elementId(c) = row.claim AND c.by_findspot
SET c.fact = row.fact, c.review = row.review, c.unread = row.unread;
