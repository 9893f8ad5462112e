"""Objects whose provenance raises a question, and one object's chain of holders."""

from pathlib import Path
from typing import TypedDict

from findspot.case.audits import LATE_START as LATE_START
from findspot.case.audits import NAZI_ERA as NAZI_ERA
from findspot.case.audits import URGENCIES as URGENCIES
from findspot.case.audits import Audited, asked_of, audited, audited_objects
from findspot.case.case import Case
from findspot.case.chains import (
    AccountRow,
    ChainLink,
    CorrectionRow,
    correction_row,
    disagreeing_accounts,
    links,
)
from findspot.case.decisions import DecisionRow, decision_row
from findspot.case.files import File
from findspot.case.lookup import find_entity
from findspot.case.outputs import check_not_a_source, check_output, writing_output
from findspot.case.redaction.exports import redacted_worklist
from findspot.case.redaction.redactor import redactor_for
from findspot.case.research import Research, is_open, research_by_key
from findspot.case.statements import corrected_chains, one_history
from findspot.errors import BadArgument
from findspot.exporters.worklist import ORDER_OF_WORK as ORDER_OF_WORK
from findspot.exporters.worklist import WorkItem, worklist_writer
from findspot.extraction.provenance.standard import written
from findspot.record.decision import AMENDED
from findspot.util.notices import notify
from findspot.util.results import Results, Strings
from findspot.util.words import count


class ProvenanceQuestion(TypedDict):
    """A reason to research an object, with the `clause` that raises it."""

    object: str
    key: str
    number: str | None
    """The object's accession or stock number."""
    priority: int
    """The object's place in the order of work, from 1, the most urgent, to 8."""
    urgency: str
    """That priority in words."""
    kind: str
    """`seizure`, `change of hands`, `gap`, `watch list`, `no early history`, `conflict`,
    `impossible order` or `unread`."""
    question: str
    clause: str | None
    source: str
    locator: str
    researched: bool
    """Whether the object is marked as researched."""
    note: str | None
    """The note on that mark."""
    new: bool
    """Whether this reason has come up since that mark."""


class Provenance(TypedDict):
    """All that the case says of who held one object."""

    object: str
    key: str
    number: str | None
    made: str | None
    periods: list[tuple[int, int]]
    """The first and the last year of each period that was asked about."""
    chain: list[ChainLink]
    accounts: list[AccountRow]
    """Each source's own account, if they disagree."""
    statement: str
    """The chain in the museums' standard form."""
    priority: int | None
    questions: list[ProvenanceQuestion]
    researched: DecisionRow | None
    corrections: list[CorrectionRow]
    clauses: list[str]
    """Those of its statements, beside which a holding can be corrected."""


def audit(
    case: Case,
    *,
    periods: Strings = (),
    watch: File | None = None,
    watch_names: Strings = (),
    researched: bool = False,
    out: File | None = None,
    redact: bool = False,
    hide: Strings = (),
    overwrite: bool = False,
) -> Results[ProvenanceQuestion]:
    """List the reasons to research each object's provenance, the most urgent object first.

    Priority is an order of work and not a finding: a statement may just be brief.

    Args:
        periods: The years in which a gap between holders matters, such as `"1933-45"`.
            `"before-1970"` asks for old objects with no holder dated before the UNESCO convention.
            The default is both of those.
        watch: A file of names to look out for in this run, beside the case's `watch_list`.
        watch_names: More names for this run. Other spellings of a name are found too.
        researched: Whether to list objects that are marked as researched. One that has gained
            a reason since is listed anyway.
        out: An .xlsx or .csv file for the worklist, which has one row for each of these objects.
        redact: Whether the worklist gives pseudonyms to all who may be living, as `export` does.
            The rows that are returned keep the real names.
        hide: More names to hide in the worklist. Giving any turns `redact` on.
        overwrite: Whether to replace a file that is not as Findspot wrote it.

    Returns:
        A row for each reason. Those of one object stand together, and share its `priority`.

    Raises:
        NotFound: The case has no provenance statements, and no dated facts of who held an object.
        Conflict: The worklist would replace a file of yours.

    Example:
        >>> findspot.audit(case, periods="1933-45", watch_names="Giulio Varro").to_frame()
    """
    asked = asked_of(case, periods, watch, watch_names)
    if out is None and (redact or hide):
        raise BadArgument("Only the worklist's file can be redacted. Give `out=…` too.")
    if out is not None:
        write = worklist_writer(Path(out))
        check_not_a_source(case, Path(out))
        check_output(Path(out), overwrite)
    with case.reading() as reader:
        flagged = [own for own in audited_objects(case, reader, asked) if own["reasons"]]
        research = research_by_key(reader)
    listed = [own for own in flagged if researched or is_open(own, research)]
    if left_out := len(flagged) - len(listed):
        notify(
            f"Left out: {count(left_out, 'object')} marked as researched. "
            "`researched=True` lists them too, with their notes."
        )
    if out is not None:
        items = [_work_item(own, research.get(own["key"])) for own in listed]
        if redactor := redactor_for(case, Path(out), redact, hide):
            items = redacted_worklist(redactor, items)
            notify(redactor.summary())
        with writing_output(Path(out), overwrite) as draft:
            write(items, draft)
    return Results(row for own in listed for row in _rows(own, research.get(own["key"])))


