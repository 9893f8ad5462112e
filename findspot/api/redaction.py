"""Whom a redacted report or export hides, and what the user declares about that."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict

import findspot
from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.lookup import find_entity
from findspot.case.redaction.declarations import Declarations
from findspot.case.redaction.exports import redacted_claims
from findspot.case.redaction.redactor import CONTEXT as CONTEXT
from findspot.case.redaction.redactor import Redactor, Roster, dropped_in_words, title_key
from findspot.case.redaction.status import LONGEST_LIFE, Named, Reason, last_year, may_hold_a_person
from findspot.case.watched import names_given
from findspot.errors import Ambiguous, BadArgument, NotFound
from findspot.record.keys import Mention, fold, plain, predicate_key
from findspot.record.kinds import PERSON
from findspot.util.caching import cached_on_owner
from findspot.util.notices import checked_top, cut, held_back, notify
from findspot.util.results import Results, Strings, listed
from findspot.util.words import first_of

# Someone who dealt at twenty may be living this many years later.
LONGEST_CAREER = LONGEST_LIFE - 20
MOST_NAMED = 10


class RedactedName(TypedDict):
    """A name, and what a redacted output has in its place."""

    name: str
    key: str
    hidden: bool
    written_as: str
    """Its pseudonym or, if it is shown, its name without any hidden one that is inside it."""
    reason: str
    short_for: str | None
    """The one hidden name that it may be short for. A merge gives both one pseudonym."""
    loses_words_to: list[str]
    """The hidden names on whose account it is not shown in full."""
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
    """The title of a source or a cited work, and what a redacted output has in its place."""

    title: str
    key: str
    written_as: str
    declared: bool
    """Whether you yourself have had it shown."""


class Declared(TypedDict):
    """What you have declared."""

    hide: list[str]
    show: list[str]
    show_types: list[str]
    keep_values: list[str]
    dead_before: int | None
    hide_rows: bool


class Redactions(TypedDict):
    """A preview of what redaction does to the whole case. It holds the real names."""

    summary: str
    hidden: int
    shown: int
    names: Results[RedactedName]
    """Those about which most is claimed come first."""
    sources: Results[RedactedSource]
    """The sources, and then the works that claims cite."""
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
    hide_rows: bool | None = None,
    forget: Strings = (),
    hidden: bool | None = None,
    looks_like: str | None = None,
    picked: bool = False,
    top: int = 50,
) -> Redactions:
    """Preview whom `redact=True` hides and what it leaves out, and declare what you know.

    Anyone is hidden who is not known to be dead or to be no person. What you declare stays with
    the case, and holds for every redacted output.

    Args:
        text: List only the names, titles or pseudonyms that hold these words.
        hide: Names to hide whatever is known of them. They need not be entities.
        show: Names or keys of entities that are dead, are no person, or may be named anyway; or
            titles of sources and cited works that name no strangers.
        show_file: A text file, CSV or workbook of more such names.
        show_types: Stated types whose entities are no persons, such as `"Vessel"`.
        keep_values: Predicates whose text values name no strangers, and so may stay.
        dead_before: Count as dead all whose links are dated, and end before this year.
        hide_rows: Whether codes stand for the rows and pages of sources. A reader who has a source
            could look each pseudonym up by them.
        forget: Names, types, predicates or the year, whose declarations you take back.
        hidden: List only the hidden names or, if false, only the shown ones.
        looks_like: List only the names that look like this kind, such as `"place"`.
        picked: List only what is in the report that `outline` lists.
        top: How many names to list, and how many titles.

    Returns:
        The counts, each name with its pseudonym and the reason, what is left out, and what you
        have declared. Share none of it: it is the key to the pseudonyms.

    Raises:
        NotFound: The case has no such name, type or predicate. Nothing is then changed.

    Example:
        >>> findspot.redactions(case, show="Geneva", hide="Mara Quill")["names"].to_frame()
    """
    top, shown = checked_top(top), [*listed(show), *names_given((), show_file)]
    if hide or shown or show_types or keep_values or forget or {dead_before, hide_rows} != {None}:
        lists = map(listed, (show_types, keep_values, forget))
        _declare(case, names_given(hide, None), shown, *lists, year=dead_before, rows=hide_rows)
    redactor = Redactor(case)
    roster, declared, words = redactor.roster, redactor.declared, plain(text).split()
    redactor, rows = _tried(roster, case)

    is_picked = _in_report(case) if picked else bool

    def fits(written: str, *others: str) -> bool:
        whole = plain(" ".join([written, *others])) if words else ""
        return all(word in whole for word in words) and is_picked(written)

    titles = [row for row in _titles(redactor) if fits(row["written_as"], row["title"])]
    wanted = [
        row.copy()
        for row in rows
        if hidden in (None, row["hidden"])
        and (not looks_like or fold(looks_like) == fold(row["looks_like"] or ""))
        and fits(row["written_as"], row["name"], roster.pseudonym(row["key"]) * row["hidden"])
    ]
    number = sum(row["hidden"] for row in rows)
    living = (roster.named[k] for k, why in roster.reasons.items() if why is Reason.MAY_BE_LIVING)
    said = f"Redaction hides {number:,} of this case's {len(rows):,} names."
    return Redactions(
        summary=f"{said} {dropped_in_words(redactor.dropped)}".strip(),
        hidden=number,
        shown=len(rows) - number,
        sources=cut(titles, top, "titles"),
        names=cut(wanted, top, "names"),
        dropped={str(kind): number for kind, number in redactor.dropped.items() if number},
        hidden_types=dict(Counter(kind for own in living for kind in own.types).most_common()),
        dropped_values=dict(redactor.dropped_values.most_common()),
        declared=Declared(
            hide=[*declared.hide.values()],
            show=[*declared.show.values()],
            show_types=declared.show_types,
            keep_values=declared.keep_values,
            dead_before=declared.dead_before,
            hide_rows=declared.hide_rows,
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
    year: int | None,
    rows: bool | None,
) -> None:
    roster = Redactor(case).roster
    named, bearers = roster.named, roster.bearers

    def meant(name: str) -> list[Named]:
        return [named[name]] if name in named else bearers.get(fold(name), [])

    def showable(name: str) -> Mention:
        cited = {} if meant(name) else _cited(_tried(roster, case)[0])
        if title := cited.get(name) or cited.get(title_key(name)):
            return Mention(title_key(title), title)
        own = _only(case, name, meant(name), named)
        return Mention(own.key, own.name)

    shown = [*map(showable, show)]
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
        held.dead_before = held.dead_before if year is None else _checked_year(year)
        held.hide_rows = held.hide_rows if rows is None else bool(rows)
    _say_what_is_amiss(case, [own for own in shown if own.key in named])


def _say_what_is_amiss(case: Case, shown: list[Mention]) -> None:
    """Point out the names that stay hidden, and the people among many that were shown at once."""
    redactor = Redactor(case)
    if kept := first_of([f"“{x.name}”" for x in shown if redactor.is_hidden(x.key)], MOST_NAMED):
        notify(f"Still hidden, as the name may be that of someone hidden: {kept}.")
    people = [f"“{x.name}”" for x in shown if shown[1:] and may_hold_a_person(x.name)]
    if people:
        notify(f"You now show names that may be people's: {first_of(people, MOST_NAMED)}.")


def _in_report(case: Case) -> Callable[[str], bool]:
    """Return a test of whether the case's redacted report has a name, as it is written there."""
    with TemporaryDirectory(dir=case.folder) as folder, held_back():
        findspot.report(case, file := Path(folder, "report.html"), picked=True, redact=True)
        text = unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", "\n", file.read_text("utf-8")))
    words = {*re.findall(r"\w+", text)}
    return lambda written: words.issuperset(re.findall(r"\w+", written)) and written in text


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
    behind = {roster.pseudonym(key): own.name for key, own in roster.named.items()}
    behind |= {roster.written[key]: own.name for key, own in roster.named.items() if own.is_shared}
    rows = [_row(redactor, own, kinds.get(key), behind) for key, own in roster.named.items()]
    return redactor, sorted(rows, key=lambda row: (-row["claims"], row["name"], row["key"]))


