"""The messages of one source, each counted once."""

from findspot.loaders.formats.mail import headers, mime
from findspot.loaders.formats.mail.unsent import Sending, draft_claims, sending
from findspot.loaders.tables.table import rejecting
from findspot.record.mail import Message
from findspot.record.source import Reading
from findspot.util.words import first_of


class MessageSet:
    """The messages of one source so far, without their further copies."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._messages: dict[str, tuple[Sending, Message, str]] = {}
        self._copies = 0

    def add_raw(self, data: bytes, place: str, path: str, *, is_mbox: bool = False) -> None:
        with rejecting(self.reading, place):
            message, fields = mime.parse(data)
            self.add(message, fields, place, sending(fields, path, is_mbox=is_mbox))

    def add(self, message: Message, fields: dict[str, str], place: str, shown: Sending) -> None:
        """Add a message, unless it is a copy of one that is here.

        A message is cited by its first copy, unless another shows that it is or is no draft.
        """
        locator = f"{place} {headers.words(fields.get('message-id', ''))}".strip()
        if known := self._messages.get(own := message.id):
            self._copies += 1
            if shown <= known[0]:
                return
            if Sending.DRAFT not in (shown, known[0]):
                _, message, locator = known
        self._messages[own] = shown, message, locator

    def close(self) -> None:
        undated, drafts = [], 0
        for shown, message, locator in self._messages.values():
            is_draft = shown is Sending.DRAFT
            drafts += is_draft
            undated += [] if message.when and message.when.earliest else [locator]
            self.reading.claims += (draft_claims if is_draft else Message.claims)(message, locator)
        counts = {
            "Messages": len(self._messages) - drafts,
            "Drafts, which are kept but not as sent": drafts,
            "Further copies, which count once": self._copies,
            "With no date, or an unclear or impossible one, and so undated": len(undated),
        }
        if drafts or self._copies or undated:
            counted = " ".join(f"{k}: {n:,}." for k, n in counts.items() if n)
            self.reading.notes.append(
                counted + f" Those are {first_of(undated, 3)}." * bool(undated)
            )
