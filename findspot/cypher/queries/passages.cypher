// Passages are derived from the claims, and are no part of the record.

// name: passage_index_ids
CREATE INDEX findspot_passage_id IF NOT EXISTS FOR (p:FindspotPassage) ON (p.id);

// name: passage_index_places
CREATE INDEX findspot_passage_place IF NOT EXISTS FOR (p:FindspotPassage) ON (p.place);

// name: passage_index_sources
CREATE INDEX findspot_passage_source IF NOT EXISTS FOR (p:FindspotPassage) ON (p.source);

// name: passage_index_unencoded
CREATE INDEX findspot_passage_unencoded IF NOT EXISTS FOR (p:FindspotPassage) ON (p.unencoded);

// name: passage_index_sentences
CREATE INDEX findspot_sentence_passage IF NOT EXISTS FOR (t:FindspotSentence) ON (t.passage);

// name: passage_index_words
CREATE FULLTEXT INDEX findspot_passage_words IF NOT EXISTS
FOR (p:FindspotPassage) ON EACH [p.words, p.exact, p.named]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};

// name: create_vector_index
CREATE VECTOR INDEX findspot_sentence_vectors IF NOT EXISTS FOR (t:FindspotSentence) ON t.vector
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}};

// name: drop_vector_index
DROP INDEX findspot_sentence_vectors IF EXISTS;

// name: passages_state
CALL () { MATCH (p:FindspotPassage) RETURN count(p) AS passages }
MATCH (c:FindspotCase)
RETURN c.has_passages AS is_current, c.sentence_encoder AS encoder, passages;

// name: passage_marks
MATCH (s:Source {by_findspot: true}) WHERE s.passages IS NOT NULL
RETURN collect([s.id, s.passages]) AS marks;

// name: mark_passages
CALL () {
  UNWIND $rows AS row
  MATCH (s:Source {id: row[0], by_findspot: true}) SET s.passages = row[1]
}
MATCH (c:FindspotCase) SET c.has_passages = true;

// name: prose_claims
MATCH (s:Source {by_findspot: true}) WHERE s.id IN $ids
CALL (s) {
  MATCH (s)<-[:FROM]-(c:Claim {by_findspot: true})
  WHERE (c.quote IS NOT NULL AND c.document IS NULL)
     OR (c.value IS NOT NULL AND toLower(trim(c.predicate)) IN ['text', 'provenance'])
     OR c.subject_key STARTS WITH 'mail-message:' OR c.object_key STARTS WITH 'mail-message:'
  RETURN collect(c) AS claims
}
@pages;

// name: mentions_by
MATCH (s:Source {by_findspot: true}) WHERE s.id IN $ids
CALL (s) {
  MATCH (s)<-[:FROM]-(c:Claim {by_findspot: true, predicate: 'mentioned in'})
  RETURN collect(c) AS claims
}
@pages;

// A passage that is written again keeps its vectors.
// name: write_passages
UNWIND $rows AS row
MERGE (p:FindspotPassage {id: row.id}) ON CREATE SET p.unencoded = true, p.by_findspot = true
SET p += row;

// name: delete_pending_passages
MATCH (s:Source {by_findspot: true, pending: true})
MATCH (p:FindspotPassage {source: s.id})
WITH p LIMIT $batch
CALL (p) { MATCH (t:FindspotSentence {passage: p.id}) DETACH DELETE t }
DETACH DELETE p
RETURN count(*) AS deleted;

// name: set_encoder
MATCH (c:FindspotCase) SET c.sentence_encoder = $encoder;

// name: count_unencoded
MATCH (p:FindspotPassage {unencoded: true}) RETURN count(p) AS passages;

// name: unencoded_passages
MATCH (p:FindspotPassage {unencoded: true}) RETURN p.id AS id, p.quote AS quote LIMIT $batch;

