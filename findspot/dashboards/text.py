"""Users' words on a page.

Streamlit reads most strings as Markdown, in which a name could become a link, an image or a
colour. So all text from a case goes through here, or into a table.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeVar

import streamlit as st
from markupsafe import Markup, escape
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from findspot import Case, FindspotError, Overview, PictureRow
from findspot.api.pictures import inline, picture
from findspot.dashboards.contents import CONTROL_OF_OPTION, PAGE_OF_CALL, PART_OF_CALL
from findspot.presentation import hints
from findspot.presentation.tables import as_csv
from findspot.presentation.templating import templates_of
from findspot.util.notices import Cut, cuts_held_back

if TYPE_CHECKING:
    from findspot.presentation.reports import HtmlReport

T = TypeVar("T")

GROWTH, PART = 5, "part"
UNANSWERED = "unanswered click"
TEMPLATES = templates_of("findspot.dashboards")
# What one page alone uses is in templates/pages/, beside that page's style.
FRAGMENTS = {
    name: macro
    for file in TEMPLATES.list_templates(["html"])
    if file == "fragments.html" or file.startswith("pages/")
    for name, macro in vars(TEMPLATES.get_template(file).module).items()
}
STYLE = "".join(TEMPLATES.get_template(x).render() for x in TEMPLATES.list_templates(["css"])[::-1])


def fragment(name: str, *arguments: object, **options: object) -> str:
    """Return the HTML of a macro in the templates."""
    return str(FRAGMENTS[name](*arguments, **options))


def html(name: str, *arguments: object, **options: object) -> None:
    """Show a macro in the templates."""
    if markup := fragment(name, *arguments, **options).strip():
        st.html(markup)


def line(words: str, kind: Literal["plain", "strong", "quiet", "cell"] = "plain") -> None:
    html("line", words, kind)


quiet, strong = partial(line, kind="quiet"), partial(line, kind="strong")


def pictures(case: Case, rows: Sequence[PictureRow], size: int = 160) -> None:
    """Show some of a case's pictures, each over its entity or its caption."""
    if rows:
        shown = [(row, inline(picture(case, row["sha256"], size=2 * size))) for row in rows]
        html("pictures", shown, size)


def box(words: str, kind: str = "notice") -> None:
    """Show a `notice`, `problem`, `guess` or `gap`, with links to the pages of calls it names."""
    words = str(escape(words.summary if isinstance(words, Cut) else words))
    linked = reworded(
        words,
        lambda call: fragment("call_named", call, PAGE_OF_CALL.get(call), PART_OF_CALL.get(call)),
    )
    html("box", Markup(linked), kind)


def reworded(message: str, call: Callable[[str], str] = str) -> str:
    """Return a message with the pages' controls in place of the options that it names."""
    worded = hints.reworded(message, call, lambda name, _: CONTROL_OF_OPTION.get(name, name))
    # Several values of one option are one control.
    controls = "|".join(map(re.escape, CONTROL_OF_OPTION.values()))
    return re.sub(rf"({controls})(?: or \1)+", r"\1", worded)


def overview() -> Overview:
    """Return the state of the case, as the frame read it for this run."""
    state: Overview = st.session_state["overview"]
    return state


def went_back() -> bool:
    """Return whether the browser's Back or Forward brought this address."""
    run = get_script_run_ctx()
    return bool(run and run.is_history_navigation)


def kept(name: str, key: object, make: Callable[[], T]) -> T:
    """Return what `make` made in this browser tab, until `key` changes. Every click runs a page."""
    if name not in st.session_state or st.session_state[name][0] != key:
        st.session_state[name] = key, make()
    made: T = st.session_state[name][1]
    return made


def action(label: str, key: str, *, in_form: bool = False, primary: bool = False) -> bool:
    """Show a button that changes the case. `key` says what it is about.

    If the case changes before the click, and the button with it, `missed_click` tells.
    """
    button = st.form_submit_button if in_form else st.button
    mark = partial(st.session_state.update, {UNANSWERED: True})
    if clicked := button(label, key=key, on_click=mark, type="primary" if primary else "secondary"):
        st.session_state.pop(UNANSWERED, None)
    return clicked


def form(key: str, about: str = "", **options: Any) -> DeltaGenerator:
    """Return a form whose unsent words outlast a reload, if it is still `about` the same thing."""
    return draft(about or key).form(key, **options)


def draft(about: str) -> DeltaGenerator:
    """Return a place for boxes whose unsent words outlast a reload."""
    return st.container(key=f"draft-{sha256(about.encode()).hexdigest()[:16]}")


def missed_click() -> bool:
    """Return whether a click was on a button that the page, drawn anew, no longer has."""
    return bool(st.session_state.pop(UNANSWERED, False))


def conclude(words: str) -> NoReturn:
    """Start the page afresh, where `outcome` says what was done."""
    st.session_state["outcome"] = words
    st.rerun()


def outcome() -> None:
    if words := st.session_state.pop("outcome", None):
        missed_click()  # The second of a double click.
        box(words)


