"""What the case rests on, what people have decided about it, and copies to take away."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from findspot import Case, FindspotError, backup, export, placeholders, sources, withdraw
from findspot.dashboards import suggesting, text
from findspot.dashboards.views import decisions
from findspot.presentation.wording import titled, withdrawal
from findspot.util.notices import held_back

COPIES: dict[str, tuple[Callable[[Case, Path], object], str]] = {
    "Download a backup": (backup, "case.findspot"),
    "Export to Excel": (export, "claims.xlsx"),
    "Export for Gephi": (export, "case.gexf"),
}


def show(case: Case) -> None:
    held = sources(case)
    rows = [{"Title": titled(s), "Claims": s["claims"], "Id": s["id"]} for s in held]
    chosen = held[text.choose_row(rows, most=8)]
    row = st.container(horizontal=True)
    label, slot = "Withdraw the selected source", f"withdraw {chosen['id']}"
    with row.popover(label, key=slot, on_change="rerun") as asked:
        if asked.open:
            _withdraw(case, chosen["id"])
    with row.popover("Withdraw a cited work or a folder"):
        if name := st.text_input("The work as claims cite it, or the folder's path").strip():
            _withdraw(case, name)
    with row:
        for label, (write, name) in COPIES.items():
            text.offer(label, partial(_copy, case, write, name), name)
    if text.part_of(["Decisions", "Names for no one in particular"]) == "Decisions":
        decisions.listing(case)
    else:
        _placeholders(case)


def _placeholders(case: Case) -> None:
    text.line(
        "Paths, centrality and leads leave these out: as one entity, each would join strangers."
    )
    found = placeholders(case)
    left, right = st.columns(2, gap="medium")
    if rows := found["placeholders"]:
        with left:
            name = rows[text.choose_row(rows, most=7)]["name"]
            if st.button("Treat the selected name as real"):
                placeholders(case, keep=[name])
                text.conclude(f"“{name}” now counts as an entity.")
    with right, st.form("placeholder", clear_on_submit=True, border=False):
        proposed = [row["name"] for row in found["proposed"]]
        chosen = suggesting.text_input("Another such name", proposed, "placeholder name").strip()
        if st.form_submit_button("Leave it out") and chosen:
            placeholders(case, add=[chosen])
            text.conclude(f"“{chosen}” is now left out.")


def _withdraw(case: Case, name: str) -> None:
    try:
        planned = withdraw(case, name, dry_run=True)
    except FindspotError as error:
        text.box(str(error), "problem")
        return
    text.line(
        f"{withdrawal(planned)} Confirmations that rest on it are undone. Other decisions are kept."
    )
    if text.action("Withdraw it", f"withdrawing {name}", primary=True):
        with held_back() as heard:
            done = withdraw(case, name)
        text.conclude(" ".join([withdrawal(done), *heard]))


def _copy(case: Case, write: Callable[[Case, Path], object], name: str) -> bytes:
    with TemporaryDirectory(dir=case.folder) as folder:
        write(case, Path(folder, name))
        return Path(folder, name).read_bytes()
