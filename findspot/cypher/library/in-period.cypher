// Claims that fall wholly within some years
MATCH (c:Claim)-[:FROM]->(s:Source)
WHERE c.earliest.year >= toInteger($first_year) AND c.latest.year <= toInteger($last_year)
  AND c.fact IS NOT NULL AND coalesce(c.review, 'accepted') = 'accepted'
  AND (c.stance <> 'denied' OR EXISTS {
    MATCH (other:Claim {fact: c.fact})
    WHERE other.stance <> 'denied' AND coalesce(other.review, 'accepted') = 'accepted'
  })
RETURN c.when AS when, c.subject AS subject, c.predicate AS predicate, c.object AS object,
       c.stance AS stance, s.title AS source
ORDER BY c.earliest
