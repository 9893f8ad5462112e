"""What a colleague has declared for redaction. Only what hides more comes in."""

from pydantic import ValidationError

from findspot.case.combining.outcome import Disagreement, disagreement
from findspot.case.redaction.declarations import Declarations
from findspot.errors import BadFile
from findspot.record.keys import plain
from findspot.util.words import first_of

MOST_NAMED = 20


def to_hide(ours: Declarations, text: str) -> tuple[dict[str, str], list[Disagreement]]:
    """Return the names that only they hide, by key, and the declarations that are not taken."""
    try:
        theirs = Declarations.model_validate_json(text or "{}")
    except ValidationError as error:
        raise BadFile(f"The backup's {Declarations.file} is damaged.") from error
    shown, hidden = ({*map(plain, own.values())} for own in (ours.show, ours.hide))
    new = {key: name for key, name in theirs.hide.items() if plain(name) not in hidden}
    clashing = {key: name for key, name in new.items() if key in ours.show or plain(name) in shown}
    conflicts = [
        disagreement(f"“{name}” in redacted files", "shown", "hidden") for name in clashing.values()
    ]
    others = [
        *(f"show “{name}”" for key, name in theirs.show.items() if key not in ours.show),
        *(f"show the type “{x}”" for x in theirs.show_types if x not in ours.show_types),
        *(f"keep the values of “{x}”" for x in theirs.keep_values if x not in ours.keep_values),
    ]
    if theirs.dead_before not in (None, ours.dead_before):
        others.insert(0, f"count as dead all whose links end before {theirs.dead_before}")
    if theirs.hide_rows and not ours.hide_rows:
        others.insert(0, "hide row and page numbers")
    if others:
        told = first_of(others, MOST_NAMED, "; ")
        conflicts.append(disagreement("Rules of redaction", "none of these", told))
    return {key: name for key, name in new.items() if key not in clashing}, conflicts
