// Who handled things that also passed through someone
MATCH (x:Entity) WHERE x.name = $party OR $party IN x.aliases
MATCH (x)-[:!PREDICTED&!UNREVIEWED]->(thing:Entity {placeholder: false})
      <-[:!PREDICTED&!UNREVIEWED]-(other:Entity {placeholder: false})
WHERE other <> x
WITH other, collect(DISTINCT thing.name) AS things
RETURN other.name AS party, size(things) AS shared, things[..10] AS examples
ORDER BY shared DESC, party LIMIT 200
