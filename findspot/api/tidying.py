"""Putting the record in order by hand: merging spellings, names, types, and claims of one's own."""

from contextlib import suppress
from typing import TypedDict

from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.decisions import DecisionRow, decision_row
from findspot.case.judgements import JudgementBatch, JudgementRow, judgement_batch
from findspot.case.lookup import find_unmerged, namesakes
from findspot.case.recorded import RECORDED_BY
from findspot.case.recording import (
    RecordedClaim,
    end_named,
    qualified,
    record,
    typed_link,
    typed_words,
)
from findspot.case.sources import title_meant
from findspot.cypher.names import label
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, Conflict, FindspotError
from findspot.loaders.tables.number_column import amount_of, is_sum
from findspot.record.claim import ALIAS, DESCRIPTION, NAME, TYPE, Claim, Value
from findspot.record.dates import TypedDate, parse_typed
from findspot.record.decision import NAMED, SAME, TYPED, Batch
from findspot.record.keys import BY_NAME, Mention, fold, predicate_key
from findspot.record.kinds import BASIC_KINDS
from findspot.record.lives import LIFE_DATES
from findspot.record.money import currency_in
from findspot.record.scope import View
from findspot.util.results import Results, Strings, listed


class Merged(TypedDict):
    """The entity that several have become."""

    key: str
    name: str
    judgements: list[JudgementRow]
    """One for each that was still apart."""


def merge(
    case: Case,
    *names: Strings,
    name: str | None = None,
    note: str | None = None,
    by: str | None = None,
) -> Merged:
    """Merge a group of spellings at once: all of them, or none.

    Args:
        names: The names or the keys of two or more entities.
        name: What to call the whole. By default, it goes by its commonest spelling.
        note: Why you think so.
        by: Who decides. It is your login by default.

    Returns:
        The merged entity, and the judgements, which one `undo` takes back together.

    Raises:
        Conflict: An earlier judgement, an id or their life dates keep two of them apart.

    Example:
        >>> findspot.merge(case, "Sotheby", "Sothebys", "Sotheby & Co.", name="Sotheby's")
    """
    kept = None if name is None else typed_words(name, "name")
    with judgement_batch(case, by) as judging:
        reader, head = judging.reader, judging.rules.merges.head
        found = [find_unmerged(reader, x, View.RECORD) for own in names for x in listed(own)]
        if len({head(end.key) for end in found}) < 2:
            raise BadArgument("Give two or more names that are not yet one entity.")
        # All are joined to the name that is kept, so that any other can be parted alone.
        first, *others = sorted(found, key=lambda end: fold(end.name) != fold(kept or ""))
        rows = _join(judging, first.key, [end.key for end in others], note)
        key = judging.guard.merges.head(first.key)
        if kept:
            _name(reader, judging.batch, first, kept, note, {head(end.key) for end in found})
    with case.reading() as reader:
        return Merged(key=key, name=reader.entities([key])[key].name, judgements=rows)


def rename(
    case: Case, name: str, new_name: str, *, note: str | None = None, by: str | None = None
) -> DecisionRow:
    """Give an entity the name by which it is shown. The sources' spellings become its aliases.

    Args:
        name: Its name or key.
        new_name: What to call it.
        note: Why.
        by: Who decides. It is your login by default.

    Returns:
        The decision, with the number by which `undo` takes it back.

    Raises:
        Conflict: Another entity is known by just that name, and may be the same.

    Example:
        >>> findspot.rename(case, "VARRO, G.", "Giulio Varro")
    """
    new_name = typed_words(new_name, "new name")
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        entity = find_unmerged(reader, name)
        head = reader.rules.merges.head(entity.key)
        if (now := reader.entities([head])[head]).placeholder:
            raise BadArgument(
                f"“{now.name}” names no one in particular, so one name would join strangers."
            )
        if now.name == new_name:
            raise Conflict(f"It is already called “{new_name}”.")
        row = _name(reader, change.batch, entity._replace(name=now.name), new_name, note, {head})
        change.commit(writer)
    return row


def set_type(
    case: Case, names: Strings, type: str, *, note: str | None = None, by: str | None = None
) -> Results[DecisionRow]:
    """Give entities a type, in place of any that the sources give them.

    Args:
        names: One or more names or keys.
        type: Such as `Person`, `Organisation`, `Place`, `Object`, or one of your own.
        note: Why.
        by: Who decides. It is your login by default.

    Returns:
        A decision for each, which one `undo` takes back together.

    Example:
        >>> findspot.set_type(case, ["Sotheby's", "Christie's"], "Auction house")
    """
    wanted = typed_words(type, "type")
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        wanted = next((own for own in _types(reader) if fold(own) == fold(wanted)), wanted)
        if not (found := dict.fromkeys(find_unmerged(reader, own) for own in listed(names))):
            raise BadArgument("Give at least one name.")
        for key, name in found:
            change.batch.add(change.batch.draft(TYPED, (key, wanted), (name, wanted), note))
        rows = Results(map(decision_row, change.batch.added))
        change.commit(writer)
    return rows


