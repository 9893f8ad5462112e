"""What the user has said about whom to hide, and the secret from which pseudonyms are made."""

import hmac
import secrets
from collections import Counter
from collections.abc import Iterable

from pydantic import Field

from findspot.case.case import Case
from findspot.case.kept import Kept

# With no vowels a code spells no word, and with no 0 or 1 it is not misread.
LETTERS, SHORT, LONG = "BCDFGHJKLMNPQRSTVWXZ23456789", 6, 12


class Declarations(Kept):
    """A case's own rules of redaction."""

    file = "redaction.json"

    secret: str = Field("", pattern="^(?:[0-9a-f]{64})?$")
    hide: dict[str, str] = Field(default_factory=dict)
    show: dict[str, str] = Field(default_factory=dict)
    """Each is the name that the user saw, by its key."""
    show_types: list[str] = Field(default_factory=list)
    keep_values: list[str] = Field(default_factory=list)
    dead_before: int | None = None
    hide_rows: bool = False

    @classmethod
    def with_secret(cls, case: Case) -> "Declarations":
        """Return the case's declarations. The secret is drawn when it is first needed."""
        if not (held := cls.read(case)).secret:
            with cls.changing(case) as held:
                held.secret = held.secret or secrets.token_hex(32)
        return held

    def digest(self, *parts: str) -> str:
        """Return a hash that no one can compute, or check a guess against, without the secret."""
        message = "\x1f".join(parts).encode(errors="surrogatepass")
        return hmac.digest(bytes.fromhex(self.secret), message, "sha256").hex()

    def code(self, key: str, length: int = SHORT) -> str:
        """Return the letters that stand for a key."""
        number, base = int(self.digest("code", key), 16), len(LETTERS)
        return "".join(LETTERS[number // base**place % base] for place in range(length))

    def codes(self, keys: Iterable[str]) -> dict[str, str]:
        """Return a code for each key. The few that would share one get longer ones."""
        found = {key: self.code(key) for key in keys}
        bearers = Counter(found.values())
        return {key: self.code(key, LONG) if bearers[x] > 1 else x for key, x in found.items()}
