"""An item in Wikibase's JSON, which Wikidata's API and its dumps share."""

from collections.abc import Iterator
from typing import Any

from findspot.identity.authorities import Entry
from findspot.identity.identifiers import ULAN, VIAF, WIKIDATA, WIKIPEDIA, Identifier

PROPERTIES = {ULAN: "P245", VIAF: "P214"}
BEGINNINGS, ENDS = ("P569", "P571"), ("P570", "P576")
INSTANCE_OF = "P31"
# Scholarly articles, and Wikipedia's disambiguation pages, categories and templates.
NEVER_WANTED = {"Q13442814", "Q4167410", "Q4167836", "Q11266439"}
LANGUAGES = ("en", "mul", "de", "fr", "it", "es", "nl")
YEAR, DAY = 9, 11


def entry_of(item: dict[str, Any]) -> Entry | None:
    """Return an item as an entry, or None if it has no label or is of a kind never wanted."""
    # Wikibase writes an empty object as an empty list.
    labels, aliases, descriptions, links = (
        item.get(part) or {} for part in ("labels", "aliases", "descriptions", "sitelinks")
    )
    kinds = {value.get("id") for value in _values(item, INSTANCE_OF)}
    if item.get("type") != "item" or not labels or kinds & NEVER_WANTED:
        return None
    terms = [labels[code] for code in LANGUAGES if code in labels] or [*labels.values()][:1]
    terms += [term for code in LANGUAGES[:2] for term in aliases.get(code, ())]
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


def _values(item: dict[str, Any], held: str) -> Iterator[Any]:
    """Yield a property's values, the preferred first, without deprecated or unknown ones."""
    statements = (item.get("claims") or {}).get(held, ())
    for statement in sorted(statements, key=lambda each: each.get("rank") != "preferred"):
        if statement.get("rank") != "deprecated" and "datavalue" in statement["mainsnak"]:
            yield statement["mainsnak"]["datavalue"]["value"]


def _date(item: dict[str, Any], properties: tuple[str, ...]) -> str:
    """Return a date to its stated precision, or nothing if it is vaguer than a year."""
    for value in (value for held in properties for value in _values(item, held)):
        year, month, day = value["time"][1:].partition("T")[0].split("-")
        if value["precision"] >= YEAR:
            if value["time"].startswith("-") or int(year) < 1000:
                return f"{int(year)} {'BC' if value['time'].startswith('-') else 'AD'}"
            return f"{int(year)}-{month}-{day}" if value["precision"] >= DAY else str(int(year))
    return ""
