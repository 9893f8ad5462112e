// name: transactions_marked
SHOW TRANSACTIONS YIELD metaData WHERE metaData = $mark RETURN metaData;

// name: kinds_of_guess
RETURN [kind IN [
  CASE WHEN EXISTS { ()-[:PREDICTED]->() } THEN 'PREDICTED' END,
  CASE WHEN EXISTS { ()-[:UNREVIEWED]->() } THEN 'UNREVIEWED' END
] WHERE kind IS NOT NULL] AS kinds;

// name: entity_names
MATCH (e:Entity {by_findspot: true})
RETURN collect(e.key) AS keys, collect(e.name) AS names, collect(coalesce(e.aliases, [])) AS aliases;
