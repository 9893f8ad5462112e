"""A statement cut into its clauses, with its markup gone and its footnotes set apart."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

from findspot.extraction.provenance.periods import PERIOD
from findspot.extraction.provenance.words import WORDS, any_of
from findspot.extraction.sentences import ends_abbreviation

EMPTY = re.compile(r"(?i)\W*+(?:null|none|nan|n/?a|nil)?\W*")
HTML = re.compile(r"</?(?:p|br|div|li|ul|ol|i|b|em|strong|span|a|sup|u)\b[^<>]*>|&#?\w{2,8};")
NUMBER = r"[\[{](?P<number>\d{1,3}|[a-z])[\]}]"
INLINE_NOTE = re.compile(r"([;.]?) ?\{([^{}]{3,})\}")
BULLET = re.compile(r"(?m)^[^\S\n]*(?:[-•·]|\d\d?[.)]) +(?=[^\n]*[^\W\d])")
MARK = re.compile(rf" ?(?:{NUMBER}|[\[(]see (?:foot)?note \d\d?[\])]|[¹²³⁴-⁹][⁰¹²³⁴-⁹]?)")
NOTES = re.compile(
    r"(?<![\[(]see )(?i:\b(?:(?:foot|end)?notes?|anmerkungen)|\n(?:bibliography|exhibitions?))"
    r"(?: ?:| {0,9}\n)|\n\W{0,9}?(?=\[[1a]\]|\{1\}|¹)"
)
# Lines that are only numbered may as well be the holders.
NUMBERED_NOTES = re.compile(rf"{NOTES.pattern}|\n\W{{0,9}}?(?=\(?1[.)] )")
NOTE = re.compile(rf"{NUMBER}\.?\s*|(?:^\s*|\n[^\S\n]*|(?<=\. ))\(?(?P<bare>\d\d?)[.)]\s+")
BREAK = re.compile(
    r"""[;|\n]|\.["”]?(?:(?: ?[\[{]\w{1,3}[\]}])+|(?=\s+["“(\[?]?[^\W_a-z]|\s+by ))|"""
    r", and(?= (?:thence )?by descent (?:in|to|until|through) )|"
    r"(?<=\d{4})\.(?=\s)|(?<=\w{4})\. [-–—](?= )"
)
ABBREVIATION = re.compile(rf"(?i)\b{any_of(WORDS['clauses']['abbreviations'])}$")
# These carry on the clause before them, whatever mark stands between.
CARRIES_ON = re.compile(
    rf"(?:{PERIOD}|n\.?d)(?:, by [a-z]+)?\W*$|"
    r"(?i:lot|sale|no)\W+(?:no\W+)?\d|(?i:inc|ltd|jr)\b|[,)\]]"
)
DATES = re.compile(f"(?:{PERIOD}:? ?){{1,2}}")
OPENS_CLAUSE = re.compile(f"(?i:{any_of(WORDS['clauses']['openers'] + WORDS['foreign'])})|[^a-z]")
UNFINISHED = re.compile(r"(?:[,&]| (?:and|to|by|of|from|the|in|at|with|through))$")
QUOTED = re.compile(r'(?<!\w)["“]\w[^"“”;\n]{1,200}["”]')
CLOSERS = {"(": ")", "[": "]"}


class Clause(NamedTuple):
    """The words about one holding or transfer."""

    text: str
    follows_directly: bool
    """After a semicolon. A full stop or a new line leaves room for unknown owners."""
    notes: list[str]


def clauses_of(statement: str) -> list[Clause]:
    """Return a statement's clauses, each with the footnotes that it cites."""
    if entries := _entries(statement):
        return [clause for entry in entries for clause in _of_entry(entry)]
    body, notes = _body_and_notes(plain_text(statement))
    found: list[Clause] = []
    pieces = [] if EMPTY.fullmatch(body) else [*_pieces(body)]
    is_date = [bool(DATES.fullmatch(text)) for text, _ in pieces]
    are_dated_first = pieces and (
        re.match(PERIOD, pieces[0][0]) or (sum(is_date) > 1 and not is_date[-1])
    )
    for number, (text, mark) in enumerate(pieces):
        cited = [notes[mark] for mark in map(_number, MARK.finditer(text)) if mark in notes]
        text = " ".join(text.split())
        bare = MARK.sub("", text).strip(" .")
        # In a list with each date on its own line, a date belongs to what follows it.
        is_heading = bool(found) and bool(DATES.fullmatch(found[-1].text))
        is_line = mark == "\n" or any(after == "\n" for _, after in pieces[number + 1 : number + 2])
        opens_entry = is_line and pieces[number + 1 :] and are_dated_first
        is_open = bool(found) and bool(UNFINISHED.search(found[-1].text))
        is_wrapped = mark == "\n" and (is_open or not OPENS_CLAUSE.match(text))
        is_rest = is_wrapped or (CARRIES_ON.match(text) and not opens_entry) or is_heading
        if found and (is_rest or not (bare or ".." in text)):
            last = found.pop()
            joined = f"{last.text}{' ' if is_wrapped or not bare else ', '}{text}"
            found.append(last._replace(text=joined, notes=last.notes + cited))
        else:
            found.append(Clause(text, bool(found) and mark == ";", cited))
    return found


