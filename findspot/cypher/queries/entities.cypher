// An entity that only someone's own edge keeps has no `findspot_names`.
// name: entities_by_id
MATCH (e:Entity) WHERE e.id IN $ids AND e.findspot_names IS NOT NULL
RETURN collect([e.key, e.name, e.aliases, coalesce(e.findspot_types, [x IN [e.type] WHERE x IS NOT NULL]),
                e.placeholder, e.findspot_claims, coalesce(e.findspot_mentions, 0),
                coalesce(e.findspot_numbers, [])]) AS entities;

// Names that are too long for the index stand beside it, and `…` stands for them in it.
// name: entities_holding
CALL () {
  MATCH (e:Entity) WHERE e.findspot_names CONTAINS $longest RETURN e
  UNION
  MATCH (e:Entity) WHERE e.findspot_names STARTS WITH '………' RETURN e
}
WITH e, coalesce(e.findspot_long_names, e.findspot_names) AS names
WHERE e.findspot_claims >= $fewest_claims AND all(part IN $parts WHERE names CONTAINS part)
WITH e ORDER BY toLower(e.name) CONTAINS $letters DESC, names STARTS WITH $whole DESC, e.findspot_claims DESC, e.key
WITH collect(e) AS found
RETURN size(found) AS total, [e IN found[..coalesce($top, size(found))] | e.key] AS keys;

// Each number stands on a line of its own. Those whose names hold all the `parts` are left out.
// name: entities_numbered
MATCH (e:Entity) WHERE e.findspot_plain_numbers CONTAINS $start
WITH e WHERE e.findspot_claims > 0
  AND NOT ($parts <> [] AND all(part IN $parts WHERE e.findspot_names CONTAINS part))
WITH e ORDER BY e.findspot_plain_numbers CONTAINS $start + '\n' DESC, e.findspot_plain_numbers, e.key
WITH collect(e.key) AS keys
RETURN size(keys) AS total, keys[..coalesce($top, size(keys))] AS keys;

// name: claims_among
MATCH (c:Claim) WHERE c.subject_key IN $keys
WITH c WHERE c.object_key IN $keys
@cited;

// name: messages_among
MATCH (a:Entity) WHERE a.id IN $ids
MATCH (a)-[:SENT]->(m:Message) WHERE EXISTS { (m)-[:SENT_TO|COPIED_TO]->(b) WHERE b.id IN $ids }
RETURN collect(DISTINCT m.key) AS keys;

// name: claims_quoting
MATCH (c:Claim) WHERE c.document IN $documents AND c.quote IN $quotes
@cited;

// Each source lists its predicates once, so that no one need read its claims to know them.
// name: list_predicates
MATCH (s:Source {by_findspot: true}) WHERE s.predicates IS NULL
CALL (s) {
  MATCH (s)<-[:FROM]-(c:Claim) WHERE c.object_key IS NOT NULL
  WITH DISTINCT c.predicate AS predicate, c.undirected AS undirected ORDER BY predicate
  RETURN collect(DISTINCT predicate) AS predicates,
         collect(CASE WHEN undirected IS NULL THEN predicate END) AS directed
}
SET s.predicates = predicates, s.directed = directed;

// name: predicates
MATCH (s:Source {by_findspot: true}) WHERE s.pending IS NULL
UNWIND s.predicates AS predicate
RETURN predicate, max(predicate IN s.directed) AS is_directed ORDER BY predicate;

// name: keys_of_reviewable
MATCH (c:Claim) WHERE c.review IS NOT NULL AND c.id IN $ids
UNWIND [c.subject_key, c.object_key] AS key
RETURN collect(DISTINCT key) AS keys;

// name: types_used
MATCH (e:Entity) WHERE e.type IS NOT NULL RETURN DISTINCT e.type AS type;
