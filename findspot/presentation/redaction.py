"""The preview of redaction in words, as the terminal and the page give it."""

from collections.abc import Iterator, Mapping

from findspot.api.redaction import CONTEXT, RedactedName, Redactions
from findspot.util.words import count, first_of

CAUTION = f"{CONTEXT} This list is the key to the pseudonyms: keep it to yourself."
MOST_NAMED = 5


def name_row(row: RedactedName) -> dict[str, object]:
    return {
        "Name": row["name"],
        "Written as": "the same" if row["written_as"] == row["name"] else row["written_as"],
        "Why": row["reason"],
        "Kind": row["type"] or (row["looks_like"] and f"{row['looks_like']}?"),
        "Last year": row["last_year"] and str(row["last_year"]),
        "Claims": row["claims"],
    }


def declared(found: Redactions) -> Iterator[str]:
    """Yield what the user has declared."""
    own = found["declared"]
    if own["hide"] or own["show"]:
        yield f"You hide {count(len(own['hide']), 'name')}, and show {len(own['show']):,}."
    if own["show_types"]:
        yield f"You count these types as no persons: {', '.join(own['show_types'])}."
    if own["dead_before"]:
        yield f"You count as dead all whose links end before {own['dead_before']}."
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
