"""The predicates that give the date of a birth or a death."""

import re

from findspot.record.keys import predicate_key

BORN, DIED = LIFE_DATES = "born", "died"
FORMS = {
    BORN: r"(?:was )?born(?: on| in)?|dob|(?:date|year) of birth|birth(?: ?date| ?year)?",
    DIED: r"died(?: on| in)?|dod|(?:date|year) of death|death(?: ?date| ?year)?",
}


def life_date(predicate: str) -> str | None:
    """Return `born` or `died`, if a predicate may give that date. `born in` may give a place."""
    words = predicate_key(predicate)
    return next((own for own, form in FORMS.items() if re.fullmatch(form, words)), None)
