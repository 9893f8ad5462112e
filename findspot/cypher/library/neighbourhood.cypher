// The graph around someone
MATCH (a:Entity) WHERE $name IN [a.key, a.name] + a.aliases
MATCH (a)-[r:!PREDICTED&!UNREVIEWED]-(b:Entity)
RETURN a, r, b
