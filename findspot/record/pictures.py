"""Pictures in the record. A claim gives an entity a picture, by the hash of the picture's bytes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from findspot.record.claim import PHOTOGRAPH, TYPE, Claim
from findspot.record.keys import Mention
from findspot.record.kinds import OBJECT
from findspot.record.source import Cited

PICTURE = "picture"
# The namespace of an object that is known only from a picture of it.
PICTURED = "pictured"
VALUE = re.compile(r"(?s)(.*) \(sha256:([0-9a-f]{64})\)")

# What a catalogue shows where it has no photograph.
STAND_IN = re.compile(
    r"(?i)(?:^|[/\\])[^/\\]*?(?<![a-z])(?:no[ _-]?(?:image|photo|picture|img)|placeholder|"
    r"(?:image|photo)[ _-]?(?:not[ _-]?available|unavailable|missing))[^/\\]*$"
)


class Picture(NamedTuple):
    """A picture, with the claim that gives it to an entity."""

    sha256: str
    name: str
    """Its path as a table gives it, or its file's title."""
    cited: Cited

    @property
    def file(self) -> str:
        """Its name, less the page of a file that has several."""
        return re.sub(r", page \d+$", "", self.name)

    @property
    def key(self) -> str:
        return self.cited.claim.subject.key


def is_pictured(key: str) -> bool:
    """Return whether a key is that of an object which is known only from a picture."""
    return key.startswith(f"{PICTURED}:")


def with_picture(claim: Claim, name: str, sha256: str) -> Claim:
    return claim._replace(predicate=PICTURE, object=None, value=f"{name} (sha256:{sha256})")


def picture_of(claim: Claim) -> tuple[str, str] | None:
    """Return the hash and the name of the picture that a claim gives, if it gives one."""
    found = claim.predicate == PICTURE and VALUE.fullmatch(str(claim.value))
    return (found[2], found[1]) if found else None


def pictures_in(claims: Iterable[Cited]) -> list[Picture]:
    """Return each entity's pictures, each once, in the order of their names."""
    found = (Picture(*own, cited) for cited in claims if (own := picture_of(cited.claim)))
    ordered = sorted(found, key=lambda own: (own.name, own.sha256, own.key, own.cited.source.title))
    return [*{(own.key, own.sha256): own for own in reversed(ordered)}.values()][::-1]


def photograph_claims(
    name: str, sha256: str, locator: str, *, identity: str = "", title: str = ""
) -> list[Claim]:
    """Return the claims that record a picture that no table gives to anything, and its object."""
    own = Mention.keyed(PICTURED, (identity or sha256)[:20], title or name)
    typed = Claim(own, TYPE, value=OBJECT, locator=locator, method=PHOTOGRAPH)
    return [typed, with_picture(typed, name, sha256)]
