"""Authorities to link to. Each finds its entries by name and by id."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from findspot.identity.identifiers import Identifier
from findspot.identity.profile import Profile

CANDIDATES = 20


class Entry(NamedTuple):
    """One person, body or thing in an authority."""

    id: str
    uri: str
    label: str
    aliases: Sequence[str] = ()
    description: str = ""
    born: str = ""
    died: str = ""
    ids: Sequence[Identifier] = ()

    @property
    def profile(self) -> Profile:
        fields = {"description": [self.description], "born": [self.born], "died": [self.died]}
        profile = Profile.of(self.uri, [self.label, *self.aliases], fields)
        profile.ids = set(self.ids)
        return profile


class Authority(Protocol):
    """A list of entries that can be searched."""

    title: str

    def search(self, name: str) -> list[Entry]: ...

    def entry(self, id: str) -> Entry | None:
        """Return the entry that has this id in the authority itself."""

    def identified(self, identifier: Identifier) -> Entry | None: ...
