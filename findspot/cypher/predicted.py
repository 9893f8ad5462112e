"""Which guesses the record has not settled, and the PREDICTED edges that stand for them."""

import json
from collections.abc import Iterable, Sequence

from findspot.cypher import rows
from findspot.cypher.database import Database
from findspot.cypher.reader import Reader
from findspot.record.fact import Triple
from findspot.record.keys import entity_id
from findspot.record.prediction import Prediction
from findspot.record.scope import View
from findspot.record.views import MAX_RECIPIENTS, WROTE_TO


def sync_predictions(reader: Reader) -> None:
    """Make the PREDICTED edges equal to each run's open predictions.

    Only those that differ are written. The claims must already point to their facts.
    """
    database = reader.database
    if not (runs := database.read("predictions_as_made")):
        return
    wanted = [
        prediction
        for run in runs
        for prediction in _still_open(reader, rows.predictions_from(run), json.loads(run["scope"]))
    ]
    held = {
        Prediction(Triple(subject, predicate, target), *rest): edge
        for edge, subject, predicate, target, *rest in database.read("predicted_edges")[0]["edges"]
    }
    missing = [prediction for prediction in wanted if not held.pop(prediction, None)]
    database.write_batches("delete_facts", [*held.values()], str, "Removing predictions")
    database.write_batches(
        "create_predictions", missing, rows.prediction_row, "Writing predictions"
    )


def unsettled(
    reader: Reader, facts: Sequence[Triple], most_recipients: int | None, *, unlinked: bool = False
) -> set[Triple]:
    """Return the guesses that no source states or denies, reading only what is about them.

    Both ends must still be there and be no placeholder. With `unlinked`, no claim may join them.
    """
    database, most = reader.database, most_recipients or MAX_RECIPIENTS[View.PEOPLE]
    ends = particular(database, {key for fact in facts for key in (fact.subject, fact.object)})
    facts = [fact for fact in facts if ends >= {fact.subject, fact.object}]
    if not unlinked:
        return {*facts} - _stated(database, facts) - _written(database, facts, most)
    pairs = [*{(fact.subject, fact.object) for fact in facts}]
    rows = [[[entity_id(key), reader.rules.merges.members(key)] for key in pair] for pair in pairs]
    ties = [Triple(a, WROTE_TO, b) for pair in pairs for a, b in (pair, pair[::-1])]
    linked = {pairs[n] for n in database.read("linked_pairs", rows=rows)[0]["found"]}
    linked |= {pair for a, _, b in _written(database, ties, most) for pair in ((a, b), (b, a))}
    return {fact for fact in facts if (fact.subject, fact.object) not in linked}


def particular(database: Database, keys: Iterable[str]) -> set[str]:
    """Return the keys of those that are entities, and no placeholders."""
    return {*database.read("particular_entities", ids=[*map(entity_id, keys)])[0]["keys"]}


def _still_open(
    reader: Reader, made: Sequence[Prediction], scope: dict[str, int | None]
) -> list[Prediction]:
    """Return a run's predictions about merged entities, less those settled or rejected."""
    rules, head = reader.rules, reader.rules.merges.head
    facts: dict[str, tuple[Triple, Prediction]] = {}
    for prediction in made:
        subject, predicate, target = prediction.triple
        fact = rules.triple(subject, predicate, target)
        if fact.subject != fact.object and fact.id not in rules.rejected:
            merged = prediction._replace(triple=Triple(head(subject), predicate, head(target)))
            facts.setdefault(fact.id, (fact, merged))
    kept = unsettled(reader, [fact for fact, _ in facts.values()], scope["most_recipients"])
    return [prediction for fact, prediction in facts.values() if fact in kept]


def _stated(database: Database, facts: Sequence[Triple]) -> set[Triple]:
    ids = {fact: (fact.id, *fact.counterparts) for fact in facts}
    found = database.read("stated_facts", facts=[id for both in ids.values() for id in both])
    stated = {*found[0]["facts"]}
    return {fact for fact, both in ids.items() if stated.intersection(both)}


def _written(database: Database, facts: Sequence[Triple], most_recipients: int) -> set[Triple]:
    """Return the `wrote_to` triples that messages show. They are no claims of their own."""
    asked = {
        (entity_id(fact.subject), entity_id(fact.object), most_recipients): fact
        for fact in facts
        if fact.predicate == WROTE_TO
    }
    found = database.read("correspondents", rows=[*map(list, asked)])[0]["found"] if asked else []
    return {asked[tuple(row)] for row in found}
