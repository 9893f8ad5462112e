// Who stands between two parties
MATCH (a:Entity) WHERE $one IN [a.key, a.name] + a.aliases
MATCH (b:Entity) WHERE $other IN [b.key, b.name] + b.aliases
MATCH (a)-[first:!PREDICTED&!UNREVIEWED]-(between:Entity {placeholder: false})
      -[second:!PREDICTED&!UNREVIEWED]-(b)
WHERE NOT between IN [a, b] AND NOT (between:Draft AND between.key STARTS WITH 'mail-message:')
WITH between, collect(DISTINCT first.predicate) AS with_one,
     collect(DISTINCT second.predicate) AS with_other
RETURN between.name AS intermediary, with_one, with_other,
       COUNT { (between)-[:!PREDICTED&!UNREVIEWED]-() } AS links, between.key AS key
ORDER BY links, intermediary
