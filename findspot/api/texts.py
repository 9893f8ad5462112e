"""Opening a text at a passage, and recording what it says."""

from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.recorded import RECORDED_BY
from findspot.case.recording import RecordedClaim, qualified, record, typed_link
from findspot.case.search.headings import Heading, heading_of, objects_of
from findspot.case.search.index import searching, update
from findspot.case.search.opening import NameInText, Selection
from findspot.record.dates import TypedDate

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
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        update(reader)
        chosen = Selection.at(reader, place).quoted(quote)
        link = typed_link(reader, subject, predicate, object)
        claim = qualified(link, stance, attributed_to, date)._replace(
            quote=" ".join(chosen.words.split()),
            citation=chosen.text.source.title,
            locator=chosen.locator + RECORDED_BY + change.batch.by,
            excerpt=chosen.excerpt,
        )
        row = record(change, claim)
        change.commit(writer)
    return row


def predicates_used(case: Case) -> list[str]:
    with case.reading() as reader:
        return [*reader.predicates()]
