// Who has the most recorded links
MATCH (a:Entity {placeholder: false})-[r:!PREDICTED&!UNREVIEWED]-(b:Entity)
RETURN a.name AS entity, count(DISTINCT b) AS others, count(r) AS facts, a.key AS key
ORDER BY others DESC, entity
