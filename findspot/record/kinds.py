"""The kinds of thing that Findspot can tell apart without being told."""

PERSON, ORGANISATION, PLACE, OBJECT = BASIC_KINDS = "Person", "Organisation", "Place", "Object"
EITHER = "Party"
"""A person or an organisation, where nothing shows which."""
PARTIES = frozenset((PERSON, ORGANISATION, EITHER))


def is_of_kind(own: str, wanted: str) -> bool:
    """Return whether an entity of one kind may be of another."""
    is_party = own in PARTIES and wanted in PARTIES and EITHER in (own, wanted)
    return is_party or own.casefold() == wanted.casefold()
