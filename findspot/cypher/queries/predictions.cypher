// name: runs
MATCH (r:Rewiring {by_findspot: true})
OPTIONAL MATCH (:Entity)-[p:PREDICTED {by_findspot: true}]->() WHERE p.run = r.name
WITH r, count(p) AS edges
RETURN r {.name, .at, .model, .view, .scope, .cosine, .replaces} AS run, edges
ORDER BY r.sequence, r.at;

// name: predictions_as_made
MATCH (r:Rewiring {by_findspot: true})
RETURN r.name AS name, r.model AS model, r.scope AS scope, r.predictions AS predictions
ORDER BY r.sequence;

// name: run_sizes
MATCH (r:Rewiring {by_findspot: true}) RETURN r.name AS name, r.predicted AS predicted;

// name: predictions
MATCH (a:Entity)-[p:PREDICTED {by_findspot: true}]->(b:Entity) WHERE $run IS NULL OR p.run = $run
RETURN a.key AS subject, p.predicate AS predicate, b.key AS object, p.score AS score,
       p.hit_rate AS hit_rate, p.model AS model, p.run AS run
ORDER BY score DESC, subject, predicate, object, run;

// name: delete_runs
OPTIONAL MATCH (r:Rewiring {by_findspot: true}) WHERE r.name IN $rows
DETACH DELETE r
WITH count(*) AS runs
MATCH (:Entity)-[p:PREDICTED {by_findspot: true}]->() WHERE p.run IN $rows
DELETE p;

// name: create_runs
OPTIONAL MATCH (r:Rewiring {by_findspot: true})
WITH coalesce(max(r.sequence), 0) AS last
UNWIND range(1, size($rows)) AS n
CREATE (r:Rewiring) SET r = $rows[n - 1], r.sequence = last + n, r.by_findspot = true;

// name: create_predictions
UNWIND $rows AS row
MATCH (a:Entity {id: row.subject, by_findspot: true})
MATCH (b:Entity {id: row.object, by_findspot: true})
CREATE (a)-[p:PREDICTED]->(b)
SET p = row.properties, p.by_findspot = true;

// name: predicted_edges
MATCH (a:Entity)-[p:PREDICTED {by_findspot: true}]->(b:Entity)
RETURN collect([elementId(p), a.key, p.predicate, b.key, p.score, p.hit_rate, p.model, p.run])
       AS edges;

// name: stated_facts
MATCH (c:Claim) WHERE c.fact IN $facts AND coalesce(c.review, 'accepted') = 'accepted'
RETURN collect(DISTINCT c.fact) AS facts;

// Each row has two entities, as [id, keys]. Only the claims of the one with fewer edges are read.
// name: linked_pairs
UNWIND range(0, size($rows) - 1) AS n
MATCH (a:Entity {id: $rows[n][0][0]}), (b:Entity {id: $rows[n][1][0]})
WITH n, CASE WHEN COUNT { (a)--() } < COUNT { (b)--() } THEN 0 ELSE 1 END AS fewer
CALL (n, fewer) {
  MATCH (c:Claim) WHERE c.subject_key IN $rows[n][fewer][1] RETURN c, c.object_key AS other
  UNION ALL
  MATCH (c:Claim) WHERE c.object_key IN $rows[n][fewer][1] RETURN c, c.subject_key AS other
}
WITH n WHERE other IN $rows[n][1 - fewer][1] AND coalesce(c.review, 'accepted') = 'accepted'
RETURN collect(DISTINCT n) AS found;

// Each row has the ids of two people, and the most recipients of a message that makes a tie.
// name: correspondents
UNWIND $rows AS row
MATCH (a:Entity {id: row[0]}), (b:Entity {id: row[1]})
WHERE EXISTS {
  (a)-[:SENT]->(m:Message)-[:SENT_TO|COPIED_TO]->(b)
  WHERE COUNT { (m)-[:SENT_TO|COPIED_TO]->() } <= row[2]
}
RETURN collect(row) AS found;

// name: particular_entities
MATCH (e:Entity {placeholder: false}) WHERE e.id IN $ids RETURN collect(e.key) AS keys;
