"""Picking the findings of the case's report, and putting them in order."""

from collections.abc import Mapping
from inspect import signature
from types import SimpleNamespace
from typing import Any, TypedDict

import findspot
from findspot.case.audits import asked_of
from findspot.case.case import Case
from findspot.case.lookup import find_entity, find_predicate
from findspot.case.outline import Finding, Kind, Outline
from findspot.case.scopes import with_known_sources
from findspot.errors import BadArgument, NotFound
from findspot.record.scope import Scope
from findspot.util.notices import checked_top, held_back
from findspot.util.results import Results, Strings, listed
from findspot.util.words import shortened

ENDS: dict[Kind, int] = {"dossier": 1, "audit": 1, "connection": 2, "lead": 2}
WHAT_GOES = (
    "A finding is one name for a dossier or for `audit=True`, two for a connection or for "
    "`lead=…`, or no name for `view=…`, `text=…`, totals or brokers."
)
PATHS, LEADS = 3, 20
NAMING = "party", "linked_to", "without"


class FindingRow(TypedDict):
    """One part of the report."""

    id: str
    place: int
    """Where it stands, from 1."""
    kind: str
    """`dossier`, `connection`, `lead`, `audit`, `view`, `totals`, `centrality` or `text`."""
    title: str
    text: str
    """Your own words, which stand before it."""


class Outlined(TypedDict):
    """What the case's report will hold."""

    title: str
    question: str
    limits: str
    findings: Results[FindingRow]


def add_to_report(
    case: Case,
    *names: Strings,
    lead: str | None = None,
    audit: bool = False,
    view: str | None = None,
    totals: Mapping[str, Any] | None = None,
    centrality: Mapping[str, Any] | None = None,
    text: str = "",
    heading: str = "",
    top: int | None = None,
    scope: Scope | None = None,
    avoid: Strings = (),
    in_time_order: bool = False,
    periods: Strings = (),
) -> FindingRow:
    """Add a finding, a saved view or your own text to the end of the case's report.

    The case keeps the question, and `report(picked=True)` writes its present answer. What is in
    the report already stays where it is.

    Args:
        *names: One name for that entity's dossier, or two for how they are connected.
        lead: With two names, the predicate of a lead from the first to the second.
        audit: With an object's name, add the audit's questions on it and not its dossier.
        view: The name of a saved view, to add as a figure.
        totals: The options of a call of `totals`, to add its answer as a chart and a table.
        centrality: Likewise those of `centrality`. For its defaults, give `{}`.
        text: Your own words, to stand before the finding or by themselves.
        heading: A heading for words that stand by themselves.
        top: For a connection, how many paths: 3 if not given. For totals or centrality, how many
            rows.
        scope: For a connection, totals or centrality, the period, sources or stances to keep to.
        avoid: For a connection, entities that the paths may not pass through.
        in_time_order: For a connection, only paths of dated steps, none earlier than the last.
        periods: For the audit, the years in which a gap matters.

    Returns:
        The finding, with its place and the id that `outline` takes.

    Raises:
        NotFound: The case has no such entity, predicate or view.
        BadArgument: The options do not go with the number of names.

    Example:
        >>> findspot.add_to_report(case, "Giulio Varro", "Anna Keller", text="They never met.")
    """
    paths: dict[str, Any] = {"scope": scope, "avoid": avoid, "in_time_order": in_time_order}
    own: dict[str, Any] = {"lead": lead, "audit": audit, "view": view, "periods": periods}
    own |= {"totals": totals, "centrality": centrality}
    finding = finding_of(case, *names, text=text, heading=heading, top=top, **own, **paths)
    if finding.kind == "leads":
        raise BadArgument(WHAT_GOES)
    if finding.kind in ("totals", "centrality"):
        # Options that the call refuses must fail now, and not when the report is written.
        with held_back():
            getattr(findspot, finding.kind)(case, scope=finding.scope, **finding.options)
    with Outline.changing(case) as held:
        if finding.id not in (each.id for each in held.findings):
            held.findings.append(finding)
        elif finding.text:
            _with_id(held, finding.id).text = finding.text
    return next(row for row in _rows(held) if row["id"] == finding.id)


def outline(
    case: Case,
    *,
    title: str | None = None,
    question: str | None = None,
    limits: str | None = None,
    finding: str | None = None,
    to: int | None = None,
    text: str | None = None,
    remove: Strings = (),
) -> Outlined:
    """List what the case's report will hold, and change it.

    Args:
        title: The report's title.
        question: The question that it sets out to answer.
        limits: What you did not look at, or could not find out.
        finding: The id of a finding, for `to` and `text`.
        to: The place to move that finding to, from 1.
        text: Your own words on that finding, in place of any that it has.
        remove: The ids of findings to take out.

    Returns:
        The title, the question, the limits and the findings, after any change.

    Raises:
        NotFound: No finding has that id. Nothing is then changed.

    Example:
        >>> findspot.outline(case, question="Who sold the krater?")["findings"].to_frame()
    """
    words = {"title": title, "question": question, "limits": limits}
    words = {name: given for name, given in words.items() if given is not None}
    if (finding is None) != (to is None and text is None):
        raise BadArgument("Give `finding=…` together with `to=…` or `text=…`.")
    if to is not None and not checked_top(to, "to"):
        raise BadArgument("The first place is 1.")
    if not (words or finding or remove):
        return _outlined(Outline.read(case))
    with Outline.changing(case) as held:
        for name, given in words.items():
            setattr(held, name, str(given).strip())
        if finding and text is not None:
            _with_id(held, finding).text = str(text).strip()
        if finding and to:
            held.findings.remove(moved := _with_id(held, finding))
            held.findings.insert(to - 1, moved)
        for id in dict.fromkeys(listed(remove)):
            held.findings.remove(_with_id(held, id))
    return _outlined(held)


