"""A statement cut into its clauses, with its footnotes set apart."""

import re
from typing import NamedTuple

from findspot.extraction.dates import DATE
from findspot.extraction.sentences import ends_abbreviation

NOTES = re.compile(r"(?i:\b(?:foot)?notes?)(?: ?:|\s*\n)|\n[^\S\n]*(?=\[1\]|1\. )")
NOTE = re.compile(r"\[(\d\d?)\]\.?\s*|(?:^\s*|\n[^\S\n]*|(?<=\. ))(\d\d?)\.\s+")
MARK = re.compile(r" ?\[(\d\d?)\]")
BREAK = re.compile(r"""[()\[\]]|;|\n|\.["”]?(?: ?\[\d\d?\])*(?=\s+["“(\[]?[^\W\d_a-z])""")
# These carry on the clause before them, whatever mark stands between.
CARRIES_ON = re.compile(
    rf"(?:(?:in|on|by|until) )?{DATE}\W*$|n\.?d\.?$|(?i:lot|sale)\W+(?:no\W+)?\d"
)
OPENS_CLAUSE = re.compile(
    r"(?i)ex\W|by |to |from |thence|(?:his|her|their) |gift|given|bequ|purch|sold|acq|desc|inher|"
    r"poss|prob|private|the artist|[^a-z]|(?-i:[A-Z])"
)
MAX_BRACKET_LENGTH = 400


class Clause(NamedTuple):
    text: str
    follows_directly: bool
    """After a semicolon. A full stop or a new line leaves room for unknown owners."""
    notes: list[str]


def clauses_of(statement: str) -> list[Clause]:
    """Return a statement's clauses, each with the footnotes that it cites."""
    body, *rest = NOTES.split(statement.replace("\r\n", "\n"), maxsplit=1)
    notes = _footnotes("".join(rest))
    found: list[Clause] = []
    for text, mark in _pieces(body):
        cited = [notes[number] for number in MARK.findall(text) if number in notes]
        text = " ".join(text.split())
        is_wrapped = mark == "\n" and not OPENS_CLAUSE.match(text)
        if found and (is_wrapped or CARRIES_ON.match(text) or not MARK.sub("", text).strip(" .")):
            last = found.pop()
            joined = f"{last.text}{' ' if is_wrapped else ', '}{text}"
            found.append(last._replace(text=joined, notes=last.notes + cited))
        elif any(map(str.isalnum, text)):
            found.append(Clause(text, bool(found) and mark == ";", cited))
    return found


def _footnotes(text: str) -> dict[str, str]:
    """Return the footnotes by number. Only the next number starts one, as they cite each other."""
    starts: list[re.Match[str]] = []
    for found in NOTE.finditer(text):
        if int(found[1] or found[2]) == len(starts) + 1:
            starts.append(found)
    ends = [*(found.start() for found in starts[1:]), len(text)]
    return {
        str(number): " ".join(text[found.end() : end].split())
        for number, (found, end) in enumerate(zip(starts, ends, strict=False), start=1)
    }


def _pieces(body: str) -> list[tuple[str, str]]:
    """Return the text's pieces, each with the mark before it. Closed brackets are not split."""
    pieces, start, mark, depth = [], 0, "", 0
    for found in BREAK.finditer(body):
        sign, at = found[0][0], found.start()
        if sign in "([":
            depth += ")]"[sign == "["] in body[at : at + MAX_BRACKET_LENGTH].partition("\n\n")[0]
        elif sign in ")]":
            depth = max(0, depth - 1)
        elif not depth and not (sign == "." and ends_abbreviation(body, at)):
            text = body[start : found.end() if sign == "." else at].strip()
            if text:
                pieces.append((text, mark))
            mark, start = sign if text else mark, found.end()
    return [*pieces, *([(body[start:].strip(), mark)] if body[start:].strip() else [])]
