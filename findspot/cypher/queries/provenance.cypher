// name: values_matching
MATCH (:Source {id: $source, by_findspot: true})<-[:FROM]-(c:Claim)
WHERE toLower(c.predicate) CONTAINS $predicate AND c.value =~ $pattern
RETURN collect(c {.*, earliest: toString(c.earliest), latest: toString(c.latest)}) AS claims;
