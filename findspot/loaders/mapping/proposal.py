"""A proposed mapping, written for the user to correct, and what it would make."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from shlex import quote

import tomli_w

from findspot.errors import FindspotError
from findspot.loaders.mapping.file import Mapping
from findspot.loaders.mapping.fitting import fit
from findspot.loaders.mapping.guesses import guess
from findspot.loaders.mapping.rows import read_mapped
from findspot.loaders.table import Grid
from findspot.loaders.text import quoted
from findspot.record.dates import DateOrder
from findspot.record.entity import count_mentions
from findspot.record.source import Reading

PREFACE = """\
# A proposed mapping, guessed from the table's headings and cells. Correct it before you use it.
# "{Heading}" is a row's cell under that heading, and other words are fixed text.

"""
EXAMPLES = 8


def propose(path: Path, grids: Sequence[Grid], order: DateOrder | None, folder: Path | None) -> str:
    """Write a mapping into the folder, and say what to do next."""
    namespace = path.stem.replace(":", "-")
    guesses = {grid.sheet: guess(grid, f"{namespace} {grid.sheet}".strip()) for grid in grids}
    sheets = {name: settings for name, settings in guesses.items() if settings}
    if not sheets:
        raise FindspotError("It has no rows under its first, and that row is not a triple.")
    text = PREFACE + tomli_w.dumps({"sheets": sheets} if grids[1:] else sheets[grids[0].sheet])
    preview = _preview(text, path, grids, order)
    if folder is None:
        return f"{preview}\n{text}"
    saved = _save(text, folder, path.stem)
    return f"{preview}\nCheck {saved}, then load the file with --mapping {quote(saved.name)}"


def _preview(text: str, path: Path, grids: Sequence[Grid], order: DateOrder | None) -> str:
    reading = Reading(path.name, "", None, [])
    try:
        mapping = Mapping.from_toml(text)
        for grid in grids:
            if rules := mapping.for_sheet(grid.sheet):
                read_mapped(rules, fit(rules, grid, path.parent), reading, order)
    except FindspotError as error:
        return f"The proposed mapping leaves a question. {error}"
    claims = sorted(reading.claims, key=lambda claim: claim.object is None)
    counts, firsts = Counter(c.predicate for c in claims), {c.predicate: c for c in claims[::-1]}
    entities = {mention.key for mention in count_mentions(claims)}
    lines = [
        f"The proposed mapping would make {len(claims):,} claims about {len(entities):,} entities:"
    ]
    for predicate in list(counts)[:EXAMPLES]:
        subject, _, target, value, *_ = firsts[predicate]
        ending = quoted(target.name if target else str(value))
        lines.append(f"  {counts[predicate]:>7,} like {quoted(subject.name)} {predicate} {ending}")
    return "\n".join(lines)


def _save(text: str, folder: Path, stem: str) -> Path:
    """A mapping that the user has edited is never written over."""
    path, number = folder / f"{stem}.mapping.toml", 1
    try:
        while path.exists() and path.read_bytes() != text.encode():
            number += 1
            path = folder / f"{stem}.mapping-{number}.toml"
        path.write_bytes(text.encode())
    except OSError as error:
        raise FindspotError(
            f"It needs a mapping. Cannot write {path}: {error.strerror}."
        ) from error
    return path
