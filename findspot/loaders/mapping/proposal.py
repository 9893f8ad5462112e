"""A proposed mapping, written for the user to correct, and what it would make."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path
from textwrap import wrap

import tomli_w

from findspot.loaders.inputs import Input, Sheet
from findspot.loaders.mapping.guesses import doubts, guess
from findspot.loaders.mapping.plan import MappableTable, Plan
from findspot.loaders.mapping.sheets import apply_own
from findspot.loaders.text import quoted
from findspot.record.entity import count_mentions
from findspot.record.source import Reading
from findspot.util import words

PREFACE = """\
# A proposed mapping, guessed from the table's headings and cells. Correct it before you use it.
# "{Heading}" is a row's cell under that heading, and other words are fixed text.
"""
EXAMPLES = 8


def propose(file: Input, folder: Path | None, *, is_brief: bool = False) -> str:
    """Write a mapping into the folder, and say what to do next.

    A mapping that no longer fits is written as it was, since its keys and words should last.
    """
    lines: list[str] = []
    if not (text := file.reading.options.mapping):
        tables = [MappableTable(sheet.grid) for sheet in file.sheets]
        plans = [(table, guess(table, is_alone=not tables[1:])) for table in tables]
        if not (written := mapping_of(plans, is_alone=not tables[1:])):
            return ""
        remarks = [remark for table, plan in plans if plan.parties for remark in doubts(table)]
        comments = "".join(f"# {line}\n" for remark in remarks for line in wrap(remark, 96))
        text = f"{PREFACE}{comments}\n{written}"
        lines = [] if is_brief else [_preview(text, file), *remarks]
    if folder is None:
        return "" if is_brief else "\n".join([*lines, text])
    try:
        saved = save(text, folder, file.path.stem)
    except OSError as error:
        return "\n".join([*lines, f"Cannot write a mapping in {folder}: {error.strerror}."])
    name = json.dumps(saved.name, ensure_ascii=False).replace("`", r"\u0060")
    return "\n".join([*lines, f"Check {saved}, then load the file with `mapping={name}`"])


def mapping_of(plans: Sequence[tuple[MappableTable, Plan]], *, is_alone: bool) -> str:
    """Return the mapping of one file's tables, which is empty if no plan names anyone."""
    sheets = {table.sheet: table.settings(plan) for table, plan in plans if plan.parties}
    if not sheets:
        return ""
    return tomli_w.dumps(next(iter(sheets.values())) if is_alone else {"sheets": sheets})


def save(text: str, folder: Path, stem: str, replacing: str | None = None) -> Path:
    """Write a mapping where no other is, unless that other is just the text `replacing`."""
    ours = {each.encode() for each in (text, replacing) if each}
    names = (f"{stem}.mapping{f'-{number}' * (number > 1)}.toml" for number in count(1))
    path = next(p for name in names if not (p := folder / name).exists() or p.read_bytes() in ours)
    path.write_bytes(text.encode())
    return path


def _preview(text: str, file: Input) -> str:
    options = file.reading.options._replace(mapping=text)
    trial = Input(file.path, True, Reading(file.reading.title, "", None, [], options=options))
    trial.sheets = [Sheet(trial, sheet.grid) for sheet in file.sheets]
    with trial.failing():
        apply_own(trial)
    if trial.error:
        return f"The proposed mapping leaves a question. {trial.error}"
    claims = sorted(trial.reading.claims, key=lambda claim: claim.object is None)
    counts, firsts = Counter(c.predicate for c in claims), {c.predicate: c for c in claims[::-1]}
    entities = {mention.key for mention in count_mentions(claims)}
    made = f"{words.count(len(claims), 'claim')} about {words.count(len(entities), 'entity')}"
    lines = [f"The proposed mapping would make {made}:"]
    for predicate, number in islice(counts.items(), EXAMPLES):
        first = firsts[predicate]
        end = quoted(first.object.name if first.object else str(first.value))
        lines.append(f"  {number:>7,} like {quoted(first.subject.name)} {predicate} {end}")
    if len(counts) > EXAMPLES:
        lines.append(f"  and claims of {len(counts) - EXAMPLES:,} more kinds")
    return "\n".join(lines)
