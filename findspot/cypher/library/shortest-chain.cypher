// The shortest chain of facts between two parties
MATCH (a:Entity) WHERE $one IN [a.key, a.name] + a.aliases
MATCH (b:Entity) WHERE $other IN [b.key, b.name] + b.aliases AND b <> a
MATCH chain = SHORTEST 1 (a)
  (()-[:!PREDICTED&!UNREVIEWED]-(step) WHERE step = b OR NOT step.placeholder
     AND NOT (step:Draft AND step.key STARTS WITH 'mail-message:'))+ (b)
RETURN chain
