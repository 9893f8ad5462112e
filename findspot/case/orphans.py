"""Decisions about what the case no longer holds. They apply again if it comes back."""

from functools import cached_property

from findspot.case.decisions import about
from findspot.cypher.reader import Reader
from findspot.record.decision import (
    AMENDED,
    CONFIRMED,
    OF_PREDICATES,
    ON_CLAIMS,
    ON_PAIRS,
    Decision,
)
from findspot.record.keys import predicate_key
from findspot.util.notices import notify
from findspot.util.words import count


class Orphans:
    """Finds which decisions are about something that has left the case."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    def missing(self, decision: Decision) -> set[str]:
        """Return the keys, predicates or claims of a decision that have gone."""
        if decision.kind in ON_CLAIMS:
            return {*decision.about} - self._claims
        if decision.kind.endswith(OF_PREDICATES):
            return {word for word in decision.about if predicate_key(word) not in self._predicates}
        # An earlier release left a confirmation standing when its source was withdrawn.
        if decision.kind == CONFIRMED and not decision.source:
            return {*decision.keys}
        if decision.kind == AMENDED and decision.sequence not in self._amending:
            return {*decision.about}
        if decision.kind in ON_PAIRS:
            return {*decision.keys} - self._keys
        # Any other decision goes on applying to those with whom its entity was merged.
        members = self.reader.rules.merges.members
        return {key for key in decision.keys if self._keys.isdisjoint(members(key))}

    @cached_property
    def _amending(self) -> set[int]:
        """The corrections of holdings whose clauses and holders the statements still have."""
        from findspot.case.statements import corrected_chains

        keys = {decision.about[0] for decision in self.reader.decisions if decision.kind == AMENDED}
        chains = corrected_chains(self.reader, keys)
        return {number for chain in chains for number in chain.applied}

    @cached_property
    def _keys(self) -> set[str]:
        keys = {key for decision in self.reader.decisions for key in decision.keys}
        return {*self.reader.database.read("known_keys", keys=[*keys])[0]["found"]}

    @cached_property
    def _claims(self) -> set[str]:
        return self.reader.reviewable_ids()

    @cached_property
    def _predicates(self) -> set[str]:
        return {*map(predicate_key, self.reader.predicates())}


def say_orphaned(reader: Reader) -> None:
    """Say how many decisions are about something that has left the case, if any are."""
    missing = Orphans(reader).missing
    if orphans := [each for each in reader.rules.standing(reader.decisions) if missing(each)]:
        last = (
            orphans[-1].only(missing(orphans[-1])) if orphans[-1].kind in ON_CLAIMS else orphans[-1]
        )
        notify(
            f"The case has {count(len(orphans), 'decision')} about something that it no longer "
            f"holds, such as {about(last)}. Each applies again if that comes back. "
            "`findspot.decisions` lists them."
        )
