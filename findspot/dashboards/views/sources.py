"""What the case rests on, and the names that stand for no one."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from findspot import Case, SourceRow, backup, placeholders, sources, withdraw
from findspot.dashboards import suggesting, text
from findspot.dashboards.contents import PLACEHOLDERS
from findspot.presentation.wording import titled, withdrawal
from findspot.util.notices import held_back
from findspot.util.words import count

SOURCES, BACKUP = "Sources", "case.findspot"
SHOWN = 12


def show(case: Case) -> None:
    (_sources if text.part_in_address([SOURCES, PLACEHOLDERS]) == SOURCES else _placeholders)(case)


def offer_withdrawal(case: Case, name: str) -> None:
    """Say what withdrawing a source, a cited work or a folder would take, and offer to."""
    with text.errors_here():
        planned = withdraw(case, name, dry_run=True)
        kept = "Confirmations that rest on it are undone. Other decisions are kept."
        text.line(f"{withdrawal(planned)} {kept}")
        # If another tab changes what would go, this is another button, and the click does nothing.
        if text.action("Withdraw it", f"withdrawing {name} {planned['claims']}", primary=True):
            with held_back() as heard:
                done = withdraw(case, name)
            text.conclude(" ".join([withdrawal(done), *heard]))


def _sources(case: Case) -> None:
    held, state = [*sources(case)], text.overview()
    derived = f" {state['derived']:,} of them were read in the texts of others."
    text.line(
        f"{count(len(held), 'source')}, with {count(state['claims'], 'claim')}."
        + derived * bool(state["derived"])
    )
    row = st.container(horizontal=True)
    if len(held) > SHOWN:
        words = st.text_input("Only titles with these words", key="title", bind="query-params")
        held = [x for x in held if all(w in titled(x).casefold() for w in words.casefold().split())]
    if held:
        rows = [{"Title": titled(x), "Claims": x["claims"], "From": _place(case, x)} for x in held]
        ids = [source["id"] for source in held]
        chosen = ids[
            text.choose_row(
                rows, SHOWN, {"Title": 440, "Claims": 80, "From": 380}, ids=ids, parameter="source"
            )
        ]
        label, slot = "Withdraw the selected source", f"withdraw {chosen}"
        with row.popover(label, key=slot, on_change="rerun") as asked:
            if asked.open:
                offer_withdrawal(case, chosen)
    else:
        text.quiet("No title has those words.")
    slot = f"work to withdraw {state['revision']}"
    with row.popover("Withdraw a cited work or a folder", key=f"asking {slot}"):
        if name := st.text_input("The work as claims cite it, or the folder's path", key=slot):
            offer_withdrawal(case, name.strip())
    with row:
        text.offer("Download a backup", partial(_backup, case), BACKUP)
    text.box(
        "Decisions and withdrawals are undone under `findspot.history`. To restore a backup, drop "
        "it on `findspot.load`. Other formats are under `findspot.export`."
    )


def _place(case: Case, source: SourceRow) -> str:
    places = ("An upload" if Path(x).is_relative_to(case.folder) else x for x in source["paths"])
    return "; ".join(places) or ("A decision" if source.get("confirms") else "Made in the case")


def _placeholders(case: Case) -> None:
    text.line(
        "Paths, centrality and leads leave these out: as one entity, each would join strangers."
    )
    found = placeholders(case)
    left, right = st.columns(2, gap="medium")
    with left, text.errors_here():
        if rows := found["placeholders"]:
            names = [row["name"] for row in rows]
            shown = [{title.capitalize(): x for title, x in row.items()} for row in rows]
            name = names[text.choose_row(shown, SHOWN, ids=names, parameter="name")]
            if text.action("Treat the selected name as real", f"real {name}"):
                placeholders(case, keep=[name])
                text.conclude(f"“{name}” now counts as an entity.")
        else:
            text.quiet("No name of this case is left out.")
    with right, text.form("placeholder", clear_on_submit=True, border=False), text.errors_here():
        proposed = [row["name"] for row in found["proposed"]]
        chosen = suggesting.text_input("Another such name", proposed, "placeholder name").strip()
        if st.form_submit_button("Leave it out") and chosen:
            placeholders(case, add=[chosen])
            text.conclude(f"“{chosen}” is now left out.")


def _backup(case: Case) -> bytes:
    with TemporaryDirectory(dir=case.folder) as folder:
        backup(case, Path(folder, BACKUP))
        return Path(folder, BACKUP).read_bytes()
