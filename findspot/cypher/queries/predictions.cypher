// name: predictions
MATCH (a:Entity)-[p:PREDICTED {by_findspot: true}]->(b:Entity)
RETURN a.key AS subject, p.predicate AS predicate, b.key AS object, p.score AS score,
       p.hit_rate AS hit_rate, p.model AS model, p.run AS run
ORDER BY score DESC, subject, predicate, object;

// name: delete_predictions
MATCH (:Entity)-[p:PREDICTED {by_findspot: true}]->()
DELETE p
RETURN count(*) AS deleted;

// name: settle_predictions
UNWIND $rows AS row
MATCH (:Entity {id: row.subject})-[p:PREDICTED {by_findspot: true}]->(:Entity {id: row.object})
WHERE p.predicate = row.properties.predicate
DELETE p;

// name: create_predictions
UNWIND $rows AS row
MATCH (a:Entity {id: row.subject})
MATCH (b:Entity {id: row.object})
CREATE (a)-[p:PREDICTED]->(b)
SET p = row.properties, p.by_findspot = true;
