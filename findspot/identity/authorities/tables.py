"""A row of named fields as an authority's entry."""

import re
from collections.abc import Mapping

from findspot.identity.authorities import Entry
from findspot.identity.identifiers import identifiers_in
from findspot.identity.profile import Profile, role_of, year_of


def entry_from(id: str, uri: str, name: str, fields: Mapping[str, str]) -> Entry:
    filled = {heading: [cell] for heading, cell in fields.items() if cell}
    profile = Profile.of(id, [name], filled)
    by_role = {role_of(heading): cell for heading, [cell] in reversed(filled.items())}

    def date(role: str, year: int | None) -> str:
        # A service that must send a whole moment sends a year as its first midnight.
        written = re.sub(r"(?:-01-01)?T00:00:00\S*$", "", by_role.get(role, "").partition(";")[0])
        return written if year_of(written) else str(year or "")

    own = next(identifiers_in(uri), None)
    return Entry(
        id,
        own.uri if own else uri,
        name,
        profile.names[1:],
        by_role.get("text", ""),
        date("born", profile.born),
        date("died", profile.died),
        sorted({*profile.ids, *filter(None, [own])}),
    )
