"""Short views of a reading, for assertions."""


def links(reading):
    return [(c.subject.name, c.predicate, c.object.name) for c in reading.claims if c.object]


def values(reading):
    return [(c.subject.name, c.predicate, c.value) for c in reading.claims if not c.object]


def keys(*readings):
    claims = [claim for reading in readings for claim in reading.claims]
    return {end.key for claim in claims for end in (claim.subject, claim.object) if end}


def bounds(claim):
    return tuple(day and day.iso for day in claim.when[1:]) if claim.when else None


def listed(reading):
    return [locator for locator, _ in reading.rejected]
