// name: picture_claims
MATCH (c:Claim {by_findspot: true, predicate: 'picture'})
@cited;

// name: pictures_of
MATCH (c:Claim) WHERE c.subject_key IN $keys AND c.predicate = 'picture'
@cited;

// name: last_change
MATCH (c:FindspotCase) RETURN c.change AS mark;
