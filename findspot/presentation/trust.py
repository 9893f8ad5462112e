"""How far a back-test says that the leads can be trusted."""

from collections.abc import Mapping
from typing import Any

from findspot.prediction.names import BASELINE, BASELINES, COMBINED


def trust(report: Mapping[str, Any], model: str | None = None) -> str:
    """Return one sentence on a model's leads: by default the model that `leads` would use.

    Leads join entities that no fact joins yet, which is the harder test, so its figures are given.
    """
    models = report["models"]
    model = model or max(models, key=lambda name: (name == COMBINED, name not in BASELINES))
    if not report["tested"]:
        return "There are too few facts to test the models, so put no trust in the leads."
    own, baseline = (
        (x["unlinked"] if x["unlinked"]["queries"] else x)["hits@10"]
        for x in (models[model], models[BASELINE])
    )
    advice = (
        "its leads are worth checking, but many will be wrong"
        if models[model]["beats_popularity"] and own >= baseline
        else "that is no clear gain, so put little trust in its leads"
    )
    return (
        f"In a test on hidden facts, the {model} model had the missing name in its top ten "
        f"{own:.0%} of the time, against {baseline:.0%} for guessing the best-connected: {advice}."
    )
