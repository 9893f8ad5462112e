"""What the case says against a link: claims and passages that deny it."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from findspot.cypher.reader import Reader
from findspot.record.claim import Stance
from findspot.record.fact import Triple

if TYPE_CHECKING:
    from findspot.case.predictor import LeadPredictor


def by_claims(reader: Reader, links: Collection[Triple]) -> Iterator[str]:
    """Yield a sentence for each source that has a claim denying one of these links."""
    ids = {id for link in links for id in (link.id, *link.counterparts)}
    denying = (own for own in reader.claims_of(ids) if own.claim.stance is Stance.DENIED)
    yield from dict.fromkeys(
        f"{claim.citation or source.title} denies “{' '.join(claim.wording[:3])}”."
        for claim, source in denying
    )


def by_passages(predictor: "LeadPredictor", links: Collection[Triple]) -> Iterator[str]:
    """Yield a sentence for each passage in which the last training found such a link denied."""
    found = (predictor.trained.denial((*row,)) for row in predictor.rows_of(links).tolist())
    for document, start, end in dict.fromkeys(filter(None, found)):
        for text in predictor.documents({document}).values():
            words = text.words(start, end)
            yield f"A passage of {text.source.title} seems to deny a link between them: “{words}”"
