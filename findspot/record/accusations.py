"""Links that would accuse someone. No model may guess at those unless the vocabulary says so."""

import re

from findspot.record.keys import predicate_key

ACCUSING = re.compile(
    r"\b(?:arrest|convict|indict|prosecuted|sentenced|jail|imprison|accused|suspect|guilty|charged|"
    r"investigated|raid(?:ed|s)?\b|loot|smuggl|traffick|steal|stole|theft|thie[fv]|rob(?:bed|ber|s\b)|"
    r"plunder|pillag|fraud|defraud|forge[drs]|fake[dr]|brib(?:e|ing)|launder|murder|kill(?:ed|er|s)\b|"
    r"crim(?:e|inal)|illegal|illicit|tombarol|huaquer|legal status)"
)
# "Stolen from" names a victim, and "looted in" a place.
OF_A_LOSS = re.compile(r" (?:from|at|in|near)$")


def may_predict(predicate: str, said: bool | None) -> bool:
    """Return whether models may guess at a predicate, given what the vocabulary `said` of it."""
    words = predicate_key(predicate)
    accuses = ACCUSING.search(words) and not OF_A_LOSS.search(words)
    return not accuses if said is None else said


def is_accusing_name(name: str) -> bool:
    """Return whether a link to a name would accuse, as one to "convicted" or "looters" would.

    Further capitals show a real name, such as the Art Crime Team's or Ann Forger's.
    """
    first, *rest = name.split() or [""]
    is_title = bool(rest) and first.istitle() and rest[0].istitle()
    return not is_title and bool(ACCUSING.search(name.lower()))
