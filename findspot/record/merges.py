"""Which keys are one entity."""

from collections.abc import Iterable

from findspot.record.decision import SAME
from findspot.record.judgement import Judgement
from findspot.record.keys import BY_NAME, Mention


class Merges:
    """Each set of merged keys goes by one of them, its *head*."""

    def __init__(self, judged: Iterable[Judgement] = ()) -> None:
        self.heads: dict[str, str] = {}
        self._members: dict[str, list[str]] = {}
        for judgement in judged:
            if judgement.word == SAME:
                self.join(judgement.left, judgement.right)

    def head(self, key: str) -> str:
        return self.heads.get(key, key)

    def members(self, key: str) -> list[str]:
        return self._members.get(self.head(key), [key])

    def mention(self, stated: Mention) -> Mention:
        return Mention(self.heads[stated.key], stated.name) if stated.key in self.heads else stated

    def join(self, kept: str, other: str) -> None:
        # An id says more than a name, so it heads the set whichever came first.
        ends = dict.fromkeys((self.head(kept), self.head(other)))
        head, *rest = sorted(ends, key=lambda key: key.startswith(f"{BY_NAME}:"))
        for absorbed in rest:
            arriving = self._members.pop(absorbed, [absorbed])
            self._members.setdefault(head, [head]).extend(arriving)
            self.heads.update(dict.fromkeys([head, *arriving], head))
