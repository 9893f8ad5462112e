"""How likely a candidate is to be read rightly: a logistic regression that each case adjusts."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from findspot.extraction.offline.candidate import Candidate
from findspot.record.claim import Stance

Features = Mapping[str, float]

# Fitted to 618 model-labelled candidates from 65 articles on the antiquities trade.
WEIGHTS = {
    **{"verb": 1.19, "verb entailment": 0.22, "untyped": -0.49, "unlisted noun": -1.56},
    **{"subject beside": 0.25, "subject relative": 0.08, "subject apart": 0.83},
    **{"pronoun": -0.48, "said earlier": -0.55},
    **{"pair": -0.55, "pair entailment": 0.42, "cue": 0.15, "one phrase": 0.07},
    **{"words between": -1.76, "verb between": -0.8, "and between": -0.42, "from or to": -1.19},
    **{"clause between": -0.52, "bracket between": -1.17, "rival between": -0.55},
    "person at a place": -0.28,
}
# These are not fitted. Two whom the case already links are likelier to be linked by a sentence,
# a word such as "objects" leaves open what was meant, and a predicate of the user's own is seldom
# said in other words.
LINKED = "linked"
WEIGHTS |= {LINKED: 0.7, "vague": -1.0, "other words": -1.0}
# Beyond these log odds, the model of entailment tells nothing more.
LEAST_ODDS, MOST_ODDS = -6.0, 7.0
# How hard a weight is to move. A pattern is the case's own, but most rest on many examples.
STIFFNESS = {"pattern": 1.0, "predicate": 4.0}


class Example(NamedTuple):
    """A candidate of which the case knows whether it is right."""

    features: Features
    is_right: bool


def features_of(candidate: Candidate, entailment: float, *, is_linked: bool) -> dict[str, float]:
    """Return all that bears on a candidate. The less a denial is entailed, the likelier it is."""
    odds = math.log((entailment + 1e-5) / (1 - entailment + 1e-5))
    odds *= -1 if candidate.standing.stance is Stance.DENIED else 1
    route = "verb" if "verb" in candidate.features else "pair"
    return (
        candidate.features
        | pattern_of(candidate)
        | {
            f"{route} entailment": min(max(odds, LEAST_ODDS), MOST_ODDS),
            f"predicate {candidate.predicate.name}": 1.0,
            LINKED: float(is_linked),
        }
    )


def pattern_of(candidate: Candidate) -> dict[str, float]:
    return {f"pattern {candidate.predicate.name} {candidate.pattern}": 1.0}


def confidence(features: Features, weights: Mapping[str, float] = WEIGHTS) -> float:
    return 1 / (1 + math.exp(-_odds(features, weights)))


def taught(examples: Sequence[Example]) -> dict[str, float]:
    """Return the weights that fit the examples, and stay as near as they can to the usual ones."""
    if not examples:
        return WEIGHTS
    import numpy as np
    from scipy.optimize import minimize
    from scipy.special import expit
    from sklearn.feature_extraction import DictVectorizer

    columns = DictVectorizer()
    features = columns.fit_transform([own.features for own in examples])
    usual = np.array([_odds(own.features, WEIGHTS) for own in examples])
    right = np.array([own.is_right for own in examples])
    kinds = [name.partition(" ")[0] for name in columns.feature_names_]
    stiffness = np.array([STIFFNESS.get(kind, 25.0) for kind in kinds])
    stiffness *= np.maximum(1, abs(features).max(axis=0).toarray().ravel()) ** 2

    def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
        odds = usual + features @ change
        total = (np.logaddexp(0, odds) - right * odds).sum() + stiffness @ change**2 / 2
        return total, features.T @ (expit(odds) - right) + stiffness * change

    change = minimize(loss, np.zeros(len(kinds)), jac=True, method="L-BFGS-B").x
    moved = zip(columns.feature_names_, change.tolist(), strict=True)
    return WEIGHTS | {name: WEIGHTS.get(name, 0) + own for name, own in moved}


def _odds(features: Features, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())
