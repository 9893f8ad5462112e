// The shortest chain of facts between two parties
MATCH (a:Entity) WHERE a.name = $one OR $one IN a.aliases
MATCH (b:Entity) WHERE b.name = $other OR $other IN b.aliases
MATCH chain = SHORTEST 1 (a) (()-[:!PREDICTED&!UNREVIEWED]-(step {placeholder: false})){1,6} (b)
RETURN chain