def _body_and_notes(text: str) -> tuple[str, dict[str, str]]:
    """Return the words about the holders, with no heading or bullets, and the notes by number."""
    body, *rest = (NUMBERED_NOTES if MARK.search(text) else NOTES).split(text, maxsplit=1)
    notes = _footnotes("".join(rest))

    def set_apart(note: re.Match[str]) -> str:
        notes[number := str(len(notes) + 1)] = note[2].strip()
        return f" [{number}]{note[1]} "

    body = re.sub(r"(?i)^\W*proven(?:ance|ienz)[:\n]\s*", "", INLINE_NOTE.sub(set_apart, body))
    if body.startswith(("1. ", "1) ")):
        body = re.sub(r"(?<![,.]) (?=\d\d?[.)] [A-Z(\[])", "\n", body)
    return BULLET.sub("", body), notes


def plain_text(statement: str) -> str:
    """Return a statement without its HTML or Markdown, and with its entries in words."""
    if entries := _entries(statement):
        clauses = (clause for entry in entries for clause in _of_entry(entry))
        return "\n".join(" ".join([clause.text, *clause.notes]) for clause in clauses)
    text = re.sub(r"\r\n?|_x000D_|\\n", "\n", statement)
    # An indented line in lower case only carries on the one above.
    text = re.sub(r"(?<=\w)\n {2,99}(?=[a-z])", " ", text)
    if HTML.search(text):
        # Importing any format imports them all, which is slow.
        from findspot.loaders.formats.html import visible_text

        text = re.sub(r"<sup>\W*(\w\w?)\W*</sup>", r"[\1]", text)
        text = visible_text(text.replace("\n", "<br>"))
    text = re.sub(r"\[([^\[\]]*)\]\(https?:[^()\s]*\)", r"\1", text)
    # A footnote's number may follow the mark that ends its clause.
    return re.sub(r"([;,]) ?((?:[\[{]\d\d?[\]}] ?)+)(?=\s)", r" \2\1", text.replace("*", ""))


def closing_brackets(text: str) -> dict[int, int]:
    """Return where each bracket closes. One that is left open does not hide the next clause."""
    closes: dict[int, int] = {}
    opened: list[int] = []
    for found in re.finditer(r"[()\[\]]|\n\s*\n", text):
        sign, at = found[0], found.start()
        if sign in CLOSERS:
            opened.append(at)
        elif sign.isspace():
            opened.clear()
        elif opened:
            same = [start for start in opened[-3:] if CLOSERS[text[start]] == sign] or opened
            closes[same[-1]] = at
            del opened[bisect_left(opened, same[-1]) :]
    return closes