@contextmanager
def paging(name: str, first: int, parameter: str | None = None) -> Iterator[int]:
    """Yield how many items to list. If the block cuts a list, it says so below, and offers more.

    The address keeps the list's length under `parameter`, if there is one.
    """
    store, slot = (
        (st.query_params, parameter) if parameter else (st.session_state, f"length of {name}")
    )
    given = str(store.get(slot, ""))
    most = max(first, int(given)) if re.fullmatch("[0-9]{1,7}", given) else first
    with cuts_held_back() as cuts:
        yield most
    if cuts:
        with st.container(horizontal=True, vertical_alignment="center"):
            quiet(cuts[-1].summary)
            longer = {slot: str(GROWTH * most)}
            st.button("Show more", f"more {name}", on_click=lambda: store.update(longer))


@contextmanager
def errors_here() -> Iterator[None]:
    """Show what the block cannot do beside the control that asked, and go on with the page."""
    try:
        yield
    except (FindspotError, OSError) as error:
        box(str(error), "problem")


def table_height(rows: int, most: int = 20) -> int:
    """Return the pixels that show this many rows without scrolling."""
    return 38 + 35 * min(rows, most)


def table(rows: Sequence[Mapping[str, object]], most: int = 20, decimals: int = 3) -> None:
    """Show rows, `most` of them without scrolling."""
    fractions = (name for row in rows[:1] for name in row if isinstance(row[name], float))
    formats = dict.fromkeys(fractions, st.column_config.NumberColumn(format=f"%.{decimals}f"))
    height = table_height(len(rows), most)
    st.dataframe(rows, height=height, hide_index=True, column_config=formats, placeholder="–")


def part_of(parts: Sequence[str], key: str | None = None, first: str | None = None) -> str:
    """Show tabs and return the open one's title. The titles must not be users' words."""
    return st.segmented_control(
        "Part",
        parts,
        default=first or parts[0],
        required=True,
        label_visibility="collapsed",
        key=key,
    )


def part_in_address(parts: Sequence[str], first: str | None = None) -> str:
    """Show a page's own tabs, and return the open one's title, which the address keeps."""
    # The last page's tab would otherwise come along into this one's address.
    if PART in st.session_state and st.session_state[PART] not in parts:
        st.session_state[PART] = first or parts[0]
    return st.segmented_control(
        "Part",
        parts,
        default=first or parts[0],
        required=True,
        label_visibility="collapsed",
        key=PART,
        bind="query-params",
    )


def chosen(ids: Sequence[str], parameter: str) -> int:
    """Return the place in a list of the id that the address has, or else of the first.

    So a choice outlasts a reload and another tab's change. When it leaves the list, as it does
    once it is decided, the one that followed it is chosen.
    """
    given, slot = st.query_params.get(parameter), f"after {parameter}"
    gone, following = st.session_state.get(slot, (None, None))
    if given == gone and given not in ids and following in ids:
        st.query_params[parameter] = given = following
    place = ids.index(given) if given in ids else 0
    st.session_state[slot] = ids[place], next(iter(ids[place + 1 :]), None)
    return place


def choose_row(
    rows: Sequence[Mapping[str, object]],
    most: int = 14,
    widths: Mapping[str, int] | None = None,
    *,
    ids: Sequence[str] = (),
    parameter: str = "row",
) -> int:
    """Show a table and return the number of the selected row.

    With `ids`, the address keeps the selected row's under `parameter`, as in `chosen`.
    """
    if len(rows) > most:
        quiet(f"{len(rows):,} rows. Scroll the table for the rest.")
    columns = {name: st.column_config.Column(width=w) for name, w in (widths or {}).items()}
    # A new list gets a new key, so that a selection never slides on to another row.
    key = f"rows {hash(repr((rows, ids)))}"

    def remember() -> None:
        for number in st.session_state[key]["selection"]["rows"] if ids else ():
            st.query_params[parameter] = ids[number]

    picked = st.dataframe(
        rows,
        height=table_height(len(rows), most),
        hide_index=True,
        column_config=columns,
        on_select=remember,
        selection_mode="single-row-required",
        selection_default={"selection": {"rows": [chosen(ids, parameter) if ids else 0]}},
        key=key,
    )
    return next(iter(picked["selection"]["rows"]), 0)


def download(
    rows: Sequence[Any], file_name: str, as_row: Callable[[Any], Mapping[str, object]] = dict
) -> None:
    """Offer rows as a CSV file."""
    offer("Download as CSV", lambda: as_csv([*map(as_row, rows)]).encode("utf-8-sig"), file_name)


def report(write: Callable[[], "HtmlReport"], file_name: str) -> None:
    offer("Download a report", lambda: write().html, file_name)


def offer(label: str, make: Callable[[], str | bytes], file_name: str) -> None:
    """Offer a file, which is made only when it is asked for."""
    st.download_button(label, make, file_name, key=f"offer {file_name}", on_click="ignore")
