// name: format_2_predictions
MATCH (a:Entity)-[p:PREDICTED {by_findspot: true}]->(b:Entity)
WITH p, coalesce(p.made_for, [a.key, b.key]) AS ends
RETURN ends[0] AS subject, p.predicate AS predicate, ends[1] AS object, p.score AS score,
       p.hit_rate AS hit_rate, p.model AS model, p.run AS run
ORDER BY score DESC, subject, predicate, object;
