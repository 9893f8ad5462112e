"""What a colleague's backup adds, in words."""

from pathlib import Path

import findspot
from findspot.case.files import VIEWS
from findspot.util.words import count, first_of

YOURS_STANDS = "Where the two cases differ, yours stands."


def adds_any(result: "findspot.Combined") -> bool:
    added = result["claims"], result["decisions"], result["sources"], result["saved"]
    return any([*added, result["hidden"]])


def summary(result: "findspot.Combined") -> str:
    """Return what was added, or would be, and how many conflicts there are."""
    name, titles, authors = Path(result["file"]).name, result["sources"], result["authors"]
    saved, hidden = result["saved"], result["hidden"]
    views = sum(own.startswith(f"{VIEWS}/") for own in saved)
    parts = [
        titles and f"{count(len(titles), 'file')} ({first_of(titles, 5)})",
        result["claims"] and count(result["claims"], "claim"),
        authors and f"{count(result['decisions'], 'decision')} by {first_of(authors, 5)}",
        views and count(views, "saved view"),
        len(saved) > views and count(len(saved) - views, "saved query"),
        hidden
        and f"{count(len(hidden), 'name')} to hide in redacted files ({first_of(hidden, 5)})",
    ]
    added = "; ".join(str(part) for part in parts if part)
    verb = "added" if result["number"] else "would add"
    said = [f"{name} {verb}: {added}." if added else f"{name} has nothing more to add."]
    if result["shared"]:
        said.append(f"You already had {result['shared']:,} of its files.")
    if conflicts := result["conflicts"]:
        said.append(f"It leaves {count(len(conflicts), 'conflict')} for you. {YOURS_STANDS}")
    return " ".join(said)
