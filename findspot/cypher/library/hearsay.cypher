// Facts that sources only attribute to someone
MATCH (a:Entity)-[r:!PREDICTED&!UNREVIEWED {stance: 'attributed'}]->(b:Entity)
MATCH (c:Claim {fact: r.id, stance: 'attributed'})-[:FROM]->(s:Source)
WHERE coalesce(c.review, 'accepted') = 'accepted'
RETURN a.name AS subject, r.predicate AS allegedly, b.name AS object,
       c.attributed_to AS according_to, s.title AS source
ORDER BY subject
