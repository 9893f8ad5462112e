"""The case as a file for other tools."""

from pathlib import Path
from typing import TypedDict

from findspot import exporters
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.outputs import writing_output
from findspot.case.scopes import members, select
from findspot.errors import FindspotError
from findspot.record.claim import Stance
from findspot.record.entity import count_mentions, derive_entities
from findspot.record.fact import derive_facts
from findspot.record.scope import Scope
from findspot.util.notices import notify
from findspot.util.words import count


class Exported(TypedDict):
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
    overwrite: bool = False,
) -> Exported:
    """Write the record in the format that the file's suffix names, with the newest run if asked."""
    path = Path(file)
    write = exporters.writer_for(path, format)
    with case.reading() as reader:
        if any(case.place(path) in source.paths for source in reader.sources()):
            raise FindspotError(f"{path} is one of this case's sources. Choose another name.")
        inside, _ = select(reader.claims(), scope, tuple(Stance))
        run = reader.run() if predictions else None
        guesses = reader.predictions(run.name) if run else []
        rules = reader.rules
    belonging = members(inside, scope or Scope())
    cited = [own for own in inside if own.claim.subject.key in belonging]
    if idle := len(inside) - len(cited):
        notify(f"Left out: {count(idle, 'claim')} describing entities with no link in the period.")
    claims = [claim for claim, _ in cited]
    entities = derive_entities(count_mentions(claims), claims, rules.placeholders)
    facts = derive_facts(claims, rules.vocabulary)
    keys = {entity.key for entity in entities}
    guesses = [guess for guess in guesses if {guess.triple.subject, guess.triple.object} <= keys]
    contents = exporters.Export(cited, entities, facts, guesses)
    with writing_output(path, overwrite) as draft:
        notes = write(contents, draft)
    for note in notes:
        notify(note)
    return Exported(
        file=str(path),
        claims=len(claims),
        entities=len(entities),
        facts=len(facts),
        predictions=len(guesses),
    )
