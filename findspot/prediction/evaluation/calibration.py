"""Hit rates, from how often the back-test's leads of each score were hidden facts.

Facts that the record itself lacks are among those leads too, where they count as misses. The user's
list has them without the hidden ones. So its rate is the back-test's hits for each miss, and not
for each lead, times the number of missing facts for each one that was hidden.

A lead that fills a blank needs no such assumption. Its rate is that of the back-test's leads for
the blanks that hiding made.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import betaincinv, expit, log_expit, logit

from findspot.prediction.experts.roles import NO_BLANK
from findspot.prediction.lead import Group
from findspot.record.graph import Flags, Floats, Ints

FEWEST_LEADS = 20
# The curve may bend at these places in the list.
BENDS = (0, 25, 100, 200, 400, 800, 1600)
# How far the curve's height, and each of its slopes, is expected to differ from the score's own.
HEIGHT_SPREAD, SLOPE_SPREAD = 3.0, 1.0
# Few blanks are tested, so their curve is held closer to the score's own.
BLANK_CAUTION = 9
HIGHEST_RATE = 0.9
# A curve through a few hits may rise to anything. To pass this rate, they must outweigh the doubt.
UNPROVEN_RATE, DOUBT = 0.5, 20
# A record that lacks a tenth of the facts lacks one for every nine, and one in ten is hidden.
MISSING_FOR_EACH_HIDDEN = 10 / 9
BLANKS = "blanks"


def list_names(
    groups: Ints, is_linked: Flags, blanks: Ints, measured: Collection[str] | None = None
) -> NDArray[np.str_]:
    """Return each lead's list, which has rates of its own. What a document states is on none.

    A record lacks far more than a tenth of what its documents say, so a rate would be far too low.
    Blanks whose own list was not `measured` count as ordinary leads.
    """
    names = np.array([own.name.lower() + linked for own in Group for linked in ("", ", linked")])
    by_relation = np.char.add(f"{BLANKS} ", blanks[:, 1].astype(str))
    is_apart = blanks[:, 1] != NO_BLANK if measured is None else np.isin(by_relation, [*measured])
    found = np.where(is_apart, by_relation, names[2 * groups + is_linked])
    return np.where(groups == Group.STATED, "", found)


class HitRates(NamedTuple):
    """A rising curve from a score's log odds to the logarithm of its rate."""

    strengths: list[float]
    log_rates: list[float]

    @classmethod
    def measured(
        cls, hits: Flags, scores: Floats, weights: Floats | None = None
    ) -> "HitRates | None":
        """Fit a logistic regression to a back-test's list, in which `hits` were hidden facts.

        Guesses at blanks have `weights`, by which those that are hidden together count as one.
        """
        if len(hits) < FEWEST_LEADS:
            return None
        strengths = _strength(scores)
        knots = np.unique(strengths[np.minimum([*BENDS, len(hits)], len(hits) - 1)])

        def terms(values: Floats) -> Floats:
            climbed = np.clip(values[:, None], knots[:-1], knots[1:]) - knots[:-1]
            return np.column_stack([np.ones(len(values)), climbed])

        inputs, usual = terms(strengths), np.r_[knots[0], np.ones(len(knots) - 1)]
        pull = np.r_[HEIGHT_SPREAD, [SLOPE_SPREAD] * (len(knots) - 1)] ** -2
        counts = np.ones(len(hits)) if weights is None else weights
        pull *= 1 if weights is None else BLANK_CAUTION

        def loss(slopes: Floats) -> tuple[float, Floats]:
            odds, change = inputs @ slopes, slopes - usual
            total = counts @ (np.logaddexp(0, odds) - hits * odds) + pull @ change**2 / 2
            return total, inputs.T @ (counts * (expit(odds) - hits)) + pull * change

        bounds = [(None, None)] + [(0, None)] * (len(knots) - 1)
        points = np.unique(np.r_[knots, np.linspace(knots[0], knots[-1], 24)])
        odds = terms(points) @ minimize(loss, usual, jac=True, bounds=bounds).x
        log_rates = (
            odds + np.log(_missing_for_each_hidden(hits)) if weights is None else log_expit(odds)
        )
        found = float(counts @ hits)
        ceiling = np.log(max(found / (found + DOUBT), UNPROVEN_RATE))
        return cls(points.tolist(), np.minimum(log_rates, ceiling).tolist())

    def at(self, score: float) -> float:
        """Return a score's rate. It is never above that of the best lead that was tested."""
        strength = float(_strength(np.array(score)))
        below = min(strength - self.strengths[0], 0)
        rate = np.exp(np.interp(strength, self.strengths, self.log_rates) + below)
        return float(f"{min(rate, HIGHEST_RATE):.3g}")


def within_share(rate: float, score: float) -> float:
    """Return the rate of a guess at an untested blank: at most its share of all the guesses.

    A blank's scores assume an answer, so on an ordinary curve even a runner-up's is high.
    """
    return min(rate, float(f"{np.exp(_strength(np.array(score))):.3g}"))


def _strength(scores: Floats) -> Floats:
    found: Floats = logit(np.clip(scores, 1e-12, 1 - 1e-12))
    return found


def _missing_for_each_hidden(hits: Flags) -> float:
    """Return the missing facts assumed for each hidden one.

    It is lower where the best leads were so surely hidden facts that there is no room for as many.
    """
    depths = np.minimum(50 * 2 ** np.arange(8), len(hits))
    found = np.cumsum(hits)[depths - 1]
    surely_hidden = betaincinv(np.maximum(found, 1), depths - found + 1, 0.01).max()
    return float(min(MISSING_FOR_EACH_HIDDEN, (1 - surely_hidden) / surely_hidden))
