"""The frame that the screens share."""

from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import App
from textual.binding import BindingType

from findspot import Case
from findspot.api.review_queue import has_unreviewed
from findspot.tui.files import FilesScreen
from findspot.tui.reviews import ReviewScreen
from findspot.tui.session import Session


class ScreenApp(App[None]):
    """Switches between the files and the queue."""

    TITLE = "Findspot"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [("q", "quit", "Quit")]
    CSS = """
    .heading { padding: 0 1; background: $primary; color: $text; text-style: bold; }
    .pane { border: round $primary-darken-1; padding: 0 1; height: 1fr; background: $background; }
    #chosen { height: auto; max-height: 40%; }
    .quiet { color: $text-muted; }
    ModalScreen { align: center middle; }
    .dialog {
        width: 100; max-width: 100%; height: auto; max-height: 100%; overflow-y: auto;
        border: round $primary; padding: 0 1; background: $surface;
    }
    .field { height: 1; margin-top: 1; }
    .field Label { width: 14; }
    SamplingScreen .field Label { width: 48; }
    .field Input { width: 1fr; background: $panel; }
    """

    def __init__(self, case: Case, folder: Path, by: str | None = None) -> None:
        super().__init__()
        self.session, self._folder = Session(self, case, by), folder

    def on_mount(self) -> None:
        self.install_screen(FilesScreen(self.session, self._folder), "files")
        self.install_screen(ReviewScreen(self.session), "reviews")
        case = self.session.case
        self.push_screen("reviews" if case.exists and has_unreviewed(case) else "files")

    async def action_quit(self) -> None:
        self._leave()

    @work
    async def _leave(self) -> None:
        self.notify("Finishing…")
        await self.session.finish()
        self.exit()