def finding_of(case: Case, *names: Strings, **options: object) -> Finding:
    """Return the finding that the arguments of `add_to_report` ask for. With none, the leads."""
    (given := signature(add_to_report).bind(case, **options)).apply_defaults()
    own, named = SimpleNamespace(**given.kwargs), [name for x in names for name in listed(x)]
    kind = _kind(named, own)
    asked = _options(kind, own.totals if kind == "totals" else own.centrality)
    scope, is_counted = asked.pop("scope", own.scope), kind in ("totals", "centrality")
    is_limited = bool(scope and scope != Scope())
    if kind != "connection" and (own.avoid or own.in_time_order or (is_limited and not is_counted)):
        raise BadArgument("Only a report on the paths between two names can be limited.")
    if (own.heading and kind != "text") or (own.periods and kind != "audit"):
        raise BadArgument("`heading=…` goes with a text alone, and `periods=…` with `audit=True`.")
    if own.view is not None:
        findspot.saved_view(case, own.view)
    if own.periods:
        asked_of(case, own.periods)
    with case.reading() as reader:
        ends = [find_entity(reader, name, unreviewed=kind == "connection") for name in named]
        avoided = [find_entity(reader, name, unreviewed=True).key for name in listed(own.avoid)]
        for option in (option for option in NAMING if option in asked):
            found = [find_entity(reader, name) for name in listed(asked[option])]
            keys, ends = [each.key for each in found], [*ends, *found]
            asked[option] = keys[0] if option == "linked_to" else keys
        if own.lead:
            find_predicate(reader, own.lead)
        limits = with_known_sources(scope, reader).to_json() if is_limited else None
    if kind == "connection" and ends[0].key == ends[1].key:
        raise BadArgument(f"The two ends are the same entity, “{ends[0].name}”.")
    most = {"connection": PATHS, "leads": LEADS}.get(kind, own.top if is_counted else None)
    return Finding(
        kind=kind,
        keys=[end.key for end in ends],
        names=[end.name for end in ends] or [str(own.view or own.heading).strip()],
        predicate=own.lead or ", ".join(asked.get("predicate", ())) or None,
        top=most and checked_top(own.top or most),
        avoid=avoided,
        in_time_order=own.in_time_order,
        limits=limits,
        periods=[*listed(own.periods)],
        options=asked,
        text=str(own.text).strip(),
    )


def _options(call: str, given: Mapping[str, Any] | None) -> dict[str, Any]:
    """Return the options that a call is given, in one spelling, whoever gives them."""
    if given is None:
        return {}
    _, *taken = signature(getattr(findspot, call)).parameters.values()
    if unknown := given.keys() - {own.name for own in taken if own.name != "events"}:
        raise BadArgument(f"In a report, `findspot.{call}` takes no option “{min(unknown)}”.")
    values = ((own, given.get(own.name) or own.default) for own in taken)
    return {x.name: [*listed(v)] if x.annotation is Strings else v for x, v in values if v}


def _kind(names: list[str], own: SimpleNamespace) -> Kind:
    options: dict[Kind, object] = {"lead": own.lead, "audit": own.audit, "view": own.view}
    options |= {"totals": own.totals is not None, "centrality": own.centrality is not None}
    text = str(own.text).strip() or own.heading
    by_number: list[Kind] = ["text" if text else "leads", "dossier", "connection"]
    kind, *others = [k for k in options if options[k]] or [by_number[min(len(names), 2)]]
    if others or len(names) != ENDS.get(kind, 0):
        raise BadArgument(WHAT_GOES)
    return kind


def _with_id(held: Outline, id: str) -> Finding:
    if not (found := [own for own in held.findings if own.id == id]):
        raise NotFound(f"The report has no finding {id}. `findspot.outline` lists them.")
    return found[0]


def _rows(held: Outline) -> Results[FindingRow]:
    return Results(
        FindingRow(
            id=own.id,
            place=place,
            kind=own.kind,
            title=own.title or shortened(own.text, 60),
            text=own.text,
        )
        for place, own in enumerate(held.findings, start=1)
    )


def _outlined(held: Outline) -> Outlined:
    return Outlined(
        title=held.title, question=held.question, limits=held.limits, findings=_rows(held)
    )
