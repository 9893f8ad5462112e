"""Whom a redacted report or export hides, and what the user declares about that."""

from collections import Counter
from contextlib import suppress
from datetime import date
from typing import TypedDict

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.lookup import find_entity
from findspot.case.redaction.declarations import Declarations
from findspot.case.redaction.exports import redacted_claims
from findspot.case.redaction.redactor import CONTEXT as CONTEXT
from findspot.case.redaction.redactor import Redactor, Roster, dropped_in_words
from findspot.case.redaction.status import LONGEST_LIFE, Named, Reason, last_year
from findspot.case.watched import names_given
from findspot.errors import Ambiguous, BadArgument, NotFound
from findspot.record.keys import Mention, fold, plain, predicate_key
from findspot.util.caching import cached_on_owner
from findspot.util.notices import checked_top, cut, held_back, notify
from findspot.util.results import Results, Strings, listed

# Someone who dealt at twenty may be living this many years later.
LONGEST_CAREER = LONGEST_LIFE - 20


class RedactedName(TypedDict):
    """A name, and what a redacted output has in its place."""

    name: str
    key: str
    hidden: bool
    written_as: str
    """Its pseudonym or, if it is shown, its name without any hidden one that is inside it."""
    reason: str
    declared: bool
    """Whether you yourself have had it hidden or shown."""
    type: str | None
    """As a source or you stated it."""
    looks_like: str | None
    """A guess at its kind, to help you go through the list. It never shows a name."""
    last_year: int | None
    """The year by which all its links had ended, if every one is dated."""
    claims: int


class RedactedSource(TypedDict):
    """A source's title, and what a redacted output has in its place."""

    title: str
    written_as: str


class Declared(TypedDict):
    """What you have declared."""

    hide: list[str]
    show: list[str]
    show_types: list[str]
    keep_values: list[str]
    dead_before: int | None


class Redactions(TypedDict):
    """A preview of what redaction does to the whole case. It holds the real names."""

    summary: str
    hidden: int
    shown: int
    names: Results[RedactedName]
    """Those about which most is claimed come first."""
    sources: Results[RedactedSource]
    dropped: dict[str, int]
    """How much a redacted export leaves out, by kind."""
    hidden_types: dict[str, int]
    """How many hidden entities have each stated type."""
    dropped_values: dict[str, int]
    """How many text values of shown entities are left out, by predicate."""
    declared: Declared


def redactions(
    case: Case,
    text: str = "",
    *,
    hide: Strings = (),
    show: Strings = (),
    show_file: File | None = None,
    show_types: Strings = (),
    keep_values: Strings = (),
    dead_before: int | None = None,
    forget: Strings = (),
    hidden: bool | None = None,
    looks_like: str | None = None,
    top: int = 50,
) -> Redactions:
    """Preview whom `redact=True` hides and what it leaves out, and declare what you know.

    Anyone is hidden who is not known to be dead or to be no person. What you declare stays with
    the case, and holds for every redacted output.

    Args:
        text: List only the names or pseudonyms that hold these words.
        hide: Names to hide whatever is known of them. They need not be entities.
        show: Names or keys of entities that are dead, are no person, or may be named anyway.
        show_file: A text file, CSV or workbook of more such names.
        show_types: Stated types whose entities are no persons, such as `"Vessel"`.
        keep_values: Predicates whose text values name no strangers, and so may stay.
        dead_before: Count as dead all whose links are dated, and end before this year.
        forget: Names, types, predicates or the year, whose declarations you take back.
        hidden: List only the hidden names or, if false, only the shown ones.
        looks_like: List only the names that look like this kind, such as `"place"`.
        top: How many names to list.

    Returns:
        The counts, each name with its pseudonym and the reason, what is left out, and what you
        have declared. Share none of it: it is the key to the pseudonyms.

    Raises:
        NotFound: The case has no such name, type or predicate. Nothing is then changed.

    Example:
        >>> findspot.redactions(case, show="Geneva", hide="Mara Quill")["names"].to_frame()
    """
    top, shown = checked_top(top), [*listed(show), *names_given((), show_file)]
    if hide or shown or show_types or keep_values or forget or dead_before is not None:
        lists = map(listed, (show_types, keep_values, forget))
        _declare(case, names_given(hide, None), shown, *lists, dead_before=dead_before)
    redactor = Redactor(case)
    roster, declared, words = redactor.roster, redactor.declared, plain(text).split()
    redactor, rows = _tried(roster, case)
    wanted = [
        row.copy()
        for row in rows
        if hidden in (None, row["hidden"])
        and (not looks_like or fold(looks_like) == fold(row["looks_like"] or ""))
        and all(word in plain(f"{row['name']} {row['written_as']}") for word in words)
    ]
    number = sum(row["hidden"] for row in rows)
    living = (roster.named[k] for k, why in roster.reasons.items() if why is Reason.MAY_BE_LIVING)
    said = f"Redaction hides {number:,} of this case's {len(rows):,} names."
    return Redactions(
        summary=f"{said} {dropped_in_words(redactor.dropped)}".strip(),
        hidden=number,
        shown=len(rows) - number,
        names=cut(wanted, top, "names"),
        sources=Results(RedactedSource(title=a, written_as=b) for a, b in roster.titles.items()),
        dropped={str(kind): number for kind, number in redactor.dropped.items() if number},
        hidden_types=dict(Counter(kind for own in living for kind in own.types).most_common()),
        dropped_values=dict(redactor.dropped_values.most_common()),
        declared=Declared(
            hide=[*declared.hide.values()],
            show=[*declared.show.values()],
            show_types=declared.show_types,
            keep_values=declared.keep_values,
            dead_before=declared.dead_before,
        ),
    )