// name: write_passage_vectors
MATCH (:FindspotCase {sentence_encoder: $encoder})
UNWIND $rows AS row
MATCH (p:FindspotPassage {id: row.id}) WHERE p.unencoded IS NOT NULL
REMOVE p.unencoded
WITH p, row
UNWIND row.sentences AS own
CREATE (t:FindspotSentence {passage: p.id, place: p.place, span: own.span, by_findspot: true})
WITH t, own
CALL db.create.setNodeVectorProperty(t, 'vector', own.vector);

// name: remove_passage_vectors
MATCH (p:FindspotPassage) WHERE p.unencoded IS NULL
WITH p LIMIT $batch
CALL (p) { MATCH (t:FindspotSentence {passage: p.id}) DETACH DELETE t }
SET p.unencoded = true
RETURN count(*) AS removed;

// Copies of a text in several sources have the same places, and count once.
// name: passages_having
CALL db.index.fulltext.queryNodes('findspot_passage_words', $query) YIELD node
WITH DISTINCT node.place AS place LIMIT $top
RETURN collect(place) AS places;

// name: passages_like
CALL db.index.vector.queryNodes('findspot_sentence_vectors', $top, $vector) YIELD node, score
WHERE score >= $least
RETURN collect([node.place, node.span]) AS sentences;

// The vector index takes no conditions, so the passages that meet them are compared one by one.
// name: passages_like_among
CALL db.index.fulltext.queryNodes('findspot_passage_words', $query, {limit: $of}) YIELD node
MATCH (t:FindspotSentence {passage: node.id})
WITH t, vector.similarity.cosine(t.vector, $vector) AS score WHERE score >= $least
WITH t ORDER BY score DESC LIMIT $top
RETURN collect([t.place, t.span]) AS sentences;

// A text is cited from its own file sooner than from an export.
// name: passages_at
UNWIND $places AS place
CALL (place) {
  MATCH (p:FindspotPassage {place: place})
  MATCH (s:Source {id: p.source})
  RETURN p, s ORDER BY s.is_export IS NOT NULL, s.title, s.id LIMIT 1
}
RETURN place, s.title AS source, p.locator AS locator, p.quote AS quote, p.kind AS kind,
       p.title AS title, p.key AS key, p.number AS number, p.sender AS sender, p.date AS date,
       coalesce(p.recipients, []) AS recipients, coalesce(p.own, '') AS own, p.named AS named;

// name: text_of_passages
MATCH (p:FindspotPassage) WHERE p.place STARTS WITH $start
WITH DISTINCT p.key AS key, p.source AS source
MATCH (s:Source {id: source})
RETURN key, source ORDER BY s.is_export IS NOT NULL, s.title, s.id;

// name: claims_read_in
MATCH (c:Claim {document: $document}) WHERE c.start_offset >= $start AND c.end_offset <= $end
@cited;

// A citation may leave out a file's suffix, so only what comes before a full stop is compared.
// name: documents_called
MATCH (d:Document {by_findspot: true})
WITH d, [label IN [d.name, d.stated_id, d.article_id, d.document_id, d.filename, d.file, d.url]
         WHERE toStringOrNull(label) IS NOT NULL | toLower(toString(label))] AS labels
WHERE any(label IN labels WHERE split(label, '.')[0] IN $starts)
RETURN d.key AS key, labels;

// name: count_documents
MATCH (d:Document {by_findspot: true}) RETURN count(d) AS documents;

// name: names_citing
MATCH (s:Source {by_findspot: true}) WHERE s.title IN $titles
MATCH (s)<-[:FROM]-(c:Claim) WHERE c.citation IN $numbers AND c.object IS NOT NULL
UNWIND [c.subject, c.object] AS name
RETURN s.title AS source, c.citation AS number, collect(DISTINCT name) AS names;

// name: documents_naming
MATCH (d:Document {by_findspot: true})
WITH d.key AS key, d.text AS text
WITH key, size([name IN $names WHERE text CONTAINS name]) AS names ORDER BY names DESC, key LIMIT 2
RETURN key, names;

// name: names_in_document
MATCH (d:Entity {id: $id})
WITH d.text AS text
RETURN size([name IN $names WHERE text CONTAINS name]) AS names;
