// Findspot marks all that it writes with `by_findspot`, and changes nothing without that mark.
// It makes plain indexes and no constraints, which would bind other people's nodes too.

// name: case_node
MATCH (c:FindspotCase)
RETURN c.id AS id, c.format AS format, c.rules AS rules,
       c.stale IS NOT NULL OR EXISTS { (:Source {by_findspot: true, pending: true}) } AS unfinished;

// `stale` is the journal. While it is set, the graph may be wrong about these keys, about those of
// pending sources, and about predictions. Every change sets it, and may outdate the passages.
// name: set_stale
MATCH (c:FindspotCase) SET c.stale = $keys, c.has_passages = null, c.change = randomUUID();

// name: stale_keys
MATCH (c:FindspotCase) RETURN coalesce(c.stale, []) AS keys;

// name: set_format
MERGE (c:FindspotCase {id: $id}) SET c.format = $format, c.by_findspot = true;

// name: raise_format
MATCH (c:FindspotCase) SET c.format = $format;

// name: set_rules
MATCH (c:FindspotCase) SET c.rules = $rules;

// name: server_version
CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel'
RETURN versions[0] AS version;

// name: index_entities
CREATE INDEX findspot_entity_id IF NOT EXISTS FOR (e:Entity) ON (e.id);

// name: index_names
CREATE TEXT INDEX findspot_entity_names IF NOT EXISTS FOR (e:Entity) ON (e.findspot_names);

// name: index_numbers
CREATE TEXT INDEX findspot_entity_numbers IF NOT EXISTS FOR (e:Entity) ON (e.findspot_plain_numbers);

// name: index_sizes
CREATE INDEX findspot_entity_claims IF NOT EXISTS FOR (e:Entity) ON (e.findspot_claims);

// name: index_documents
CREATE INDEX findspot_claim_document IF NOT EXISTS FOR (c:Claim) ON (c.document);

// name: index_claims
CREATE INDEX findspot_claim_fact IF NOT EXISTS FOR (c:Claim) ON (c.fact);

// name: index_subjects
CREATE INDEX findspot_claim_subject IF NOT EXISTS FOR (c:Claim) ON (c.subject_key);

// name: index_objects
CREATE INDEX findspot_claim_object IF NOT EXISTS FOR (c:Claim) ON (c.object_key);

// name: index_reviews
CREATE INDEX findspot_claim_review IF NOT EXISTS FOR (c:Claim) ON (c.review);

// name: index_sources
CREATE INDEX findspot_source_id IF NOT EXISTS FOR (s:Source) ON (s.id);

// name: await_indexes
CALL db.awaitIndexes(300);

// name: labels
MATCH (n) UNWIND labels(n) AS label
WITH label, count(*) AS nodes ORDER BY nodes DESC, label
RETURN collect([label, nodes]) AS counts;

// name: types
MATCH ()-[r]->()
WITH type(r) AS type, count(*) AS edges ORDER BY edges DESC, type
RETURN collect([type, edges]) AS counts;

// name: node_names
MATCH (n) WHERE elementId(n) IN $ids
RETURN elementId(n) AS id, n.key AS key, n.type AS type,
       coalesce(toStringOrNull(n.name), toStringOrNull(n.title), head(labels(n)), '') AS name;
