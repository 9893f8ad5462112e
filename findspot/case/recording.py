"""Storing a claim that a person has typed, as a decision with a source of its own."""

from findspot.case.changes import Change
from findspot.case.citations import ClaimRow, claim_row
from findspot.case.lookup import find_predicate, find_unmerged
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, Conflict, NotFound
from findspot.record.claim import BY_RECORDING, Claim, Stance
from findspot.record.dates import TypedDate, as_typed, parse_typed
from findspot.record.decision import RECORDED
from findspot.record.keys import Mention
from findspot.record.source import Cited, Reading, hash_of
from findspot.util.choices import one_of
from findspot.util.limits import LONGEST_NAME
from findspot.util.notices import notify


class RecordedClaim(ClaimRow):
    """A claim that a person has recorded."""

    number: int
    """The number by which `undo` takes it back."""


def typed_words(words: object, what: str) -> str:
    """Return what was typed for a name or a predicate, with its spacing put right."""
    if not (isinstance(words, str) and (words := " ".join(words.split()))):
        raise BadArgument(f"The {what} is missing.")
    if len(words) > LONGEST_NAME:
        raise BadArgument(f"The {what} is over the limit of {LONGEST_NAME:,} characters.")
    return words


def end_named(reader: Reader, name: str) -> Mention:
    """Return the entity with this name, or else a new one."""
    try:
        return find_unmerged(reader, name)
    except NotFound:
        notify(f"“{name}” is new to the case.")
        return Mention.named(name)


def typed_link(reader: Reader, subject: str, predicate: str, target: str) -> Claim:
    """Return a bare claim of a link, and say which of its three parts are new to the case."""
    if not all(isinstance(each, str) and each.strip() for each in (subject, predicate, target)):
        raise BadArgument("A claim needs a subject, a predicate and an object.")
    start, predicate = typed_words(subject, "subject"), typed_words(predicate, "predicate")
    ends = end_named(reader, start), end_named(reader, typed_words(target, "object"))
    try:
        find_predicate(reader, predicate)
    except NotFound:
        notify(f"The predicate “{predicate}” is new to the case.")
    return Claim(ends[0], predicate, ends[1])


def qualified(claim: Claim, stance: str, speaker: str | None, date: TypedDate | None) -> Claim:
    """Return the claim with its stance, its speaker and its date, as a person typed them."""
    meant, speaker = one_of(Stance, stance, "stance"), (speaker or "").strip() or None
    return claim._replace(
        stance=Stance.ATTRIBUTED if speaker and meant is Stance.ASSERTED else meant,
        attributed_to=speaker,
        when=parse_typed(typed) if (typed := as_typed(date)) else claim.when,
        method=BY_RECORDING,
    )


def record(change: Change, claim: Claim) -> RecordedClaim:
    """Add a claim to a change, under the title of the work that it cites."""
    own = Reading(claim.citation or "", hash_of(claim.id_in("")), None, [claim])
    # One that has followed its words into a corrected text keeps its first hash.
    is_quoted = claim.excerpt and claim in dict(change.reader.read_in(*claim.excerpt))
    if own.sha256 in change.sources or is_quoted:
        place = "those words" if claim.excerpt else own.title
        raise Conflict(f"You have already recorded {claim.sentence} from {place}.")
    change.put([own])
    if claim.object:
        about: tuple[str, ...] = claim.subject.key, claim.predicate, claim.object.key
        names = claim.wording[:3]
    else:
        value = f"{claim.predicate}: {claim.value}"
        about, names = (claim.subject.key, value), (claim.subject.name, value)
    decision = change.batch.draft(RECORDED, about, names, own.title)
    change.batch.add(decision._replace(source=own.sha256))
    return RecordedClaim(**claim_row(Cited(claim, own.source())), number=decision.sequence)
