"""Look-ups in authorities, in words."""

from collections import Counter
from collections.abc import Sequence

import findspot


def totals(rows: Sequence["findspot.Reconciled"]) -> str:
    """Return how many rows have each status, the rarest first."""
    counts = Counter(row["status"] for row in rows).most_common()[::-1]
    return ", ".join(f"{n:,} {status}" for status, n in counts) or "Nothing to look up"


def linked(result: "findspot.AuthorityLink") -> str:
    state = "is linked" if result["linked"] else "is no longer linked"
    return f"{result['entity']} {state} to {', '.join(result['uris'])}."


def sent(name: str | None, host: str, *, is_local: bool, is_encrypted: bool) -> str:
    """Return what a look-up of one entity, or of all, would send, and who would learn of it."""
    what = f"the name “{name}”" if name else "the name of every entity in this case"
    where = f"{host}, which is this machine" if is_local else host
    return (
        f"This sends {what} to {where}, with any authority ids and Wikipedia titles that the "
        f"sources give for {'it' if name else 'them'}, any id that you type, and any contact that "
        "you give. No fact and no document is sent. Whoever runs the service can see whom you are "
        "looking into"
        + (", and from which network address." if not is_local else ".")
        + " The connection is not encrypted, so others on the way can see that too."
        * (not is_local and not is_encrypted)
    )
