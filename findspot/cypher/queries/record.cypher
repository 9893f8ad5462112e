// A source is `pending` while it is being written or removed. It is then no part of the record,
// and the next command clears it away.

// name: sources
MATCH (s:Source {by_findspot: true}) WHERE s.pending IS NULL
WITH s ORDER BY s.title, s.id
RETURN collect([properties(s), COUNT { (s)<-[:FROM]-() }]) AS sources;

// name: begin_sources
UNWIND $rows AS row
CREATE (s:Source) SET s = row, s.pending = true, s.by_findspot = true;

// name: write_claims
UNWIND $rows AS page
MATCH (s:Source {id: page.source}) WHERE s.pending AND s.by_findspot
UNWIND page.claims AS row
CREATE (c:Claim)-[:FROM]->(s)
SET c = row;

// name: write_dated_claims
UNWIND $rows AS page
MATCH (s:Source {id: page.source}) WHERE s.pending AND s.by_findspot
UNWIND page.claims AS row
CREATE (c:Claim)-[:FROM]->(s)
SET c = row {.*, earliest: date(row.earliest), latest: date(row.latest)};

// name: keep_sources
UNWIND $rows AS row
MATCH (s:Source {id: row.id, by_findspot: true})
SET s = row, s.by_findspot = true;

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

// The end of each statement that finds claims `c`. The driver takes far longer over many rows than
// over long lists, so they come in pages.
// name: cited
MATCH (c {by_findspot: true})-[:FROM]->(s:Source) WHERE s.pending IS NULL
WITH s, collect(c) AS claims
@pages;

// name: pages
UNWIND range(0, size(claims) - 1, 1000) AS start
RETURN s.id AS source, [c IN claims[start..start + 1000] |
       c {.*, earliest: toString(c.earliest), latest: toString(c.latest)}] AS claims;

// name: claims
MATCH (s:Source {by_findspot: true}) WHERE s.pending IS NULL AND ($ids IS NULL OR s.id IN $ids)
CALL (s) { MATCH (s)<-[:FROM]-(c:Claim {by_findspot: true}) RETURN collect(c) AS claims }
@pages;

// name: claims_about
CALL () {
  MATCH (c:Claim) WHERE c.subject_key IN $keys RETURN c
  UNION
  MATCH (c:Claim) WHERE c.object_key IN $keys RETURN c
}
@cited;

// name: reviewable_claims
MATCH (c:Claim) WHERE c.review IS NOT NULL AND c.id IN $ids
@cited;

// name: cited_works
MATCH (c:Claim {by_findspot: true})-[:FROM]->(s:Source) WHERE c.citation IS NOT NULL
RETURN s.id AS source, collect(DISTINCT c.citation) AS works;

// A confirmation or a link has claims of its own, which do not show that its entity is still there.
// name: known_keys
UNWIND $keys AS key
WITH key
WHERE EXISTS { (c:Claim {subject_key: key}) WHERE NOT c.method IN ['verdict', 'authority'] }
   OR EXISTS { (c:Claim {object_key: key}) WHERE c.method <> 'verdict' }
RETURN collect(key) AS found;

// name: reviewable_ids
MATCH (c:Claim) WHERE c.review IS NOT NULL AND c.by_findspot
RETURN collect(c.id) AS found;

// name: claims_of_facts
MATCH (c:Claim) WHERE c.fact IN $facts
@cited;

// name: mail_facts
UNWIND $pairs AS pair
MATCH (a:Entity {id: pair[0]}), (b:Entity {id: pair[1]})
UNWIND [a, b] + [(a)-->(m:Message) WHERE EXISTS { (m)-->(b) } | m] AS message
WITH DISTINCT message WHERE message:Message
MATCH (message)-[r:!PREDICTED]-()
RETURN collect(r.id) AS facts;

// name: decisions
MATCH (d:Decision {by_findspot: true})
WITH d ORDER BY d.sequence
RETURN collect(properties(d)) AS decisions;

// name: delete_decisions
MATCH (d:Decision {by_findspot: true}) DETACH DELETE d;

// name: write_decisions
UNWIND $rows AS row
CREATE (d:Decision) SET d = row, d.by_findspot = true;
