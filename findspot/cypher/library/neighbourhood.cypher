// The graph around someone
MATCH (a:Entity) WHERE a.name = $name OR $name IN a.aliases
MATCH (a)-[r:!PREDICTED&!UNREVIEWED]-(b:Entity)
RETURN a, r, b LIMIT 40
