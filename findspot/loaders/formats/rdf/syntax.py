"""From a file in any of RDF's syntaxes to its quads."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate
from pathlib import PurePath
from typing import Any

import pyoxigraph
from pyoxigraph import Quad, RdfFormat

from findspot.errors import BadFile
from findspot.loaders.formats.graph_xml import xml_root
from findspot.record.source import Reading, Rejected
from findspot.util.limits import DEEPEST, LONGEST_TEXT, TOO_DEEP, containers, nested

Located = list[tuple[str, Quad]]

# The brackets of whatever nests, and all in which such signs are only words.
BRACKETS = re.compile(
    r"""(<<\(?|\)?>>|\{\||\|\}|[\[\]()])|\\.|<[^<>]*+>|#.*"""
    + "".join(
        rf"|{q * 3}(?:[^\\]|\\[\s\S])*?(?:{q * 3}|\Z)|{q}(?:[^{q}\\]|\\.)*+{q}?" for q in "\"'"
    )
)
OPENING = ("<<", "{|", "[", "(")
TOO_LONG = f"A text in it is longer than the limit of {LONGEST_TEXT:,} characters, or 16 MB."


def read_quads(data: bytes, text: str, reading: Reading) -> Located:
    """Return the file's quads with their locators.

    The parser has no limit on depth and crashes without one, so each syntax is checked first.
    """
    if (reading.options.format or PurePath(reading.title).suffix[1:].lower()) in ("nt", "nq"):
        return list(_lines(text, reading))
    if re.match(r"\s*<(?:\?xml|!|[\w:]+\s)", text):
        xml_root(data)
        syntax, text = RdfFormat.RDF_XML, re.sub(r"^\s*<\?xml.*?\?>", "", text)
    elif re.match(r'[\s\[]*\{\s*"', text):
        _check_json(text)
        syntax = RdfFormat.JSON_LD
    else:
        _check_brackets(text)
        syntax = RdfFormat.TRIG
    try:
        # A relative URI has meaning in its own file only.
        quads = _parsed(text, syntax, f"file:///{reading.sha256[:12]}/")
        return [(f"triple {number}", quad) for number, quad in enumerate(quads, start=1)]
    except SyntaxError as error:
        if syntax == RdfFormat.JSON_LD and "remote context" in error.msg:
            raise BadFile(
                "Its @context is on the web, and nothing is fetched. Paste the context into it."
            ) from error
        raise BadFile(f"It is not valid {syntax.name}: {error.msg}.") from error


def _parsed(text: str, syntax: RdfFormat, base: str | None = None) -> Iterator[Quad]:
    may_be_long = len(text) > LONGEST_TEXT
    try:
        for quad in pyoxigraph.parse(text, syntax, base_iri=base, lenient=True):
            if may_be_long and any(len(getattr(term, "value", "")) > LONGEST_TEXT for term in quad):
                raise BadFile(TOO_LONG)
            yield quad
    # The parser's own limit on one term.
    except MemoryError:
        raise BadFile(TOO_LONG) from None


def _lines(text: str, reading: Reading) -> Iterator[tuple[str, Quad]]:
    """Yield the quads line by line, so that a broken one spoils no other."""
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        _check_brackets(line)
        try:
            for quad in _parsed(line, RdfFormat.N_QUADS):
                yield f"line {number}", quad
        except SyntaxError as error:
            cause = error.msg.partition(": ")[2]
            reading.rejected.append(Rejected(f"line {number}", f"It is not a triple: {cause}."))


def _check_brackets(text: str) -> None:
    if sum(map(text.count, OPENING)) > DEEPEST:
        steps = (1 if sign.startswith(OPENING) else -1 for sign in BRACKETS.findall(text) if sign)
        if max(accumulate(steps), default=0) > DEEPEST:
            raise BadFile(TOO_DEEP)


def _check_json(text: str) -> None:
    def checked(entries: list[tuple[str, Any]]) -> dict[str, Any]:
        for context in (value for key, value in entries if key == "@context"):
            for terms in containers(context if isinstance(context, list) else [context]):
                _check_terms(terms if isinstance(terms, dict) else {})
        return dict(entries)

    # The RDF parser will say what is wrong with the JSON.
    with suppress(ValueError):
        nested(partial(json.loads, object_pairs_hook=checked, parse_int=str, strict=False), text)


def _check_terms(terms: dict[str, Any]) -> None:
    """Refuse a context whose terms are defined by each other too deeply."""

    def uses(term: str) -> set[str]:
        meaning = terms[term]
        words = [term, *(meaning.values() if isinstance(meaning, dict) else [meaning])]
        texts = {word for word in words if isinstance(word, str)}
        named = texts | {text.split(":")[0] for text in texts}
        return {name for name in named if name in terms and name != term}

    used = {term: uses(term) for term in terms}
    level = set(terms)
    for _ in range(DEEPEST):
        level = set[str]().union(*map(used.__getitem__, level))
    if level:
        raise BadFile(TOO_DEEP)
