"""Opening a text at a passage, and recording what it says."""

from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.citations import ClaimRow, claim_row
from findspot.case.lookup import find_predicate, find_unmerged
from findspot.case.recorded import RECORDED_BY
from findspot.case.search.headings import Heading, heading_of, objects_of
from findspot.case.search.index import searching, update
from findspot.case.search.opening import NameInText, Selection
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, Conflict, NotFound
from findspot.record.claim import BY_RECORDING, Claim, Stance
from findspot.record.dates import TypedDate, as_typed, parse_typed
from findspot.record.decision import RECORDED
from findspot.record.keys import Mention
from findspot.record.source import Cited, Reading, hash_of
from findspot.util.choices import one_of
from findspot.util.notices import notify

PART_LENGTH = 20_000


class OpenText(Heading):
    """A text, or the part of a long one that is around a place."""

    source: str
    locator: str
    place: str
    start: int
    end: int
    """Where the words at `place` start and end. Every offset counts from the whole text's start."""
    text: str
    offset: int
    """Where `text` starts."""
    names: list[NameInText]
    earlier: str | None
    later: str | None
    """The places at which a long text goes on."""


class RecordedClaim(ClaimRow):
    """A claim that a person read in a text."""

    number: int
    """The number by which `undo` takes it back."""


def read(case: Case, place: str) -> OpenText:
    """Open a document, a message, a provenance statement or a quotation.

    Args:
        place: The `place` of a passage or of a claim, or a document's name.

    Returns:
        The text with the names in it. Of a long text, it gives some pages around the place.

    Raises:
        NotFound: The case has no such text.

    Example:
        >>> findspot.read(case, findspot.search(case, "polaroid")[0]["place"])["text"]
    """
    with searching(case) as reader:
        chosen = Selection.at(reader, place)
        text, length = chosen.text, len(chosen.text.words)
        # Parts start at round offsets, so that choosing other words in one seldom moves it.
        half = PART_LENGTH // 2
        start = max(0, round(chosen.start / half) - 1) * half if length > PART_LENGTH else 0
        part = Selection(text, start, min(start + PART_LENGTH, length))
        earlier, later = (Selection(text, at, at + 1).place for at in (start - 1, part.end))
        heading = heading_of(text, objects_of(reader, [text]).get(text.own.key))
        heading["key"] = reader.rules.merges.head(text.own.key)
        return OpenText(
            **heading,
            source=text.source.title,
            locator=chosen.locator,
            place=chosen.place,
            start=chosen.start,
            end=chosen.end,
            text=part.words,
            offset=start,
            names=part.names(reader),
            earlier=earlier if start else None,
            later=later if part.end < length else None,
        )


def record_claim(
    case: Case,
    subject: str,
    predicate: str,
    object: str,
    *,
    place: str,
    quote: str | None = None,
    stance: str = "asserted",
    attributed_to: str | None = None,
    date: TypedDate | None = None,
    by: str | None = None,
) -> RecordedClaim:
    """Record what a passage says, with its words as the quotation.

    The claim counts at once, on the word of the passage's source, and goes if that is withdrawn.

    Args:
        subject: The name or the key of the entity at which the link starts. It may be new.
        predicate: What it did.
        object: The name or the key of the entity at which the link ends. It may be new.
        place: The passage's `place`, from `search`.
        quote: Some of the text's own words, to quote in place of the whole passage.
        stance: `asserted`, `attributed` or `denied`.
        attributed_to: Whose statement the text reports. It makes an asserted claim attributed.
        date: When it happened, as the text has it.
        by: Who decides. It is your login by default.

    Returns:
        The claim, with the number by which `undo` takes it back.

    Raises:
        NotFound: The case has no text at that place.
        BadArgument: The text does not have the words in `quote`.
        Conflict: You have recorded just this already.

    Example:
        >>> place = findspot.search(case, "krater")[0]["place"]
        >>> findspot.record_claim(case, "Giulio Varro", "sold to", "Anna Keller", place=place)
    """
    if not all(isinstance(each, str) and each.strip() for each in (subject, predicate, object)):
        raise BadArgument("A claim needs a subject, a predicate and an object.")
    meant, speaker = one_of(Stance, stance, "stance"), (attributed_to or "").strip() or None
    when = parse_typed(typed) if (typed := as_typed(date)) else None
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        update(reader)
        chosen = Selection.at(reader, place).quoted(quote)
        title = chosen.text.source.title
        claim = Claim(
            _end(reader, subject),
            _predicate(reader, predicate),
            _end(reader, object),
            stance=Stance.ATTRIBUTED if speaker and meant is Stance.ASSERTED else meant,
            attributed_to=speaker,
            when=when,
            quote=" ".join(chosen.words.split()),
            citation=title,
            locator=chosen.locator + RECORDED_BY + change.batch.by,
            method=BY_RECORDING,
            excerpt=chosen.excerpt,
        )
        own = Reading(title, hash_of(claim.id_in("")), None, [claim])
        # One that has followed its words into a corrected text keeps its first hash.
        if own.sha256 in change.sources or claim in dict(reader.read_in(*chosen.excerpt)):
            raise Conflict(f"You have already recorded {claim.sentence} from those words.")
        change.put([own])
        about = claim.keys[0], claim.predicate, claim.keys[1]
        decision = change.batch.draft(RECORDED, about, claim.wording[:3], title)
        change.batch.add(decision._replace(source=own.sha256))
        change.commit(writer)
    return RecordedClaim(**claim_row(Cited(claim, own.source())), number=decision.sequence)


def predicates_used(case: Case) -> list[str]:
    with case.reading() as reader:
        return [*reader.predicates()]


def _end(reader: Reader, name: str) -> Mention:
    try:
        return find_unmerged(reader, name := " ".join(name.split()))
    except NotFound:
        notify(f"“{name}” is new to the case.")
        return Mention.named(name)


def _predicate(reader: Reader, typed: str) -> str:
    try:
        find_predicate(reader, predicate := " ".join(typed.split()))
    except NotFound:
        notify(f"The predicate “{predicate}” is new to the case.")
    return predicate
