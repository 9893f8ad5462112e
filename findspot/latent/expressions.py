"""What-if expressions, such as `Rome - Italy + Peru` and `Ada Lane + sold_to`."""

import re
from typing import NamedTuple

from findspot.errors import BadArgument

MAX_TERMS = 12
# A sign needs spaces around it, so that the hyphen in a name is none.
TERM = re.compile(
    r"""
    \s+ (?P<sign> [-+−–] ) \s+
    (?: "(?P<quoted> (?:[^"]|"")+ )" | “(?P<curled> [^”]+ )” | \[(?P<bracketed> [^\]]+ )\]
      | (?P<bare> (?! [-+−–] (?:\s|$) ) \S .*? ) )
    (?= \s [-+−–] (?:\s|$) | $ )
    """,
    re.VERBOSE,
)
FORM = (
    "Write an entity, then steps such as “+ predicate” or “- B + C”, with spaces around each "
    'sign. Put a name that holds such a sign in "double quotes".'
)


class ExpressionTerm(NamedTuple):
    added: bool
    name: str
    is_predicate: bool | None
    """None where the name must tell: quotes mark an entity, and square brackets a predicate."""


def parse(expression: str) -> list[ExpressionTerm]:
    """Return an expression's signed terms, or raise BadArgument."""
    text, place = " + " + " ".join(expression.split()), 0
    terms: list[ExpressionTerm] = []
    while place < len(text):
        if len(terms) == MAX_TERMS:
            raise BadArgument(f"An expression may have up to {MAX_TERMS} terms.")
        if not (found := TERM.match(text, place)):
            raise BadArgument(f"Cannot read “{expression}”. {FORM}")
        entity = found["curled"] or (found["quoted"] or "").replace('""', '"')
        marked = None if found["bare"] else not entity
        name = entity or found["bracketed"] or found["bare"]
        terms.append(ExpressionTerm(found["sign"] == "+", name, marked))
        place = found.end()
    return terms
