"""What a key shows of the row that it came from."""

from findspot.record.documents import DESCRIBED, DOCUMENT
from findspot.record.keys import BY_NAME, ROW_KEY
from findspot.record.mail import ADDRESS, MESSAGE

NO_ROWS = tuple(
    f"{namespace}:" for namespace in (BY_NAME, DOCUMENT, DESCRIBED, ADDRESS, MESSAGE, "uri")
)
BARE_ID = "id:"


def is_of_a_row(key: str) -> bool:
    """Return whether a key is made of a row's cells or of its id, and so can change."""
    return not key.startswith(NO_ROWS)


def is_id(key: str) -> bool:
    """Return whether a key is a mapped id alone, which another row could take over."""
    return is_of_a_row(key) and not (key.startswith(BARE_ID) or ROW_KEY.fullmatch(key))