def _entries(statement: str) -> list[Any]:
    """Return the entries of a list in JSON, as a file has it or as a table's cell joins them."""
    if not re.match(r'\s*(?:\[\s*[{"]|\{\s*")', statement):
        return []
    try:
        entries = json.loads(f"[{statement.replace('}; {', '}, {')}]", strict=False)
    except (ValueError, RecursionError):
        return []
    return [each for entry in entries for each in (entry if isinstance(entry, list) else [entry])]


def _of_entry(entry: Any) -> list[Clause]:
    fields = entry if isinstance(entry, dict) else {"text": entry}

    def cells(pattern: str) -> list[str]:
        values = (value for name, value in fields.items() if re.search(pattern, name.lower()))
        lists = (value if isinstance(value, list) else [value] for value in values)
        found = (plain_text(f" {each}").strip() for own in lists for each in own if each)
        return [" ".join(text.split()) for text in found if not EMPTY.fullmatch(text)]

    dates = cells("^(?:date|period|year|display)") or ["–".join(cells("^(?:from|to|start|end)"))]
    words = cells("^(?:desc|text|prov|owner|holder|name|content|value)") + cells("^(?:place|loc)")
    text = ", ".join(words + cells("^(?:method|mode)")) or json.dumps(entry, ensure_ascii=False)
    first, *others = (clauses_of(text) if words else []) or [Clause(text, False, [])]
    dated = ": ".join(filter(None, (dates[0], first.text)))
    return [Clause(dated, False, first.notes + cells("note|citation")), *others]


def _number(mark: re.Match[str]) -> str:
    digits = mark[0].translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"))
    return mark["number"] or re.sub(r"\D", "", digits)


def _footnotes(text: str) -> dict[str, str]:
    """Return the footnotes by number. Only the next number starts one, as they cite each other."""
    starts: dict[str, re.Match[str]] = {}
    for found in NOTE.finditer(text):
        if (number := found["number"] or found["bare"]) in (
            str(len(starts) + 1),
            chr(ord("a") + len(starts)),
        ):
            starts[number] = found
    ends = [*(found.start() for found in starts.values()), len(text)][1:]
    return {
        number: " ".join(text[found.end() : end].split())
        for (number, found), end in zip(starts.items(), ends, strict=True)
    }


def _pieces(body: str) -> Iterator[tuple[str, str]]:
    """Yield the text's pieces, each with the mark before it. Closed brackets are not split."""
    inside = bytearray(len(body))
    quoted = ((found.start(), found.end() - 2) for found in QUOTED.finditer(body))
    for start, end in (*closing_brackets(body).items(), *quoted):
        inside[start:end] = b"\1" * (end - start)
    start, mark = 0, ""
    for found in BREAK.finditer(body):
        sign, at = found[0][0].replace(",", ";"), found.start()
        if not inside[at] and (sign != "." or _is_full_stop(body, found)):
            if text := body[start : found.end() if sign == "." else at].strip().removesuffix(" –"):
                yield text, mark
            mark, start = sign if text else mark, found.end()
    if text := body[start:].strip():
        yield text, mark


def _is_full_stop(body: str, stop: re.Match[str]) -> bool:
    before, after = body[max(0, stop.start() - 12) : stop.start()], body[stop.end() :][:12].lstrip()
    if len(stop[0]) > 2:
        return True
    if re.match(r"\((?:until |by )?\d{4}", after):
        return False
    if re.search(r"(?<!\d)\d\d?$", before) and re.match(r"\d|\w+\.? \d{4}", after):
        return False
    # "Inc." and "D.C." end many clauses, and then a verb or a bracket opens the next.
    if re.search(r"\b(?:Inc|Ltd|Co|Jr|Cie|[A-Z]\.[A-Z])$", before):
        return bool(re.match(r"(?:Purch|Sold|Acq|Gi[fv]|Bequ|By |Poss|Prob|Priv|Mrs?\. )", after))
    return not (ends_abbreviation(body, stop.start()) or ABBREVIATION.search(before))
