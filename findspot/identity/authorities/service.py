"""A service of the W3C Reconciliation API, versions 0.1 and 0.2."""

import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urldefrag, urlsplit

from findspot.identity.authorities import CANDIDATES, Entry
from findspot.identity.authorities.tables import entry_from
from findspot.identity.identifiers import Identifier, is_heading_of_ids
from findspot.identity.profile import role_of
from findspot.record.keys import fold
from findspot.util.remote import Remote, is_local

# The standard sets no rate, and many of these services are one volunteer's.
PAUSE, MOST_TYPES = 1.0, 2


class _Hit(NamedTuple):
    id: str
    name: str
    description: str
    type: str

    @classmethod
    def of(cls, hit: dict[str, Any]) -> "_Hit":
        first = next(iter(hit.get("type") or [""]))
        type = first["id"] if isinstance(first, dict) else first
        return cls(str(hit["id"]), str(hit["name"]), str(hit.get("description") or ""), str(type))


class Service:
    """An authority that a reconciliation service offers."""

    def __init__(self, address: str, cache: Path, contact: str | None) -> None:
        """After a # the address may name the one type to ask for, as in `…/reconcile/#/ulan`."""
        self.url, self.type = urldefrag(address)
        self.remote = Remote(cache, 0 if is_local(self.url) else PAUSE, contact=contact)
        name, self.manifest = self.remote.ask(self.url, lambda reply: (str(reply["name"]), reply))
        self.title = f"{name} ({self.type.strip('/')})" if self.type else name

    def search(self, name: str) -> list[Entry]:
        """Return the name's entries. One query a request is within any service's batch size."""
        query = {"query": name, "limit": CANDIDATES} | ({"type": self.type} if self.type else {})
        hits = self.remote.ask(
            self.url,
            lambda reply: [*map(_Hit.of, reply["q"]["result"][:CANDIDATES])],
            data={"queries": json.dumps({"q": query})},
        )
        more = self._extended(hits)
        return [
            entry_from(id, self._uri(id), name, {"description": words} | more.get(id, {}))
            for id, name, words, _ in hits
        ]

    def entry(self, id: str) -> Entry | None:
        """Return the entry by searching for its id, as the standard has no look-up.

        The service may put its vocabulary before an id, as in `ulan/500115493`.
        """
        return next((own for own in self.search(id) if f"/{own.id}".endswith(f"/{id}")), None)

    def identified(self, identifier: Identifier) -> Entry | None:
        """Return the entry, if the id is the service's own. Others show in a search by name."""
        own = urlsplit(str(self.manifest.get("identifierSpace"))).hostname
        return self.entry(identifier.value) if own == urlsplit(identifier.uri).hostname else None

    def _uri(self, id: str) -> str:
        space = str(self.manifest.get("identifierSpace", ""))
        view = self.manifest.get("view", {}).get("url") or f"{space}{{{{id}}}}"
        # The Getty's view is a web page about the entry.
        view = str(view).replace("vocab.getty.edu/page/", "vocab.getty.edu/")
        return id if "://" in id else view.replace("{{id}}", quote(id))

    def _properties(self, type: str) -> dict[str, str]:
        """Return the properties of a type that hold dates, aliases or ids: their names, by id."""
        where = self.manifest.get("extend", {}).get("propose_properties")
        url = f"{where['service_url']}{where['service_path']}" if isinstance(where, dict) else ""
        if urlsplit(url).netloc != urlsplit(self.url).netloc:
            return {}
        offered = self.remote.ask(
            url,
            lambda reply: {each["id"]: fold(each["name"]) for each in reply["properties"]},
            params={"type": type} if type else {},
        )
        return {
            id: name
            for id, name in offered.items()
            if role_of(name) in ("born", "died", "alias") or is_heading_of_ids(name)
        }

    def _extended(self, hits: list[_Hit]) -> dict[str, dict[str, str]]:
        usual = [str(own["id"]) for own in self.manifest.get("defaultTypes") or ()][:1]
        # Wikidata's usual type is "entity", which has no dates, so the hits' own come first.
        common = [own for own, _ in Counter(x.type for x in hits if x.type).most_common(MOST_TYPES)]
        properties: dict[str, str] = {}
        for type in (common or usual or [""]) if hits else ():
            properties |= self._properties(type)
        if not properties:
            return {}

        def read(reply: Any) -> dict[str, dict[str, str]]:
            return {
                id: {name: _text(row.get(held, ())) for held, name in properties.items()}
                for id, row in reply["rows"].items()
            }

        wanted = {"ids": [own.id for own in hits], "properties": [{"id": id} for id in properties]}
        return self.remote.ask(self.url, read, data={"extend": json.dumps(wanted)})


def _text(cells: list[dict[str, Any]]) -> str:
    values = (cell.get(kind) for cell in cells for kind in ("str", "int", "date", "id"))
    return "; ".join(str(value) for value in values if value)