@cached_on_owner()
def _guessed_kinds(record: RecordCache) -> dict[str, str]:
    from findspot.extraction.kinds import with_kinds

    with held_back():
        graph = with_kinds(record.view().graph)
    return dict(zip(graph.keys, graph.kinds, strict=True))


@cached_on_owner()
def _cited(tried: Redactor) -> dict[str, str]:
    return {title_key(title): title for title in (*tried.roster.titles, *tried.works)}


def _titles(tried: Redactor) -> list[RedactedSource]:
    works = dict(sorted(tried.works.items()))
    return [
        RedactedSource(title=title, key=key, written_as=new, declared=key in tried.declared.show)
        for title, new in (tried.roster.titles | works).items()
        for key in [title_key(title)]
    ]


def _row(redactor: Redactor, own: Named, kind: str | None, behind: dict[str, str]) -> RedactedName:
    roster = redactor.roster
    reason, full = roster.reasons[own.key], roster.fuller.get(own.key)
    return RedactedName(
        name=own.name,
        key=own.key,
        hidden=redactor.is_hidden(own.key),
        written_as=redactor.name(own.key),
        reason=str(reason),
        short_for=full and roster.named[full].name,
        loses_words_to=sorted({behind[cause] for cause in roster.causes.get(own.key, ())}),
        declared=reason in (Reason.NAMED, Reason.DECLARED) or own.key in redactor.declared.show,
        type=own.types[0] if own.types else None,
        looks_like=PERSON if not own.types and may_hold_a_person(own.name) else kind or None,
        last_year=last_year(own),
        claims=len(own.claims),
    )
