"""Marks that stand for another cell, or for none."""

import re
from collections.abc import Iterable

STROKES = r"""(?:["“”„″〃]{1,2}|,,|''|’’)"""
WORDS = r"(?:(?:do|dto|id|ib|desgl|dgl|ebd)\.|(?:ditto|dito|detto|idem|ibid|ibidem|d[°º])\.?)"
DITTO = re.compile(
    rf"\s*(?:(?:{STROKES}|{WORDS})(?:\s+(?:{STROKES}|{WORDS}))*|[-–—]+ ?(?:{STROKES}|do|//) ?[-–—]+"
    r"|(?:same )?as above\.?)\s*",
    re.IGNORECASE,
)
LONGEST_DITTO = 24
DASHES = frozenset(dash * count for dash in "-‐–—−" for count in (1, 2, 3))
"""A cell of dashes is an empty one."""
NOTHING = DASHES | {"n/a", "N/A", "#N/A", "NA", "nan", "NaN", "none", "None", "null", "NULL"}
"""So are these, where no name can be meant."""


def empty_words(role: str) -> frozenset[str]:
    """What stands for an empty cell in a column with that role."""
    as_written = ("subject", "predicate", "object", "date", "until", "certainty")
    return DASHES if role in as_written else NOTHING


def dittos_among(cells: Iterable[str]) -> set[str]:
    # Two apostrophes alone are how programs write an empty cell.
    return {c for c in set(cells) if len(c) <= LONGEST_DITTO and DITTO.fullmatch(c)} - {"''"}
