"""The engine: from profiles to pairs that may be one thing, each with a probability."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import exp
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from findspot.identity.blocking import candidates
from findspot.identity.comparison import are_one_firm, compare, names, tie_of
from findspot.identity.kinship import Tie
from findspot.identity.prior import PRIOR
from findspot.identity.profile import Profile
from findspot.identity.spelling import Lexicon
from findspot.record.graph import Floats
from findspot.util.progress import track

MIN_PROBABILITY = 0.1
PAIRS_PER_BATCH = 20_000
# Two candidates that are less alike than this, in log odds, cannot both be right.
INCOMPATIBLE = -1.0
MAX_COMPETITORS = 8

Pair = tuple[Profile, Profile]


class Match(NamedTuple):
    """Two profiles that may be one thing, with the evidence."""

    left: Profile
    right: Profile
    probability: float
    reasons: list[str]
    similarities: dict[str, float]
    tie: Tie | None = None
    """How they may be related without being one. The probability is then that of either."""


class Matcher:
    """Finds the pairs of profiles that may be one thing, by blocking and then classifying."""

    def __init__(self, profiles: Sequence[Profile], lexicon: Lexicon | None = None) -> None:
        self.profiles = profiles
        self.lexicon = lexicon or Lexicon(name for p in profiles for name in p.parses)
        self.classifier = PRIOR

    def fit(self, judged: Sequence[tuple[Pair, bool]]) -> None:
        """Fit the classifier to pairs that people have judged the same, or not."""
        if judged:
            pairs, same = zip(*judged, strict=True)
            self.classifier = PRIOR.fitted(self._similarities(pairs), same)

    def matches(self, first_of_right: int | None = None) -> list[Match]:
        """Return the matches, likeliest first. With `first_of_right`, only across that place."""
        found = candidates(self.profiles, first_of_right).tolist()
        return self.score([(self.profiles[a], self.profiles[b]) for a, b in found])

    def score(self, pairs: Sequence[Pair], least: float = MIN_PROBABILITY) -> list[Match]:
        """Return the pairs that are at least this probable, likeliest first.

        Where a profile fits two others that do not fit each other, they share its chance.
        """
        kept: list[tuple[Pair, Floats, float]] = []
        for start in track(range(0, len(pairs), PAIRS_PER_BATCH), "Comparing names"):
            part = pairs[start : start + PAIRS_PER_BATCH]
            rows = self._similarities(part)
            odds = self.classifier.log_odds(rows)
            passing = np.flatnonzero(expit(odds) >= least).tolist()
            kept += [(part[n], rows[n].copy(), exp(odds[n])) for n in passing]
        options: dict[Profile, list[tuple[float, Profile]]] = defaultdict(list)
        ties = {pair: tie_of(*pair) for pair, _, _ in kept}
        for (left, right), _, odds_for in sorted(kept, key=lambda found: -found[2]):
            # A firm may have many branches, so they do not compete.
            if not ties[left, right]:
                options[left].append((odds_for, right))
                options[right].append((odds_for, left))
        found = []
        for (left, right), row, odds_for in kept:
            ends, tie = ((left, right), (right, left)), ties[left, right]
            against = 0 if tie else max(self._against(options[a], b) for a, b in ends)
            reasons = [*([tie.reason] if tie and tie.reason else []), *self.classifier.reasons(row)]
            reasons += ["but another fits too"] * (against > odds_for / 10)
            chance, known = odds_for / (1 + odds_for + against), self.classifier.by_field(row)
            found.append(Match(left, right, chance, reasons, known, tie))
        found.sort(key=lambda match: (-match.probability, match.left.key, match.right.key))
        return [match for match in found if match.probability >= least]

    def all_fit(self, pairs: Sequence[Pair]) -> bool:
        """Return whether the two of each pair could be one, with nothing that needs a person."""
        if any(tie_of(*pair) or names(*pair, self.lexicon).clashes for pair in pairs):
            return False
        return bool((self.classifier.log_odds(self._similarities(pairs)) >= INCOMPATIBLE).all())

    def _against(self, options: list[tuple[float, Profile]], one: Profile) -> float:
        """Return the summed odds of the options that cannot be right if this one is."""
        others = [
            (odds, other)
            for odds, other in options[:MAX_COMPETITORS]
            if other is not one and not are_one_firm(one, other)
        ]
        if not others:
            return 0
        alike = self.classifier.log_odds(self._similarities((one, other) for _, other in others))
        return sum(odds for (odds, _), fit in zip(others, alike, strict=True) if fit < INCOMPATIBLE)

    def _similarities(self, pairs: Iterable[Pair]) -> Floats:
        rows = [compare(one, other, self.lexicon) for one, other in pairs]
        return np.array(rows, dtype=np.float64).reshape(-1, len(PRIOR.fields))
