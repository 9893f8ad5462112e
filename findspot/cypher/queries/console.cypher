// name: transactions_marked
SHOW TRANSACTIONS YIELD metaData WHERE metaData = $mark RETURN metaData;

// name: kinds_of_guess
RETURN [kind IN [
  CASE WHEN EXISTS { ()-[:PREDICTED]->() } THEN 'PREDICTED' END,
  CASE WHEN EXISTS { ()-[:UNREVIEWED]->() } THEN 'UNREVIEWED' END
] WHERE kind IS NOT NULL] AS kinds;

// The facts that some claim in a scope supports, and how many claims its period cannot place.
// name: facts_in_scope
MATCH (c:Claim {by_findspot: true})-[:FROM]->(s:Source)
WHERE coalesce(c.fact, c.event) IS NOT NULL AND s.pending IS NULL
  AND coalesce(c.review, 'accepted') = 'accepted' AND c.stance IN $stances
  AND (s.id IN $sources OR c.citation IN $works)
  AND NOT coalesce(c.latest <= date($after), false)
  AND NOT coalesce(c.earliest >= date($before), false)
WITH c, coalesce(($after IS NULL OR c.earliest > date($after))
             AND ($before IS NULL OR c.latest < date($before)), false) AS inside
RETURN collect(DISTINCT CASE WHEN inside AND c.stance <> 'denied' THEN c.fact END) AS facts,
       count(CASE WHEN NOT inside THEN 1 END) AS unplaced;
