"""The preview of redaction in words, as the terminal and the page give it."""

from collections.abc import Iterator, Mapping

from findspot.api.redaction import CONTEXT, RedactedName, RedactedSource, Redactions
from findspot.util.words import count, first_of

CAUTION = f"{CONTEXT} This list is the key to the pseudonyms: keep it to yourself."
MOST_NAMED, MOST_CAUSES = 5, 3


def name_row(row: RedactedName) -> dict[str, object]:
    return {
        "Name": row["name"],
        "Written as": _written(row["name"], row),
        "Why": why(row),
        "Kind": row["type"] or (row["looks_like"] and f"{row['looks_like']}?"),
        "Last year": row["last_year"] and str(row["last_year"]),
        "Claims": row["claims"],
    }


def why(row: RedactedName) -> str:
    """Return why a name is written as it is, with what is least evident first."""
    if hidden := [f"“{name}”" for name in row["loses_words_to"]]:
        return f"shares a word with the hidden {first_of(hidden, MOST_CAUSES)}; {row['reason']}"
    return f"may be short for “{row['short_for']}”; " * bool(row["short_for"]) + row["reason"]


def changed_titles(found: Redactions) -> list[RedactedSource]:
    """Return the titles that do not stay as they are, or only because the user has said so."""
    return [x for x in found["sources"] if x["declared"] or x["title"] != x["written_as"]]


def title_row(row: RedactedSource) -> dict[str, object]:
    return {"Source or cited work": row["title"], "Written as": _written(row["title"], row)}


def _written(name: str, row: RedactedName | RedactedSource) -> str:
    return "the same" if row["written_as"] == name else row["written_as"]


def declared(found: Redactions) -> Iterator[str]:
    """Yield what the user has declared."""
    own = found["declared"]
    if own["hide"] or own["show"]:
        yield f"You hide {count(len(own['hide']), 'name')}, and show {len(own['show']):,}."
    if own["show_types"]:
        yield f"You count these types as no persons: {', '.join(own['show_types'])}."
    if own["dead_before"]:
        yield f"You count as dead all whose links end before {own['dead_before']}."
    if own["hide_rows"]:
        yield "Codes stand for the rows and pages of sources."
    if own["keep_values"]:
        yield f"You keep the text values of: {', '.join(own['keep_values'])}."


def to_declare(found: Redactions) -> Iterator[str]:
    """Yield where a declaration would change the most."""
    if found["hidden_types"]:
        yield f"Hidden, by stated type: {_counted(found['hidden_types'])}."
    if found["dropped_values"]:
        yield f"Text values left out, by predicate: {_counted(found['dropped_values'])}."


def _counted(numbers: Mapping[str, int]) -> str:
    return first_of([f"{name} {number:,}" for name, number in numbers.items()], MOST_NAMED)
