"""The form in which a person puts their own reading in place of the model's."""

from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.suggester import SuggestFromList
from textual.widgets import Footer, Input, Label, Static

import findspot
from findspot import Stance, UnreviewedClaim
from findspot.presentation import reviews as words
from findspot.tui.session import Session, as_text
from findspot.util.notices import printable


class CorrectionScreen(ModalScreen[str]):
    """The claim's parts, under its quotation. It closes with words on what was recorded."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("ctrl+s", "swap", "Swap the ends"),
        ("escape", "cancel", "Cancel"),
    ]

    def __init__(self, session: Session, claim: UnreviewedClaim) -> None:
        super().__init__()
        self.session, self._claim, self._is_storing = session, claim, False
        self._read = words.parts_of(claim)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(as_text(f"“{self._claim['quote']}”"))
            for name, value in self._read.items():
                with Horizontal(classes="field"):
                    yield Label(words.PARTS[name])
                    stances = SuggestFromList([*map(str, Stance)]) if name == "stance" else None
                    yield Input(printable(value), id=name, suggester=stances, compact=True)
            yield Static("\nTab moves on, and Enter records it.", id="problem", classes="quiet")
        yield Footer()

    def action_swap(self) -> None:
        subject, target = (self.query_one(f"#{end}", Input) for end in ("subject", "object"))
        subject.value, target.value = target.value, subject.value

    def action_cancel(self) -> None:
        if not self._is_storing:
            self.dismiss()

    @on(Input.Submitted)
    @work
    async def _record(self) -> None:
        typed = {name: self.query_one(f"#{name}", Input).value for name in self._read}
        meant = {name: x for name, x in typed.items() if x != printable(self._read[name])}
        if not meant:
            self._tell("Nothing is changed. Escape goes back, where A accepts the claim.")
        elif not self._is_storing:
            case, id, self._is_storing = self.session.case, self._claim["id"], True
            recorded = await self.session.call(
                lambda: findspot.correct(case, id, **meant, by=self.session.by), tell=self._tell
            )
            self._is_storing = False
            if recorded:
                self.dismiss(words.recorded(recorded))

    def _tell(self, problem: str) -> None:
        self.query_one("#problem", Static).update(as_text(f"\n{problem}", "$error"))
