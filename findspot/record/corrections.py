"""A correction is a decision. Its claim is derived from it, beside the claim that it corrects."""

from findspot.record.claim import Claim
from findspot.record.decision import Decision
from findspot.record.source import Reading, Source


def correction_name(decision: Decision) -> str:
    """Return the `extraction` of a correction's source."""
    return f"correction {decision.sequence}"


def correction_reading(decision: Decision, read: Claim, file: Source) -> Reading:
    """Return the corrected claim, at the place in the file where the model's now stands."""
    assert decision.correction
    claim = decision.correction._replace(
        quote=read.quote,
        event=read.event,
        excerpt=read.excerpt,
        locator=read.locator,
        citation=read.citation,
    )
    return Reading.extracted(file, correction_name(decision), [claim])


def correction_note(claim: Claim) -> str:
    speaker = claim.attributed_to and f"according to {claim.attributed_to}"
    details = filter(None, (claim.stance.value, speaker, claim.when and claim.when.text))
    return f"to {claim.sentence.removeprefix(f'[{claim.stance}] ')} ({', '.join(details)})"
