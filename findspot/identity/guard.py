"""What stands in the way of a judgement, given all the earlier ones."""

from collections.abc import Iterable, Mapping
from itertools import product

from findspot.identity.comparison import are_listed_apart, names, obstacle, tie_of
from findspot.identity.profile import Profile
from findspot.identity.spelling import Lexicon
from findspot.record.decision import DIFFERENT, SAME
from findspot.record.judgement import Judgement
from findspot.record.merges import Merges
from findspot.record.pictures import is_pictured
from findspot.util.words import numbered


def told_apart(judgement: Judgement) -> str:
    """Return a sentence on who judged the pair different, and when."""
    said, (left, right) = judgement.decision, judgement.decision.names
    note = f" ({said.note})" if said.note else ""
    return f"{said.by} judged “{left}” and “{right}” different, on {said.at[:10]}{note}."


class JudgementGuard:
    """Checks each new judgement against those that stand, and against ids and life dates."""

    def __init__(self, unmerged: Mapping[str, Profile], standing: Iterable[Judgement]) -> None:
        self.profiles, self.lexicon = unmerged, Lexicon(())
        self.standing = {judgement.pair: judgement for judgement in standing}
        self.merges = Merges(self.standing.values())

    def objection(self, new: Judgement) -> str | None:
        """Return why a judgement cannot stand, if so. The one that it replaces cannot object."""
        merges = self._without(new)
        is_joined = merges.head(new.left) == merges.head(new.right)
        if new.word == SAME:
            return None if is_joined else self._against_merging(new, merges)
        is_parting = is_joined and new.word == DIFFERENT
        return self.merged_through(new.left, new.right) if is_parting else None

    def admit(self, new: Judgement) -> None:
        self.merges = self._without(new)
        self.standing.pop(new.pair, None)
        self.standing[new.pair] = new
        if new.word == SAME:
            self.merges.join(new.left, new.right)

    def merged_through(self, left: str, right: str) -> str | None:
        """Return a message that names the judgements which make these two one, if any do."""
        if right not in (members := self.merges.members(left)):
            return None
        links = (j for j in self.standing.values() if j.word == SAME and j.left in members)
        chain = "; ".join("“{}” = “{}”".format(*link.decision.names) for link in links)
        return f"They are one through these judgements. Undo one first: {chain}."

    def _without(self, new: Judgement) -> Merges:
        old = self.standing.get(new.pair)
        if old and old.word == SAME:
            return Merges(other for other in self.standing.values() if other is not old)
        return self.merges

    def _against_merging(self, new: Judgement, merges: Merges) -> str | None:
        # A person may know that two unlike names are one. That must not happen unseen, in a chain.
        is_knowing = new.is_personal and self._names_clash(new.left, new.right)
        for one, other in product(merges.members(new.left), merges.members(new.right)):
            both = f"“{self._name(one)}” and “{self._name(other)}”"
            earlier = self.standing.get(frozenset((one, other)))
            if earlier and earlier.word == DIFFERENT and earlier.pair != new.pair:
                return told_apart(earlier)
            if not self.profiles.keys() >= {one, other}:
                continue
            if cause := obstacle(self.profiles[one], self.profiles[other]):
                return f"{both} {cause}."
            if not new.is_personal and tie_of(self.profiles[one], self.profiles[other]):
                return f"{both} may be related and yet not one, which only a person can judge."
            # One page of an album may show several objects.
            is_by_picture = any(map(is_pictured, new.pair)) and not (
                is_pictured(one) or is_pictured(other)
            )
            is_apart = {one, other} != new.pair and are_listed_apart(
                self.profiles[one], self.profiles[other]
            )
            if is_by_picture or is_apart or (not is_knowing and self._names_clash(one, other)):
                return f"It would join {both}. If those are one, judge that pair first."
        return None

    def _names_clash(self, one: str, other: str) -> bool:
        if not self.profiles.keys() >= {one, other}:
            return False
        ours, theirs = self.profiles[one], self.profiles[other]
        is_acronym = any(name.is_acronym for name in (*ours.parses, *theirs.parses))
        is_nameless = is_pictured(one) or is_pictured(other)
        is_excused = is_acronym or is_nameless or ours.ids & theirs.ids
        return not is_excused and names(ours, theirs, self.lexicon).clashes

    def _name(self, key: str) -> str:
        if not (own := self.profiles.get(key)):
            return key
        return numbered(own.names[0], min(set().union(*own.listings.values()), default=None))
