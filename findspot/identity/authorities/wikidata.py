"""Wikidata's Action API."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import category

from findspot.errors import FindspotError
from findspot.identity.authorities import CANDIDATES, Entry
from findspot.identity.authorities.wikibase import PROPERTIES, entry_of
from findspot.identity.identifiers import BARE, URIS, WIKIDATA, WIKIPEDIA, Identifier
from findspot.util.remote import Busy, Remote, is_local

T = TypeVar("T")

API = "https://www.wikidata.org/w/api.php"
# Wikimedia allows 200 requests a minute to a client that gives a contact, and 10 to others.
PAUSE_WITH_CONTACT, PAUSE_WITHOUT = 0.35, 6.0
MAX_SEARCH_LENGTH = 300
OTHER_WIKIBASE = (
    "is another Wikibase than Wikidata, and its Q numbers mean other things. Give the address of "
    "its reconciliation service, or a table of its entries."
)


class Wikidata:
    title = "Wikidata"

    def __init__(self, url: str, cache: Path, contact: str | None) -> None:
        pause = 0 if is_local(url) else PAUSE_WITH_CONTACT if contact else PAUSE_WITHOUT
        self.url, self.remote = url, Remote(cache, pause, contact=contact)

    def search(self, name: str) -> list[Entry]:
        words = _plain_words(name)
        return self._searched(words[:MAX_SEARCH_LENGTH], name) if words else []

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

    def _searched(self, text: str, name: str = "") -> list[Entry]:
        def titles(reply: Any) -> list[str]:
            base = reply["query"].get("general", {}).get("wikibase-conceptbaseuri", URIS[WIKIDATA])
            if base != URIS[WIKIDATA]:
                raise FindspotError(f"{self.url} {OTHER_WIKIBASE}")
            return [hit["title"] for hit in reply["query"]["search"]]

        ids = self._ask(
            titles,
            action="query",
            list="search",
            srsearch=text,
            srnamespace=0,
            srlimit=CANDIDATES,
            srprop="",
            **({} if self.url == API else {"meta": "siteinfo"}),
        )
        return self._fetched(name, ids="|".join(ids)) if ids else []

    def _fetched(self, name: str = "", **which: object) -> list[Entry]:
        return self._ask(
            lambda reply: [*filter(None, (entry_of(x, name) for x in reply["entities"].values()))],
            action="wbgetentities",
            props="labels|aliases|descriptions|claims|sitelinks",
            **which,
        )

    def _ask(self, read: Callable[[Any], list[T]], **parameters: object) -> list[T]:
        def checked(reply: Any) -> list[T]:
            match reply.get("error", {}).get("code"):
                case None:
                    return read(reply)
                case "maxlag" | "ratelimited" | "cirrussearch-too-busy-error" | "readonly":
                    raise Busy
                case "no-such-entity" | "badvalue" | "param-missing":
                    return []
            raise FindspotError(f"Wikidata says: {reply['error'].get('info')}")

        # There is no `maxlag`: it counts the query service's lag too, which can last for hours.
        return self.remote.ask(self.url, checked, params=parameters | {"format": "json"})


def _plain_words(name: str) -> str:
    """Return a name's words, without its brackets and with nothing that is the search's syntax."""
    bare = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", name).strip() or name
    # Many scripts write their vowels as marks, which `\w` would drop.
    kept = (
        own if category(own)[0] in "LMN" or own == "'" else " " for own in bare.replace("’", "'")
    )
    return " ".join(own.lower() if own.isascii() else own for own in "".join(kept).split())
