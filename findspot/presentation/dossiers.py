"""A dossier's sections, as the terminal, the page and the report title and word them."""

from collections import defaultdict

from findspot.api.entities import Dossier, timeline
from findspot.case.citations import CitedFact
from findspot.extraction.provenance.facts import act_named
from findspot.presentation import chains, pictures, wording
from findspot.presentation.wording import citation
from findspot.record.keys import plain
from findspot.record.money import is_named_as_money

Line = tuple[str, list[str]]
"""Words, and the citations or remarks that go with them."""

FACTS, VALUES, DENIED, CHAIN = "Facts", "Described as", "Denied", "Chain of owners"
ACCOUNTS, STATEMENT = "Accounts that disagree", "The chain in the standard form"
CONTRADICTIONS, TIMELINE = "Contradictions", "Timeline"
PICTURES = "Pictures"
MENTIONS, COMPANIONS = "Mentions", "Named in the same sentence"


def sections(dossier: Dossier) -> dict[str, list[Line]]:
    """Return the lines of each section that has any, by its title. The facts are not among them."""
    companions = "; ".join(other["name"] for other in dossier["mentioned_with"])
    contradicting = (claim for claims in dossier["contradictions"] for claim in claims)
    found: dict[str, list[Line]] = {
        VALUES: _values(dossier),
        PICTURES: [(pictures.titled(own), [pictures.cited(own)]) for own in dossier["pictures"]],
        CHAIN: [(chains.line(link), link["evidence"]) for link in dossier["chain"]],
        ACCOUNTS: [
            (chains.account_title(account), [*map(chains.line, account["chain"])])
            for account in dossier["accounts"]
        ],
        STATEMENT: [(line, []) for line in (dossier["statement"] or "").splitlines() if line],
        CONTRADICTIONS: [(wording.claimed(claim), [citation(claim)]) for claim in contradicting],
        TIMELINE: [
            (f"{moment.claim['when']}: {wording.claimed(moment.claim)}", [citation(moment.claim)])
            for moment in timeline(dossier)
        ],
        DENIED: [(wording.stated(fact), wording.citations(fact)) for fact in dossier["denied"]],
        MENTIONS: [(f"“{m['quote']}”", [wording.unquoted(m)]) for m in dossier["mentions"]],
        COMPANIONS: [(companions, [wording.TOGETHER])] if companions else [],
    }
    return {title: lines for title, lines in found.items() if lines}


def _values(dossier: Dossier) -> list[Line]:
    """Return each value once. A price is that of its row's dealing, and describes no seller."""
    claims = (claim for fact in dossier["facts"] for claim in fact["claims"])
    dealings = {
        (own["source"], own["locator"]): own
        for own in claims
        if own["subject"] in (dossier["name"], *dossier["aliases"]) and act_named(own["predicate"])
    }
    lines = defaultdict(list)
    for claim in dossier["values"]:
        words, dealing = wording.valued(claim), dealings.get((claim["source"], claim["locator"]))
        if dealing and is_named_as_money(claim["predicate"].removeprefix("currency of ")):
            words += f", where {wording.claimed(dealing)}"
        lines[words].append(citation(claim))
    return [*lines.items()]


def facts_with(words: str, facts: list[CitedFact]) -> list[CitedFact]:
    """Return the facts whose statements hold these words, whatever their accents."""
    wanted = plain(words)
    return [fact for fact in facts if wanted in plain(wording.statement(fact))]
