// Who stands between two parties
MATCH (a:Entity) WHERE a.name = $one OR $one IN a.aliases
MATCH (b:Entity) WHERE b.name = $other OR $other IN b.aliases
MATCH (a)-[first:!PREDICTED&!UNREVIEWED]-(between:Entity {placeholder: false})
      -[second:!PREDICTED&!UNREVIEWED]-(b)
RETURN between.name AS intermediary, collect(DISTINCT first.predicate) AS with_one,
       collect(DISTINCT second.predicate) AS with_other, COUNT { (between)--() } AS links
ORDER BY links, intermediary