def provenance(
    case: Case,
    name: str,
    *,
    periods: Strings = (),
    watch: File | None = None,
    watch_names: Strings = (),
) -> Provenance:
    """Give one object's chain of holders, from all its statements and facts.

    Args:
        name: The object's name, number or key.
        periods: The years in which a gap matters, as for `audit`.
        watch: A file of names to look out for in this run, beside the case's `watch_list`.
        watch_names: More names for this run.

    Returns:
        Its holders and gaps, any accounts that disagree, the chain as a statement in the standard
        form, the audit's questions, and what people have decided about it.

    Raises:
        NotFound: No entity has that name, or nothing says who held it.

    Example:
        >>> findspot.provenance(case, "64.11.1")["statement"]
    """
    asked = asked_of(case, periods, watch, watch_names)
    with case.reading() as reader:
        key, head = find_entity(reader, name).key, reader.rules.merges.head
        history, chains = one_history(reader, key), corrected_chains(reader, [key])
        [own], research = audited([history], asked, reader.rules), research_by_key(reader).get(key)
        corrections = [d for d in reader.decisions if d.kind == AMENDED and head(d.about[0]) == key]
    rows, applied = _rows(own, research), {number for chain in chains for number in chain.applied}
    return Provenance(
        object=own["name"],
        key=key,
        number=own["number"],
        made=history.record.made.text or None,
        periods=[*asked.periods],
        chain=links(history, asked.periods),
        accounts=disagreeing_accounts(history),
        statement=written(history),
        priority=rows[0]["priority"] if rows else None,
        questions=rows,
        researched=decision_row(research.mark) if research else None,
        corrections=[correction_row(d, applies=d.sequence in applied) for d in corrections],
        clauses=[*dict.fromkeys(clause for chain in chains for clause in chain.clauses)],
    )


def _rows(own: Audited, research: Research | None) -> list[ProvenanceQuestion]:
    return [
        ProvenanceQuestion(
            object=own["name"],
            key=own["key"],
            number=own["number"],
            priority=own["reasons"][0]["priority"],
            urgency=URGENCIES[own["reasons"][0]["priority"]],
            kind=reason["kind"],
            question=reason["words"],
            clause=reason["clause"],
            source=reason["source"],
            locator=reason["locator"],
            researched=bool(research),
            note=research.mark.note if research else None,
            new=research is not None and reason["gist"] not in research.seen,
        )
        for reason in own["reasons"]
    ]


def _work_item(own: Audited, research: Research | None) -> WorkItem:
    rows, mark = _rows(own, research), research and research.mark
    return WorkItem(
        priority=rows[0]["priority"],
        number=own["number"],
        title=own["name"],
        reasons="\n".join("New since the research: " * x["new"] + x["question"] for x in rows),
        clause="\n".join(dict.fromkeys(x["clause"] for x in rows if x["clause"])),
        file_and_row="\n".join(dict.fromkeys(f"{x['source']}, {x['locator']}" for x in rows)),
        researched=f"{mark.at[:10]} by {mark.by}" if mark else None,
        note=rows[0]["note"],
        urgency=rows[0]["urgency"],
        key=own["key"],
    )
