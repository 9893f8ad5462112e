"""The queue beside the passage. A key takes effect on the screen at once, and is stored behind."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

import findspot
from findspot import UnreviewedClaim
from findspot.api.reviews import last_review
from findspot.presentation import reviews as words
from findspot.presentation.wording import claimed, undone, unquoted
from findspot.tui.correction import CorrectionScreen
from findspot.tui.sampling import SamplingScreen
from findspot.tui.session import Session, as_text

BATCH = 100
NEW, SUPPORT, SAMPLE = "New", "Further support", "Random sample"
LISTS: dict[str, dict[str, Any]] = {
    NEW: {"support": False},
    SUPPORT: {"support": True},
    SAMPLE: {"sampled": True},
}


class ReviewScreen(Screen[None]):
    """One of the lists of waiting claims, and the passage of the claim that is highlighted."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("a", "review('accept')", "Accept"),
        ("r", "review('reject')", "Reject"),
        ("c", "correct", "Correct"),
        ("u", "undo", "Undo"),
        Binding("tab", "next_list", "List", priority=True),
        ("s", "sampling", "Sample"),
        ("f", "app.switch_screen('files')", "Files"),
        Binding("shift+down", "read_on(1)", show=False),
        Binding("shift+up", "read_on(-1)", show=False),
    ]
    DEFAULT_CSS = """
    ReviewScreen OptionList { width: 2fr; max-height: 100%; }
    ReviewScreen VerticalScroll { width: 3fr; }
    ReviewScreen #outcome { padding: 0 1; height: auto; max-height: 2; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._list = session, NEW
        self._claims: list[UnreviewedClaim] = []
        self._unstored: set[str] = set()
        """The ids of the claims whose reviews are keyed and not yet stored."""

    def compose(self) -> ComposeResult:
        yield Static("Opening the case…", id="sizes", classes="heading")
        with Horizontal():
            yield OptionList(classes="pane")
            with VerticalScroll(classes="pane", can_focus=False):
                yield Static(id="passage")
        yield Static(id="outcome")
        yield Footer()

    def on_screen_resume(self) -> None:
        self._reload()

    @property
    def _current(self) -> UnreviewedClaim | None:
        place = self.query_one(OptionList).highlighted
        return self._claims[place] if place is not None and self._claims[place:] else None

    def action_next_list(self) -> None:
        names = [*LISTS]
        self._open(names[(names.index(self._list) + 1) % len(names)])
        self._reload()

    def action_read_on(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=3 * lines)

    def action_review(self, verdict: str) -> None:
        def give(claim: UnreviewedClaim) -> str:
            findspot.review(self.session.case, verdict, claim["id"], by=self.session.by)
            return f"{verdict.capitalize()}ed: {claimed(claim)}"

        if claim := self._current:
            self._settle(claim, verdict, partial(give, claim))

    def action_correct(self) -> None:
        def corrected(outcome: str | None) -> None:
            if outcome and claim:
                self.session.done["correct"] += 1
                self._take_out(claim)
                self._say(outcome)

        if claim := self._current:
            self.app.push_screen(CorrectionScreen(self.session, claim), corrected)

    def action_sampling(self) -> None:
        def closed(has_drawn: bool | None) -> None:
            if has_drawn:
                self._open(SAMPLE)

        self.app.push_screen(SamplingScreen(self.session), closed)

    @work
    async def action_undo(self) -> None:
        def undo() -> tuple[str, str | None]:
            case = self.session.case
            if not (last := case.exists and last_review(case)):
                return "There is no review to undo.", None
            return undone(findspot.undo(case, last["number"], by=self.session.by)), last["id"]

        if result := await self.session.call(undo):
            self.session.done["undo"] += bool(result[1])
            self._say(result[0])
            self._reload(result[1])

    def _open(self, name: str) -> None:
        self._list = name
        self._show([], None)

    def _settle(self, claim: UnreviewedClaim, verdict: str, give: Callable[[], str]) -> None:
        async def store() -> None:
            outcome = await self.session.call(give)
            self._unstored.remove(claim["id"])
            if outcome:
                self.session.done[verdict] += 1
                self._say(outcome)
            if not (outcome and self._unstored):
                self._reload()

        self._unstored.add(claim["id"])
        self._take_out(claim)
        self.run_worker(store())

    def _take_out(self, claim: UnreviewedClaim) -> None:
        later = self._claims[self.query_one(OptionList).highlighted or 0 :]
        following = next((each for each in later if each["id"] != claim["id"]), None)
        self._show([each for each in self._claims if each["id"] != claim["id"]], following)

    @work
    async def _reload(self, wanted: str | None = None) -> None:
        """Read the list again. The claim being read stays, unless the one `wanted` is there."""
        case, name = self.session.case, self._list

        def read() -> tuple[str, list[UnreviewedClaim]]:
            if not case.exists:
                return words.NONE_WAITS, []
            sizes = words.what_waits(findspot.queue_sizes(case))
            return sizes, findspot.unreviewed(case, top=BATCH, **LISTS[name])

        if not (found := await self.session.call(read)) or name != self._list:
            return
        self.query_one("#sizes", Static).update(as_text(found[0]))
        claims = {each["id"]: each for each in found[1] if each["id"] not in self._unstored}
        current = claims.get(wanted or "") or self._current
        # A key must never land on a claim that took the place of the one that was being read.
        kept = [] if not current or current["id"] in claims else [current]
        self._show([*kept, *claims.values()], current)

    def _show(self, claims: list[UnreviewedClaim], current: UnreviewedClaim | None) -> None:
        self._claims, listing = claims, self.query_one(OptionList)
        listing.border_title = self._list
        listing.set_options(map(_line, claims))
        ids = [each["id"] for each in claims]
        listing.highlighted = ids.index(current["id"]) if current else 0 if claims else None
        self._show_passage()

    @on(OptionList.OptionHighlighted)
    def _show_passage(self) -> None:
        empty = "No claim waits in this list. Tab shows the next, S the sample, and F the files."
        claim = self._current
        self.query_one("#passage", Static).update(_beside_passage(claim) if claim else empty)

    def _say(self, outcome: str) -> None:
        self.query_one("#outcome", Static).update(as_text(outcome))


def _line(claim: UnreviewedClaim) -> Content:
    sure = words.confidence(claim)
    own = as_text(words.listed(claim), "dim" * (claim["novelty"] == "repeat"))
    return Content.assemble(as_text(f"{sure:>3} " * bool(sure), "dim"), own)


def _beside_passage(claim: UnreviewedClaim) -> Content:
    passage = claim["passage"]
    before, quoted, after = (
        (passage["before"], passage["words"], passage["after"])
        if passage
        else ("", claim["quote"] or "", "")
    )
    return Content.assemble(
        as_text(f"Unreviewed: {words.in_full(claim)}?\n", "bold $warning"),
        *(as_text(f"{caution}\n", "bold") for caution in words.cautions(claim)),
        as_text(f"{words.standing(claim)}\n\n", "dim"),
        as_text(_flowing(before)),
        as_text(_flowing(quoted), "bold reverse"),
        as_text(_flowing(after)),
        as_text(f"\n\n{unquoted(claim)}", "dim"),
    )


def _flowing(text: str) -> str:
    """Return the text without the file's own breaks of line and page."""
    return re.sub(r"\s+", " ", text)
