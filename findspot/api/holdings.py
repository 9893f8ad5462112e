"""Correcting what was read in a clause of an object's provenance statement."""

import json
from collections.abc import Mapping, Sequence

from findspot.case.case import Case
from findspot.case.chains import CorrectionRow, correction_row
from findspot.case.changes import Change
from findspot.case.lookup import find_unmerged
from findspot.case.statements import corrected_chains
from findspot.errors import Ambiguous, BadArgument, NotFound
from findspot.extraction.provenance.corrections import (
    ADD,
    CHANGE,
    REMOVE,
    CorrectedChain,
    Correction,
    date_of,
    gist,
)
from findspot.extraction.provenance.corrections import DOUBTS as DOUBTS
from findspot.extraction.provenance.holding import METHODS as METHODS
from findspot.extraction.provenance.holding import TYPES as TYPES
from findspot.extraction.provenance.holding import Holding
from findspot.loaders.text import storable
from findspot.record.decision import AMENDED
from findspot.record.keys import fold
from findspot.util.choices import one_of
from findspot.util.words import first_of

CHOICES = {"type": TYPES, "method": METHODS, "doubt": DOUBTS}
MAX_LISTED, LONGEST_FIELD = 20, 500


def correct_holding(
    case: Case,
    name: str,
    clause: str | None = None,
    *,
    holder: str | None = None,
    occurrence: int | None = None,
    to: str | None = None,
    place: str | None = None,
    type: str | None = None,
    method: str | None = None,
    acquired: str | None = None,
    until: str | None = None,
    doubt: str | None = None,
    note: str | None = None,
    by: str | None = None,
) -> CorrectionRow:
    """Change a holding that was read in an object's statement.

    The chain, the audit and the extracted claims follow at once. What is not given stays as it was
    read, and an empty string clears it. With nothing to change, an unsure reading is accepted.

    Args:
        name: The object's name, number or key.
        clause: The clause, or words that no other clause has. It may be left out if `holder` is
            in only one.
        holder: The holder as the chain now has it, where the clause gives several.
        occurrence: Which is meant, from 1, if the same words give that holder more than once.
        to: The holder's right name. It also names the holder of an unread clause.
        place: Where the holder was.
        type: `person`, `dealer`, `auction house`, `institution` or `state body`. A dealer or an
            auction house handled the object, and any other owned it.
        method: How it came to this holder: `sale`, `gift`, `bequest`, `descent`, `exchange`,
            `commission`, `consignment`, `seizure`, `forced sale` or `restitution`.
        acquired: When it did, such as `"1938"` or `"by May 1938"`.
        until: When it left, such as `"1950"` or `"at least 1945"`.
        doubt: `possibly`, `probably` or `reportedly`.
        note: Why.
        by: Who decides. It is your login by default.

    Returns:
        The decision, which `undo` takes back.

    Raises:
        NotFound: The object has no statement, or no such clause or holder.
        Ambiguous: Several clauses or holders fit, and the message lists them.

    Example:
        >>> findspot.correct_holding(case, "64.11.1", holder="Paul Brandt", acquired="1946")
    """
    fields = _fields(
        name=to, place=place, type=type, method=method, acquired=acquired, until=until, doubt=doubt
    )
    return _decide(case, name, CHANGE, clause, holder, occurrence, fields, note, by)


def add_holding(
    case: Case,
    name: str,
    clause: str,
    holder: str,
    *,
    before: str | None = None,
    place: str | None = None,
    type: str | None = None,
    method: str | None = None,
    acquired: str | None = None,
    until: str | None = None,
    doubt: str | None = None,
    note: str | None = None,
    by: str | None = None,
) -> CorrectionRow:
    """Add a holder that a clause of an object's statement names, and that was missed.

    Args:
        name: The object's name, number or key.
        clause: The clause, or words that no other clause has.
        holder: The holder's name.
        before: The holder of that clause whom it precedes. By default it follows them all.
        place: Where the holder was.
        type: What the holder is, as for `correct_holding`.
        method: How the object came to this holder, as for `correct_holding`.
        acquired: When it did.
        until: When it left.
        doubt: `possibly`, `probably` or `reportedly`.
        note: Why.
        by: Who decides. It is your login by default.

    Returns:
        The decision, which `undo` takes back.

    Example:
        >>> findspot.add_holding(case, "64.11.1", "Pittsburgh", "Mara Quill", type="dealer")
    """
    fields = _fields(
        name=holder or "",
        place=place,
        type=type,
        method=method,
        acquired=acquired,
        until=until,
        doubt=doubt,
    )
    return _decide(case, name, ADD, clause, before, None, fields, note, by)


