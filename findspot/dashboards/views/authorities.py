"""Looking entities up in an authority, and linking them to its entries."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

import findspot
from findspot import Case, Reconciled
from findspot.api import lookups
from findspot.api.entities import entity, shown_key
from findspot.dashboards import clickable, picking, text
from findspot.dashboards.progress import showing_progress
from findspot.dashboards.views import decisions
from findspot.presentation import authorities as words
from findspot.util.notices import cut, held_back

SERVICES = {"Wikidata": "wikidata", "The Getty's ULAN": "ulan"}
KINDS = "A file", *SERVICES, "A reconciliation service"
FILE = KINDS[0]
LOOK_UP, LINKS, IDS = "Look up", "Links", "Ids in the sources"
STATUSES = "proposed", "linked", "not in the authority"
THRESHOLDS = None, 0.99, 0.95, 0.9
LISTED = 100
# The entity that is open in the list, as the address keeps it.
AT = "at"


class Access(NamedTuple):
    """An authority, and what the user allows it to be sent."""

    authority: str
    is_allowed: bool
    contact: str | None = None


def show(case: Case) -> None:
    part = text.part_in_address([LOOK_UP, LINKS, IDS])
    if part == LINKS:
        decisions.listing(case, "link")
    elif part == IDS:
        _ids(case)
    else:
        _look_up(case)


def _look_up(case: Case) -> None:
    kind = st.radio("Authority", KINDS, horizontal=True, key="in", bind="query-params")
    left, right = st.columns(2, gap="medium")
    with left:
        authority = _file(case) if kind == FILE else SERVICES.get(kind or "") or _address()
        contact = (
            "" if kind == FILE else st.text_input("Your e-mail address, if it may know who asks")
        )
    with right:
        key = picking.entity(case, "Name", "key", "Part of a name, or nothing for all")
    if not authority:
        text.quiet("An authority is a list of people or bodies that others use too, such as ULAN.")
        if key:
            _entity(case, key, None, None)
        return
    access = Access(authority, True) if kind == FILE else _consent(case, authority, key, contact)
    _start(case, access, key)
    rows = lookups.looked_up(case, authority)
    if key:
        _entity(case, key, next((row for row in rows if row["key"] == key), None), access)
    elif rows:
        _answers(case, rows, access)


def _file(case: Case) -> str | None:
    turn = st.session_state.setdefault("authority files", 0)
    if files := lookups.authority_files(case):
        names, wanted = [*files], st.query_params.get("file")
        start = names.index(wanted) if wanted in files else 0
        st.query_params["file"] = st.selectbox("File", names, start, key=f"authority {turn}")
    label = "A table with a column of names, or a Wikidata dump. It stays on this machine."
    with st.popover("Add another file", key=f"adding {turn}") if files else st.container():
        if dropped := st.file_uploader(label, key=f"authority file {turn}"):
            with text.errors_here(), showing_progress():
                kept = lookups.keep_authority(case, dropped.name, dropped.getvalue())
                st.query_params["file"], st.session_state["authority files"] = kept.name, turn + 1
                text.conclude(f"{kept.name} is ready to be searched.")
    return str(files[st.query_params["file"]]) if files else None


def _address() -> str | None:
    typed = st.text_input("Its address", key="service", bind="query-params", placeholder="https://")
    with text.errors_here():
        if typed.strip():
            lookups.recipient_of(typed.strip())
            return typed.strip()
    return None


def _consent(case: Case, service: str, key: str | None, contact: str) -> Access:
    """Ask leave for these names and this service alone. No address or reload carries it over."""
    host, is_local, is_encrypted = lookups.recipient_of(service)
    name = own["name"] if key and (own := entity(case, key)) else None
    text.box(words.sent(name, host, is_local=is_local, is_encrypted=is_encrypted))
    label = f"Send {'this name' if key else 'all the names'} to that service"
    is_allowed = st.checkbox(label, key=f"leave {key} {service}")
    return Access(service, is_allowed, contact.strip() or None)


def _start(case: Case, access: Access, key: str | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        label = "Look it up" if key else "Look up all the names"
        is_asked = text.action(label, f"look up {key} in {access.authority}", primary=True)
        threshold = None
        if not key:
            threshold = st.selectbox(
                "What to link unasked",
                range(len(THRESHOLDS)),
                format_func=_threshold,
                label_visibility="collapsed",
                width=430,
            )
    if is_asked and _may_ask(access):
        with text.errors_here(), showing_progress("Asking"), held_back() as notices:
            rows = lookups.look_up(
                case,
                access.authority,
                key and shown_key(case, key),
                link_above=THRESHOLDS[threshold or 0],
                online=access.is_allowed,
                contact=access.contact,
            )
            text.conclude(" ".join([f"Looked up: {words.totals(rows)}."] * bool(rows) + notices))


def _threshold(place: int) -> str:
    least = THRESHOLDS[place]
    more = f", or if it is {least:.0%} likely" if least else ""
    return f"Link unasked {'' if least else 'only '}if a source gives the entry's id{more}"


def _may_ask(access: Access) -> bool:
    if not access.is_allowed:
        text.box("Nothing was sent. To allow it, tick the box above.", "problem")
    return access.is_allowed


def _answers(case: Case, rows: Sequence[Reconciled], access: Access) -> None:
    text.strong(f"So far: {words.totals(rows)}.")
    listing, card = st.columns([3, 7], gap="medium")
    with listing:
        status = st.selectbox(
            "Status", STATUSES, key="status", bind="query-params", label_visibility="collapsed"
        )
        ranks = {row["key"]: number for number, row in enumerate(rows)}
        if not (shown := [row for row in rows if row["status"] == status]):
            text.quiet(f"None is {status}.")
            return
        # Once the open entity is linked, the next takes its place.
        rank = ranks.get(st.query_params.get(AT, ""), 0)
        place = next((n for n, row in enumerate(shown) if ranks[row["key"]] >= rank), 0)
        st.query_params[AT] = shown[place]["key"]
        with text.paging("answers", LISTED, "listed") as top:
            markup = text.fragment("answers", cut(shown, max(top, place + 1), "names"), place)
            clickable.show(markup, "answers", lambda key: st.query_params.update({AT: key}))
    with card:
        _entity(case, shown[place]["key"], shown[place], access)


def _entity(case: Case, key: str, row: Reconciled | None, access: Access | None) -> None:
    """Show what the case knows of an entity, beside its links and its candidates."""
    dossier, (own, theirs) = findspot.show(case, key), st.columns(2, gap="small")
    with own:
        text.html("summary", dossier)
    with theirs:
        if uris := dossier["authorities"]:
            text.html("links", uris)
            if text.action("Unlink", f"unlink {key} {uris}"):
                with text.errors_here():
                    text.conclude(words.linked(findspot.unlink(case, key)))
        if access:
            _candidates(case, key, row, access, uris)


def _candidates(
    case: Case, key: str, row: Reconciled | None, access: Access, uris: Sequence[str]
) -> None:
    if not row:
        text.quiet("It has not been looked up in this authority.")
    elif row["status"] == STATUSES[-1]:
        text.line("No entry of this authority fits it.")
    for doubt in row["doubts"] if row else ():
        text.box(f"A source gives an id, but {doubt}")
    for candidate in (own for own in row["candidates"] if own["uri"] not in uris) if row else ():
        text.html("candidate", candidate)
        if text.action("Link to this entry", f"link {key} {candidate['uri']}"):
            _link(case, key, candidate["id"], access)
    with text.form(f"by id {key} {access.authority}", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            id = st.text_input("Or the entry's id, if you know it").strip()
            is_asked = text.action("Link", f"link {key} by id", in_form=True)
        if is_asked and id:
            _link(case, key, id, access)
        elif is_asked:
            text.box("Type the entry's id first.", "problem")


def _link(case: Case, key: str, id: str, access: Access) -> None:
    if _may_ask(access):
        with text.errors_here():
            own, authority = shown_key(case, key), access.authority
            done = findspot.link(case, own, id, authority, online=True, contact=access.contact)
            text.conclude(words.linked(done))


def _ids(case: Case) -> None:
    with held_back():
        rows = text.kept("ids", text.overview()["revision"], lambda: findspot.reconcile(case))
    if not rows:
        text.line("No source gives a Wikidata, ULAN, VIAF or Wikipedia id for any entity.")
        return
    text.line("These ids stand in the sources. A look-up checks each against its entry.")
    with text.paging("ids", LISTED, "listed") as top:
        text.html("ids", cut(rows, top, "entities"))
