// Who had an object, in order of date
MATCH (holder:Entity)-[r:!PREDICTED&!UNREVIEWED]->(thing:Entity)
WHERE $object IN [thing.key, thing.name] + thing.aliases
MATCH (c:Claim {fact: r.id})-[:FROM]->(s:Source) WHERE coalesce(c.review, 'accepted') = 'accepted'
RETURN holder.name AS holder, r.predicate AS did, c.when AS when, c.stance AS stance,
       s.title AS source, c.locator AS place
ORDER BY coalesce(c.earliest, c.latest), holder
