// A case that never had such a property reads no entity, and one that has it stops at the first.
// name: with_properties
CALL db.propertyKeys() YIELD propertyKey AS name
WITH name WHERE name IN $names
CALL (name) { MATCH (e:Entity {by_findspot: true}) WHERE e[name] IS NOT NULL RETURN e LIMIT 1 }
RETURN name;

// The index gives them in order, so only the first few are read.
// name: best_attested
MATCH (e:Entity) USING INDEX e:Entity(findspot_claims)
WHERE e.findspot_claims > 0 AND NOT e.placeholder AND e.findspot_claims <> coalesce(e.findspot_mentions, 0)
RETURN e.key AS key, e.name AS name ORDER BY e.findspot_claims DESC LIMIT $top;