def remove_holding(
    case: Case,
    name: str,
    clause: str | None = None,
    *,
    holder: str | None = None,
    occurrence: int | None = None,
    note: str | None = None,
    by: str | None = None,
) -> CorrectionRow:
    """Remove a holder that was wrongly read in a statement, or say that a clause names none.

    Args:
        name: The object's name, number or key.
        clause: The clause, or words that no other clause has. Alone, it loses all its holders
            and is no longer unread.
        holder: The one holder to remove.
        occurrence: Which is meant, from 1, if the same words give that holder more than once.
        note: Why.
        by: Who decides. It is your login by default.

    Returns:
        The decision, which `undo` takes back.

    Example:
        >>> findspot.remove_holding(case, "64.11.1", holder="Thane Gallery")
    """
    return _decide(case, name, REMOVE, clause, holder, occurrence, {}, note, by)


def _fields(**given: str | None) -> dict[str, str]:
    """Return those that were given, checked."""
    fields = {
        x: " ".join(storable(str(own)).split()) for x, own in given.items() if own is not None
    }
    for field, text in fields.items():
        if len(text) > LONGEST_FIELD:
            raise BadArgument(f"A holding's {field} may have {LONGEST_FIELD} characters at most.")
        if field == "name" and not any(map(str.isalnum, text)):
            raise BadArgument("A holder needs a name. `findspot.remove_holding` removes one.")
        if text and field in CHOICES:
            fields[field] = one_of(CHOICES[field], text.lower(), f"{field} of a holding")
        elif text and field in ("acquired", "until"):
            date_of(text, is_end=field == "until")
    return fields


def _decide(
    case: Case,
    name: str,
    action: str,
    words: str | None,
    holder: str | None,
    occurrence: int | None,
    fields: Mapping[str, str],
    note: str | None,
    by: str | None,
) -> CorrectionRow:
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        typed = find_unmerged(reader, name)
        key = reader.rules.merges.head(typed.key)
        if not (chains := corrected_chains(reader, [key])):
            raise NotFound(f"“{typed.name}” has no provenance statement to correct.")
        chain, clause = _clause(chains, words, holder)
        cited = chain.holdings_of(clause)
        label = _label(cited, holder, occurrence) if holder or action == CHANGE else ""
        meant, about = cited.get(label), (typed.key, clause, label)
        said = _said(action, meant, [*cited.values()], fields)
        decision = change.batch.draft(AMENDED, about, (typed.name, clause, said), note or None)
        correction = Correction(decision.sequence, action, clause, label, fields)
        _check_dates(corrected_chains(reader, [key], [correction]), correction)
        details = {
            "number": reader.entities([key])[key].number,
            "action": action,
            "holder": fields.get("name") or (meant and meant.name) or None,
            "fields": fields,
        }
        decision = change.batch.add(decision._replace(details=json.dumps(details)))
        change.commit(writer)
    return correction_row(decision, applies=True)


def _clause(
    chains: Sequence[CorrectedChain], words: str | None, holder: str | None
) -> tuple[CorrectedChain, str]:
    """Return the one clause that has these words and this holder, with its chain."""
    every = [(chain, clause) for chain in chains for clause in chain.clauses]
    if not (words or holder):
        raise BadArgument(f"Say which clause, by some of its words. They are: {_listed(every)}")
    wanted = gist(words or "")
    found = [pair for pair in every if words and gist(pair[1]) == wanted]
    found = found or [pair for pair in every if wanted in gist(pair[1])]
    if not found:
        raise NotFound(f"No clause has the words “{words}”. They are: {_listed(every)}")
    if holder:
        held = [(own, pair) for pair in found for own in pair[0].holdings_of(pair[1]).values()]
        named = {*map(id, _named([own for own, _ in held], holder))}
        held = [(own, pair) for own, pair in held if id(own) in named]
        # Of several clauses on one holding, it is corrected beside the fullest.
        found = [pair for own, pair in held if own.clause == pair[1]] or [pair for _, pair in held]
    if len({gist(clause) for _, clause in found}) > 1:
        raise Ambiguous(f"Several clauses fit. Give words that only one has: {_listed(found)}")
    return found[0]


