// name: runs
MATCH (r:Rewiring {by_findspot: true})
OPTIONAL MATCH (:Entity)-[p:PREDICTED {by_findspot: true}]->() WHERE p.run = r.name
WITH r, count(p) AS edges
RETURN r {.name, .at, .model, .view, .scope, .cosine, .replaces} AS run, edges
ORDER BY r.at;

// name: predictions
MATCH (a:Entity)-[p:PREDICTED {by_findspot: true}]->(b:Entity) WHERE $run IS NULL OR p.run = $run
WITH p, coalesce(CASE WHEN $as_made THEN p.made_for END, [a.key, b.key]) AS ends
RETURN ends[0] AS subject, p.predicate AS predicate, ends[1] AS object, p.score AS score,
       p.hit_rate AS hit_rate, p.model AS model, p.run AS run
ORDER BY score DESC, subject, predicate, object, run;

// name: delete_run
OPTIONAL MATCH (r:Rewiring {name: $run, by_findspot: true})
DETACH DELETE r
WITH count(*) AS runs
MATCH (:Entity)-[p:PREDICTED {run: $run, by_findspot: true}]->()
DELETE p
RETURN count(*) AS deleted;

// name: create_runs
UNWIND $rows AS row
CREATE (r:Rewiring) SET r = row, r.by_findspot = true;

// name: settle_predictions
UNWIND $rows AS row
MATCH (:Entity {id: row.subject})-[p:PREDICTED {by_findspot: true}]->(:Entity {id: row.object})
WHERE p.predicate = row.properties.predicate
DELETE p;

// name: create_predictions
UNWIND $rows AS row
MATCH (a:Entity {id: row.subject, by_findspot: true})
MATCH (b:Entity {id: row.object, by_findspot: true})
CREATE (a)-[p:PREDICTED]->(b)
SET p = row.properties, p.by_findspot = true;

// name: predicted_ends
MATCH (a:Entity)-[p:PREDICTED {by_findspot: true}]->(b:Entity)
RETURN collect([elementId(p), coalesce(p.made_for, [a.key, b.key]), [a.key, b.key]]) AS edges;

// name: move_predictions
UNWIND $rows AS row
MATCH ()-[old]->() WHERE elementId(old) = row.edge AND old.by_findspot
MATCH (a:Entity {id: row.ends[0], by_findspot: true})
MATCH (b:Entity {id: row.ends[1], by_findspot: true})
CREATE (a)-[p:PREDICTED]->(b)
SET p = properties(old), p.made_for = row.made
DELETE old;
