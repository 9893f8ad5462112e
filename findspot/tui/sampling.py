"""Drawing a random sample, its measured precision, and accepting the rest."""

from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import DataTable, Footer, Input, Label, Static

import findspot
from findspot.presentation import reviews as words
from findspot.tui.session import Session, as_text
from findspot.util.notices import printable


class SamplingScreen(ModalScreen[bool]):
    """The figures, above two fields. It closes with True once a sample is drawn."""

    AUTO_FOCUS = "#size"
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss", "Back")]
    DEFAULT_CSS = """
    SamplingScreen DataTable { max-height: 8; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._offered: str | None = None
        """The level whose effect is on show, which one more Enter accepts."""

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(id="measured")
            yield DataTable[Text](show_cursor=False)
            yield Static(words.PRECISION, classes="quiet")
            with Horizontal(classes="field"):
                yield Label("Draw this many claims at random")
                yield Input("100", id="size", restrict=r"\d{0,6}", compact=True)
            with Horizontal(classes="field"):
                yield Label("Accept the rest whose precision is at least, %")
                yield Input("80", id="level", restrict=r"\d{0,3}", compact=True)
            yield Static("\nTab moves on, and Enter acts.", id="said", classes="quiet")
        yield Footer()

    @work
    async def on_mount(self) -> None:
        rows = await self.session.call(
            lambda: findspot.precision(self.session.case), tell=self._tell
        )
        self.query_one("#measured", Static).update(as_text(words.measured(rows or []), "bold"))
        if cells := words.precision_table(rows or []):
            table = self.query_one(DataTable).clear(columns=True)
            table.add_columns(*cells[0])
            table.add_rows([Text(printable(cell)) for cell in row.values()] for row in cells)

    @on(Input.Submitted, "#size")
    @work
    async def _draw(self, typed: Input.Submitted) -> None:
        case, size, by = self.session.case, int(typed.value or 0), self.session.by
        drawn = await self.session.call(lambda: findspot.sample(case, size, by=by), tell=self._tell)
        if drawn and self.is_current:
            self.dismiss(True)

    @on(Input.Submitted, "#level")
    @work
    async def _accept(self, typed: Input.Submitted) -> None:
        case, by, level = self.session.case, self.session.by, int(typed.value or 0) / 100
        is_trial, self._offered = self._offered != typed.value, None
        result = await self.session.call(
            lambda: findspot.accept_above(case, level, dry_run=is_trial, by=by), tell=self._tell
        )
        if result and result["decision"]:
            self._tell(f"{words.accepted_rest(result)} In the queue, U takes them all back.")
            self.on_mount()
        elif result:
            self._offered = typed.value if result["ids"] else None
            self._tell(words.accepted_rest(result) + " Enter again does it." * bool(self._offered))

    def _tell(self, said: str) -> None:
        self.query_one("#said", Static).update(as_text(f"\n{said}", "$warning"))
