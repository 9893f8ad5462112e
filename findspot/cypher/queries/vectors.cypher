// name: delete_predicate_vectors
MATCH (v:Embedding {by_findspot: true}) DETACH DELETE v;

// name: remove_entity_vectors
MATCH (e:Entity {by_findspot: true}) WHERE coalesce(e.transe, e.distmult) IS NOT NULL
WITH e LIMIT $batch
REMOVE e.transe, e.distmult
RETURN count(*) AS removed;

// name: write_entity_vectors
UNWIND $rows AS row
MATCH (e:Entity {id: row.id, by_findspot: true})
WITH e, row.vectors AS vectors
UNWIND keys(vectors) AS model
CALL db.create.setNodeVectorProperty(e, model, vectors[model]);

// name: write_predicate_vectors
UNWIND $rows AS row
CREATE (v:Embedding) SET v = row, v.by_findspot = true;

// name: vectors_written
RETURN EXISTS { (:Embedding {by_findspot: true, training: $training}) } AS predicates,
       COUNT { MATCH (e:Entity {by_findspot: true}) WHERE coalesce(e.transe, e.distmult) IS NOT NULL }
       + COUNT { MATCH (v:Embedding {by_findspot: true}) WHERE v.entity IS NOT NULL } AS entities;

// name: predicate_vectors
MATCH (v:Embedding {by_findspot: true, model: $model})
RETURN v.predicate AS predicate, v.vector AS vector, v.inverse AS inverse;

// name: project_vectors
MATCH (e:Entity {by_findspot: true}) WHERE e.id IN $ids
WITH gds.graph.project($graph, e, null, {
  sourceNodeLabels: 'Entity', targetNodeLabels: null,
  sourceNodeProperties: {vector: e[$model]}, targetNodeProperties: null
}) AS projected, collect(id(e)) AS nodes, collect(e.key) AS keys
RETURN nodes, keys;
