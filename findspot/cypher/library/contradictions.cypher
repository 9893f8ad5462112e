// Facts that another claim denies
MATCH (a:Entity)-[r:!PREDICTED&!UNREVIEWED]->(b:Entity) WHERE r.denials > 0
UNWIND [r.id] + coalesce(r.denied_as, []) AS id
MATCH (c:Claim {fact: id})-[:FROM]->(s:Source)
WHERE coalesce(c.review, 'accepted') = 'accepted' AND (id = r.id OR c.stance = 'denied')
RETURN a.name AS subject, r.predicate AS predicate, b.name AS object, c.stance AS stance,
       s.title AS source, c.locator AS place, c.quote AS quote
ORDER BY subject, predicate, object, stance
