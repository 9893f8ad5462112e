"""The case as a file for other tools."""

from pathlib import Path
from typing import TypedDict

from findspot import exporters
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.outputs import check_not_a_source, writing_output
from findspot.case.redaction.exports import (
    redacted_claims,
    redacted_fact,
    redacted_prediction,
    redacted_types,
)
from findspot.case.redaction.redactor import redactor_for
from findspot.case.scopes import members, select, with_known_sources
from findspot.record.claim import Stance
from findspot.record.entity import count_mentions, derive_entities
from findspot.record.fact import derive_facts
from findspot.record.scope import Scope
from findspot.util.notices import notify
from findspot.util.results import Strings
from findspot.util.words import count


class Exported(TypedDict):
    """The file that was written, and how much of the case it holds."""

    file: str
    claims: int
    entities: int
    facts: int
    predictions: int


def export(
    case: Case,
    file: File,
    *,
    format: str | None = None,
    scope: Scope | None = None,
    predictions: bool = False,
    redact: bool = False,
    hide: Strings = (),
    overwrite: bool = False,
) -> Exported:
    """Write the case's claims to a file for other tools, such as Excel, Gephi or a triple store.

    Args:
        file: Where to write. Its suffix names the format: csv, xlsx, json, jsonl, gexf, graphml,
            ttl, nt, nq, rdf, jsonld, ftm for FollowTheMoney, or tsv for PyKEEN.
        format: The format, if it is not the one that the suffix names.
        scope: The part of the case to export. By default it is the whole.
        predictions: Whether to add the links that the newest rewiring predicted. Each is marked as
            a prediction, and can never be loaded as a claim. FollowTheMoney never has them.
        redact: Whether to give pseudonyms to all who may be living, and to leave out what cannot
            be cleaned. `redactions` shows who they are.
        hide: More names to hide in this file. Giving any turns `redact` on.
        overwrite: Whether to replace a file that Findspot did not write, or that was changed since.

    Returns:
        The file's path, and its numbers of claims, entities, facts and predictions.

    Raises:
        BadArgument: No format has that name.
        Conflict: The file is one of the case's sources, or holds someone's work.

    Example:
        >>> findspot.export(case, "network.gexf")
    """
    path = Path(file)
    write = exporters.writer_for(path, format)
    check_not_a_source(case, path)
    if predictions and not exporters.holds_predictions(write):
        notify("Predictions were left out, as this format cannot tell them from facts.")
        predictions = False
    with case.reading() as reader:
        scope = with_known_sources(scope or Scope(), reader)
        inside, _ = select(reader.claims(), scope, tuple(Stance))
        run = reader.run() if predictions else None
        guesses = reader.predictions(run.name) if run else []
        rules, overrides = reader.rules, reader.rules.overrides
    belonging = members(inside, scope)
    cited = [own for own in inside if own.claim.subject.key in belonging]
    if idle := len(inside) - len(cited):
        notify(f"Left out: {count(idle, 'claim')} describing entities with no link in the period.")
    if redactor := redactor_for(case, path, redact, hide):
        present = {key for claim, _ in cited for key in claim.keys}
        guesses = [redacted_prediction(redactor, x) for x in guesses if {*x.ends} <= present]
        cited = redacted_claims(redactor, cited)
        overrides = redacted_types(redactor, overrides, present)
    claims = [claim for claim, _ in cited]
    entities = derive_entities(count_mentions(claims), claims, rules.placeholders, overrides)
    facts = derive_facts(claims, rules.vocabulary)
    if redactor:
        # The vocabulary words a fact in its own way, which may hold a name too.
        facts = [redacted_fact(redactor, fact) for fact in facts]
    keys = {entity.key for entity in entities}
    guesses = [guess for guess in guesses if {guess.triple.subject, guess.triple.object} <= keys]
    contents = exporters.Export(cited, entities, facts, guesses)
    with writing_output(path, overwrite) as draft:
        write(contents, draft)
    if redactor:
        notify(redactor.summary())
    return Exported(
        file=str(path),
        claims=len(claims),
        entities=len(entities),
        facts=len(facts),
        predictions=len(guesses),
    )
