"""Looking a case's entities up in an authority."""

from collections.abc import Sequence
from typing import TypedDict

from findspot.errors import FindspotError
from findspot.identity.linking import Candidate, Outcome, look_up
from findspot.identity.profile import Profile
from findspot.notices import notify
from findspot.progress import track
from findspot.record.claim import BY_AUTHORITY
from findspot.record.decision import LINKED, UNLINKED, Decision
from findspot.record.judgement import judgements, standing
from findspot.workflows.authorities import open_authority
from findspot.workflows.case import Case
from findspot.workflows.casebook import Casebook, casebook
from findspot.workflows.duplicates import matcher_for, profiles
from findspot.workflows.folders import File
from findspot.workflows.links import profile_named, write_links

CANDIDATES_SHOWN = 5


class CandidateRow(TypedDict):
    id: str
    uri: str
    label: str
    description: str
    born: str
    died: str
    probability: float
    reasons: list[str]


class Reconciled(TypedDict):
    entity: str
    key: str
    status: str
    """`linked`, `proposed`, `not in the authority` or, with no authority, `unchecked`."""
    ids: list[str]
    candidates: list[CandidateRow]
    doubts: list[str]


def reconcile(
    case: Case,
    authority: File | None = None,
    *,
    names: Sequence[str] = (),
    link_above: float | None = None,
    online: bool = False,
    contact: str | None = None,
    by: str | None = None,
) -> list[Reconciled]:
    """Link entities whose own ids check out, and propose entries for the rest."""
    if link_above is not None and not 0.5 < link_above <= 1:
        raise FindspotError("A threshold is a probability over 0.5, and at most 1.")
    with case.reading() as reader:
        book, decisions = casebook(case, reader), reader.decisions
    known = profiles(book, merged=True)
    asked = [profile_named(book, name) for name in names] or [*known.values()]
    if authority is None:
        notify("No --authority was named, so these ids were only found, and not checked.")
        return [_row(p, "unchecked", Outcome(None, [], [])) for p in asked if p.ids or p.cited]
    opened = open_authority(case, authority, online, contact)
    matcher, refused = matcher_for(book, standing(judgements(decisions))), _refused(book, decisions)
    done = {
        c.subject.key
        for c, s in book.claims
        if c.method == BY_AUTHORITY and s.title == opened.title
    }
    rows, links = [], {}
    typed = {book.rules.merges.head(key): key for key in map(book.key_named, names)}
    for profile in track([p for p in asked if p.key not in done], f"Asking {opened.title}"):
        outcome = look_up(profile, opened, matcher, refused.get(profile.key, ()))
        best = [c for c in outcome.candidates[:1] if link_above and c.probability >= link_above]
        if chosen := outcome.identified or next(iter(best), None):
            how = chosen.reasons[0] if outcome.identified else f"at a threshold of {link_above:g}"
            links[typed.get(profile.key) or book.shown(profile.key)] = chosen.entry, how
        status = (
            "linked" if chosen else "proposed" if outcome.candidates else "not in the authority"
        )
        rows.append(_row(profile, status, outcome))
    if already := len(asked) - len(rows):
        notify(f"Linked to {opened.title} already, and not looked up again: {already:,}.")
    write_links(case, opened.title, links, by)
    return rows


def _refused(book: Casebook, decisions: Sequence[Decision]) -> dict[str, set[str]]:
    refused: dict[str, set[str]] = {}
    for kind, (key, *uris), *_ in decisions:
        if kind in (LINKED, UNLINKED):
            own = refused.setdefault(book.rules.merges.head(key), set())
            (own.update if kind == UNLINKED else own.difference_update)(uris)
    return refused


def _row(profile: Profile, status: str, outcome: Outcome) -> Reconciled:
    shown = [outcome.identified] if outcome.identified else outcome.candidates[:CANDIDATES_SHOWN]
    return Reconciled(
        entity=profile.names[0],
        key=profile.key,
        status=status,
        ids=sorted(id.uri for id in profile.ids | profile.cited),
        candidates=[*map(_candidate, shown)],
        doubts=outcome.doubts,
    )


def _candidate(candidate: Candidate) -> CandidateRow:
    (id, uri, label, _, description, born, died, _), probability, reasons = candidate
    return CandidateRow(
        id=id,
        uri=uri,
        label=label,
        description=description,
        born=born,
        died=died,
        probability=probability,
        reasons=reasons,
    )
