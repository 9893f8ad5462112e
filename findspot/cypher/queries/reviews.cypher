// The driver takes far longer over many small lists than over a few long ones.
// name: waiting_claims
MATCH (c:Claim {review: 'unreviewed', by_findspot: true})-[:FROM]->(s:Source)
WHERE s.pending IS NULL
WITH c ORDER BY s.title, c.document, c.start_offset, c.subject, c.predicate, c.object, c.id
RETURN collect(c.id) AS ids, collect(c.fact) AS facts, collect(c.stance = 'denied') AS denials,
       collect(c.predicate) AS predicates, collect(coalesce(c.confidence, $unknown)) AS confidences;

// What is already recorded or rejected of the links that claims wait on.
// name: settled_links
MATCH (c:Claim {review: 'unreviewed', by_findspot: true})
WITH DISTINCT c.fact AS fact
MATCH (other:Claim {fact: fact, by_findspot: true})
WITH fact, other, coalesce(other.review, 'accepted') AS review WHERE review <> 'unreviewed'
RETURN collect(DISTINCT [fact, other.stance = 'denied', review]) AS links;

// name: any_waiting
RETURN EXISTS { (:Claim {review: 'unreviewed', by_findspot: true}) } AS found;

// name: waiting_among
MATCH (c:Claim) WHERE c.subject_key IN $keys
WITH c WHERE c.object_key IN $keys AND c.review = 'unreviewed'
@cited;
