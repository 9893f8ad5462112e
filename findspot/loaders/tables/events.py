"""The ids of a table's events, which come from what their claims say."""

from collections import Counter, defaultdict

from findspot.record.claim import Claim
from findspot.record.keys import digest

# No cell holds this character, and no finished id.
MARK = "\x00"


def event_label(name: str, row: str = "") -> str:
    """Return what the claims of one event share until their file is read.

    Only `name` enters its id.
    """
    return f"{MARK}{name}{MARK}{row}"


def identify_events(claims: list[Claim]) -> None:
    """Replace the labels in one file's claims by ids that outlast changes to its other rows."""
    places: dict[str, list[int]] = defaultdict(list)
    for place, claim in enumerate(claims):
        if claim.event and claim.event[0] == MARK:
            places[claim.event].append(place)
    twins: Counter[str] = Counter()
    for label, own in places.items():
        content = digest(label.split(MARK)[1], *sorted(_content(claims[place]) for place in own))
        twins[content] += 1
        event = digest(content, str(twins[content]))
        for place in own:
            claims[place] = claims[place]._replace(event=event)


def _content(claim: Claim) -> str:
    target = claim.object.key if claim.object else repr(claim.value)
    date = claim.when.text if claim.when else ""
    return (
        f"{claim.subject.key} {claim.predicate} {target} {date} {claim.stance} "
        f"{claim.attributed_to} {claim.quote} {claim.citation}"
    )
