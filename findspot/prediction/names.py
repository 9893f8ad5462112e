"""The models that have a part of their own to play. `experts.catalogue` has every expert."""

BASELINE, COMMON_NEIGHBOURS = BASELINES = "popularity", "common-neighbours"
GRAPHSAGE = "graphsage"
"""The default where only text tells entities apart."""
RULES = "rules"
"""Its rules are the evidence for every model's leads."""
KBLRN, COMBINED = "kblrn", "combined"
"""The two models that join experts."""
