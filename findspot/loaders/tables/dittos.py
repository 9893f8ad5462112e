"""Marks that stand for another cell, or for none."""

import re
from collections.abc import Set

STROKES = r"""(?:["“”„″〃»«]{1,2}|,,|''|’’)"""
WORDS = r"(?:(?:do|dto|id|ib|desgl|dgl|ebd)\.|(?:ditto|dito|detto|idem|ibid|ibidem|d[°º])\.?)"
DITTO = re.compile(
    rf"\s*(?:(?:{STROKES}|{WORDS})(?:\s+(?:{STROKES}|{WORDS}))*|[-–—]+ ?(?:{STROKES}|do|//) ?[-–—]+"
    r"|(?:same )?as above\.?)\s*",
    re.IGNORECASE,
)
IBID = re.compile(r"\s*(?:ibid(?:em)?|ebd|ebenda)\b\.?[,:]? *(([^\W\d]*)\.? ?\d.*)", re.IGNORECASE)
"""The work above, at another page."""
PARTIAL = re.compile(r"""\s*(?:[A-ZÀ-Þ][^\W\d]*\.? +){1,2}(?:do\.|ditto|["”〃])\s*""")
"""Part of the name above, as in “Mary do.”. Nothing shows which part."""
PAGE = r"(?:pp?|pages?|ff?|fols?|folio|s|bl)"
LONGEST_DITTO = 40
DASHES = frozenset(dash * count for dash in "-‐–—−" for count in (1, 2, 3))
"""A cell of dashes is an empty one."""
NOTHING = DASHES | {"n/a", "N/A", "#N/A", "NA", "nan", "NaN", "none", "None", "null", "NULL"}
"""So are these, where no name can be meant."""


def empty_words(role: str) -> frozenset[str]:
    """Return what stands for an empty cell in a column with that role."""
    as_written = ("subject", "predicate", "object", "date", "until", "certainty")
    return DASHES if role in as_written else NOTHING


def dittos_among(cells: Set[str]) -> set[str]:
    # Two apostrophes alone are how programs write an empty cell.
    short = (cell for cell in cells if len(cell) <= LONGEST_DITTO and cell != "''")
    return {
        cell
        for cell in short
        if DITTO.fullmatch(cell) or IBID.fullmatch(cell) or PARTIAL.fullmatch(cell)
    }


def repeated(mark: str, above: str) -> str:
    """Return what a mark stands for. Under “Ledger A, p. 4”, “ibid., p. 5” is “Ledger A, p. 5”."""
    if PARTIAL.fullmatch(mark) and not DITTO.fullmatch(mark):
        return ""
    if not (above.strip() and (found := IBID.fullmatch(mark))):
        return above
    place = rf"[,:]? (?:{PAGE}|{found[2] or PAGE})\.? ?\d|[,:] ?\d{{1,3}}(?:[-–]\d+)?\.?$"
    work = re.split(place, above.strip(), maxsplit=1, flags=re.IGNORECASE)[0]
    return f"{work}, {found[1]}"
