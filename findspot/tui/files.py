"""Choosing files, and watching them being loaded and read."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from rich.text import Text, TextType
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import DirectoryTree, Footer, ProgressBar, RichLog, Static

import findspot
from findspot.api.overview import has_prose
from findspot.presentation.hints import for_terminal
from findspot.presentation.wording import extracted
from findspot.tui.session import Session, as_text
from findspot.util.notices import notify, printable
from findspot.util.words import count

NONE_CHOSEN = "Nothing yet. Space chooses a file or a whole folder, and Enter opens a folder."
MAX_REJECTED = 20


class FileTree(DirectoryTree):
    """A folder's files, without the hidden ones, and with their names as plain text."""

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        return [path for path in paths if not path.name.startswith(".")]

    def process_label(self, label: TextType) -> Text:
        return Text(printable(str(label)))


class FilesScreen(Screen[None]):
    """A tree of files beside those that are chosen, above the progress of reading them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "choose", "Choose", priority=True),
        ("backspace", "up", "Up a folder"),
        ("l", "read", "Load and read"),
        ("x", "stop", "Stop"),
        ("v", "app.switch_screen('reviews')", "Review"),
    ]
    DEFAULT_CSS = """
    FilesScreen FileTree, FilesScreen Vertical { width: 1fr; }
    FilesScreen ProgressBar, FilesScreen #step { padding: 0 1; }
    FilesScreen Bar { width: 1fr; }
    """

    def __init__(self, session: Session, folder: Path) -> None:
        super().__init__()
        self.session, self._folder = session, folder
        self._chosen: list[Path] = []
        self._is_reading = False

    def compose(self) -> ComposeResult:
        yield Static(
            as_text(f"Files for the case in {self.session.case.folder}"), classes="heading"
        )
        with Horizontal():
            yield FileTree(self._folder, classes="pane")
            with Vertical():
                yield Static(NONE_CHOSEN, id="chosen", classes="pane")
                yield RichLog(wrap=True, min_width=20, classes="pane")
        yield Static(id="step")
        yield ProgressBar(total=1)
        yield Footer()

    def on_mount(self) -> None:
        self.query_one(FileTree).cursor_line = 0
        self.query_one("#chosen").border_title = "Chosen"
        self.query_one(RichLog).border_title = "What happened"
        self.query_one(ProgressBar).display = False

    def action_choose(self) -> None:
        if (node := self.query_one(FileTree).cursor_node) and node.data:
            path = node.data.path
            self._show_chosen(sorted({*self._chosen} ^ {path}))

    def action_up(self) -> None:
        tree = self.query_one(FileTree)
        tree.path = Path(tree.path).resolve().parent

    def action_stop(self) -> None:
        self.session.stop()

    def action_read(self) -> None:
        if not (self._chosen or self.session.case.exists):
            self._tell("Choose a file or a folder first, with Space.")
        elif not self._is_reading:
            self._is_reading = True
            self._read([*self._chosen])

    @work
    async def _read(self, files: list[Path]) -> None:
        self._progress("Starting", 0, None)
        is_read = (not files or await self._load(files)) and await self._extract()
        self.query_one("#step", Static).update()
        self.query_one(ProgressBar).display = self._is_reading = False
        if is_read and self.is_current:
            await self.app.switch_screen("reviews")

    async def _load(self, files: list[Path]) -> bool:
        case = self.session.case
        loaded = await self.session.call(
            lambda: findspot.load(case, *files, skip_bad=True), self._progress, self._tell
        )
        if loaded:
            self._show_chosen([])
            self._tell(f"Added {count(loaded['claims'], 'claim')}.")
            for row in loaded["rejected"][:MAX_REJECTED]:
                self._tell(f"{row['source']}, {row['locator']}: {for_terminal(row['reason'])}")
            if rejected := len(loaded["rejected"]):
                self._tell(words := f"Not loaded, or only in part: {rejected:,}.")
                self.notify(f"{words} Files lists them.", severity="warning")
        return bool(loaded)

    async def _extract(self) -> bool:
        """Read the case's prose. Returns whether any claim now waits."""

        def read() -> findspot.Extracted | None:
            if has_prose(self.session.case):
                return findspot.extract(self.session.case)
            notify("The case has no prose to read.")
            return None

        if found := await self.session.call(read, self._progress, self._tell):
            self._tell(extracted(found) or "Nothing was found in the prose.")
        return bool(found and found["unreviewed"])

    def _show_chosen(self, paths: list[Path]) -> None:
        self._chosen = paths
        names = "\n".join(path.name + "/" * path.is_dir() for path in paths)
        self.query_one("#chosen", Static).update(as_text(names or NONE_CHOSEN))

    def _progress(self, description: str, parts: int, total: int | None) -> None:
        self.query_one("#step", Static).update(as_text(description))
        bar = self.query_one(ProgressBar)
        bar.display = True
        bar.update(total=total, progress=parts)

    def _tell(self, words: str) -> None:
        self.query_one(RichLog).write(Text(printable(words)))
