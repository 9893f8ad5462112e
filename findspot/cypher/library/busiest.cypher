// Who has the most recorded links
MATCH (a:Entity {placeholder: false})-[r:!PREDICTED&!UNREVIEWED]-(b:Entity)
WHERE none(e IN [a, b] WHERE e:Draft AND e.key STARTS WITH 'mail-message:')
RETURN a.name AS entity, count(DISTINCT b) AS others, count(r) AS facts, a.key AS key
ORDER BY others DESC, entity
