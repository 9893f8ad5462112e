// Hypotheses that rewiring wrote: none is a fact
MATCH (a:Entity)-[p:PREDICTED]->(b:Entity)
RETURN a.name AS subject, p.predicate + '?' AS predicted, b.name AS object,
       p.hit_rate AS hit_rate, p.run AS run
ORDER BY p.score DESC
