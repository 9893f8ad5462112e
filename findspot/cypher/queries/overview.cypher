// A case that never had such a property reads no entity, and one that has it stops at the first.
// name: with_properties
CALL db.propertyKeys() YIELD propertyKey AS name
WITH name WHERE name IN $names
CALL (name) { MATCH (e:Entity {by_findspot: true}) WHERE e[name] IS NOT NULL RETURN e LIMIT 1 }
RETURN name;

// The index gives them in order, so only the first few are read.
// name: best_attested
MATCH (e:Entity) USING INDEX e:Entity(findspot_claims)
WHERE e.findspot_claims > 0 AND NOT e.placeholder AND e.findspot_claims <> coalesce(e.findspot_mentions, 0)
RETURN e.key AS key, e.name AS name ORDER BY e.findspot_claims DESC LIMIT $top;

// Neo4j keeps these counts, by label and by type of edge, so nothing is read to get them.
// name: stored_counts
CALL db.stats.retrieve('GRAPH COUNTS') YIELD data
RETURN [n IN data.nodes WHERE n.label IS NOT NULL | [n.label, n.count]] AS labels,
       [r IN data.relationships WHERE r.startLabel = 'Entity' AND r.relationshipType IS NOT NULL
        | [r.relationshipType, r.count]] AS types;

// Those that only unreviewed claims name are few, and the index has them.
// name: count_entities
CALL () { MATCH (e:Entity) RETURN count(e) AS every }
RETURN every - COUNT { (e:Entity) WHERE e.findspot_claims = 0 } AS entities;

// name: count_waiting
MATCH (c:Claim {review: 'unreviewed', by_findspot: true})
WITH DISTINCT c.id AS id LIMIT $most
RETURN count(id) AS claims;

// A document has few claims, and a table has a text in most rows, so a few claims of each will do.
// name: sources_with_prose
MATCH (s:Source) WHERE s.id IN $ids
CALL (s) { MATCH (s)<-[:FROM]-(c:Claim) RETURN c LIMIT 500 }
WITH s, c WHERE c.object_key IS NULL AND toLower(c.predicate) IN $names
RETURN collect(DISTINCT s.id) AS ids;

// name: first_neighbours
MATCH (e:Entity) WHERE e.id IN $ids
RETURN e.key AS key,
       COLLECT { MATCH (e)-[:!PREDICTED&!UNREVIEWED]-(other:Entity) RETURN other.name LIMIT 8 } AS names;