def _declare(
    case: Case,
    hide: list[str],
    show: list[str],
    types: tuple[str, ...],
    predicates: tuple[str, ...],
    forget: tuple[str, ...],
    *,
    dead_before: int | None,
) -> None:
    roster = Redactor(case).roster
    named, bearers = roster.named, roster.bearers

    def meant(name: str) -> list[Named]:
        return [named[name]] if name in named else bearers.get(fold(name), [])

    shown = [_only(case, name, meant(name), named) for name in show]
    hidden = [Mention(x.key, x.name) for name in hide for x in meant(name)]
    hidden += [Mention.named(name) for name in hide if not meant(name)]
    _check(types, {kind for own in named.values() for kind in own.types}, "stated type")
    values = (c.predicate for own in named.values() for c in own.claims if not c.object)
    _check(predicates, {*values} if predicates else set(), "predicate of values")
    with Declarations.changing(case) as held:
        for name in forget:
            _forget(held, name, {own.key for own in meant(name)})
        for own in shown:
            held.hide.pop(own.key, None)
            held.show[own.key] = own.name
        for key, name in hidden:
            held.show.pop(key, None)
            held.hide[key] = name
        held.show_types = [*dict.fromkeys([*held.show_types, *types])]
        held.keep_values = [*dict.fromkeys([*held.keep_values, *predicates])]
        held.dead_before = held.dead_before if dead_before is None else _checked_year(dead_before)


def _only(case: Case, name: str, found: list[Named], named: dict[str, Named]) -> Named:
    """Return the one entity that is meant. To show a namesake too could expose someone."""
    if len(found) == 1:
        return found[0]
    with case.reading() as reader, suppress(KeyError):
        return named[find_entity(reader, name, unreviewed=True).key]
    raise Ambiguous(f"Several entities are called “{name}”. Give the key of one.")


def _check(given: tuple[str, ...], held: set[str], noun: str) -> None:
    if unknown := [x for x in given if predicate_key(x) not in map(predicate_key, held)]:
        raise NotFound(f"The case has no {noun} called “{unknown[0]}”.")


def _checked_year(year: int) -> int:
    if not isinstance(year, int) or not 0 < year <= date.today().year:
        raise BadArgument(f"`dead_before=…` is a year that has begun, and not {year!r}.")
    if year > date.today().year - LONGEST_CAREER:
        notify(f"Someone whose last dealing was just before {year} may well be living.")
    return year


def _forget(held: Declarations, name: str, keys: set[str]) -> None:
    def is_other(own: object) -> bool:
        return predicate_key(str(own)) != predicate_key(name)

    before = held.model_dump()
    held.hide, held.show = (
        {key: own for key, own in names.items() if is_other(own) and key not in (name, *keys)}
        for names in (held.hide, held.show)
    )
    held.show_types = [*filter(is_other, held.show_types)]
    held.keep_values = [*filter(is_other, held.keep_values)]
    held.dead_before = held.dead_before if is_other(held.dead_before) else None
    if held.model_dump() == before:
        raise NotFound(f"You have declared nothing about “{name}”.")


@cached_on_owner()
def _tried(roster: Roster, case: Case) -> tuple[Redactor, list[RedactedName]]:
    """Redact the whole case, to count what goes. A page asks again at every click."""
    redactor, record = Redactor(case), case.record()
    redacted_claims(redactor, record.claims)
    kinds = _guessed_kinds(record)
    rows = [_row(redactor, own, kinds.get(key)) for key, own in roster.named.items()]
    return redactor, sorted(rows, key=lambda row: (-row["claims"], row["name"], row["key"]))


@cached_on_owner()
def _guessed_kinds(record: RecordCache) -> dict[str, str]:
    from findspot.extraction.kinds import with_kinds

    with held_back():
        graph = with_kinds(record.view().graph)
    return dict(zip(graph.keys, graph.kinds, strict=True))


def _row(redactor: Redactor, own: Named, kind: str | None) -> RedactedName:
    reason = redactor.roster.reasons[own.key]
    return RedactedName(
        name=own.name,
        key=own.key,
        hidden=redactor.is_hidden(own.key),
        written_as=redactor.name(own.key),
        reason=str(reason),
        declared=reason in (Reason.NAMED, Reason.DECLARED) or own.key in redactor.declared.show,
        type=own.types[0] if own.types else None,
        looks_like=kind or None,
        last_year=last_year(own),
        claims=len(own.claims),
    )
