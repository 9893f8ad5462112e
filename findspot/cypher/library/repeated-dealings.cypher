// Pairs that dealt with each other again and again
MATCH (a:Entity {placeholder: false})-[r:!PREDICTED&!UNREVIEWED]->(b:Entity {placeholder: false})
WHERE r.claims > 1
RETURN a.name AS subject, r.predicate AS predicate, b.name AS object, r.claims AS claims,
       r.earliest.year AS first, r.latest.year AS last
ORDER BY claims DESC, subject
