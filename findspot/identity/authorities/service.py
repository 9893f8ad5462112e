"""A service of the W3C Reconciliation API, versions 0.1 and 0.2."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from findspot.identity.authorities import CANDIDATES, Entry
from findspot.identity.authorities.tables import entry_from
from findspot.identity.identifiers import Identifier, is_heading_of_ids
from findspot.identity.profile import role_of
from findspot.record.keys import fold
from findspot.util.remote import Remote, is_local

# The standard sets no rate, and many of these services are one volunteer's.
PAUSE = 1.0


class Service:
    """An authority that a reconciliation service offers."""

    def __init__(self, url: str, cache: Path, contact: str | None) -> None:
        self.url, self.remote = url, Remote(cache, 0 if is_local(url) else PAUSE, contact=contact)
        self.title, self.manifest = self.remote.ask(url, lambda reply: (str(reply["name"]), reply))

    def search(self, name: str) -> list[Entry]:
        """Return the name's entries. One query a request is within any service's batch size."""
        query = json.dumps({"q": {"query": name, "limit": CANDIDATES}})
        hits = self.remote.ask(
            self.url,
            lambda reply: [
                (str(hit["id"]), str(hit["name"]), str(hit.get("description") or ""))
                for hit in reply["q"]["result"][:CANDIDATES]
            ],
            data={"queries": query},
        )
        more = self._extended([id for id, _, _ in hits])
        return [
            entry_from(id, self._uri(id), name, {"description": words} | more.get(id, {}))
            for id, name, words in hits
        ]

    def entry(self, id: str) -> Entry | None:
        """Return the entry by searching for its id, as the standard has no look-up."""
        return next((entry for entry in self.search(id) if entry.id == id), None)

    def identified(self, identifier: Identifier) -> Entry | None:
        """Return the entry, if the id is the service's own. Others show in a search by name."""
        own = urlsplit(str(self.manifest.get("identifierSpace"))).hostname
        return self.entry(identifier.value) if own == urlsplit(identifier.uri).hostname else None

    def _uri(self, id: str) -> str:
        space = str(self.manifest.get("identifierSpace", ""))
        view = self.manifest.get("view", {}).get("url") or f"{space}{{{{id}}}}"
        return id if "://" in id else str(view).replace("{{id}}", quote(id))

    @cached_property
    def _properties(self) -> dict[str, str]:
        """Return the service's properties that hold dates, aliases or ids: their names, by id."""
        where = self.manifest.get("extend", {}).get("propose_properties")
        url = f"{where['service_url']}{where['service_path']}" if isinstance(where, dict) else ""
        if urlsplit(url).netloc != urlsplit(self.url).netloc:
            return {}
        usual = self.manifest.get("defaultTypes")
        offered = self.remote.ask(
            url,
            lambda reply: {each["id"]: fold(each["name"]) for each in reply["properties"]},
            params={"type": usual[0]["id"]} if usual else {},
        )
        return {
            id: name
            for id, name in offered.items()
            if role_of(name) in ("born", "died", "alias") or is_heading_of_ids(name)
        }

    def _extended(self, ids: list[str]) -> dict[str, dict[str, str]]:
        if not (ids and self._properties):
            return {}

        def read(reply: Any) -> dict[str, dict[str, str]]:
            return {
                id: {name: _text(row.get(held, ())) for held, name in self._properties.items()}
                for id, row in reply["rows"].items()
            }

        wanted = {"ids": ids, "properties": [{"id": id} for id in self._properties]}
        return self.remote.ask(self.url, read, data={"extend": json.dumps(wanted)})


def _text(cells: list[dict[str, Any]]) -> str:
    values = (cell.get(kind) for cell in cells for kind in ("str", "int", "date", "id"))
    return "; ".join(str(value) for value in values if value)
