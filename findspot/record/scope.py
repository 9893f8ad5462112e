"""Limits on which claims count: a period, sources and stances."""

from dataclasses import dataclass

from findspot.record.claim import Claim, Stance
from findspot.record.keys import fold
from findspot.record.source import Cited
from findspot.record.when import Day


@dataclass(frozen=True)
class Scope:
    after: Day | None = None
    before: Day | None = None
    sources: tuple[str, ...] = ()
    """Ids or titles of sources, or works that their rows cite. Empty means all."""
    stances: tuple[Stance, ...] = (Stance.ASSERTED, Stance.ATTRIBUTED)

    def admits(self, cited: Cited) -> bool:
        claim = cited.claim
        return claim.stance in self.stances and self.has_source(cited) and self._in_period(claim)

    def has_source(self, cited: Cited) -> bool:
        if not self.sources:
            return True
        claim, source = cited
        names = {source.id, fold(source.title), fold(claim.citation or "")}
        return any(fold(wanted) in names for wanted in self.sources)

    def cannot_place(self, claim: Claim) -> bool:
        """Whether the claim is undated or straddles a limit, and so is on neither side."""
        earliest, latest = (claim.when.earliest, claim.when.latest) if claim.when else (None, None)
        too_early = self.after and latest and latest <= self.after
        too_late = self.before and earliest and earliest >= self.before
        return not (self._in_period(claim) or too_early or too_late)

    def _in_period(self, claim: Claim) -> bool:
        earliest, latest = (claim.when.earliest, claim.when.latest) if claim.when else (None, None)
        if self.after and not (earliest and earliest > self.after):
            return False
        return not self.before or bool(latest and latest < self.before)
