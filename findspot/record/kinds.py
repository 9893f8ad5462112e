"""The kinds of thing that Findspot can tell apart without being told."""

import re

PERSON, ORGANISATION, PLACE, OBJECT = BASIC_KINDS = "Person", "Organisation", "Place", "Object"
EITHER = "Party"
"""A person or an organisation, where nothing shows which."""
PARTIES = frozenset((PERSON, ORGANISATION, EITHER))
A_THING = re.compile(
    r"(?i)object|art[ei]fact|(?<!net)work(?!er|shop)|painting|antiquity|item|\blot\b"
)
COLLECTIVE = re.compile(r"(?i)\b(?:collection|hoard|treasure|cache|bequest|archive)\b")
PART_OF = re.compile(
    r"(?i)^(?:\w+ ){0,3}(?:hal(?:f|ves)|(?:fragment|piece|part|section|panel|sherd)s?) of "
)
"""What stands before the name of the whole: "the lower half of" the Ambry statue."""
STATE_OF = re.compile(r"(?i)^(?:the )?(?:\S+ )?(?:republic|kingdom) of ")


def is_of_kind(own: str, wanted: str) -> bool:
    """Return whether an entity of one kind may be of another."""
    is_party = own in PARTIES and wanted in PARTIES and EITHER in (own, wanted)
    return is_party or own.casefold() == wanted.casefold()