def add_claim(
    case: Case,
    subject: str,
    predicate: str,
    object: Value,
    *,
    source: str,
    value: bool = False,
    locator: str | None = None,
    quote: str | None = None,
    stance: str = "asserted",
    attributed_to: str | None = None,
    date: TypedDate | None = None,
    by: str | None = None,
) -> RecordedClaim:
    """Add a claim by hand, on the word of a source that need not be in the case.

    Args:
        subject: The name or the key of the entity that it is about. It may be new.
        predicate: What that did. It may be new.
        object: The name or the key of the entity at which the link ends. It may be new.
        source: The work that says so. Withdrawing that work takes the claim with it.
        value: Whether `object` is a value, such as a height, and no entity. After `born`, `died`,
            `alias` and `description` it always is, and so is a price such as `"£450"`.
        locator: Where in the work it stands, such as a page.
        quote: The source's own words.
        stance: `asserted`, `attributed` or `denied`.
        attributed_to: Whose statement the work reports. It makes an asserted claim attributed.
        date: When it happened, as the source has it.
        by: Who decides. It is your login by default.

    Returns:
        The claim, with the number by which `undo` takes it back.

    Raises:
        Conflict: You have added just this already.

    Example:
        >>> findspot.add_claim(case, "Giulio Varro", "lent to", "Ida Roth", source="Letter 7")
    """
    if not (isinstance(source, str) and source.strip()):
        raise BadArgument("A claim needs a source. Say which work makes it.")
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        heading = predicate_key(predicate := typed_words(predicate, "predicate"))
        if heading in (NAME, TYPE):
            call = "rename" if heading == NAME else "set_type"
            raise BadArgument(f"To give it a {heading}, use `findspot.{call}`.")
        value = value or heading in (*LIFE_DATES, ALIAS, DESCRIPTION)
        if value or not isinstance(object, str) or is_sum(predicate, object):
            claim = _valued(end_named(reader, typed_words(subject, "subject")), predicate, object)
        else:
            claim = typed_link(reader, subject, predicate, object)
        signed = f"{(locator or '').strip()}{RECORDED_BY}{change.batch.by}"
        claim = qualified(claim, stance, attributed_to, date)._replace(
            quote=(quote or "").strip() or None,
            citation=title_meant(change.before, typed_words(source, "source")),
            locator=signed.removeprefix(", "),
        )
        row = record(change, claim)
        change.commit(writer)
    return row


def types_used(case: Case) -> list[str]:
    """Return the types that the case uses, and the basic ones."""
    with case.reading() as reader:
        return _types(reader)


def _types(reader: Reader) -> list[str]:
    used = (row["type"] for row in reader.database.read("types_used"))
    return sorted({label(own): own for own in (*BASIC_KINDS, *used)}.values(), key=fold)


def _valued(subject: Mention, predicate: str, value: Value) -> Claim:
    words, heading = typed_words(str(value), "value"), predicate_key(predicate)
    if heading in LIFE_DATES:
        return Claim(subject, heading, value=words, when=parse_typed(words))
    if heading in (ALIAS, DESCRIPTION):
        return Claim(subject, heading, value=words)
    if is_sum(predicate, words):
        if not (found := amount_of(words)):
            raise BadArgument(f"“{words}” could be two sums. Write it with no thousands separator.")
        amount, currency = found
        # The quotation is the source's own, so the predicate keeps the currency.
        is_said = currency in (None, currency_in(predicate))
        return Claim(subject, predicate if is_said else f"{predicate} in {currency}", value=amount)
    # Only a number that is written as Python writes it is beyond doubt: 1.400 and 007 stay text.
    for number in int, float:
        with suppress(ValueError):
            if str(number(words)) == words and words[-1].isdigit():
                return Claim(subject, predicate, value=number(words))
    return Claim(subject, predicate, value=words)


def _join(
    judging: JudgementBatch, first: str, others: list[str], note: str | None
) -> list[JudgementRow]:
    """Judge each the same as the first or, if its name clashes with another's, as that one."""
    joined, rows = [first], []
    for key in others:
        refusals: list[FindspotError] = []
        for anchor in joined if key not in judging.guard.merges.members(first) else ():
            try:
                rows.append(judging.judge_keys(anchor, key, SAME, note))
                break
            except Conflict as error:
                refusals.append(error)
        if len(refusals) == len(joined):
            raise Conflict(f"Nothing was merged. {str(refusals[0]).partition(' To replace')[0]}")
        joined.append(key)
    return rows


def _name(
    reader: Reader, batch: Batch, entity: Mention, name: str, note: str | None, own: set[str]
) -> DecisionRow:
    """Add the decision, unless it would give one name to two whom nothing else tells apart."""
    for other in namesakes(reader, name):
        is_told_apart = any(frozenset((key, other.key)) in reader.told_apart for key in own)
        is_by_name = all(key.startswith(f"{BY_NAME}:") for key in (other.key, *own))
        if other.key not in own and is_by_name and not is_told_apart:
            raise Conflict(
                f"Another entity is called “{other.name}”. If they are one, merge them with "
                "`findspot.merge`. If not, add something that tells them apart."
            )
    return decision_row(
        batch.add(batch.draft(NAMED, (entity.key, name), (entity.name, name), note))
    )
