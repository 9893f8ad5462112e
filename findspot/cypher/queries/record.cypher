// A source is `pending` while it is being written or removed. That mark is the journal:
// a pending source is no part of the record, and the next command clears it away.

// name: sources
MATCH (s:Source {by_findspot: true}) WHERE s.pending IS NULL
RETURN s {.id, .title, .sha256, .paths, .origin, .options} AS source,
       COUNT { (s)<-[:FROM]-() } AS claims
ORDER BY s.title, s.id;

// name: begin_source
CREATE (:Source {id: $id, title: $title, sha256: $sha256, pending: true, by_findspot: true});

// name: write_claims
MATCH (s:Source {id: $source, pending: true, by_findspot: true})
UNWIND $rows AS row
CREATE (c:Claim)-[:FROM]->(s)
SET c = row;

// name: write_dated_claims
MATCH (s:Source {id: $source, pending: true, by_findspot: true})
UNWIND $rows AS row
CREATE (c:Claim)-[:FROM]->(s)
SET c = row {.*, earliest: date(row.earliest), latest: date(row.latest)};

// name: keep_sources
UNWIND $rows AS row
MATCH (s:Source {id: row.id, by_findspot: true})
SET s.paths = row.paths, s.origin = row.origin, s.options = row.options
REMOVE s.pending;

// name: drop_sources
MATCH (s:Source {by_findspot: true}) WHERE s.id IN $rows
SET s.pending = true;

// name: pending_keys
MATCH (:Source {by_findspot: true, pending: true})<-[:FROM]-(c:Claim {by_findspot: true})
UNWIND [c.subject_key, c.object_key] AS key
RETURN collect(DISTINCT key) AS keys;

// name: delete_pending_claims
MATCH (:Source {by_findspot: true, pending: true})<-[:FROM]-(c:Claim {by_findspot: true})
WITH c LIMIT $batch
DETACH DELETE c
RETURN count(*) AS deleted;

// name: delete_pending_sources
MATCH (s:Source {by_findspot: true, pending: true}) DETACH DELETE s;

// The driver takes far longer over many rows than over long lists, so claims come in pages.
// name: claims
MATCH (s:Source {by_findspot: true}) WHERE s.pending IS NULL
MATCH (s)<-[:FROM]-(c:Claim {by_findspot: true})
WHERE $keys IS NULL OR c.subject_key IN $keys OR c.object_key IN $keys
WITH s, collect(c) AS claims
UNWIND range(0, size(claims) - 1, 5000) AS start
RETURN s.id AS source, [c IN claims[start..start + 5000] |
       c {.*, earliest: toString(c.earliest), latest: toString(c.latest)}] AS claims;

// name: claims_of_facts
MATCH (c:Claim {by_findspot: true})-[:FROM]->(s:Source) WHERE c.fact IN $facts
RETURN s.id AS source,
       collect(c {.*, earliest: toString(c.earliest), latest: toString(c.latest)}) AS claims;

// name: mail_facts
UNWIND $pairs AS pair
MATCH (a:Entity {id: pair[0]}), (b:Entity {id: pair[1]})
UNWIND [a, b] + [(a)-->(m:Message) WHERE EXISTS { (m)-->(b) } | m] AS message
WITH DISTINCT message WHERE message:Message
MATCH (message)-[r:!PREDICTED]-()
RETURN collect(r.id) AS facts;

// name: decisions
MATCH (d:Decision {by_findspot: true})
WITH d ORDER BY d.at, d.about
RETURN collect([d.kind, d.about, d.by, d.at, d.note]) AS decisions;

// name: write_decisions
UNWIND $rows AS row
CREATE (d:Decision) SET d = row, d.by_findspot = true;
