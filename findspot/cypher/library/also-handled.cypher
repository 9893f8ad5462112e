// Who handled things that also passed through someone
MATCH (x:Entity) WHERE $party IN [x.key, x.name] + x.aliases
MATCH (x)-[:!PREDICTED&!UNREVIEWED]->(thing:Entity {placeholder: false})
      <-[:!PREDICTED&!UNREVIEWED]-(other:Entity {placeholder: false})
WHERE other <> x AND NOT (other:Draft AND other.key STARTS WITH 'mail-message:')
WITH other, collect(DISTINCT thing) AS things
RETURN other.name AS party, size(things) AS shared,
       [thing IN things[..10] | thing.name] AS examples, other.key AS key
ORDER BY shared DESC, party
