// Neo4j keeps these counts, so a hub's costs no more than another's.
// name: degrees
MATCH (e:Entity) WHERE e.id IN $ids
RETURN collect([
  e.key, COUNT { (e)--() } - COUNT { (e)-[:PREDICTED|UNREVIEWED]-() }, e.placeholder
]) AS entities;

// `$mail` is the types that join a message to its people, or none where a message is an entity
// like any other. A message to `$most` people or fewer makes them its sender's neighbours.
// name: neighbours
MATCH (a:Entity) WHERE a.id IN $ids
CALL (a) {
  MATCH (a)-[r:!PREDICTED&!UNREVIEWED {by_findspot: true}]-(b)
  WHERE NOT (type(r) IN $mail AND b.key STARTS WITH $message)
  RETURN b AS e, false AS is_circular
  UNION
  MATCH (a)-[r:SENT|SENT_TO|COPIED_TO]-(m) WHERE type(r) IN $mail AND m.key STARTS WITH $message
  WITH r, m, COUNT { (m)-[:SENT_TO|COPIED_TO]->() } > $most AS is_circular
  OPTIONAL MATCH (m)-[s:SENT|SENT_TO|COPIED_TO]-(b) WHERE NOT is_circular AND (r:SENT XOR s:SENT)
  RETURN CASE WHEN is_circular THEN m ELSE b END AS e, is_circular
}
WITH * WHERE e IS NOT NULL
RETURN a.key AS key, is_circular, collect([
  e.key, COUNT { (e)--() } - COUNT { (e)-[:PREDICTED|UNREVIEWED]-() }, e.placeholder
]) AS entities;

// The first of each pair has the lower degree.
// name: links_between
UNWIND $pairs AS pair
MATCH (a:Entity {id: pair[0]}), (b:Entity {id: pair[1]})
WITH a, b, coalesce(a.merged_keys, [a.key]) + coalesce(b.merged_keys, [b.key]) AS keys
RETURN COLLECT {
  MATCH (a)-[r:!PREDICTED {by_findspot: true}]-(b)
  UNWIND [r.id] + coalesce(r.denied_as, []) AS id RETURN id
} AS facts, COLLECT {
  MATCH (a)--(m:Message) WITH DISTINCT m WHERE EXISTS { (m)--(b) }
  MATCH (c:Claim {object_key: m.key}) USING INDEX c:Claim(object_key) WHERE c.subject_key IN keys
  RETURN m.key
} AS messages;
