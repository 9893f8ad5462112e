// Facts that rest on one source alone
MATCH (c:Claim)-[:FROM]->(s:Source)
WHERE c.fact IS NOT NULL AND c.stance <> 'denied' AND coalesce(c.review, 'accepted') = 'accepted'
WITH c.fact AS fact, collect(DISTINCT coalesce(c.citation, s.title)) AS works, head(collect(c)) AS c
WHERE size(works) = 1
RETURN c.subject AS subject, c.predicate AS predicate, c.object AS object, c.stance AS stance,
       works[0] AS source
ORDER BY source, subject LIMIT 1000
