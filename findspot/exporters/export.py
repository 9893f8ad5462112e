"""What is exported, and the flat rows that every format makes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from findspot.record.claim import Value
from findspot.record.entity import Entity
from findspot.record.exchange import CLAIM_COLUMNS, PREDICTED, PREDICTION_COLUMNS
from findspot.record.fact import Fact
from findspot.record.keys import Mention
from findspot.record.prediction import Prediction
from findspot.record.source import Cited

Row = dict[str, Value]
"""One statement, with only the columns that it fills."""

VALUE_TYPES = {str: "text", int: "integer", float: "number"}


@dataclass(frozen=True)
class Export:
    """The claims, entities, facts and predictions that are to be written."""

    claims: Sequence[Cited]
    entities: Sequence[Entity]
    facts: Sequence[Fact]
    predictions: Sequence[Prediction] = ()

    @cached_property
    def names(self) -> dict[str, str]:
        return {entity.key: entity.name for entity in self.entities}

    @property
    def columns(self) -> tuple[str, ...]:
        return CLAIM_COLUMNS + PREDICTION_COLUMNS if self.predictions else CLAIM_COLUMNS

    def rows(self) -> Iterator[Row]:
        yield from map(export_row, self.claims)
        yield from map(self.prediction_row, self.predictions)

    def prediction_row(self, prediction: Prediction) -> Row:
        subject, predicate, target = prediction.triple
        return _filled(
            **_end("subject", Mention(subject, self.names[subject])),
            predicate=marked(predicate, PREDICTED),
            **_end("object", Mention(target, self.names[target])),
            stance=PREDICTED,
            score=float(prediction.score),
            hit_rate=prediction.hit_rate,
            model=prediction.model,
        )


def export_row(cited: Cited) -> Row:
    """Return a claim's cells by their columns."""
    claim, source = cited
    date, earliest, latest = claim.when or (None, None, None)
    document, start, end = claim.excerpt or (None, None, None)
    return _filled(
        **_end("subject", claim.subject),
        predicate=claim.predicate,
        **(_end("object", claim.object) if claim.object else {}),
        value=claim.value,
        value_type=VALUE_TYPES.get(type(claim.value)),
        stance=claim.stance.value,
        attributed_to=claim.attributed_to,
        certainty=claim.certainty,
        date=date,
        earliest=earliest.iso if earliest else None,
        latest=latest.iso if latest else None,
        quote=claim.quote,
        citation=claim.citation,
        source=source.title,
        locator=claim.locator,
        event=claim.event,
        method=claim.method,
        weight=claim.weight,
        undirected="true" if claim.undirected else None,
        chain=claim.chain,
        document=document,
        start_offset=start,
        end_offset=end,
        source_sha256=claim.first_source or source.sha256,
        unread="true" if claim.unread else None,
    )


def marked(predicate: str, stance: str) -> str:
    """Return the predicate with its stance, which then stays with a copied triple."""
    return f"[{stance}] {predicate}"


def _end(role: str, mention: Mention) -> dict[str, str | None]:
    # With no key beside it, a name that is corrected in the export makes a corrected entity.
    is_plain = mention == Mention.named(mention.name)
    return {role: mention.name, f"{role}_key": None if is_plain else mention.key}


def _filled(**cells: Value | None) -> Row:
    return {column: cell for column, cell in cells.items() if cell is not None and cell != ""}
