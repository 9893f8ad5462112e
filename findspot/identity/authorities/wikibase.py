"""An item in Wikibase's JSON, which Wikidata's API and its dumps share."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from findspot.identity.authorities import Entry
from findspot.identity.identifiers import ULAN, VIAF, WIKIDATA, WIKIPEDIA, Identifier
from findspot.record.keys import fold

PROPERTIES = {ULAN: "P245", VIAF: "P214"}
BEGINNINGS, ENDS = ("P569", "P571"), ("P570", "P576")
# The second marks a date as "circa", "presumably" or the like.
INSTANCE_OF, CIRCUMSTANCES, JULIAN = "P31", "P1480", "Q1985786"
# Scholarly articles, and Wikipedia's disambiguation pages, categories and templates.
NEVER_WANTED = {"Q13442814", "Q4167410", "Q4167836", "Q11266439"}
LANGUAGES = ("en", "mul", "de", "fr", "it", "es", "nl")
YEAR, DAY = 9, 11


def entry_of(item: dict[str, Any], sought: str = "") -> Entry | None:
    """Return an item as an entry, or None if it has no label or is of a kind never wanted.

    Of its names in other languages it keeps one that is `sought`.
    """
    # Wikibase writes an empty object as an empty list.
    labels, aliases, descriptions, links = (
        item.get(part) or {} for part in ("labels", "aliases", "descriptions", "sitelinks")
    )
    kinds = {value.get("id") for value in _values(item, INSTANCE_OF)}
    if item.get("type") != "item" or not labels or kinds & NEVER_WANTED:
        return None
    terms = [labels[code] for code in LANGUAGES if code in labels] or [*labels.values()][:1]
    terms += [term for code in LANGUAGES[:2] for term in aliases.get(code, ())]
    foreign = [*labels.values(), *chain.from_iterable(aliases.values())] if sought else []
    terms += [term for term in foreign if fold(term["value"]) == fold(sought)][:1]
    label, *others = dict.fromkeys(term["value"] for term in terms)
    own = Identifier(WIKIDATA, item["id"])
    ids = [Identifier(s, value) for s, held in PROPERTIES.items() for value in _values(item, held)]
    ids += [
        Identifier(WIKIPEDIA, f"{site.removesuffix('wiki').replace('_', '-')}:{link['title']}")
        for site, link in links.items()
        if site.endswith("wiki")
    ]
    description = descriptions.get(LANGUAGES[0], {}).get("value", "")
    born, died = _date(item, BEGINNINGS), _date(item, ENDS)
    return Entry(own.value, own.uri, label, others, description, born, died, [own, *ids])


def _statements(item: dict[str, Any], held: str) -> Iterator[Any]:
    """Yield a property's statements, the preferred first, without deprecated or unknown ones."""
    statements = (item.get("claims") or {}).get(held, ())
    for statement in sorted(statements, key=lambda each: each.get("rank") != "preferred"):
        if statement.get("rank") != "deprecated" and "datavalue" in statement["mainsnak"]:
            yield statement


def _values(item: dict[str, Any], held: str) -> list[Any]:
    return [own["mainsnak"]["datavalue"]["value"] for own in _statements(item, held)]


def _date(item: dict[str, Any], properties: tuple[str, ...]) -> str:
    """Return a date to its stated precision, or nothing if it is vaguer than a year."""
    for statement in (own for held in properties for own in _statements(item, held)):
        value = statement["mainsnak"]["datavalue"]["value"]
        year, month, day = value["time"][1:].partition("T")[0].split("-")
        if value["precision"] >= YEAR:
            about = "c. " * (CIRCUMSTANCES in (statement.get("qualifiers") or {}))
            if value["time"].startswith("-") or int(year) < 1000:
                return f"{about}{int(year)} {'BC' if value['time'].startswith('-') else 'AD'}"
            # A Julian day is not the day that its figures would mean here.
            is_day = value["precision"] >= DAY and not value.get("calendarmodel", "").endswith(
                JULIAN
            )
            return f"{int(year)}-{month}-{day}" if is_day and not about else f"{about}{int(year)}"
    return ""