def _named(holdings: Sequence[Holding], holder: str) -> list[Holding]:
    """Return the holdings of the holder with this name or, failing that, with this part of one."""
    found = [own for own in holdings if fold(own.name) == fold(holder)]
    if found := found or [own for own in holdings if fold(holder) in fold(own.name)]:
        return found
    names = f" Those read are {_names(holdings)}." if any(own.name for own in holdings) else ""
    raise NotFound(f"No holder called “{holder}” was read there.{names}")


def _label(cited: Mapping[str, Holding], holder: str | None, occurrence: int | None) -> str:
    """Return the label of the holding that is meant, among those that cite a clause."""
    if not (holdings := [*cited.values()]):
        raise NotFound("No holder was read in that clause. `findspot.add_holding` adds one.")
    found = _named(holdings, holder) if holder else holdings
    if len({fold(own.name) for own in found}) > 1 and occurrence is None:
        raise Ambiguous(f"That clause gives {_names(found)}. Say which, with `holder=…`.")
    if found[1:] and occurrence is None:
        raise Ambiguous(f"Those words stand {len(found)} times. Say which, with `occurrence=…`.")
    if occurrence is not None and occurrence not in range(1, len(found) + 1):
        raise BadArgument(f"`occurrence=…` must be from 1 to {len(found)}.")
    return next(label for label, own in cited.items() if own is found[(occurrence or 1) - 1])


def _said(
    action: str, meant: Holding | None, own: Sequence[Holding], fields: Mapping[str, str]
) -> str:
    """Return the correction in words, unless it would change nothing."""
    told = [f"{x} “{text}”" if text else f"no {x}" for x, text in fields.items() if x != "name"]
    if action == ADD:
        if any(fold(each.name) == fold(fields["name"]) for each in own):
            raise BadArgument(
                f"That clause already gives “{fields['name']}”. "
                "`findspot.correct_holding` changes it."
            )
        return ", ".join([f"“{fields['name']}” is added", *told])
    if not meant:
        return "it names no holder"
    who = f"“{meant.name}”" if meant.name else "its holder"
    if action == REMOVE:
        return f"{who} is removed"
    if "name" in fields:
        return ", ".join([f"{who} is “{fields['name']}”", *told])
    if not (fields or (meant.name and any(each.is_unread for each in own))):
        raise BadArgument(
            "Say what to change, such as the holder's name with `to=…`. If the clause names no "
            "holder, `findspot.remove_holding` says so."
        )
    return f"{who} has {', '.join(told)}" if told else f"{who} is rightly read"


def _check_dates(chains: Sequence[CorrectedChain], correction: Correction) -> None:
    """Refuse a date that would have a holder part with the object before getting it."""
    label = correction.added if correction.action == ADD else correction.label
    if not (correction.fields.get("acquired") or correction.fields.get("until")):
        return
    for chain in chains:
        if own := chain.holdings_of(correction.clause).get(label):
            came, left = own.acquired, own.until
            if came and left and came.earliest and left.latest and left.latest < came.earliest:
                raise BadArgument(
                    f"“{own.name}” would part with it ({left.text}) before getting it "
                    f"({came.text}). Give both `acquired=…` and `until=…`."
                )


def _listed(clauses: Sequence[tuple[CorrectedChain, str]]) -> str:
    return first_of([*dict.fromkeys(f"“{clause}”" for _, clause in clauses)], MAX_LISTED, " · ")


def _names(holdings: Sequence[Holding]) -> str:
    names = (f"“{own.name}”" if own.name else "one with no name" for own in holdings)
    return first_of([*dict.fromkeys(names)], MAX_LISTED)
