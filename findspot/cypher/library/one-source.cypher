// Facts that rest on one source alone
MATCH (c:Claim)-[:FROM]->(s:Source)
WHERE c.fact IS NOT NULL AND c.stance <> 'denied' AND coalesce(c.review, 'accepted') = 'accepted'
WITH c.fact AS fact, count(DISTINCT coalesce(c.citation, s.origin, s.id)) AS works,
     head(collect(c)) AS c, min(c.stance) AS stance, min(coalesce(c.citation, s.title)) AS source
WHERE works = 1
RETURN c.subject AS subject, c.predicate AS predicate, c.object AS object, stance, source
ORDER BY source, subject
