"""The messages of one source, each counted once."""

from collections.abc import Iterator
from contextlib import contextmanager

from findspot.errors import FindspotError
from findspot.loaders.mail import mime
from findspot.record.mail import Message
from findspot.record.source import Reading, Rejected


class Bag:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._ids: set[str] = set()
        self._copies = self._undated = 0

    def add_raw(self, data: bytes, place: str) -> None:
        with self.listing_failure(place):
            message, message_id = mime.parse(data)
            self.add(message, f"{place} {message_id}".strip())

    def add(self, message: Message, locator: str) -> None:
        if (own := message.id) in self._ids:
            self._copies += 1
            return
        self._ids.add(own)
        self._undated += not (message.when and message.when.earliest)
        self.reading.claims += message.claims(locator)

    @contextmanager
    def listing_failure(self, place: str) -> Iterator[None]:
        try:
            yield
        except FindspotError as error:
            self.reading.rejected.append(Rejected(place, str(error)))

    def close(self) -> None:
        counts = {
            "Messages": len(self._ids),
            "Further copies, which count once": self._copies,
            "With no date or an impossible one, and so undated": self._undated,
        }
        if self._copies or self._undated:
            self.reading.notes.append(" ".join(f"{k}: {n:,}." for k, n in counts.items() if n))
