"""Wikidata's Action API."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from findspot.errors import FindspotError
from findspot.identity.authorities import CANDIDATES, Entry
from findspot.identity.authorities.wikibase import LANGUAGES, PROPERTIES, entry_of
from findspot.identity.identifiers import BARE, WIKIDATA, WIKIPEDIA, Identifier
from findspot.util.remote import Busy, Remote, is_local

T = TypeVar("T")

API = "https://www.wikidata.org/w/api.php"
# Wikimedia allows 200 requests a minute to a client that gives a contact, and 10 to others.
PAUSE_WITH_CONTACT, PAUSE_WITHOUT = 0.35, 6.0
MAX_SEARCH_LENGTH = 300


class Wikidata:
    title = "Wikidata"

    def __init__(self, url: str, cache: Path, contact: str | None) -> None:
        pause = 0 if is_local(url) else PAUSE_WITH_CONTACT if contact else PAUSE_WITHOUT
        self.url, self.remote = url, Remote(cache, pause, contact=contact)

    def search(self, name: str) -> list[Entry]:
        # Plain lower-case words, so that no name is read as the search's own syntax.
        words = " ".join(re.findall(r"[\w']+", name.lower()))
        return self._searched(words[:MAX_SEARCH_LENGTH]) if words else []

    def entry(self, id: str) -> Entry | None:
        return next(iter(self._fetched(ids=id)), None) if re.fullmatch(BARE[WIKIDATA], id) else None

    def identified(self, identifier: Identifier) -> Entry | None:
        scheme, value = identifier
        if scheme == WIKIDATA:
            return self.entry(value)
        if scheme == WIKIPEDIA:
            language, _, title = value.partition(":")
            site = f"{language.replace('-', '_')}wiki"
            found = self._fetched(sites=site, titles=title.partition("|")[0], normalize=1)
        else:
            found = self._searched(f"haswbstatement:{PROPERTIES[scheme]}={value}")
        return next(iter(found), None)

    def _searched(self, text: str) -> list[Entry]:
        ids = self._ask(
            lambda reply: [hit["title"] for hit in reply["query"]["search"]],
            action="query",
            list="search",
            srsearch=text,
            srnamespace=0,
            srlimit=CANDIDATES,
            srprop="",
        )
        return self._fetched(ids="|".join(ids)) if ids else []

    def _fetched(self, **which: object) -> list[Entry]:
        return self._ask(
            lambda reply: [*filter(None, map(entry_of, reply["entities"].values()))],
            action="wbgetentities",
            props="labels|aliases|descriptions|claims|sitelinks",
            languages="|".join(LANGUAGES),
            **which,
        )

    def _ask(self, read: Callable[[Any], list[T]], **parameters: object) -> list[T]:
        def checked(reply: Any) -> list[T]:
            match reply.get("error", {}).get("code"):
                case None:
                    return read(reply)
                case "maxlag" | "ratelimited":
                    raise Busy
                case "no-such-entity" | "badvalue" | "param-missing":
                    return []
            raise FindspotError(f"Wikidata says: {reply['error'].get('info')}")

        parameters |= {"format": "json", "maxlag": 5}
        return self.remote.ask(self.url, checked, params=parameters)
